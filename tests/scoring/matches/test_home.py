"""What the home page leads with, and its list of matches."""

import pytest
from django.test import Client

from scoring.matches.views import home
from tests.scoring.helpers import stored, text_of

PAIRS = [["Aino", "Eero"], ["Ona", "Jonas"]]


@pytest.fixture
def opened(client):
    """Stores a match with one typed deal, if any, and opens it on the client's phone."""
    client.get("/")

    def open_match(*points, watching=False, **more):
        match = stored(deals=[{"points": list(points)}] if points else [], **more)
        client.get(f"/m/{match.watch_key if watching else match.key}/")
        return match

    return open_match


def leads_with(page):
    return [words for words in ("Carry on", "Start the match") if words in text_of(page)]


def filled_in(page):
    form = page.context["form"]
    return [form[name].value() for name in ("game", "line_up", "name1", "name2")]


def test_a_new_phone_is_led_to_start(client):
    assert leads_with(client.get("/")) == ["Start the match"]


def test_a_match_in_play_is_carried_on_unless_a_new_one_is_asked_for(client, opened):
    match = opened(7, 3)
    page = client.get("/")
    assert leads_with(page) == ["Carry on"]
    assert f'href="/m/{match.key}/">Carry on' in page.text
    for query in ("new", "game=cassino", f"like={match.watch_key}"):
        assert leads_with(client.get(f"/?{query}")) == ["Start the match"]


@pytest.mark.parametrize(
    ("points", "sides", "line"),
    [
        ((), 2, "Ready for the first deal"),
        ((5, 5), 2, "Level in the lead"),
        ((3, 7), 2, "Eero leads, 9 to go"),
        ((7, 3), PAIRS, "Aino & Eero lead, 9 to go"),
    ],
)
def test_carrying_on_says_how_the_match_stands(client, opened, points, sides, line):
    opened(*points, sides=sides)
    assert line in text_of(client.get("/"))


def test_a_match_that_is_only_watched_is_not_carried_on(client, opened):
    opened(7, 3, watching=True)
    assert leads_with(client.get("/")) == ["Start the match"]


def test_after_a_win_the_same_players_are_ready_to_start(client, opened):
    opened(21, 3, game="cassino", sides=PAIRS)
    page = client.get("/")
    assert leads_with(page) == ["Start the match"]
    assert filled_in(page) == ["cassino", "pairs", "Aino", "Eero"]
    assert filled_in(client.get("/?new")) == ["cassino", "pairs", None, None]


def test_like_fills_in_an_earlier_match_of_this_phone_and_no_other(client, opened):
    earlier = opened(21, 3, game="cassino", sides=[["Sven"], ["Mary"]])
    opened(16, 3)
    assert filled_in(client.get(f"/?like={earlier.watch_key}")) == ["cassino", "2", "Sven", "Mary"]
    assert "Sven" not in Client().get(f"/?like={earlier.watch_key}").text


@pytest.mark.parametrize("path", ["/?new", "/matches/"])
def test_a_past_match_names_its_winner_and_puts_their_total_first(client, opened, path):
    opened(3, 16)
    opened(4, 6, sides=[["Sven"], ["Mary"]])
    lines = {(one.title(), one.score()) for one in client.get(path).context["matches"]}
    assert lines == {("Eero", "16 : 3"), ("Sven – Mary", "4 : 6")}
    text = text_of(client.get(path))
    assert "Winner: Eero" in text
    assert (text.count("Winner"), text.count("In play")) == (1, 1)


def test_home_shows_a_few_matches_and_the_list_has_them_all(client, opened, monkeypatch):
    monkeypatch.setattr(home, "MATCHES_PER_PAGE", 4)
    matches = [opened(16, number) for number in range(5)]

    def listed(path):
        page = client.get(path).text
        return [number for number, match in enumerate(matches) if f"/m/{match.key}/" in page]

    assert listed("/") == [2, 3, 4]
    assert 'href="/matches/"' in client.get("/").text
    assert (listed("/matches/"), listed("/matches/?page=2")) == ([1, 2, 3, 4], [0])
    assert "No matches yet." in text_of(Client().get("/matches/"))
