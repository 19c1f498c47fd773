"""A club with a simulated season of weekly evenings."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from referee.clubs.evenings import PRESENT, Sitting, Way, propose
from referee.clubs.members import Member
from referee.formats.clubs import ClubMatch, Export
from referee.games.game import Game
from referee.score.matches import Record
from referee.simulation import simulate_match
from scoring.clubs.models import Club
from scoring.clubs.services import importing

WEEKS, ROUNDS = 12, 3
FIRST_EVENING = datetime(2026, 1, 8, 17, tzinfo=UTC)


def play(game: Game, members: int, seed: int) -> Club:
    roster = [Member(number, f"Player {number}") for number in range(1, members + 1)]
    matches = _season(game, roster, Random(seed))
    name = "Demo club with simulated players"
    return importing.restore(Export(name, roster, matches, [{"game": game.name}]))


def _season(game: Game, roster: list[Member], random: Random) -> Iterator[ClubMatch]:
    for week in range(WEEKS):
        turnout = min(PRESENT[-1], max(2, len(roster) - random.randint(0, len(roster) // 3)))
        present, past = [m.id for m in random.sample(roster, turnout)], list[Sitting]()
        for hour in range(ROUNDS):
            started = FIRST_EVENING + timedelta(weeks=week, hours=hour)
            tables, aside = propose(present, Way.PAIRS, None, past)
            for line_up in tables:
                sides = tuple(tuple(roster[m - 1].name for m in side) for side in line_up)
                record = Record(game.rules({}, len(sides)), sides, started=started)
                played = simulate_match(record, random)
                deals = tuple(
                    replace(deal, table=(), moves=(), turn_order=()) for deal in played.deals
                )
                past.append(Sitting(line_up, aside))
                yield ClubMatch(
                    line_up, replace(played, deals=deals), evening=week + 1, aside=aside
                )
                aside = ()
