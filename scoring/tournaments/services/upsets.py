"""A correction that changes who goes on in a knockout."""

from collections.abc import Sequence

from referee.tournaments.draws import swapped
from referee.tournaments.results import Upset
from scoring.matches import services as matches
from scoring.tournaments import logbook
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.services.changes import log
from scoring.tournaments.services.held import as_text, match_at


class Upsets(Exception):
    """The change would alter who goes on in a knockout, and the organiser has not agreed yet."""

    def __init__(
        self, found: Upset, round_number: int, mended: Sequence[Table], replayed: bool = False
    ) -> None:
        super().__init__("upset")
        self.upset, self.round_number = found, round_number
        self.mended = mended
        """The tables where the right entrant can still sit down. Empty if it is too late."""
        self.replayed = replayed
        """The match for third place has begun with the wrong entrant, and is set aside."""


def mend_knockout(
    book: TournamentBook, after: int, found: Upset, agreed: bool, now: Tournament
) -> None:
    rounds = enumerate(book.record.rounds, 1)
    number = next(n for n, round_ in rounds if n > after and round_.knockout)
    later = Table.objects.filter(round__tournament=now, round__number=number)
    rows = [
        row
        for row in later.select_related("round", "match").order_by("slot", "leg")
        if not set(row.entrants).isdisjoint(found.out + found.through)
    ]
    in_time = number == book.current and len(found.out) == len(found.through) > 0
    slots = {row.slot for row in rows if _has_begun(row)}
    begun = [row for row in rows if row.slot in slots]
    in_time &= all(row.third_place for row in begun)
    if not agreed:
        mended = [row for row in rows if in_time and not row.leg]
        raise Upsets(found, number, mended, in_time and bool(begun))
    for row in rows if in_time else []:
        if row in begun:
            _set_aside(row, book, now)
        for out, through in zip(found.out, found.through, strict=True):
            row.entrants = list(swapped(row.entrants, out, through))
        row.save()
        if row.match:
            matches.reseat(row.match, book.record.record_for(row.entrants, row.leg))
        names = ", ".join(book.stored_names[entrant] for entrant in row.entrants)
        if not row.leg:
            log(now, "reseated", round=number, table=row.number or "–", names=names)


def _has_begun(row: Table) -> bool:
    if row.match is None:
        return False
    with matches.locked(row.match) as scorebook:
        return bool(row.result or row.absent or scorebook.entries)


def _set_aside(row: Table, book: TournamentBook, now: Tournament) -> None:
    """The table gets a new match. The old one stays with its players, as a match of their own."""
    before = as_text(row.record, book.stored_names)
    logbook.keep_changes(now, [match_at(row).pk])
    matches.release(match_at(row))
    fresh = matches.for_referee(book.record.record_for(row.entrants, row.leg))
    fresh.match.ends_at = None if row.leg else row.round.ends_at
    matches.start_in_tournament([fresh])
    row.match, row.result, row.absent, row.same_phone = fresh.match, None, [], False
    row.call = row.call_note = ""
    log(now, "set_aside", round=row.round.number, table=row.number, before=before)
