"""The slowest proposal of a long evening, for each way of playing."""

from functools import partial
from random import Random

from benchmarks.timing import milliseconds, verdict
from referee.clubs.evenings import Sitting, Way, propose

ROUNDS, GOAL = 12, 1000
CROWDS = 24, 32, 40, 48, 56, 61, 62, 63, 64
TABLE_LIMITS = None, 15, 6
FINISHING = {"together": 1, "at different times": 0.3}
"""The chance that a table has finished when the next proposal is made."""


def slowest_proposal(people: int, way: Way, limit: int | None, finishing: float) -> float:
    random = Random(people)
    past: list[Sitting] = []
    in_play: list[Sitting] = []
    times = []
    for _ in range(round(ROUNDS / finishing)):
        busy = {player for table in in_play for side in table.members for player in side}
        free = [player for player in range(1, people + 1) if player not in busy]
        free_tables = None if limit is None else limit - len(in_play)
        proposing = partial(propose, free, way, free_tables, past)
        times.append(milliseconds(proposing))
        tables, aside = proposing()
        started = [Sitting(sides, aside if sides == tables[0] else ()) for sides in tables]
        past += started
        in_play = [table for table in in_play + started if random.random() >= finishing]
    return max(times)


if __name__ == "__main__":
    for way in Way:
        for name, finishing in FINISHING.items():
            slowest, people = max(
                (slowest_proposal(people, way, limit, finishing), people)
                for people in CROWDS
                for limit in TABLE_LIMITS
            )
            figure = f"{slowest:.0f} ms, with {people} people"
            print(f"{way}, tables finish {name}: {figure}", verdict(slowest, GOAL))
