"""What is asked before a typed result is saved: likely slips, and whatever else it would change."""

from collections.abc import Iterator

from django.utils.translation import gettext, gettext_lazy

from referee.tournaments.best_of import with_leg
from referee.tournaments.paper import Slip, Typed, likely_slips
from referee.tournaments.records import Table
from referee.tournaments.results import with_result
from scoring.tournaments.presenters.seatings import TableLine, seconds_left
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import score_line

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
    yield from _in_a_best_of_three(decided, line, book)
    if line.disputed:
        yield gettext("The result is disputed. Saving this ends the dispute.")


def changed_meanwhile(line: TableLine) -> str:
    seats = " – ".join(f"{seat.name} {seat.figure}".strip() for seat in line.seats)
    sentence = gettext("This table has changed meanwhile, and is now: %(now)s. Yours is not saved.")
    return sentence % {"now": f"{seats} ({line.state()})"}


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


def _in_a_best_of_three(decided: Table, line: TableLine, book: TournamentSheet) -> Iterator[str]:
    if line.leg is None:
        return
    before = dict(book.round(line.round).numbered())[line.number or 0]
    after = with_leg(before, line.leg, decided)
    if decided.absent and not line.table.absent:
        yield gettext("Whoever forfeits this match forfeits the best of three.")
    is_one_result_for_all = line.table.result is not None and line.table.result.whole
    if before.winner not in (None, after.winner) and not is_one_result_for_all:
        sentence = gettext("The winner of the best of three changes: %(before)s → %(after)s")
        yield sentence % {"before": _winner(book, before), "after": _winner(book, after)}


def _winner(book: TournamentSheet, table: Table) -> str:
    return book.side_name(table.winners) or "–"
