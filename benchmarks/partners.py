"""How well whole evenings with drawn partners come out. Each figure is the worst of its seeds."""

import time
from random import Random

from referee.tournaments.draws import draw
from referee.tournaments.history import History
from tests.tournaments import decided, tournament_of, with_round

SEEDS = 10
EVENINGS = [(5, 5), (6, 7), (7, 7), (8, 7), (9, 9), (12, 5), (12, 11), (14, 5), (14, 7), (16, 5)]
EVENINGS += [(16, 15), (24, 8), (64, 10)]


def play(players: int, rounds: int, seed: int) -> tuple[int, int, int, int, int]:
    tournament = tournament_of(players, rounds=rounds, drawn_partners=True, seed=seed)
    slowest, spread, random = 0.0, 0, Random(seed)
    for _ in range(rounds):
        began = time.perf_counter()
        round_ = draw(tournament)
        slowest = max(slowest, time.perf_counter() - began)
        tournament = with_round(tournament, decided(round_, random))
        history = History(tournament.rounds)
        played = [history.results[entrant] for entrant in tournament.active]
        spread = max(spread, max(played) - min(played))
    partners, opponents = (
        [times for own in met.values() for times in own.values()]
        for met in (history.partners, history.met)
    )
    fair = -(-sum(opponents) // (players * (players - 1)))
    return max(partners), spread, max(opponents), fair, round(slowest * 1000)


if __name__ == "__main__":
    print("players, rounds: same partner, gap in sit-outs, same opponent, fewest possible, ms")
    for evening in EVENINGS:
        figures = zip(*(play(*evening, seed) for seed in range(SEEDS)), strict=True)
        print(f"{evening}:", *map(max, figures))
