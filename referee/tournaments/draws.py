"""The next round of a tournament, whatever its system. It is the same every time."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from referee.fault_codes import Code
from referee.faults import Fault, Refused, refuse_any
from referee.tournaments import knockout
from referee.tournaments.groups import each_group
from referee.tournaments.hall import in_the_hall
from referee.tournaments.history import History
from referee.tournaments.partners import PLAYERS, partners_round, rounds_with_new_partners
from referee.tournaments.plans import first_plan, next_tables, plan_behind
from referee.tournaments.records import (
    MAX_ROUNDS,
    Round,
    Seats,
    Settings,
    System,
    Table,
    Tournament,
)
from referee.tournaments.round_robin import round_robin_tables
from referee.tournaments.seating import refitted, seat, table_sizes
from referee.tournaments.standings import qualified, seeds, standings, tie_at_the_cut
from referee.tournaments.swiss import swiss_pairs

FEWEST_SWISS_ROUNDS = 3
EVENING_ROUNDS, SMALL_EVENING = 5, 8
FINE = 60
"""Parts of a win, so that what makes up for a sit-out counts in matching pairs."""


def draw(tournament: Tournament) -> Round | None:
    """None when the tournament is over. Raises `Refused` when it is too early to say."""
    refuse_any(draw_faults(tournament))
    history = History(tournament.rounds)
    if not (tournament.knockout_rounds or main_stage_over(tournament, history)):
        return in_the_hall(_main_round(tournament, history), tournament)
    if tie_at_the_cut(tournament):
        raise Refused([Fault(Code.TIE_AT_THE_CUT)])
    round_ = knockout_round(tournament)
    return round_ and in_the_hall(round_, tournament)


def knockout_round(tournament: Tournament) -> Round | None:
    """The next one, once all before it is played."""
    history, settings = History(tournament.rounds), tournament.settings
    if tournament.knockout_rounds:
        tables = knockout.next_round(tournament, seeds(tournament), history)
        return Round(tuple(tables), knockout=True) if tables else None
    if not settings.has_knockout or len(tournament.active) < 2:
        return None
    drawn = knockout.first_round(qualified(tournament), settings.table_size)
    return Round(tuple(Table(history.in_dealing_order(seats)) for seats in drawn), knockout=True)


def draw_faults(tournament: Tournament) -> Iterator[Fault]:
    if not tournament.rounds and (lack := too_few(tournament)):
        yield Fault(lack)
    for number, round_ in enumerate(tournament.rounds, 1):
        if tables := round_.open_tables():
            yield Fault(Code.RESULTS_MISSING, (), {"number": number, "tables": tables})


def too_few(tournament: Tournament) -> Code | None:
    """To begin with."""
    short = any(len(group.active) < 2 for group in each_group(tournament))
    lack = too_few_for(tournament.settings, len(tournament.active))
    return lack or (Code.TOO_FEW_FOR_GROUPS if short else None)


def too_few_for(settings: Settings, entrants: int) -> Code | None:
    if settings.drawn_partners and entrants < PLAYERS:
        return Code.TOO_FEW_FOR_PARTNERS
    if entrants < 2:
        return Code.TOO_FEW_ENTRANTS
    return Code.TOO_FEW_FOR_GROUPS if entrants < 2 * (settings.groups or 1) else None


def is_over(tournament: Tournament) -> bool:
    """Without the cost of a draw."""
    if not tournament.rounds or any(draw_faults(tournament)):
        return False
    if tournament.knockout_rounds:
        return knockout_round(tournament) is None
    goes_on = tournament.settings.has_knockout and len(tournament.active) > 1
    return not goes_on and main_stage_over(tournament)


def swiss_rounds(tournament: Tournament) -> int:
    """With drawn partners, also those of a round robin."""
    first = tournament.rounds[0].tables if tournament.rounds else ()
    field = sum(len(table.entrants) for table in first) or len(tournament.active)
    return rounds_for(tournament.settings, field)


def rounds_for(settings: Settings, field: int) -> int:
    """Unless the organiser says: enough for one entrant to stand alone on top, or an evening's."""
    if settings.drawn_partners and settings.system is System.ROUND_ROBIN:
        return max(1, rounds_with_new_partners(field))
    if settings.rounds:
        return settings.rounds
    if settings.drawn_partners:
        return max(1, field - 1 + field % 2) if field <= SMALL_EVENING else EVENING_ROUNDS
    return max(1, min(max(FEWEST_SWISS_ROUNDS, (field - 1).bit_length()), field - 1 + field % 2))


def main_stage_over(tournament: Tournament, history: History | None = None) -> bool:
    """A caller that has the `history` saves working it out. Only a round robin needs it."""
    settings, active = tournament.settings, tournament.active
    if settings.system is System.KNOCKOUT or len(active) < _a_table(settings):
        return True
    if settings.system is System.SWISS or settings.drawn_partners:
        return len(tournament.rounds) >= swiss_rounds(tournament)
    history = history or History(tournament.rounds)
    if settings.table_size == 2:
        return not _round_robins(tournament, active, history)
    sit_outs = sum(table_sizes(len(active), settings.table_size)) < len(active)
    turns_left = sit_outs and not all(map(history.idle, active))
    return not turns_left and next(_strangers(active, history), None) is None


def _main_round(tournament: Tournament, history: History) -> Round:
    settings, number = tournament.settings, len(tournament.rounds) + 1
    random, away = Random(f"{settings.seed}/{number}"), tournament.sitting_out
    field = [e for e in random.sample(tournament.active, len(tournament.active)) if e not in away]
    if len(field) < _a_table(settings):
        drawn = Round(())
    elif settings.drawn_partners:
        drawn = _partners_round(tournament, history, random)
    elif settings.system is System.SWISS:
        drawn = _swiss_round(tournament, field, history, random)
    elif settings.table_size == 2:
        drawn = Round(tuple(_round_robins(tournament, field, history)))
    else:
        drawn = _large_tables(tournament, dict.fromkeys(field, 0), history, random, MAX_ROUNDS)
    if not drawn.tables:
        raise Refused([Fault(Code.TOO_MANY_SIT_OUT, (), {"number": number})])
    return drawn._replace(tables=(*drawn.tables, *(Table((e,), rests=True) for e in away)))


def _a_table(settings: Settings) -> int:
    return PLAYERS if settings.drawn_partners else 2


def _round_robins(tournament: Tournament, field: list[int], history: History) -> list[Table]:
    """A group that has nothing to play sits out."""
    if not tournament.settings.groups:
        return round_robin_tables(tournament, field, history)
    tables: list[Table] = []
    for group in each_group(tournament):
        own = [entrant for entrant in field if entrant in group.by_id]
        drawn = round_robin_tables(group, own, History(group.rounds)) if own else []
        tables += drawn or [Table((entrant,), rests=True) for entrant in own]
    return [] if all(table.rests for table in tables) else tables


def _partners_round(tournament: Tournament, history: History, random: Random) -> Round:
    lines = {line.entrant: line for line in standings(tournament)}
    field = random.sample(tournament.active, len(tournament.active))
    field.sort(key=lambda entrant: lines[entrant].place)
    strengths = {e: int((lines[e].score + lines[e].penalty) * FINE) for e in field}
    due = swiss_rounds(tournament) - len(tournament.rounds)
    return partners_round(tournament, strengths, history, due, random)


def _swiss_round(
    tournament: Tournament, field: list[int], history: History, random: Random
) -> Round:
    lines = {line.entrant: line for line in standings(tournament)}
    field.sort(key=lambda entrant: lines[entrant].place)
    scores = {entrant: int(lines[entrant].score) for entrant in field}
    rounds_left = swiss_rounds(tournament) - len(tournament.rounds)
    if tournament.settings.table_size > 2:
        return _large_tables(tournament, scores, history, random, rounds_left)
    pairs = swiss_pairs(field, scores, history, rounds_left, _fixed(tournament))
    return Round(tuple(map(Table, pairs)))


def _large_tables(
    tournament: Tournament, scores: dict[int, int], history: History, random: Random, rounds: int
) -> Round:
    """`scores` is in the order of the standings, and so many `rounds` are left."""
    size, field, swiss = tournament.settings.table_size, list(scores), rounds < MAX_ROUNDS
    # Whoever sits out the first round has a place in it all the same.
    everyone = [*field, *tournament.sitting_out]
    plan = tournament.rounds[-1].plan if tournament.rounds else first_plan(everyone, size, rounds)
    if not plan and len(tournament.rounds) == 1:  # more rounds were set after the first
        plan = plan_behind([t.entrants for t in tournament.rounds[0].tables], size, rounds + 1)
    plan, tables = next_tables(plan, size, field, scores, history) or ((), [])
    planned = refitted(tables, field, history, size) if plan else None

    def cost(drawn: list[Seats]) -> tuple[int, int]:
        """Scores count against the plan only in its last round."""
        pairs = [pair for seats in drawn for pair in combinations(seats, 2)]
        distance = sum((scores[one] - scores[other]) ** 2 for one, other in pairs)
        return sum(history.met[one].get(other, 0) for one, other in pairs), distance * (rounds == 1)

    if planned and not any(cost(planned)):
        return Round(tuple(map(Table, planned)), plan=plan)
    free = seat(field, scores, history, size, random)
    if swiss and not plan and len(fixed := _fixed(tournament)) > 1:
        apart = seat(field, scores, history.as_if_met(fixed), size, random)
        free = min(apart, free, key=lambda drawn: cost(drawn)[0])
    if planned and cost(planned) <= cost(free):
        return Round(tuple(map(Table, planned)), plan=plan)
    return Round(tuple(map(Table, free if swiss else _with_a_new_meeting(free, history))))


def _fixed(tournament: Tournament) -> set[int]:
    return {entrant for entrant in tournament.active if tournament.by_id[entrant].fixed_table}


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
