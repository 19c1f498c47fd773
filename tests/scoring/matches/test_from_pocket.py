"""A match comes from the site's own pocket edition."""

import pytest

from scoring.matches import series, services
from scoring.matches.models import Match
from scoring.people.models import Person
from tests.records import TEN_NIL, record
from tests.scoring.helpers import book_of, change_names, text_of

pytestmark = pytest.mark.django_db

ATTEMPT = {"Idempotency-Key": "a" * 24}
PAIRS = [["Aino", "Ona"], ["Eero", "Jonas"]]


def send(client, headers=ATTEMPT, **changed):
    sent = {"record": record(), "earlier_wins": [], "language": "en"} | changed
    return client.post("/from-pocket/", sent, "application/json", headers=headers)


def tally():
    return series.tally(book_of(Match.objects.latest("pk")))


def test_its_wins_count_once_and_go_on_through_a_rematch_and_a_respelling(client):
    sent = {"record": record(deals=[TEN_NIL] * 2), "earlier_wins": [[1], [0], [1]]}
    [key] = {send(client, **sent).json()["key"] for _ in range(2)}
    assert tally() == [("Aino", 2), ("Eero", 2)]
    rematch = services.start_rematch(Match.objects.get(key=key))
    change_names(client, rematch, name1="Eeró")
    assert tally() == [("Aino", 2), ("Eeró", 2)]
    assert series.other_wins_by_seat(book_of(rematch)) == [[0], [1], [0], [1]]

    services.delete_match(Match.objects.get(key=key))
    assert series.tally(book_of(rematch)) == [("Aino", 1), ("Eeró", 2)]
    services.delete_match(rematch)
    assert not Person.objects.exists()


def test_a_new_match_is_not_taken_for_an_unplayed_one_that_has_gone_online(client):
    form = {"game": "kasino", "line_up": "2", "name1": "Aino", "name2": "Eero"}
    first = client.post("/", form | {"token": "a"}).url
    assert client.post("/", form | {"token": "b"}).url == first
    Match.objects.update(online_key="k" * 22)
    assert client.post("/", form | {"token": "c"}).url != first


def test_wins_with_other_partners_count_for_each_player(client):
    send(client, record=record(sides=PAIRS), earlier_wins=[[0, 2], [0, 1]])
    assert dict(tally()) == {"Aino": 2, "Eero": 1, "Ona": 1, "Jonas": 0}


def test_the_phone_gets_the_match_and_keeps_its_language(client):
    send(client, language="fi")
    assert "Aino" in text_of(home := client.get("/"))
    assert home["Content-Language"] == "fi"


def test_the_passphrase_is_asked_for_once(client, settings):
    settings.KASINO_PASSPHRASE = "pitkä ilta"
    assert send(client).status_code == 401
    assert send(client, ATTEMPT | {"Authorization": "Bearer lyhyt"}).status_code == 401
    typed = "Bearer pitkä ilta".encode().decode("latin-1")
    assert send(client, ATTEMPT | {"Authorization": typed}).status_code == 201
    assert send(client, {"Idempotency-Key": "b" * 24}).status_code == 201


def test_a_form_on_another_site_cannot_use_it(client):
    assert send(client, headers={}).status_code == 403
    assert not Match.objects.exists()


def test_a_repeat_does_not_learn_a_replaced_link(client):
    match = Match.objects.get(key=send(client).json()["key"])
    services.replace_key(match)
    assert send(client).status_code == 409


@pytest.mark.parametrize(
    ("changed", "path"),
    [
        ({"earlier_wins": [[2]]}, "earlier_wins[0][0]"),
        ({"earlier_wins": [[0]] * 1001}, "earlier_wins"),
        ({"language": "sv"}, "language"),
        ({"record": record(game="poker")}, "record.rules.game"),
    ],
)
def test_what_is_wrong_is_named(client, changed, path):
    response = send(client, **changed)
    assert (response.status_code, response.json()["errors"][0]["path"]) == (400, path)
    assert not Match.objects.exists()
