"""What is asked before a typed result is saved: likely slips, and whatever else it would change."""

from collections.abc import Iterator

from django.utils.translation import gettext, gettext_lazy

from referee.tournaments.best_of import counted_legs
from referee.tournaments.paper import Slip, Typed, likely_slips
from referee.tournaments.records import Table
from referee.tournaments.results import with_result
from scoring.tournaments.presenters.seatings import TableLine, seconds_left
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import score_line
from scoring.wording.tournaments import leg_name

SLIPS = {
    Slip.SHORT: gettext_lazy("Nobody reached %(target)s."),
    Slip.TOO_LARGE: gettext_lazy("A total is far beyond what play gives."),
    Slip.LOWER_WINS: gettext_lazy("Did %(winner)s win, with fewer points?"),
    Slip.TOTALS_DROPPED: gettext_lazy(
        "A forfeit is ticked, so typed totals will not be kept. Untick it to keep them."
    ),
    Slip.NOBODY_CAME: gettext_lazy("Every side forfeits, so nobody wins."),
}


def doubts_about(typed: Typed, line: TableLine, book: TournamentSheet) -> Iterator[str]:
    """`typed` must be a whole result."""
    settings, decided = book.settings, with_result(line.table, *typed)
    is_clocked_out = seconds_left(book.clocks.get(line.round)) == 0
    for slip in likely_slips(settings, line.table, typed, is_clocked_out):
        yield SLIPS[slip] % {"target": settings.rules.target, "winner": _winner(book, decided)}
    yield from _against_the_deals(decided, line, book)
    if line.leg is not None and decided.absent and not line.table.absent:
        yield gettext("Whoever forfeits this match forfeits the best of three.")
    if line.disputed:
        yield gettext("The result is disputed. Saving this ends the dispute.")


def changed_meanwhile(line: TableLine) -> str:
    seats = " – ".join(f"{seat.name} {seat.figure}".strip() for seat in line.seats)
    sentence = gettext(
        "Somebody else has changed this table. It is now: %(now)s. Yours is not saved."
    )
    is_plain = line.table.totals() and not line.in_doubt
    return sentence % {"now": seats if is_plain else f"{seats} ({line.state()})"}


def change_to_a_series(book: TournamentSheet, before: Table, after: Table) -> Iterator[str]:
    """Of a best of three that was decided. A result for all of it changes like any other."""
    if not (before.legs and before.result) or before.result.whole:
        return
    if after.winner != before.winner:
        sentence = gettext("The winner of the best of three changes: %(before)s → %(after)s")
        yield sentence % {"before": _winner(book, before), "after": _winner(book, after)}
    for index in range(len(counted_legs(after)), len(counted_legs(before))):
        yield gettext("%(match)s will no longer count.") % {"match": leg_name(index)}


def _against_the_deals(decided: Table, line: TableLine, book: TournamentSheet) -> Iterator[str]:
    if line.match is None:
        return
    totals = score_line(line.match.totals)
    if line.reopened:
        sentence = gettext(
            "The match is reopened, and its deals give %(totals)s. Your result will count instead."
        )
        yield sentence % {"totals": totals}
    elif line.finished:
        winner = line.table.sides[line.match.winner or 0]
        if (list(decided.totals().values()), decided.winners) != (line.match.totals, winner):
            sentence = gettext(
                "The table scored %(totals)s on its phone. Winner: %(winner)s. "
                "Your result will count instead."
            )
            yield sentence % {"totals": totals, "winner": book.side_name(winner)}
    elif line.has_score and line.table.is_open:
        sentence = gettext("The table is still scoring on its phone, at %(totals)s. This ends it.")
        yield sentence % {"totals": totals}


def _winner(book: TournamentSheet, table: Table) -> str:
    return book.side_name(table.winners) or "–"
