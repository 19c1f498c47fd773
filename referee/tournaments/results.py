"""Results that did not come from a scored match, and what changing one does to a knockout."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import NamedTuple

from referee.faults import Fault, Refused
from referee.tournaments.events import Event, Result, Table
from referee.tournaments.knockout import going_on
from referee.tournaments.standings import seeds


def with_result(
    table: Table, totals: Mapping[int, int], absent: Set[int], winner: int | None = None
) -> Table:
    """From paper. The highest total wins unless a winner is named, as after counting out."""
    table = table._replace(absent=tuple(e for e in table.entrants if e in absent))
    present = table.present
    if len(present) < 2:
        return table._replace(result=Result(next(iter(present), None)))
    if not totals.keys() >= set(present):
        raise Refused([Fault("totals_needed")])
    best = max(totals[entrant] for entrant in present)
    leaders = [entrant for entrant in present if totals[entrant] == best]
    if winner not in present and (winner is not None or len(leaders) > 1):
        raise Refused([Fault("winner_needed")])
    figures = tuple(totals[entrant] for entrant in present)
    return table._replace(result=Result(winner or leaders[0], figures, from_paper=True))


class Upset(NamedTuple):
    """Who no longer goes on in the knockout, and who now does."""

    out: tuple[int, ...]
    through: tuple[int, ...]


def upset(event: Event, round_index: int, slot: int, table: Table) -> Upset | None:
    """Of putting `table` in its slot, where a knockout round was drawn on the old result."""
    if not any(round_.knockout for round_ in event.rounds[round_index + 1 :]):
        return None
    round_, rounds = event.rounds[round_index], list(event.rounds)
    rounds[round_index] = round_._replace(
        tables=(*round_.tables[:slot], table, *round_.tables[slot + 1 :])
    )
    if round_.knockout:
        order, size = seeds(event), event.plan.table_size
        before, after = (going_on(one, order, size) for one in (round_.tables[slot], table))
    else:
        drawn = {e for first in event.knockout_rounds[0].tables for e in first.entrants}
        able = drawn | set(event.active)
        before, after = (
            tuple(entrant for entrant in seeds(one) if entrant in able)[: len(drawn)]
            for one in (event, replace(event, rounds=tuple(rounds)))
        )
    out = tuple(entrant for entrant in before if entrant not in after)
    through = tuple(entrant for entrant in after if entrant not in before)
    return Upset(out, through) if out or through else None
