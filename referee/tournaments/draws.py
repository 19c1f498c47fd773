"""The next round of a tournament, whatever its system. It is the same every time."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from referee.fault_codes import Code
from referee.faults import Fault, refuse_any
from referee.tournaments import knockout
from referee.tournaments.history import History
from referee.tournaments.records import Round, Seats, System, Table, Tournament
from referee.tournaments.round_robin import round_robin_tables
from referee.tournaments.seating import seat, table_sizes
from referee.tournaments.standings import seeds, standings
from referee.tournaments.swiss import swiss_pairs

FEWEST_SWISS_ROUNDS = 3


def draw(tournament: Tournament) -> Round | None:
    """None when the tournament is over. Raises `Refused` when it is too early to say."""
    refuse_any(draw_faults(tournament))
    history, settings = History(tournament.rounds), tournament.settings
    if tournament.knockout_rounds:
        tables = knockout.next_round(tournament, seeds(tournament), history)
        return Round(tuple(tables), knockout=True) if tables else None
    if not main_stage_over(tournament, history):
        return Round(tuple(_main_round(tournament, history)))
    if not settings.has_knockout or len(tournament.active) < 2:
        return None
    active = set(tournament.active)
    qualified = [entrant for entrant in seeds(tournament) if entrant in active][: settings.cut]
    drawn = knockout.first_round(qualified, settings.table_size)
    return Round(tuple(Table(history.in_dealing_order(seats)) for seats in drawn), knockout=True)


def draw_faults(tournament: Tournament) -> Iterator[Fault]:
    if not tournament.rounds and len(tournament.active) < 2:
        yield Fault(Code.TOO_FEW_ENTRANTS)
    for number, round_ in enumerate(tournament.rounds, 1):
        if tables := round_.open_tables():
            yield Fault(Code.RESULTS_MISSING, (), {"number": number, "tables": tables})


def is_over(tournament: Tournament) -> bool:
    """Without the cost of a draw."""
    if not tournament.rounds or any(draw_faults(tournament)):
        return False
    if tournament.knockout_rounds:
        return draw(tournament) is None
    goes_on = tournament.settings.has_knockout and len(tournament.active) > 1
    return not goes_on and main_stage_over(tournament, History(tournament.rounds))


def swiss_rounds(tournament: Tournament) -> int:
    """Unless the organiser says: enough for one entrant to stand alone on top."""
    if tournament.settings.rounds:
        return tournament.settings.rounds
    first = tournament.rounds[0].tables if tournament.rounds else ()
    field = sum(len(table.entrants) for table in first) or len(tournament.active)
    return max(1, min(max(FEWEST_SWISS_ROUNDS, (field - 1).bit_length()), field - 1 + field % 2))


def main_stage_over(tournament: Tournament, history: History) -> bool:
    settings, active = tournament.settings, tournament.active
    if settings.system is System.KNOCKOUT or len(active) < 2:
        return True
    if settings.system is System.SWISS:
        return len(tournament.rounds) >= swiss_rounds(tournament)
    if settings.table_size == 2:
        return not round_robin_tables(tournament, active, history)
    sit_outs = sum(table_sizes(len(active), settings.table_size)) < len(active)
    turns_left = sit_outs and not all(history.byes[entrant] for entrant in active)
    return not turns_left and next(_strangers(active, history), None) is None


def _main_round(tournament: Tournament, history: History) -> list[Table]:
    settings, number = tournament.settings, len(tournament.rounds) + 1
    random = Random(f"{settings.seed}/{number}")
    field = random.sample(tournament.active, len(tournament.active))
    if settings.system is System.ROUND_ROBIN and settings.table_size == 2:
        return round_robin_tables(tournament, field, history)
    if settings.system is System.ROUND_ROBIN:
        drawn = seat(field, dict.fromkeys(field, 0), history, settings.table_size, random)
        return [Table(seats) for seats in _with_a_new_meeting(drawn, history)]

    lines = {line.entrant: line for line in standings(tournament)}
    field.sort(key=lambda entrant: lines[entrant].place)
    scores = {entrant: lines[entrant].score for entrant in field}
    if settings.table_size > 2:
        return list(map(Table, seat(field, scores, history, settings.table_size, random)))
    return list(
        map(Table, swiss_pairs(field, scores, history, swiss_rounds(tournament) - number + 1))
    )


def _strangers(entrants: list[int] | Seats, history: History) -> Iterator[tuple[int, int]]:
    return (pair for pair in combinations(entrants, 2) if pair[1] not in history.met[pair[0]])


def _with_a_new_meeting(drawn: list[Seats], history: History) -> list[Seats]:
    """So that a round robin at large tables is sure to end."""
    seated = [entrant for seats in drawn if len(seats) > 1 for entrant in seats]
    pair = next(_strangers(seated, history), None)
    if pair is None or any(next(_strangers(seats, history), None) for seats in drawn):
        return drawn
    neighbour = next(e for seats in drawn if pair[0] in seats for e in seats if e != pair[0])
    return [history.in_dealing_order(swapped(seats, pair[1], neighbour)) for seats in drawn]


def swapped(seats: Seats, one: int, other: int) -> Seats:
    return tuple({one: other, other: one}.get(entrant, entrant) for entrant in seats)
