"""Somebody who opens a shared link is told once what it is."""

import pytest
from django.test import Client

from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import Hall

TOURNAMENT, CLUB = "This is a card tournament.", "This is a card club's score book."


@pytest.mark.parametrize("page", ["", "standings/"])
def test_a_tournament_says_so_once_for_each_link(client, page):
    hall, other = Hall(), Hall()
    assert TOURNAMENT in text_of(client.get(hall.public + page))
    assert TOURNAMENT not in text_of(client.get(hall.public + page))
    assert TOURNAMENT in text_of(client.get(other.public + page))
    assert TOURNAMENT not in text_of(hall.get(page))
    assert hall.tournament.key not in client.get("/").text


@pytest.mark.parametrize("page", ["", "evening/"])
def test_a_club_says_so_once_and_tells_what_the_link_can_do(page):
    circle = Circle()
    assert CLUB not in circle.read(page)
    for link, can_start in ((circle.public, False), (circle.path, True)):
        client = Client()
        first = text_of(client.get(link + page))
        assert CLUB in first
        assert ("you can start its matches" in first) == can_start
        assert CLUB not in text_of(client.get(link + page))


def test_whoever_starts_a_club_is_not_told(client):
    made = client.post("/clubs/new/", {"name": "The Ahos", "members": "Aino"}, follow=True)
    assert "The Ahos" in text_of(made)
    assert CLUB not in text_of(made)
