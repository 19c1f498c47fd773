import pytest
from django.test import Client

from scoring.matches import services
from scoring.matches.models import Match
from tests.records import TEN_NIL, THREE_SEVEN
from tests.scoring.helpers import book_of, call, stored, text_of

FORM = {
    "token": "one",
    "game": "kasino",
    "line_up": "2",
    "name1": "Aino",
    "name2": "Eero",
    "kasino-face_values": "true",
}


def start(client, **changes):
    response = client.post("/", FORM | changes)
    assert response.status_code == 302, text_of(response)
    return Match.objects.get(key=response.url.split("/")[2])


def win(client, match, deal=TEN_NIL):
    while book_of(match).score.winner is None:
        call(client, "PUT", f"matches/{match.key}/deals/{book_of(match).next_number}", deal)


def test_pairs_sit_opposite_and_the_chosen_player_deals(client):
    book = book_of(start(client, line_up="pairs", name3="Ona", name4="Jonas", first_dealer=2))
    assert book.record.sides == (("Aino", "Eero"), ("Ona", "Jonas"))
    assert book.seats == ("Aino", "Ona", "Eero", "Jonas")
    assert book.seats[book.score.dealer] == "Eero"


def test_defaults_follow_the_other_choices(client):
    rules = book_of(
        start(client, line_up="3", name3="Ona", **{"kasino-extra_spades": "true"})
    ).rules
    assert (rules.target, rules.sweeps.rule) == (21, "count")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name2": " "}, "Type a name."),
        ({"name2": "aino"}, "Two players have this name."),
        ({"name2": "E" * 61}, "limit of 60 characters"),
        ({"first_dealer": 4}, "Choose a first dealer who is playing."),
        ({"kasino-target": 1001}, "less than or equal to 1000"),
        ({"game": "scopa"}, "Choose a game"),
    ],
)
def test_a_mistake_is_named_and_keeps_what_was_typed(client, changes, message):
    response = client.post("/", FORM | changes)
    assert message in text_of(response)
    assert 'value="Aino"' in response.text
    assert not Match.objects.exists()


def test_sending_the_form_again_finds_the_same_match(client):
    match = start(client)
    assert start(Client()) == match  # a double tap, before any cookie came back
    assert start(client, token="drawn again") == match
    assert start(client, name2="Ona") != match


def test_the_same_players_can_start_another_once_they_have_played(client):
    match = start(client)
    win(client, match)
    again = start(client, token="two")
    assert again != match
    assert "Matches won Aino 1 Eero 0" in text_of(client.get(f"/m/{again.key}/more/"))


def test_home_lists_only_this_phones_matches_unfinished_first(client):
    start(client, name2="Waiting")
    win(client, start(client, name2="Beaten"))
    start(Client(), name2="Stranger")
    page = text_of(client.get("/"))
    assert page.index("Aino – Waiting", page.index("Latest matches")) < page.index("Winner: Aino")
    assert "Stranger" not in page


def test_a_watched_match_is_listed_by_its_watch_key(client):
    match = stored()
    client.get(f"/m/{match.watch_key}/")
    page = client.get("/").text
    assert match.watch_key in page
    assert match.key not in page


def test_names_and_rules_are_offered_again(client):
    match = start(client, **{"kasino-ties": "drop"})
    assert "Aino – Eero Play again: Kasino · Ties never carry" in text_of(client.get("/?new"))
    form = client.get(f"/?like={match.watch_key}").context["form"]
    assert (form["game"].value(), form["name2"].value()) == ("kasino", "Eero")
    assert form.rules_forms["kasino"]["ties"].value() == "drop"


def test_a_rematch_is_made_once_and_keeps_the_tally(client):
    first = stored(deals=[THREE_SEVEN] * 3, ties="drop")
    address, again = (client.post(f"/m/{first.key}/rematch/").url for _ in range(2))
    assert (address, Match.objects.count()) == (again, 2)
    second = Match.objects.latest("pk")
    book = book_of(second)
    assert (book.rules, book.score.dealer) == (book_of(first).rules, 1)
    services.correct_players(second, book.seating_id, ["Eero", "Aino"], [1, 0], 0)
    win(client, second)
    assert "Matches won Eero 2 Aino 0" in text_of(client.get(address))
