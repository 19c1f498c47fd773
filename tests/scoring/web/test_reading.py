"""Reading stores nothing, and a phone still finds what it has opened."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scoring.web.phones import MOST_OPENED
from tests.records import TEN_NIL
from tests.scoring.helpers import stored
from tests.scoring.tournaments.hall import Hall

PAGES = ("", "share/", "ask/", "history/", "deals/1/", "print/")


def kinds_of_query(new_client, paths):
    with CaptureQueriesContext(connection) as queries:
        assert {new_client().get(path).status_code for path in paths} <= {200, 302}
    return {query["sql"].lstrip("(").split()[0] for query in queries}


def test_no_link_stores_anything_for_a_visitor_without_cookies():
    match, hall = stored(deals=[TEN_NIL]), Hall()
    paths = [f"/m/{key}/{page}" for key in (match.key, match.watch_key) for page in PAGES]
    paths += ["/", "/privacy/", hall.public, hall.path, hall.path + "links/"]
    assert kinds_of_query(Client, paths) == {"SELECT"}


def test_watching_stores_nothing_and_is_listed_all_the_same(client):
    match = stored(deals=[TEN_NIL])
    paths = ["/", *(f"/m/{match.watch_key}/{page}" for page in PAGES), "/"]
    assert kinds_of_query(lambda: client, paths) == {"SELECT"}
    home = client.get("/").text
    assert (match.watch_key in home, match.key in home) == (True, False)


def test_the_first_link_that_a_phone_opens_is_listed_until_it_is_replaced():
    match, hall, scorer, organiser = stored(), Hall(), Client(), Client()
    scorer.get(f"/m/{match.key}/")
    organiser.get(hall.path)
    assert f"/m/{match.key}/" in scorer.get("/").text
    assert hall.path in organiser.get("/").text
    Client().post(f"/m/{match.key}/share/replace/")
    hall.post("links/replace/")
    assert f"/m/{match.watch_key}/" in scorer.get("/").text
    assert "/t/" not in organiser.get("/").text


def test_much_watching_pushes_no_scored_match_off_the_list(client):
    own = stored()
    for _ in range(2):
        client.get(f"/m/{own.key}/")
    for _ in range(MOST_OPENED + 5):
        client.get(f"/m/{stored().watch_key}/")
    assert own.key in client.get("/").text
    assert len(client.cookies["opened"].value) < 1000
