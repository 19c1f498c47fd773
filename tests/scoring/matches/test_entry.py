import html
import json
import re

import pytest

from referee.cards import STANDARD_PACK
from scoring.matches import transactions
from scoring.matches.forms.pad_forms import correction_form
from tests.records import ALL_KASINO, TEN_NIL, THREE_SEVEN, claim, deal, pile
from tests.scoring.helpers import book_of, deals_of, pile_fields, stored, text_of

TEN = pile_fields(0, 30, 8, ALL_KASINO)
THREE = pile_fields(0, 20, 4, "AS 10D")


def post(client, match, action, fields, number=1):
    return client.post(f"/m/{match.key}/deals/{number}/{action}/", {"token": "t", **fields})


def state(response):
    return json.loads(html.unescape(re.search(r'data-state="([^"]*)"', response.text)[1]))


def as_drawn(match, number=1):
    data = correction_form(book_of(match), number).data
    return {name: value for name, value in data.items() if value is not None}


def test_any_side_may_go_first(client):
    match = stored()
    post(client, match, "enter", pile_fields(1, 22, 5, "AH") | {"sweeps-0": 2})
    assert deals_of(match) == [deal(None, pile(22, 5, "AH"), sweeps=[0, 0])]


def test_the_preview_scores_and_shows_the_rest(client):
    response = post(client, stored(), "preview", THREE | {"sweeps-1": 1})
    assert state(response)["points"] == {"0": "+3", "1": "+8"}
    assert "Eero, the rest: 32 cards, 9 spades" in text_of(response)


def test_the_preview_offers_only_what_the_other_piles_leave(client):
    fields = pile_fields(0, 30, 9, "AS 10D") | {"side": 1}
    offer = state(post(client, stored(sides=3), "preview", fields))["piles"]["pile1"]
    assert offer["gone"] == ["AS", "10D"]
    assert (offer["spades"], offer["cards"][-1]) == ([0, 1, 2, 3], 18)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Aino: tap the point cards in the pile"),
        ({"pile0-cards": 20}, "Aino: tap the number of spades, or who has most."),
        (pile_fields(0, 20, 1, "AS 2S"), "holds the ace of spades and two of spades"),
        (TEN | {"check": "on"}, "Eero: tap the point cards"),
        (TEN | {"check": "on"} | pile_fields(1, 22, 4), "12 spades; one is missing"),
        (TEN | {"sweeps-0": "many"}, "could not understand"),
    ],
)
def test_an_unfit_deal_comes_back_with_the_reason(client, fields, message):
    match = stored()
    response = post(client, match, "enter", fields)
    assert (response.status_code, deals_of(match)) == (400, [])
    assert message in text_of(response)
    if "pile0-cards" in fields:
        assert f'name="pile0-cards" value="{fields["pile0-cards"]}" checked' in response.text


def test_three_sides_cannot_all_have_sweeps_standing_where_they_cancel(client):
    fields = THREE | pile_fields(1, 20, 4) | {f"sweeps-{side}": 1 for side in range(3)}
    response = post(client, stored(sides=3, sweeps="cancel"), "enter", fields)
    assert "only one side can have any standing" in text_of(response)


@pytest.mark.parametrize(
    ("rules", "sweeps", "last_capture"),
    [
        ({"game": "karusele"}, False, False),
        ({}, True, False),
        ({"sweeps": "none", "last_capture_point": True}, False, True),
        ({"sweeps_stop_at": 0}, False, False),
    ],
)
def test_only_the_fields_that_the_rules_use(client, rules, sweeps, last_capture):
    page = client.get(f"/m/{stored(**rules).key}/deals/1/enter/").text
    assert ("data-sweeps>" in page, 'name="last_capture"' in page) == (sweeps, last_capture)


def test_a_whole_pile_is_stored_card_by_card(client):
    match, cards = stored(sides=3), list(STANDARD_PACK[:20])
    post(client, match, "enter", {"whole": "on", "pile0-listed": cards, "pile2-empty": "on"})
    assert deals_of(match) == [deal(cards, None, [])]


def test_sending_a_deal_again_stores_it_once_even_after_its_removal(client):
    match = stored()
    assert [post(client, match, "enter", TEN).status_code for _ in range(2)] == [302, 302]
    assert deals_of(match) == [TEN_NIL]
    assert client.get(f"/m/{match.key}/deals/1/enter/").url == f"/m/{match.key}/"
    transactions.remove_deal(match, book_of(match).entries[0].pk)
    post(client, match, "enter", TEN)
    assert deals_of(match) == []


def test_going_back_and_changing_the_deal_shows_both_versions(client):
    match = stored()
    post(client, match, "enter", TEN)
    response = post(client, match, "enter", THREE)
    assert (response.status_code, deals_of(match)) == (409, [TEN_NIL])
    assert "30 cards, 8 spades" in text_of(response)
    assert "20 cards, 4 spades" in text_of(response)
    post(client, match, "edit", THREE | {"replaces": response.context["rival"].pk})
    assert deals_of(match) == [THREE_SEVEN]


def test_a_correction_on_a_stale_page_does_not_overwrite_another(client):
    match = stored(deals=[TEN_NIL])
    stale = as_drawn(match)
    post(client, match, "edit", stale | THREE)
    assert post(client, match, "edit", stale | pile_fields(0, 9, 1)).status_code == 409
    assert deals_of(match) == [THREE_SEVEN]


def test_a_page_drawn_before_seats_were_swapped_credits_the_right_player(client):
    match = stored()
    transactions.change_players(match, book_of(match).seating_id, ["Eero", "Aino"], [1, 0], 0)
    post(client, match, "enter", TEN)
    assert book_of(match).score.totals == (0, 10)


@pytest.mark.parametrize(
    "entered",
    [
        deal(pile(20, 4, "AS"), pile(20, 4), None, sweeps=[0, 1, 2, 2, 1], last_capture=2),
        deal(list(STANDARD_PACK[:9]), pile(20, 4), pile(23, 0, "AH AD AC 10D")),
        deal([], list(STANDARD_PACK[:9]), None, table=["AS"], moves=[{"play": "2S"}]),
        claim(1, 10, 2, "AH", sweeps=[1]),
    ],
)
def test_saving_a_correction_untouched_changes_nothing(client, entered):
    match = stored(deals=[entered], sides=3, sweeps="cancel")
    fields = as_drawn(match) | {"kind": "claim" if "claim" in entered else "piles"}
    assert post(client, match, "edit", fields).status_code == 302
    assert (deals_of(match), book_of(match).match.revision) == ([entered], 1)


def test_correcting_the_winning_deal_reopens_the_match(client):
    match = stored(deals=[TEN_NIL, TEN_NIL])
    post(client, match, "edit", as_drawn(match, 2) | THREE, number=2)
    match.refresh_from_db()
    assert (match.totals, match.winner) == ([13, 7], None)


def test_a_short_claim_says_by_how_much_and_stores_nothing(client):
    match = stored(deals=[TEN_NIL])
    fields = {"kind": "claim", "side": 0} | pile_fields("claim", 12, 7, "AH AS")
    response = post(client, match, "claim", fields, 2)
    assert "Counted: A A +2 Most spades, with 7. +2 The claim is 2 points short" in text_of(
        response
    )
    assert 'name="claim-cards" value="12" checked' in response.text
    assert deals_of(match) == [TEN_NIL]
    post(client, match, "claim", fields | {"sweeps-0": 2}, number=2)
    assert book_of(match).score.winner == 0


def test_karusele_has_no_claim_page(client):
    assert client.get(f"/m/{stored('karusele').key}/deals/1/claim/").status_code == 404


def test_the_same_form_sent_for_another_purpose_is_no_repeat(client):
    match = stored(deals=[THREE_SEVEN], target=50)
    post(client, match, "edit", TEN | {"replaces": book_of(match).entries[0].pk})
    post(client, match, "enter", TEN, number=2)
    assert book_of(match).score.totals == (20, 0)


def test_resending_a_deal_that_was_removed_says_so(client):
    match = stored()
    post(client, match, "enter", TEN)
    transactions.remove_deal(match, book_of(match).entries[0].pk)
    assert "has since been changed" in text_of(client.get(post(client, match, "enter", TEN).url))
    assert deals_of(match) == []


def test_a_double_tap_corrects_a_deal_with_ordered_sweeps_once(client):
    match = stored(deals=[THREE_SEVEN | {"sweeps": [1, 0, 0]}])
    fields = as_drawn(match) | {"pile0-cards": 21}
    assert [post(client, match, "edit", fields).status_code for _ in range(2)] == [302, 302]
    assert deals_of(match)[0]["sweeps"] == [1, 0, 0]


def test_a_correction_says_what_it_did_to_the_match(client):
    match = stored(deals=[TEN_NIL, TEN_NIL])
    page = text_of(client.get(post(client, match, "edit", as_drawn(match) | THREE).url))
    assert "The totals were 20–0 and are now 13–7. The match is open again." in page
