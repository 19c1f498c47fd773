"""Results that did not come from a scored match, and what changing one does to a knockout."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.tournaments.draws import knockout_round
from referee.tournaments.paper import leaders
from referee.tournaments.records import PlayOff, Result, Round, Table, Tournament
from referee.tournaments.standings import Tie, ties_at_the_cut


def with_result(
    table: Table, totals: Mapping[int, int], absent: Set[int], winner: int | None = None
) -> Table:
    """From paper. The highest total wins unless a winner is named, as after counting out."""
    table = table._replace(absent=tuple(e for e in table.entrants if e in absent))
    present, winner = table.present, next(iter(table.side_of(winner)), winner)
    if len(present) < 2:
        return table._replace(result=Result(next(iter(present), None)))
    if not totals.keys() >= set(present):
        raise Refused([Fault(Code.TOTALS_NEEDED)])
    best = leaders({entrant: totals[entrant] for entrant in present})
    if winner not in present and (winner is not None or len(best) > 1):
        raise Refused([Fault(Code.WINNER_NEEDED)])
    figures = tuple(totals[entrant] for entrant in present)
    return table._replace(result=Result(winner or best[0], figures, from_paper=True))


class Upset(NamedTuple):
    """Who should no longer go on in the knockout, and who should. If nobody, only seats differ."""

    out: tuple[int, ...] = ()
    through: tuple[int, ...] = ()
    level: tuple[int, ...] = ()
    """Those who would now tie at the cut. Nobody gains or loses a seat until that is settled."""
    undecided: bool = False
    """A best of three needs another match."""


def upset(tournament: Tournament, round_index: int, slot: int, table: Table) -> Upset | None:
    """Of putting `table` in its slot, where a knockout round was drawn on the old result."""
    later = (n for n, round_ in enumerate(tournament.rounds) if n > round_index and round_.knockout)
    if (index := next(later, None)) is None:
        return None
    if table.is_open:
        return Upset(undecided=True) if tournament.rounds[round_index].tables[slot].result else None
    round_, rounds = tournament.rounds[round_index], list(tournament.rounds)
    rounds[round_index] = round_.with_table(slot, table)
    drawn = _seats(tournament.rounds[index])
    seated = [e for t in tournament.rounds[index].tables if not t.third_place for e in t.entrants]
    was = _before_the_draw(tournament, index)
    now = _before_the_draw(replace(tournament, rounds=tuple(rounds)), index)
    old_ties, ties = ties_at_the_cut(was), ties_at_the_cut(now)
    if tie := next((tie for tie in ties if tie not in old_ties), None):
        return Upset(level=tie.entrants)
    before = knockout_round(_as_seated(was, old_ties, seated))
    after = knockout_round(_as_seated(now, ties, seated))
    if _seats(after) in (_seats(before), drawn):
        return None
    due = [e for t in (after.tables if after else ()) if not t.third_place for e in t.entrants]
    concerned = set(table.entrants) if round_.knockout else {*seated, *due}
    return Upset(
        tuple(entrant for entrant in seated if entrant in concerned and entrant not in due),
        tuple(entrant for entrant in due if entrant in concerned and entrant not in seated),
    )


def is_drawn_on_old_results(tournament: Tournament) -> bool:
    """Whether the latest round is a knockout's, and would have other tables if drawn now."""
    if not (tournament.rounds and tournament.rounds[-1].knockout):
        return False
    before = _before_the_draw(tournament, len(tournament.rounds) - 1)
    if any(round_.open_tables() for round_ in before.rounds):
        return False
    is_seated_right = _seats(knockout_round(before)) == _seats(tournament.rounds[-1])
    return bool(ties_at_the_cut(before)) or not is_seated_right


def _before_the_draw(tournament: Tournament, index: int) -> Tournament:
    """Whoever withdrew after the draw of that round was still there for it."""
    present = set().union(*_seats(tournament.rounds[index]))
    field = tuple(
        e._replace(withdrawn=e.withdrawn and e.id not in present) for e in tournament.entrants
    )
    return replace(tournament, entrants=field, rounds=tournament.rounds[:index])


def _as_seated(tournament: Tournament, ties: list[Tie], seated: list[int]) -> Tournament:
    """A tie that was there when the knockout was drawn is no reason to unseat anyone."""
    settled = (PlayOff(tie.entrants, tuple(e for e in seated if e in tie.entrants)) for tie in ties)
    decided = (play_off for play_off in settled if play_off.through)
    return replace(tournament, play_offs=(*tournament.play_offs, *decided))


def _seats(round_: Round | None) -> list[set[int]]:
    return [set(table.entrants) for table in round_.tables] if round_ else []
