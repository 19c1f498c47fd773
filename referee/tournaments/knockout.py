"""Seeded knockouts. From a table of two the winner goes on, and from a larger one the best two."""

from collections.abc import Sequence

from referee.tournaments.history import History
from referee.tournaments.records import Round, Seats, Table, Tournament
from referee.tournaments.seating import table_sizes


def first_round(seeds: Sequence[int], size: int) -> list[Seats]:
    """The top seeds get the byes, and meet each other as late as can be."""
    if size > 2:
        return _snake(seeds, size)
    order = bracket_order(len(seeds))
    pairs = zip(order[::2], order[1::2], strict=True)
    return [tuple(seeds[seed] for seed in pair if seed < len(seeds)) for pair in pairs]


def bracket_order(entrants: int) -> list[int]:
    """The seed of each line, from 0. Those beyond the field are byes for their neighbours."""
    order = [0, 1]
    while len(order) < entrants:
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return order


def going_on(table: Table, seeds: Sequence[int], size: int) -> Seats:
    """Of those level for second place, the higher seed."""
    ranked = [entrant for level in table.placings() for entrant in sorted(level, key=seeds.index)]
    return () if table.third_place else tuple(ranked[: 1 if size == 2 else 2])


def is_final(round_: Round) -> bool:
    return round_.knockout and sum(not table.third_place for table in round_.tables) == 1


def next_round(tournament: Tournament, seeds: Sequence[int], history: History) -> list[Table]:
    """Empty once there is a champion, or nobody left."""
    last, size = tournament.rounds[-1], tournament.settings.table_size
    active = set(tournament.active)
    through = [[e for e in going_on(table, seeds, size) if e in active] for table in last.tables]
    if is_final(last) or not any(through):
        return []
    if size > 2:
        left = sorted((entrant for seats in through for entrant in seats), key=seeds.index)
        return [Table(history.in_dealing_order(seats)) for seats in _snake(left, size)]
    pairs = zip(through[::2], through[1::2], strict=True)
    tables = [Table(history.in_dealing_order(upper + lower)) for upper, lower in pairs]
    beaten = [e for t in last.tables for e in t.present if e != t.winner and e in active]
    if tournament.settings.third_place and len(tables) == 1 and len(beaten) == 2:
        tables.append(Table(history.in_dealing_order(beaten), third_place=True))
    return tables


def _snake(seeds: Sequence[int], size: int) -> list[Seats]:
    if len(seeds) == 1:
        return [tuple(seeds)]
    sizes = table_sizes(len(seeds), size)[::-1]
    byes = len(seeds) - sum(sizes)
    tables: list[list[int]] = [[] for _ in sizes]
    queue = iter(seeds[byes:])
    for row in range(max(sizes)):
        for number in range(len(sizes))[:: -1 if row % 2 else 1]:
            if row < sizes[number]:
                tables[number].append(next(queue))
    return [*((seed,) for seed in seeds[:byes]), *map(tuple, tables)]
