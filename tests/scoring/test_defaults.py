"""The game and line-up that are offered: the club's last, the phone's last, or the language's."""

import pytest
from django.test import Client
from django.utils import translation

from referee import read_record
from scoring.clubs.models import Club
from scoring.matches import services
from scoring.matches.bookmarks import OpenedMatch
from scoring.matches.defaults import last_played, usual_table
from scoring.matches.models import Match
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Tournament
from tests.scoring.clubs.circle import Circle

TWO, FOUR = [["Aino"], ["Eero"]], [["Aino"], ["Eero"], ["Ona"], ["Jonas"]]
PAIRS = [["Aino", "Eero"], ["Ona", "Jonas"]]
BY_LANGUAGE = [("en", "karusele", "2"), ("fi", "kasino", "2"), ("lt", "karusele", "pairs")]


def started(game, sides, **rules):
    record = read_record({"rules": {"game": game, **rules}, "sides": sides, "deals": []})
    return services.start_match(record)


def played_on(client, game, sides, **rules):
    match = started(game, sides, **rules)
    client.get(f"/m/{match.key}/")
    return match


def speaking(client, language):
    client.cookies["django_language"] = language
    return client


def shown(page, *fields):
    return tuple(page.context["form"][field].value() for field in fields)


def games_of(circle):
    return {
        shown(circle.get(page), "game")[0] for page in ("start/", "evening/game/", "tournament/")
    }


def bring_in(circle, match):
    form = circle.client.post(circle.path + "bring-in/", {"match": match.pk}).context["form"]
    said = circle.post("bring-in/", match=match.pk, named="", **{f.name: f.initial for f in form})
    assert "Matches brought in: 1" in said


@pytest.mark.parametrize(("language", "game", "line_up"), BY_LANGUAGE)
def test_before_any_match_the_language_decides(client, language, game, line_up):
    with translation.override(language):
        table = usual_table(last_played([]))
    assert (table.game.name, table.line_up) == (game, line_up)
    speaking(client, language)
    assert client.get("/rules/").context["table"] == table
    assert client.get("/ask/").context["question"].table_rules == table
    pairs = "yes" if line_up == "pairs" else "no"
    assert shown(client.get("/tournaments/new/"), "game", "pairs", "table_size") == (game, pairs, 2)
    circle = Circle()
    speaking(circle.client, language)
    assert games_of(circle) == {game}


def test_an_address_with_a_game_means_the_same_in_every_language(client):
    table = speaking(client, "lt").get("/rules/?game=kasino").context["table"]
    assert (table.game.name, table.line_up) == ("kasino", "2")


def test_the_last_match_is_the_latest_changed_that_the_phone_can_score():
    older, own = started("cassino", TWO), started("kasino", FOUR, target=21)
    watched = started("karusele", TWO)
    listed = [
        OpenedMatch(match=match, can_score=match != watched) for match in (older, watched, own)
    ]
    assert last_played(listed) == own
    table = usual_table(own)
    assert (table.game.name, table.line_up, table.chosen) == ("kasino", "4", {})


@pytest.mark.parametrize(
    ("game", "sides", "pairs", "size"),
    [
        ("cassino", FOUR, "no", 4),
        ("kasino", PAIRS, "yes", 2),
        ("kasino", [*PAIRS, ["Sven", "Rūta"]], "yes", 2),
        ("kasino", [*FOUR, ["Sven"]], "no", 4),
    ],
)
def test_a_new_tournament_follows_the_phones_last_match(client, game, sides, pairs, size):
    played_on(speaking(client, "lt"), game, sides)
    page = client.get("/tournaments/new/")
    assert shown(page, "game", "pairs", "table_size") == (game, pairs, size)


def test_a_new_club_follows_the_phones_last_match():
    circle = Circle()
    played_on(circle.client, "cassino", FOUR)
    assert games_of(circle) == {"cassino"}
    assert shown(circle.get("start/"), "pairs") == (False,)
    assert shown(circle.get("evening/game/"), "way") == ("alone",)
    circle.post("tournament/", name="Cup", game="cassino", members=[1, 2, 3, 4])
    assert TournamentBook.of(Tournament.objects.get()).settings.table_size == 4


@pytest.mark.parametrize(("members", "pairs"), [([1, 2, 3, 4], "yes"), ([1, 2], "no")])
def test_a_clubs_tournament_is_offered_in_pairs_if_its_last_match_was(members, pairs):
    circle = Circle()
    circle.play(*members)
    assert circle.get("tournament/").context["form"]["pairs"].value() == pairs


def test_an_evening_starts_the_game_that_it_showed_on_any_phone():
    circle = Circle()
    speaking(circle.client, "fi")
    circle.post("evening/present/", here=[1, 2])
    circle.client = speaking(Client(), "lt")
    assert circle.get("evening/").context["game"] == "Kasino"
    circle.post("evening/start/", mark=circle.mark())
    assert Match.objects.get().game == "kasino"


def test_a_clubs_own_last_game_comes_first_also_if_it_was_brought_in():
    circle = Circle()
    older = played_on(circle.client, "swedish-kasino", TWO)
    circle.play(1, 2, game="cassino")
    newer = played_on(circle.client, "kasino", TWO, target=21)
    assert games_of(circle) == {"cassino"}
    bring_in(circle, older)
    assert games_of(circle) == {"cassino"}
    bring_in(circle, newer)
    assert games_of(circle) == {"kasino"}
    assert circle.club.house_rules[0] == {"game": "kasino", "target": 21}
    assert circle.survives_export()


def test_a_club_with_matches_and_no_chosen_game_offers_that_of_its_last_match():
    circle = Circle()
    circle.play(1, 2, game="cassino")
    Club.objects.update(house_rules=[])
    circle.client = Client()
    assert games_of(circle) == {"cassino"}


def test_bringing_a_match_in_leaves_the_game_of_an_evening_alone():
    circle = Circle()
    circle.post("evening/present/", here=[1, 2])
    bring_in(circle, played_on(circle.client, "kasino", TWO))
    assert games_of(circle) == {"karusele"}


@pytest.mark.parametrize("language", ["en", "fi", "lt"])
def test_a_question_that_names_no_game_is_about_karusele_in_every_language(client, language):
    question = speaking(client, language).get("/ask/?play=7D&take=7C").context["question"]
    assert (question.table_rules.game.name, question.table_rules.line_up) == ("karusele", "2")


def test_a_blank_question_carries_the_game_that_it_was_offered(client):
    assert 'name="game" value="kasino"' in speaking(client, "fi").get("/ask/").text


@pytest.mark.parametrize(("language", "is_unfolded"), [("en", False), ("lt", True)])
def test_a_tournament_that_is_offered_in_pairs_shows_it(client, language, is_unfolded):
    page = speaking(client, language).get("/tournaments/new/").text
    fold = page[: page.index('name="pairs"')].rpartition("<details")[2]
    assert fold.startswith(" open") == is_unfolded
