"""Several phones at one match."""

import html
import logging
import re

import pytest
from django.test import Client

from scoring.hosting.logs import KeylessFormatter
from tests.records import TEN_NIL, THREE_SEVEN
from tests.scoring.helpers import book_of, call, deals_of, pile_fields, stored, text_of


def poll_address(page):
    return html.unescape(re.search(r'hx-get="([^"]+)" hx-trigger="poll"', page.text)[1])


def test_an_unchanged_match_costs_one_query_and_no_rendering(client, django_assert_num_queries):
    match = stored()
    address = poll_address(client.get(f"/m/{match.watch_key}/"))
    with django_assert_num_queries(1):
        response = client.get(address)
    assert (response.status_code, response.templates) == (204, [])
    call(client, "PUT", f"matches/{match.key}/deals/1", THREE_SEVEN)
    changed = client.get(address)
    assert "Eero 7 9 to go" in text_of(changed)
    assert match.key not in changed.text
    assert client.get(poll_address(changed)).status_code == 204


def test_polling_slows_for_a_finished_match(client):
    def fast_for(match):
        return int(re.search(r'data-slow-after="(\d+)', client.get(f"/m/{match.key}/").text)[1])

    assert fast_for(stored(deals=[TEN_NIL])) > 29 * 60
    assert fast_for(stored(deals=[TEN_NIL] * 2)) == 0


def test_a_leaked_scoring_link_can_be_replaced(client):
    match, thief = stored(), Client()
    thief.get(f"/m/{match.key}/")
    client.get(f"/m/{match.key}/")
    new_key = client.post(f"/m/{match.key}/share/replace/").url.split("/")[2]
    assert new_key in client.get("/").text
    assert call(thief, "PUT", f"matches/{match.key}/deals/1", TEN_NIL).status_code == 404
    assert new_key not in thief.get("/").text + thief.get(f"/m/{match.watch_key}/share/").text
    assert call(client, "PUT", f"matches/{new_key}/deals/1", TEN_NIL).status_code == 201


def test_a_secret_address_reaches_no_referrer_search_engine_or_log(client):
    match = stored()
    response = client.get(f"/m/{match.key}/")
    assert (response["Referrer-Policy"], response["X-Robots-Tag"]) == (
        "same-origin",
        "noindex, nofollow",
    )
    line = logging.makeLogRecord({"msg": "Error: %s", "args": (f"/m/{match.key}/",)})
    assert KeylessFormatter().format(line) == "Error: /m/[key]/"


def test_the_chosen_language_outlasts_the_browsers(client):
    assert '<html lang="fi"' in client.get("/", headers={"Accept-Language": "fi-FI"}).text
    assert client.post("/language/", {"language": "lt"}).cookies["django_language"]["max-age"]
    assert '<html lang="lt"' in client.get("/", headers={"Accept-Language": "fi-FI"}).text


class Table:
    def __init__(self, client, **rules):
        self.client, self.match = client, stored(**rules)
        self.path = f"/m/{self.match.key}/deals/1/together/"

    def hand_in(self, side, *pile, **more):
        fields = pile_fields("own", *pile) if pile else {"rest": "on"}
        fields |= {"kind": "own", "side": side, **more}
        return self.client.post(f"/m/{self.match.key}/deals/1/save/", fields, follow=True)

    def save(self, page):
        return self.client.post(
            self.path, {"fingerprint": page.context["own_piles"].fingerprint}, follow=True
        )


def test_each_side_hands_in_its_own_pile_and_the_deal_is_stored_once(client):
    table = Table(client, sides=3)
    assert "Ona Still counting" in text_of(table.hand_in(1, 20, 5, "AS", **{"sweeps-1": 1}))
    assert "Still counting: Aino and Ona." in text_of(client.get(f"/m/{table.match.watch_key}/"))
    assert "the others leave: 22 cards, 4 spades" in text_of(table.hand_in(0, 10, 4, "10D"))
    page = table.hand_in(2, **{"sweeps-2": 2})
    table.save(page), table.save(page)
    [saved] = deals_of(table.match)
    assert (saved["piles"][2], saved["sweeps"]) == (None, [1, 2, 2])
    assert book_of(table.match).score.totals == (2, 4, 7)
    assert not table.match.own_piles.exists()


@pytest.mark.parametrize(
    ("second", "where"),
    [
        ((26, 6, "AS AH AD AC 2S 10D"), "The ace of spades is in two piles: Aino and Eero."),
        ((25, 6, "AH AD AC 2S 10D"), "These piles hold 51 cards; one is missing."),
    ],
)
def test_piles_that_disagree_say_where_and_cannot_be_saved(client, second, where):
    table = Table(client)
    table.hand_in(0, 26, 7, "AS")
    page = table.hand_in(1, *second)
    assert where in text_of(page)
    assert table.save(page).status_code == 400
    assert deals_of(table.match) == []


def test_the_sides_must_agree_on_the_last_capture(client):
    table = Table(client, last_capture_point=True)
    table.hand_in(0, 26, 7, "AS", last_capture=0)
    assert "disagree on who made the last capture" in text_of(table.hand_in(1, last_capture=1))


def test_a_pile_that_changed_since_it_was_shown_is_not_saved_unseen(client):
    table = Table(client)
    page = table.hand_in(0, 26, 7, "AS")
    table.hand_in(0, 27, 7, "AS", over=page.context["own_piles"].fingerprint_of(0))
    assert "A pile changed just now" in text_of(table.save(page))
    assert deals_of(table.match) == []


def test_a_late_pile_does_not_slip_into_the_next_deal(client):
    table = Table(client)
    call(client, "PUT", f"matches/{table.match.key}/deals/1", TEN_NIL)
    assert "saved in the meantime" in text_of(table.hand_in(0, 26, 7, "AS"))
    assert not table.match.own_piles.exists()


def test_a_retry_gets_its_receipt_even_if_the_rules_no_longer_fit_it(client):
    match = stored()
    path, fields = f"/m/{match.key}/", {"token": "t", **pile_fields(0, 30, 8, "AS")}
    client.post(path + "deals/1/save/", fields)
    call(client, "DELETE", f"matches/{match.key}/deals/1", if_match="2")
    client.post(path + "rules/", {"kasino-last_capture_point": "true"})
    retry = client.post(path + "deals/1/save/", fields, headers={"X-Outbox": "1"})
    assert (retry.status_code, retry["X-Outbox"], deals_of(match)) == (200, "received", [])


def test_a_deal_that_another_phone_saved_under_another_number_is_not_stored_twice(client):
    match = stored(deals=[TEN_NIL], target=100)
    call(client, "PUT", f"matches/{match.key}/deals/2", THREE_SEVEN)
    call(client, "DELETE", f"matches/{match.key}/deals/1", if_match="2")
    fields = {"token": "t", "seen": 1, **pile_fields(0, 20, 4, "AS 10D")}
    response = client.post(f"/m/{match.key}/deals/2/save/", fields)
    assert "already in the match, as deal 1" in text_of(response)
    assert deals_of(match) == [THREE_SEVEN]


def test_other_phones_hear_of_a_rematch_and_a_watcher_gets_only_its_watch_link(client):
    match = stored(deals=[TEN_NIL] * 2)
    watching = poll_address(client.get(f"/m/{match.watch_key}/"))
    new_key = client.post(f"/m/{match.key}/rematch/").url.split("/")[2]
    assert "Join the rematch" in client.get(f"/m/{match.key}/").text
    news = client.get(watching).text
    assert ("Watch the rematch" in news, new_key in news) == (True, False)
