"""What goes into the history is what the page said."""

import html
import re
from random import Random

import pytest

from scoring.matches.history import Kind
from tests.scoring.helpers import stored, text_of

CARDS = ["AS", "2H", "3D", "3C", "5C", "6C", "8S", "9H", "KD", "KH"]
CAPTURES = ["9H 6C 3D", "8S 5C 3D", "KD KH", "3C AS 2H", "6C 3D 3C", "8S 6C 2H 5C 3C"]
MATCHES = [
    {"game": "kasino"},
    {"game": "kasino", "sweeps_stop_at": 10, "deals": [{"points": [10, 1]}]},
    {"game": "kasino", "sweeps_stop_at": 10, "builds": True, "must_capture": True},
    {"game": "karusele", "sweeps": "count", "raise_builds": True},
    {"game": "swedish-kasino"},
    {"game": "kasino", "worth": {"last_capture": 2}},  # for an award that is switched off
    {"game": "cassino", "sweeps": "count"},
]


def latest_in_history(client, match):
    return client.get(f"/m/{match.key}/history/").context["ruling"]


def said_on(page):
    """The verdict's words, and the question that waits under them."""
    words = re.search(r'class="verdict__reason"><span>(.*?)</span>', page.text)[1]
    verdict = page.context["verdict"]
    waiting = verdict.next_question()
    return verdict.mood == "yes", html.unescape(words), verdict.headline, waiting and waiting.words


def wander(client, start, random):
    """Taps some cards, and then a few of whatever the page offers, which is mostly answers."""
    cards = random.choice([random.choice(CAPTURES).split(), random.sample(CARDS, 3)])
    page = client.get(start + "".join(f"&tap=card:{card}" for card in cards), follow=True)
    for _ in range(random.randrange(5)):
        asked = page.text.partition('class="follow-up"')[2].partition("</section>")[0]
        offered = re.findall(r'name="tap" value="([^"]+)', asked)
        taps = offered if offered and random.random() < 0.8 else ["does:build", "does:trail"]
        page = client.get(f"{page.context['here']}&tap={random.choice(taps)}", follow=True)
    return page


@pytest.mark.parametrize("setup", MATCHES)
def test_a_saved_ruling_says_what_the_page_said_whatever_was_left_unanswered(client, setup):
    match, random, left_open = stored(**setup), Random(25), set()
    start = client.get(f"/m/{match.key}/ask/").url
    for _ in range(25):
        page = wander(client, start, random)
        if page.context["picking"] or not page.context["save"]:
            continue
        client.post(page.context["save"])
        allowed, words, _, waiting = said_on(page)
        saved = latest_in_history(client, match)
        assert (saved.legal, saved.reason) == (allowed, words), page.context["here"]
        assert said_on(client.get(saved.links[0].address, follow=True)) == said_on(page)
        assert not (waiting and "a sweep." in saved.reason)
        left_open.add(bool(waiting))
    assert left_open == ({False} if "deals" in setup else {True, False})


def test_a_sweep_that_was_never_announced_is_not_in_the_history(client):
    match = stored()
    page = client.get(client.get(f"/m/{match.key}/ask/").url + "&play=9H&take=6C,3D&whole=1")
    assert "Was it the last hand" in text_of(page)
    client.post(page.context["save"])
    assert "sweep" not in latest_in_history(client, match).reason


@pytest.mark.parametrize("game", ["kasino", "karusele"])
def test_a_ruling_of_an_earlier_release_opens_with_no_answers_that_nobody_gave(client, game):
    match = stored(game)
    details = {
        **{"rules": {"game": game}, "table": ["AS"], "move": {"play": "9D", "take": ["AS"]}},
        **{"last_hand": False, "whole_table": False, "sweeps_stopped": False},
    }
    match.changes.create(kind=Kind.RULING, details=details)
    page = client.get(latest_in_history(client, match).links[0].address, follow=True)
    assert page.context["question"].facts == {}


def test_a_verdict_that_an_answer_could_turn_is_not_saved(client):
    match = stored("karusele")
    refused = client.post(f"/m/{match.key}/rulings/?play=10C&take=5H,3C,2D")
    assert "no verdict to save yet" in text_of(refused)
    assert not match.changes.filter(kind=Kind.RULING).exists()


def test_the_warning_about_an_odd_position_is_saved_too(client):
    match = stored("karusele")
    client.post(f"/m/{match.key}/rulings/?play=7D&take=7C&theirs=5H")
    assert "A build has at least two cards" in text_of(client.get(f"/m/{match.key}/history/"))
