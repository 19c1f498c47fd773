"""A correction that changes who goes on in a knockout."""

from referee.tournaments.draws import swapped
from referee.tournaments.results import Upset, upset
from scoring.matches import services as matches
from scoring.tournaments import logbook
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Leg, Table, Tournament, table_record
from scoring.tournaments.presenters.upsets import Upsets
from scoring.tournaments.services.changes import locked, log
from scoring.tournaments.services.held import as_text
from scoring.tournaments.services.seating import reseat
from scoring.tournaments.tables import has_begun


def mend_knockout(book: TournamentBook, table: Table) -> Upsets | None:
    """After a table's result has changed, in the same transaction. `book` is from before that.

    It returns what the change does to a knockout that is drawn. Unless the organiser has agreed
    to that, the caller must roll back.
    """
    after = table.round.number
    found = upset(book.record, after - 1, table.slot, table_record(table.all_legs()))
    if found is None:
        return None
    with locked(table.round.tournament) as now:
        return _mend(book, after, found, now)


def _mend(book: TournamentBook, after: int, found: Upset, now: Tournament) -> Upsets:
    rounds = enumerate(book.record.rounds, 1)
    number = next(n for n, round_ in rounds if n > after and round_.knockout)
    later = Table.objects.filter(round__tournament=now, round__number=number)
    concerned = set(found.out + found.through)
    tables = [
        table
        for table in later.select_related("round").order_by("slot")
        if not concerned.isdisjoint(table.entrants)
    ]
    begun = [table for table in tables if any(map(_has_begun, table.all_legs()))]
    is_an_exchange = len(found.out) == len(found.through) > 0
    in_time = number == book.current and is_an_exchange and all(t.third_place for t in begun)
    may_draw_again = number == book.current and not (found.undecided or has_begun(book, number))
    replayed = in_time and bool(begun)
    for table in tables if in_time else ():
        if table in begun:
            for leg in table.all_legs():
                _replace_match(leg, book, now)
        for out, through in zip(found.out, found.through, strict=True):
            table.entrants = list(swapped(table.entrants, out, through))
        table.save()
        for leg in table.all_legs():
            reseat(book, leg, table.entrants)
        names = book.line_ups.mentions(table.entrants, number)
        log(now, "reseated", round=number, table=table.number or "–", names=names)
    return Upsets(found, number, book.tournament.revision, in_time, replayed, may_draw_again)


def _has_begun(leg: Leg) -> bool:
    with matches.locked(leg.match) as scorebook:
        return bool(leg.record.result or leg.absent or scorebook.entries)


def _replace_match(leg: Leg, book: TournamentBook, now: Tournament) -> None:
    """The table gets a new match. The old one stays with its players, as a match of their own."""
    table, round_ = leg.table, leg.table.round
    before = as_text(leg.record, book.line_ups, round_.number)
    logbook.keep_changes(now, [leg.match_id])
    matches.release(leg.match)
    fresh = matches.unstored_match(
        book.record.as_in_round(round_.number).record_for(table.entrants, leg.index),
        [who.person for who in book.line_ups.by_seat(table.entrants, round_.number)],
        in_tournament=True,
        ends_at=None if leg.index else round_.ends_at,
    )
    matches.store_matches([fresh])
    Leg(pk=leg.pk, table=table, index=leg.index, match=fresh.match).save()
    log(now, "set_aside", round=round_.number, table=table.number, before=before)
