"""Starting a club's tournament by tapping members, and the way back from it."""

import pytest
from django.test import Client

from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Tournament
from tests.scoring.clubs.circle import NAMES, Circle


def in_pairs(circle, members, order):
    fields = {"name": "Cup", "game": "kasino", "pairs": "yes", "members": members, "order": order}
    return circle.post("tournament/", **fields)


def test_pairs_are_made_in_the_order_of_the_taps():
    circle = Circle()
    in_pairs(circle, [1, 2, 3, 4], "4 1 0 0 2 3")
    book = TournamentBook.of(Tournament.objects.get())
    assert book.settings.pairs
    assert list(book.names.values()) == [f"{NAMES[3]} & {NAMES[0]}", f"{NAMES[1]} & {NAMES[2]}"]
    people = [who.person for who in book.line_ups.people(1)]
    assert people == [circle.club.members.get(number=number).person_id for number in (4, 1)]


@pytest.mark.parametrize(
    ("members", "order", "words"),
    [
        ([1, 2, 3], "1 0 2 3", f"Tap a partner for: {NAMES[0]}"),
        ([1, 2, 3, 4], "", "did not tell who was tapped with whom"),
        ([1, 2], "1 2 1 2", "did not tell who was tapped with whom"),
    ],
)
def test_no_pair_is_guessed(members, order, words):
    assert words in in_pairs(Circle(), members, order)
    assert not Tournament.objects.exists()


def test_a_tournament_links_back_to_its_club_only_with_a_link_that_the_phone_has():
    circle, reader = Circle(), Client()
    hall = circle.tournament(1, 2)
    for path in ("", "more/"):
        assert f'href="{circle.path}"' in hall.get(path).text
        assert 'href="/c/' not in Client().get(hall.public + path).text
    reader.get("/"), reader.get(circle.public)
    page = reader.get(hall.public).text
    assert (f'href="{circle.public}"' in page, circle.club.key in page) == (True, False)
