"""A result with no deals is a thing of its own."""

import pytest
from django.test import Client

from scoring.matches.models import Match
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import text_of

WHO = {"members": [1, 2], "game": "karusele", "token": "once", "date": "2024-03-02"}


@pytest.fixture
def club():
    return Circle()


def feats(club):
    return {line.title for line in club.get().context["feats"]}


def test_it_counts_once_on_its_day_and_sets_no_record_that_needs_deals(club):
    for _ in range(2):
        club.post("paper/", **WHO, total0=124, total1=88)
    assert club.table("?season=2024") == {"Aino": (1, 1), "Eero": (1, 0)}
    assert feats(club) == set()
    [match] = club.export()["matches"]
    assert (match["record"]["deals"], match["ended"]) == ([], "2024-03-02T12:00:00Z")
    assert match["result"] == {"totals": [124, 88], "winner": 0}
    assert club.survives_export()


def test_the_winner_alone_will_do(club):
    club.post("paper/", **WHO, winner=1)
    assert club.table() == {"Aino": (1, 0), "Eero": (1, 1)}
    page = text_of(Client().get(f"/m/{Match.objects.get().watch_key}/"))
    assert ("Eero wins" in page, "Forfeit" in page) == (True, False)
    assert (club.export()["matches"][0]["result"], club.survives_export()) == ({"winner": 1}, True)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"total0": 124}, "Give every total"),
        ({"total0": 9, "total1": 9}, "level. Who won?"),
        ({"total0": 13, "total1": 95}, "Nobody reached 120"),
        ({"total0": 124, "total1": 88, "winner": 1}, "Did Eero win, with fewer points?"),
        ({}, "Give every total"),
        ({"winner": 0, "date": "2999-01-01"}, "the day on which"),
    ],
)
def test_an_unfit_one_is_refused_with_its_cause(club, sent, words):
    assert words in club.post("paper/", **WHO | sent)
    assert not Match.objects.exists()


def test_taking_it_out_deletes_it(club):
    club.post("paper/", **WHO, winner=0)
    club.post(f"matches/{Match.objects.get().pk}/take-out/")
    assert (club.table(), Match.objects.exists()) == ({}, False)


def test_the_list_says_that_taking_it_out_deletes_it(club):
    club.post("paper/", **WHO, winner=0)
    page = club.client.get(club.path + "matches/").text
    assert "This result from paper will be deleted." in page
    assert "does not delete" not in page


def test_a_whole_match_that_is_typed_as_one_deal_is_no_best_deal(club):
    club.score(club.start(1, 2, game="karusele"), 124, 88)
    assert (club.table()["Aino"], feats(club)) == ((1, 1), set())
