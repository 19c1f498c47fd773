"""Whatever is tapped, the points that the pad shows are the points that the engine scores.

The phone has no connection, so that every figure is the script's own. A thumb taps at random
among the pad's controls, and a few deals wait one behind another, each with the pots of the last.
"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.records import record

QUICK_SEEDS = 4
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.slow] if seed >= QUICK_SEEDS else [])
    for seed in range(int(os.environ.get("KASINO_TEST_PAD_SEEDS", "12")))
]
DEALS = 4
TABLES = [
    {"game": "kasino"},
    {"game": "karusele"},
    {"game": "kasino", "sides": 4},
    {"game": "karusele", "sides": 3},
    {"game": "kasino", "sides": 3, "last_capture_point": True, "ties": "drop"},
    {"game": "kasino", "sides": 6, "packs": 2},
    {"game": "kasino", "packs": 2, "extra_spades": True},
    {"game": "kasino", "sweeps_stop_at": 10},
    {"game": "cassino"},
    {"game": "cassino", "sides": 3},
    {"game": "swedish-kasino"},
    {"game": "karusele", "sides": 4},
]

THUMB = (Path(__file__).parent / "random_thumb.js").read_text("utf-8")


def tap_a_deal(phone, random):
    """Gives the points that were on screen, or None where the pad said that it was not sure."""
    while True:
        dice = [random.randrange(10**6) for _ in range(500)]
        pad = phone.page.evaluate(THUMB, [dice, random.randrange(3, 25)])
        if pad["canSave"]:
            break
        phone.clear_pad()
    phone.save()
    if phone.shows("[data-do=saveNothing]"):
        pad["shown"] = phone.texts(".pile__points")
        phone.tap("[data-do=saveNothing]")
    phone.sees_exactly("#entry", [])
    if any("…" in points for points in pad["shown"]):
        return None
    return [int(points) for points in pad["shown"]]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pad_shows_what_the_engine_scores(phone, server, seed):
    random = Random(seed)
    links = server.new_match(record(**TABLES[seed % len(TABLES)], target=500))
    phone.open_match(links)
    phone.wait_for_spare_pad()
    phone.go_offline()
    shown = []
    for number in range(1, DEALS + 1):
        phone.open_pad(number)
        shown.append(tap_a_deal(phone, random))
    offline_totals = [int(total) for total in phone.texts(".totals__total")]

    phone.go_online()
    phone.wait_for("#enter")
    phone.eventually(lambda: has_sent_all_it_can(phone))
    scored = server.state(links["key"])["score"]
    points = [deal["points"] for deal in scored["deals"]]
    # Random counts can be impossible. The engine refuses that deal, and the later ones wait.
    assert len(points) == DEALS or phone.shows(".slip[data-state=refused]")
    for on_pad, by_engine in zip(shown, points, strict=False):
        assert on_pad in (by_engine, None)
    if len(points) == DEALS and None not in shown:
        assert offline_totals == scored["totals"]


def has_sent_all_it_can(phone):
    assert phone.shows(".slip[data-state=refused]") or not phone.shows(".slip")
