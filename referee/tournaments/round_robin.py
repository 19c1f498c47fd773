"""Everyone against everyone, at tables of two."""

from itertools import combinations

from referee.tournaments.history import History
from referee.tournaments.matching import cheapest_matching
from referee.tournaments.records import Seats, Table, Tournament


def round_robin_tables(tournament: Tournament, order: list[int], history: History) -> list[Table]:
    """Empty once nothing is left to play. `order` is those at hand, and decides the first round.

    Nobody gets more results than a full schedule has rounds. A bye stands in for the gap in an odd
    field or for an opponent who withdrew; whoever is idle for any other reason only rests.
    """
    circle = _circle(tournament, order)
    known = {*history.results, *tournament.active}
    withdrawn = known.difference(tournament.active)
    gap, present = gap_of(tournament, history), set(order)
    full = len(known) - 1 + gap
    at_hand = [entrant for entrant in tournament.active if entrant in present]
    waiting = [entrant for entrant in at_hand if history.results[entrant] < full]
    unmet = {
        one: [other for other in waiting if other != one and other not in history.met[one]]
        for one in waiting
    }
    on_plan = known <= set(circle) and len(order) == len(tournament.active)
    scheduled = _berger(circle, len(tournament.main_rounds)) if on_plan else []
    pairs = [seats for seats in scheduled if all(entrant in unmet for entrant in seats)]
    if not pairs or any(map(history.rematch, pairs)):
        pairs = [history.in_dealing_order(seats) for seats in _busiest_first(unmet)]
    playing = {entrant for seats in pairs for entrant in seats}
    idle = [entrant for entrant in at_hand if entrant not in playing]
    byes = [
        entrant
        for entrant in idle
        if entrant in unmet
        and history.byes[entrant] < gap + len(withdrawn - history.met[entrant].keys())
    ]
    resting = [Table((entrant,), rests=True) for entrant in idle if entrant not in byes]
    return [*map(Table, pairs), *(Table((e,)) for e in byes), *resting] if pairs or byes else []


def gap_of(tournament: Tournament, history: History) -> int:
    """1 in an odd field. If one has had that bye, all are owed it."""
    began_odd = any(table.is_bye for round_ in tournament.rounds[:1] for table in round_.tables)
    return int(began_odd or len({*history.results, *tournament.active}) % 2)


def _circle(tournament: Tournament, order: list[int]) -> list[int | None]:
    """Read back from the first round, so that the organiser's swaps in it are followed."""
    if not tournament.main_rounds:
        return [*order, None] if len(order) % 2 else [*order]
    tables = sorted((t.entrants for t in tournament.main_rounds[0].tables), key=len)
    if any(len(seats) == 1 for seats in tables[1:]):
        return []
    drawn = {entrant for seats in tables for entrant in seats}
    latecomer = next((entrant for entrant in tournament.active if entrant not in drawn), None)
    seats = [(*tables[0], latecomer)[:2], *tables[1:]]
    seats = [pair[::-1] if place % 2 else pair for place, pair in enumerate(seats)]
    return [*(pair[0] for pair in seats), *(pair[1] for pair in reversed(seats))]


def _berger(circle: list[int | None], played: int) -> list[Seats]:
    """The last place stays put and the others turn. First deals come out even within one."""
    *turning, fixed = circle
    if played >= len(turning):
        return []

    def at(step: int) -> int | None:
        return turning[(played + step) % len(turning)]

    pairs = [(at(0), fixed)[:: -1 if played % 2 else 1]]
    pairs += [(at(n), at(-n))[:: -1 if n % 2 else 1] for n in range(1, len(circle) // 2)]
    return [(one, other) for one, other in pairs if one is not None and other is not None]


def _busiest_first(unmet: dict[int, list[int]]) -> list[Seats]:
    """For a schedule that a late entry or a swap has upset."""
    field = list(unmet)
    most = 2 * len(field)
    edges = [
        (a, b, most - len(unmet[field[a]]) - len(unmet[field[b]]))
        for a, b in combinations(range(len(field)), 2)
        if field[b] in unmet[field[a]]
    ]
    return [(field[a], field[b]) for a, b in cheapest_matching(len(field), edges)]
