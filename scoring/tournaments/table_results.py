"""A match's result goes by side, and the tournament engine's by entrant. This converts them."""

from referee.formats.tournament_tables import Call
from referee.tournaments import records
from scoring.keys import fingerprint
from scoring.matches.results import MatchResult, Source, Status


def mark_of(table: records.Table, call: str, note: str, is_reopened: bool) -> str:
    """Sent back with a form, so that nobody acts on a result or dispute they have not seen."""
    dispute = note if call == Call.DISPUTE else None
    return fingerprint("shown", [table.result, table.absent, table.entrants, dispute, is_reopened])


def table_result(
    table: records.Table, result: MatchResult | None, decides_table: bool = False
) -> records.Result | None:
    """A tournament counts a result only once it is agreed."""
    if result is None or not result.is_agreed:
        return None
    return records.Result(
        winner=None if result.winner is None else table.sides[result.winner][0],
        totals=tuple(total for total in result.totals if total is not None),
        from_paper=result.source == Source.PAPER,
        whole=decides_table,
    )


def match_result(table: records.Table, status: str = Status.CONFIRMED) -> MatchResult:
    """Of a table that is decided. Its match's sides are its own first ones, in the same order."""
    sides = [side[0] for side in table.sides]
    totals = table.totals()
    winner = None if table.winner is None else sides.index(table.winner)
    if table.result and table.result.from_paper:
        source = Source.PAPER
    else:
        source = Source.DEALS if totals else Source.ORGANISER
    return MatchResult(tuple(totals.get(side) for side in sides), winner, source, status)
