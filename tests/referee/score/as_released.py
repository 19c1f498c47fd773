"""Seeded records that use only what was released, and digests of their scores.

To make `tests/releases/2/scores.txt`, run this file with that release's `referee` on the path.
"""

import hashlib
import json
from random import Random

from referee import Refused, read_record, score_match, write_score

SEEDS = range(600)
YES_OR_NO = (False, True)
OPTIONS = {
    "karusele": {"pack": ("56", "55-no-20", "55-no-broom", "54"), "target": (20, 45, 120)},
    "kasino": {
        "packs": (1, 2),
        "target": (9, 16, 1000),
        "sweeps": ("cancel", "count", "all-have", "none"),
        "sweeps_stop_at": (None, 10),
        "extra_spades": YES_OR_NO,
        "last_capture_point": YES_OR_NO,
        "ties": ("carry", "drop"),
        "finish": ("highest", "count-out"),
    },
    "swedish-kasino": {"target": (9, 16), "sweeps": ("count", "none")},
    "cassino": {"target": (11, 21), "sweeps": ("count", "none")},
}


def random_record(random):
    game = random.choice(sorted(OPTIONS))
    rules = {
        name: random.choice(values)
        for name, values in OPTIONS[game].items()
        if random.random() < 0.6
    }
    sides = [[f"P{n}"] for n in range(random.randint(2, 6 if game == "kasino" else 4))]
    record = {"rules": {"game": game, **rules}, "sides": sides}
    pack = [str(card) for card in read_record(record).rules.pack.cards]
    record["deals"] = [random_deal(random, game, pack, len(sides)) for _ in range(6)]
    if random.random() < 0.3:
        record["start_totals"] = [random.randint(-3, 12) for _ in sides]
    if random.random() < 0.3:
        record["max_deals"] = random.randint(1, 4)
    return record


def random_deal(random, game, pack, sides):
    if random.random() < 0.1:
        return {"points": [random.randint(-2, 9) for _ in range(sides)]}
    cards = random.sample(sorted(pack), len(pack))
    piles = [cards[side::sides] for side in range(sides)]
    if game == "kasino" and random.random() < 0.1:
        point_cards = [c for c in piles[0] if c[0] == "A" or c in ("2S", "10D")]
        counts = {"cards": len(piles[0]), "spades": sum(c.endswith("S") for c in piles[0])}
        return {"claim": {"side": 0, "point_cards": point_cards, **counts}}
    for _ in range(random.randint(0, 2)):  # or the cards would always be tied
        random.choice(piles).append(random.choice(piles).pop())
    deal = {"piles": piles, "last_capture": random.randrange(sides)}
    if game != "karusele":
        deal["sweeps"] = [random.randrange(sides) for _ in range(random.randint(0, 3))]
    return deal


def digest(seed):
    try:
        score = write_score(score_match(read_record(random_record(Random(seed)))))
    except Refused:
        return "refused"
    return hashlib.sha256(json.dumps(score, sort_keys=True).encode()).hexdigest()[:12]


if __name__ == "__main__":
    print("\n".join(map(digest, SEEDS)))
