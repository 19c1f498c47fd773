"""Writing results that have been checked. Every result of a table is stored here."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.formats.tournament_tables import Call
from referee.tournaments import records
from scoring.matches import services as matches
from scoring.tournaments.book import read_line_ups
from scoring.tournaments.line_ups import LineUps
from scoring.tournaments.models import Leg, Tournament
from scoring.tournaments.services.changes import log_each
from scoring.tournaments.services.held import as_text, place_of
from scoring.tournaments.table_results import match_result


class Decision(NamedTuple):
    leg: Leg
    """As it was before."""
    table: records.Table
    """With the new result."""


def store(tournament: Tournament, decisions: Sequence[Decision], kind: str) -> None:
    """Under the tournament's lock. `kind` is the log's line for a result that replaces no other."""
    if not decisions:
        return
    entrants = [entrant for decision in decisions for entrant in decision.table.entrants]
    line_ups = read_line_ups(tournament, entrants)
    lines = [_log_line(decision, line_ups, kind) for decision in decisions]
    matches.confirm_results({leg.match_id: match_result(table) for leg, table in decisions})
    for decision in decisions:
        _update_leg(decision)
    log_each(tournament, lines)


def _log_line(decision: Decision, line_ups: LineUps, kind: str) -> tuple[str, dict[str, object]]:
    leg = decision.leg
    was, round_number = leg.record, leg.table.round.number
    before = as_text(was, line_ups, round_number) if was.result else ""
    after = as_text(decision.table, line_ups, round_number)
    details = {**place_of(leg), "before": before, "result": after}
    return "corrected" if before not in ("", after) else kind, details


def _update_leg(decision: Decision) -> None:
    leg, table = decision
    fields: dict[str, object] = {
        "absent": list(table.absent),
        "decides_table": bool(table.result and table.result.whole),
        "same_phone": False,
    }
    if leg.call == Call.DISPUTE:
        fields |= {"call": "", "call_note": ""}
    if any(getattr(leg, name) != value for name, value in fields.items()):
        Leg.objects.filter(pk=leg.pk).update(**fields)
