"""What an event comes to for so many entrants, before anything is drawn."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from referee.tournaments.designs import design
from referee.tournaments.draws import rounds_for
from referee.tournaments.paper import points_in_a_deal
from referee.tournaments.partners import PLAYERS
from referee.tournaments.records import GROUPS, Settings, System
from referee.tournaments.seating import table_sizes

DEAL_MINUTES, BREAK_MINUTES = 7, 5
WINNERS_SHARE = 1.2
"""Of an even split of each deal's points."""


class Outline(NamedTuple):
    rounds: int
    tables: int
    minutes: int


def outline(settings: Settings, entrants: int, groups: Sequence[int] = ()) -> Outline:
    """For a field that is large enough to begin. `groups` are their sizes, unless they are even."""
    pure = settings.system is System.KNOCKOUT
    rounds, tables = (0, 0) if pure else _main_stage(settings, entrants, groups)
    field = entrants if pure else min(entrants, settings.cut or 0)
    stages = _knockout_tables(field, settings.table_size)
    longer = min(len(stages), 1) if settings.final_only else len(stages)
    matches = rounds + len(stages) + longer * (settings.best_of - 1) * 3 / 4
    rounds += len(stages)
    minutes = matches * _match_minutes(settings) + (rounds - 1) * BREAK_MINUTES
    return Outline(rounds, max([tables, *stages]), round(minutes))


def usual_groups(entrants: int) -> int:
    """Of about four or more, and as many as give a knockout without byes."""
    return min(GROUPS[-1], 1 << max(1, (entrants * 2 // 7).bit_length() - 1))


def _main_stage(settings: Settings, entrants: int, groups: Sequence[int]) -> tuple[int, int]:
    size = settings.table_size
    if settings.drawn_partners:
        return rounds_for(settings, entrants), entrants // PLAYERS
    tables = entrants // 2 if size == 2 else len(table_sizes(entrants, size))
    if settings.system is System.SWISS:
        return rounds_for(settings, entrants), tables
    if size > 2:  # without a design the draw takes about half as long again
        fewest = ceil((entrants - 1) / (size - 1))
        exact = tables == 1 or len(design(entrants, size)) == fewest
        return fewest if exact else ceil(fewest * 1.5), tables
    count = settings.groups or 1
    groups = groups or [len(range(first, entrants, count)) for first in range(count)]
    return max(groups) - 1 + max(groups) % 2, sum(group // 2 for group in groups)


def _knockout_tables(field: int, size: int) -> list[int]:
    """In each round."""
    stages = []
    while field > 1:
        if size == 2:
            tables = field - (1 << (field - 1).bit_length() - 1)
            field -= tables
        else:
            sizes = table_sizes(field, size)
            tables, byes = len(sizes), field - sum(sizes)
            field = 2 * tables + byes if tables + byes > 1 else 1
        stages.append(tables)
    return stages


def _match_minutes(settings: Settings) -> float:
    a_deal = points_in_a_deal(settings.rules) * WINNERS_SHARE / settings.table_size
    played = DEAL_MINUTES * (settings.deals or settings.rules.target / a_deal + 0.5)
    return min(played, settings.minutes + DEAL_MINUTES / 2) if settings.minutes else played
