"""Results and their corrections. A row of a best of three is one leg, with a result of its own."""

from collections.abc import Mapping, Set
from contextlib import suppress

from referee.fault_codes import Code
from referee.faults import Refused, refuse
from referee.formats.tournament_tables import Call
from referee.tournaments import records
from referee.tournaments.best_of import counted_legs, of_legs, with_leg
from referee.tournaments.draws import swapped
from referee.tournaments.records import Result
from referee.tournaments.results import upset, with_result
from scoring.matches import services as matches
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.services.changes import drop_draft, locked
from scoring.tournaments.services.held import Held, holding, match_at
from scoring.tournaments.services.upsets import Upsets, mend_knockout
from scoring.web.locking import in_turns
from scoring.wording.names import stored_name


def confirm(row: Table, revision: int | None, phone: str = "", agreed: bool = False) -> None:
    """Takes the result from the scored match, as it stood at `revision`.

    `phone` is the one that confirms at the table. The desk gives none.
    """
    with holding(row, with_book=_may_upset(row)) as held:
        score, row = held.scorebook.score, held.row
        if held.scorebook.match.confirmed:
            return
        if phone and (row.result or row.call == Call.DISPUTE or _may_upset(row)):
            raise refuse(Code.ORGANISER_ONLY)
        if score.winner is None or revision != held.scorebook.match.revision:
            raise refuse(Code.MATCH_CHANGED)
        result = Result(row.entrants[score.winner], score.totals)
        table = row.record._replace(result=result, absent=_never_sat(held))
        _decide(held, table, "agreed" if phone else "confirmed", agreed)
        # With several phones scoring, the one that entered the deciding deal is what matters.
        last = held.scorebook.entries[-1].pk
        if phone and held.scorebook.match.receipts.filter(phone=phone, entry=last).exists():
            Table.objects.filter(pk=row.pk).update(same_phone=True)


def confirm_finished(tournament: Tournament) -> None:
    """But for a leg that is not needed, or that needs the organiser to decide something."""
    waiting = Table.objects.filter(result__isnull=True, call="", match__winner__isnull=False)

    def confirm_one(pk: int) -> None:
        with suppress(Refused, Upsets), locked(tournament) as now:
            for row in waiting.filter(pk=pk).select_related("match", "round"):
                row.round.tournament = now
                with matches.locked(match_at(row)) as scorebook:
                    confirm(row, scorebook.match.revision)

    found = waiting.filter(round__tournament=tournament).order_by("pk")
    in_turns(found.values_list("pk", flat=True), confirm_one)


def enter_result(
    row: Table,
    totals: Mapping[int, int],
    absent: Set[int],
    winner: int | None = None,
    agreed: bool = False,
    upholds: bool = True,
    whole: bool = False,
) -> None:
    """From paper, or a forfeit. With no totals, those who are left at a large table play on.

    If it `upholds`, the same result again ends a dispute. A program's may be only a repeat.
    A `whole` one decides a best of three, and so does the desk's correction of it.
    """
    with holding(row, with_book=_may_upset(row)) as held:
        table = held.row.record
        overtaken = upholds and table.result != row.record.result  # by another person at a desk
        if set(table.entrants) != set(row.entrants) or overtaken:
            raise refuse(Code.TOURNAMENT_CHANGED)
        gone = tuple(entrant for entrant in table.entrants if entrant in absent)
        present = table._replace(absent=gone).present
        if not totals and len(present) > 1 and (absent or table.absent) and table.is_open:
            if present != table.present:
                _reseat(held, present, gone)
            return
        decided = with_result(table, totals, absent, winner)
        legs = (leg.record.result for leg in held.row.legs()) if whole else ()
        if any(result and not result.whole for result in legs):
            raise refuse(Code.WHICH_MATCH)
        if decided.result and (whole or (upholds and table.result and table.result.whole)):
            decided = decided._replace(result=decided.result._replace(whole=True))
        if decided != table or (upholds and (held.row.reopened or held.row.call == Call.DISPUTE)):
            _decide(held, decided, "typed", agreed)


def stand_in(row: Table, leaving: int, coming: int) -> None:
    """With drawn partners: one who sits out takes a seat, and the other gets nothing for it."""
    with holding(row, with_book=True) as held:
        book, row = recent_book(held.tournament), held.row
        if coming in row.entrants and leaving not in row.entrants:
            return  # a double click
        if leaving not in row.entrants or coming not in book.stand_ins(row.round.number, row.slot):
            raise refuse(Code.TOURNAMENT_CHANGED)
        seats = swapped(row.record.entrants, leaving, coming)
        if not matches.reseat(held.scorebook.match, book.record.record_for(seats)):
            raise refuse(Code.ROUND_BEGUN)
        row.entrants = list(seats)
        row.save()
        row.round.tables.filter(entrants=[coming]).update(entrants=[leaving])
        # Seating the other one again undoes it.
        back = row.round.number in book.record.by_id[coming].sits_out
        entrant = book.record.by_id[coming if back else leaving]
        missed = sorted({*entrant.sits_out} ^ {row.round.number})
        held.tournament.entrants.filter(number=entrant.id).update(sits_out=missed)
        held.log(
            "reseated", names=", ".join(book.stored_names[entrant] for entrant in row.entrants)
        )


def set_start_totals(
    row: Table, by_id: Mapping[int, int], seen: int | None, agreed: int | None
) -> None:
    with holding(row) as held:
        book = held.scorebook
        if book.match.confirmed:
            raise refuse(Code.RESULT_CONFIRMED)
        with matches.asking_first(book.match, agreed):
            changed = matches.change_start_totals(book.match, by_id, seen)
        if changed:
            totals = (f"{stored_name(side.players)} {by_id.get(side.id, 0)}" for side in book.sides)
            held.log("start_totals", totals=", ".join(totals))


def reopen(row: Table) -> None:
    """Lets the table's link change deals again. The old result stands until the next is in."""
    with holding(row) as held:
        if held.scorebook.match.confirmed:
            matches.set_confirmed(held.scorebook.match, False)
            held.log("reopened")
            drop_draft(held.tournament)


def take_back(row: Table) -> None:
    """For a result that was entered too soon or at the wrong table. Only in the latest round."""
    with holding(row) as held:
        row = held.row
        if held.tournament.rounds.filter(number__gt=row.round.number, published=True).exists():
            raise refuse(Code.TOURNAMENT_CHANGED)
        if row.result:
            before = held.as_text(row.record)
            row.result, row.absent, row.same_phone = None, list(_never_sat(held)), False
            row.save()
            _tell_the_phones(held, confirmed=False)
            held.log("taken_back", before=before)
            drop_draft(held.tournament)


def _never_sat(held: Held) -> records.Seats:
    return () if held.row.partners else tuple(held.row.entrants[len(held.scorebook.sides) :])


def _may_upset(row: Table) -> bool:
    """A leg may be open under a later round, after a correction has made its table level."""
    later = row.round.tournament.rounds.filter(number__gt=row.round.number, published=True)
    return bool(row.result or row.best_of > 1) and later.filter(knockout=True).exists()


def _decide(held: Held, table: records.Table, kind: str, agreed: bool) -> None:
    row = held.row
    was = of_legs([leg.record for leg in row.legs()])
    if was.legs and row.leg >= len(counted_legs(was)) and not row.result:
        raise refuse(Code.MATCH_NOT_NEEDED)
    before = held.as_text(row.record) if row.result else ""
    if _may_upset(row):
        book, now = recent_book(held.tournament), with_leg(was, row.leg, table)
        if found := upset(book.record, row.round.number - 1, row.slot, now):
            mend_knockout(book, row.round.number, found, agreed, held.tournament)
    settled = {"call": "", "call_note": ""} if row.call == Call.DISPUTE else {}
    Table.objects.filter(pk=row.pk).update(**Table.fields_of(table), **settled, same_phone=False)
    _tell_the_phones(held, confirmed=True)
    result = held.as_text(table)
    held.log("corrected" if before not in ("", result) else kind, before=before, result=result)
    drop_draft(held.tournament)


def _tell_the_phones(held: Held, confirmed: bool) -> None:
    matches.set_confirmed(held.scorebook.match, confirmed)
    for leg in held.row.legs():
        if leg is not held.row:
            with matches.locked(match_at(leg)) as scorebook:
                matches.touch(scorebook.match)


def _reseat(held: Held, present: records.Seats, absent: records.Seats) -> None:
    book = recent_book(held.tournament)
    if not matches.reseat(held.scorebook.match, book.record.record_for(present)):
        raise refuse(Code.TOTALS_NEEDED)
    held.row.entrants, held.row.absent = [*present, *absent], list(absent)
    held.row.save()
    held.log("reseated", names=", ".join(book.stored_names[entrant] for entrant in present))
