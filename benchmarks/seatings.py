"""Repeat meetings at tables of three and four, and how long the largest draws take."""

import sys
from functools import partial
from itertools import combinations
from random import Random

from benchmarks.timing import milliseconds, verdict
from referee.tournaments.designs import design
from referee.tournaments.draws import draw
from referee.tournaments.plans import free_rounds
from referee.tournaments.records import Tournament
from tests.tournaments import played_out, tournament_of

SEEDS = int(sys.argv[1]) if sys.argv[1:] else 20


def repeats(tournament: Tournament) -> int:
    tables = (table for round_ in tournament.rounds for table in round_.tables)
    pairs = [frozenset(pair) for table in tables for pair in combinations(table.entrants, 2)]
    return len(pairs) - len(set(pairs))


def main() -> None:
    for size in (3, 4):
        for entrants in (n for n in range(size, 65, size) if design(n, size)):
            found = {
                rounds: sum(
                    repeats(
                        played_out(
                            tournament_of(entrants, table_size=size, rounds=rounds, seed=seed),
                            Random(seed),
                        )
                    )
                    for seed in range(SEEDS)
                )
                for rounds in (free_rounds(entrants, size), len(design(entrants, size)))
            }
            print(f"{entrants} at tables of {size}: repeats by rounds {found}", flush=True)
    for system in ("swiss", "round-robin"):
        for size in (2, 3, 4):
            event = played_out(tournament_of(512, system, table_size=size, rounds=10), Random(1), 9)
            slowest = max(milliseconds(partial(draw, event.until(n))) for n in range(10))
            print(
                f"512 in a {system} at tables of {size}: {slowest:.0f} ms", verdict(slowest, 1000)
            )


if __name__ == "__main__":
    main()
