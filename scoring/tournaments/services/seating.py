"""Changing who sits at a table of a published round, and the totals that they start on."""

from collections.abc import Mapping, Sequence, Set

from referee.fault_codes import Code
from referee.faults import refuse
from referee.tournaments import records
from referee.tournaments.draws import swapped
from scoring.matches import services as matches
from scoring.people.mentions import mentions_by_side
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Leg
from scoring.tournaments.services.held import Held, holding
from scoring.wording.names import stored_name


def reseat(book: TournamentBook, leg: Leg, entrants: Sequence[int]) -> bool:
    """Gives a leg's match to these entrants. False if it has a deal already."""
    round_number = leg.table.round.number
    record = book.record.as_in_round(round_number).record_for(tuple(entrants), leg.index)
    return matches.reseat(leg.match, record, book.line_ups.by_seat(entrants, round_number))


def lets_the_rest_play_on(held: Held, totals: Mapping[int, int], absent: Set[int]) -> bool:
    """A forfeit without totals at a large table is no result: the others play without them."""
    table = held.leg.record
    gone = tuple(entrant for entrant in table.entrants if entrant in absent)
    present = table._replace(absent=gone).present
    if totals or len(present) < 2 or not (absent or table.absent) or not table.is_open:
        return False
    if present != table.present:
        book = recent_book(held.tournament)
        if not reseat(book, held.leg, present):
            raise refuse(Code.TOTALS_NEEDED)
        held.table.entrants = [*present, *gone]
        held.table.save()
        held.leg.absent = list(gone)
        held.leg.save()
        held.log("reseated", names=book.line_ups.mentions(present, held.round_number))
    return True


def seat_latecomers(held: Held, decided: records.Table) -> None:
    """A result from paper may include an entrant who was taken to be absent. They get a seat."""
    if not set(decided.totals()) <= set(held.leg.seated()):
        reseat(recent_book(held.tournament), held.leg, decided.entrants)


def stand_in(leg: Leg, leaving: int, coming: int) -> None:
    """With drawn partners: one who sits out takes a seat, and the other gets nothing for it."""
    with holding(leg, with_book=True) as held:
        book, table, number = recent_book(held.tournament), held.table, held.round_number
        if coming in table.entrants and leaving not in table.entrants:
            return  # a double click
        if leaving not in table.entrants or coming not in book.stand_ins(number, table.slot):
            raise refuse(Code.TOURNAMENT_CHANGED)
        table.entrants = list(swapped(table.entrants, leaving, coming))
        if not reseat(book, held.leg, table.entrants):
            raise refuse(Code.ROUND_BEGUN)
        table.save()
        table.round.tables.filter(entrants=[coming]).update(entrants=[leaving])
        # Seating the other one again undoes it.
        is_coming_back = number in book.record.by_id[coming].sits_out
        entrant = book.record.by_id[coming if is_coming_back else leaving]
        missed = sorted({*entrant.sits_out} ^ {number})
        held.tournament.entrants.filter(number=entrant.id).update(sits_out=missed)
        held.log("reseated", names=book.line_ups.mentions(table.entrants, number))


def set_start_totals(
    leg: Leg, by_id: Mapping[int, int], seen: int | None, confirmed: int | None
) -> None:
    with holding(leg) as held:
        book = held.scorebook
        if book.is_confirmed:
            raise refuse(Code.RESULT_CONFIRMED)
        with matches.confirming(book.match, confirmed):
            changed = matches.change_start_totals(book.match, by_id, seen)
        if changed:
            names = mentions_by_side(book.people, len(book.sides))
            totals = (f"{stored_name(names[s.number])} {by_id.get(s.id, 0)}" for s in book.sides)
            held.log("start_totals", totals=", ".join(totals))
