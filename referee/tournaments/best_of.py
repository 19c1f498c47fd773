"""A knockout's table that plays until one entrant has won two matches. Each match is a leg."""

from collections import Counter
from collections.abc import Sequence

from referee.tournaments.knockout import is_final
from referee.tournaments.records import Result, Round, Settings, Table


def with_legs(round_: Round, settings: Settings) -> Round:
    """A round as it was drawn, with as many matches at each table as the settings ask for."""
    if not round_.knockout or settings.best_of == 1:
        return round_

    def laid(table: Table) -> Table:
        final = is_final(round_) and not table.third_place
        longer = table.is_match and (final or not settings.final_only)
        return of_legs([table] * settings.best_of) if longer else table

    return round_._replace(tables=tuple(map(laid, round_.tables)))


def of_legs(legs: Sequence[Table]) -> Table:
    """Its totals are the matches won. Whoever forfeits a match forfeits them all."""
    if len(legs) == 1:
        return legs[0]
    table = legs[0]._replace(result=None, absent=(), legs=tuple(legs))
    if (last := _deciding(legs)) is None:
        return table
    leg = legs[last]
    if leg.absent or (leg.result and leg.result.whole):
        return leg._replace(legs=table.legs)
    paper = all(one.result.from_paper for one in legs[: last + 1] if one.result)
    return table._replace(result=Result(leg.winner, matches_won(table), paper))


def with_leg(table: Table, number: int, leg: Table) -> Table:
    return of_legs([*table.legs[:number], leg, *table.legs[number + 1 :]])


def leg_of(table: Table, number: int) -> Table:
    return table.legs[number] if table.legs else table


def counted_legs(table: Table) -> tuple[Table, ...]:
    """What is played after the decision counts for nothing."""
    last = _deciding(table.legs)
    return table.legs if last is None else table.legs[: last + 1]


def leg_in_play(table: Table) -> int:
    """Once the table is decided, the leg that decided it."""
    if (last := _deciding(table.legs)) is not None:
        return last
    return next((number for number, leg in enumerate(table.legs) if leg.is_open), 0)


def matches_won(table: Table) -> tuple[int, ...]:
    winners = [leg.winner for leg in counted_legs(table)]
    return tuple(map(winners.count, table.entrants))


def _deciding(legs: Sequence[Table]) -> int | None:
    won = Counter[int | None]()
    for number, leg in enumerate(legs):
        if leg.result:
            won[leg.winner] += 1
            if leg.absent or leg.result.whole or 2 * won[leg.winner] > len(legs):
                return number
    return None
