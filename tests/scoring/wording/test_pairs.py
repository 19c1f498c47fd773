"""A pair's names are joined by the reader's word, and stored the same in every language."""

import pytest
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from referee import read_record
from scoring.matches import access, services
from scoring.matches.models import Change
from scoring.matches.scorebook import changes_of
from scoring.wording.clubs import erased_name
from scoring.wording.names import listed, side_name
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import Hall

PAIRS = ["Aino & Eero", "Jaana & Ona", "Sven & Rūta", "Irma & Petras"]
JOINERS = {"en": "&", "fi": "ja", "lt": "ir"}


def hall_in(language):
    hall = Hall([], pairs="yes")
    hall.client.cookies["django_language"] = language
    hall.enter(*PAIRS)
    hall.next_round()
    return hall


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Jonas & Rūta and Aino & Eero"),
        ("fi", "Jonas ja Rūta, Aino ja Eero"),
        ("lt", "Jonas ir Rūta, Aino ir Eero"),
    ],
)
def test_a_list_of_pairs_shows_who_is_whose_partner(language, expected):
    with translation.override(language):
        assert listed(map(side_name, [("Jonas", "Rūta"), ("Aino", "Eero")])) == expected


def test_readers_of_one_match_each_get_their_own_word():
    sides = [["Aino", "Eero"], ["Jonas", "Rūta"]]
    record = read_record({"rules": {"game": "kasino"}, "sides": sides, "deals": []})
    match = services.start_match(record)
    for language, word in JOINERS.items():
        with translation.override(language):
            assert access.to_watch(match.key).book.sides[0].name == f"Aino {word} Eero"


@pytest.mark.parametrize(
    "page", ["", "standings/", "cross-table/", "entrants/", "entrants/3/", "check-in/", "rounds/1/"]
)
def test_readers_of_one_tournament_each_get_their_own_word(page):
    hall = hall_in("en")
    for language, word in JOINERS.items():
        hall.client.cookies["django_language"] = language
        text = text_of(hall.get(page))
        assert {w for w in JOINERS.values() if f"Sven {w} Rūta" in text} == {word}


def test_the_log_and_the_export_do_not_depend_on_the_organisers_language():
    def kept(language):
        hall = hall_in(language)
        hall.insist("rounds/1/tables/1/totals/", start0=3)
        hall.finish_round()
        hall.rename(1, name1="Aino", name2="Eeva")
        hall.insist("entrants/2/withdraw/")
        export = call(hall.client, "GET", f"tournaments/{hall.tournament.key}").json()
        log = list(hall.tournament.log.order_by("pk").values_list("kind", "details"))
        assert {"entered", "start_totals", "renamed", "withdrew"} <= {kind for kind, _ in log}
        return log, export["entrants"]

    assert kept("en") == kept("fi") == kept("lt")


@pytest.mark.parametrize("sheet", ["standings.csv", "results.csv"])
def test_a_spreadsheet_has_pairs_as_a_list_of_entrants_takes_them(sheet):
    assert "Aino & Eero" in hall_in("fi").get(sheet).content.decode()


@pytest.mark.parametrize(
    ("sought", "found"), [("ja", ["Jaana"]), ("Aino ja Eero", ["Aino"]), ("Aino & Eero", ["Aino"])]
)
def test_the_word_between_names_is_not_searched(sought, found):
    page = Client().get(hall_in("fi").public, {"name": sought}, headers={"accept-language": "fi"})
    assert [
        strip_tags(place.name).partition("&nbsp;")[0] for place in page.context["found"]()
    ] == found


@pytest.mark.parametrize("language", JOINERS)
def test_a_name_is_erased_from_a_pair_in_any_language(language):
    circle = Circle()
    circle.client.cookies["django_language"] = language
    with translation.override(language):
        services.change_start_totals(circle.start(1, 2, 3, 4), {0: 3})
        label = erased_name(1)
    circle.post("members/1/erase/")
    [change] = changes_of(Change.objects.filter(kind="totals"))
    assert change.details["sides"] == [f"{label} & Eero", "Ona & Jonas"]


@pytest.mark.parametrize(("language", "word"), [("en", "&amp;"), ("fi", "ja"), ("lt", "ir")])
def test_a_clubs_line_up_is_given_the_word(language, word):
    circle = Circle()
    circle.client.cookies["django_language"] = language
    assert f'data-joiner="{word}"' in circle.get("start/").text


def test_pages_that_a_hall_shares_are_cached_for_each_language(client):
    hall = hall_in("en")
    [table] = [hall.table(n).match for n in (1, 2) if ("Sven", "Rūta") in hall.table(n).match.sides]
    board = f"/m/{table.key}/"
    pages = [hall.public, hall.public + "projector/", board, board + "deals/1/enter/", "/"]
    client.get("/")
    for language, word in JOINERS.items():
        for page in pages:
            text = text_of(client.get(page, headers={"accept-language": language}))
            assert {w for w in JOINERS.values() if f"Sven {w} Rūta" in text} == {word}, page
