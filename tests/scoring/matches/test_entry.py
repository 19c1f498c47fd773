import pytest

from referee.cards import STANDARD_PACK
from scoring.matches import services
from scoring.matches.forms.pad_forms import as_pairs, correction_fields
from tests.records import ALL_KASINO, TEN_NIL, THREE_SEVEN, claim, deal, pile
from tests.scoring.helpers import book_of, deals_of, pile_fields, stored, text_of

TEN = pile_fields(0, 30, 8, ALL_KASINO)
THREE = pile_fields(0, 20, 4, "AS 10D")


def save(client, match, fields, number=1):
    return client.post(f"/m/{match.key}/deals/{number}/save/", {"token": "t", **fields})


def as_drawn(match, number=1):
    fields = {}
    for name, value in as_pairs(correction_fields(book_of(match), number)):
        fields.setdefault(name, []).append(value)
    return fields


def test_any_side_may_go_first(client):
    match = stored()
    save(client, match, pile_fields(1, 22, 5, "AH") | {"sweeps-0": 2})
    assert deals_of(match) == [deal(None, pile(22, 5, "AH"), sweeps=[0, 0])]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Aino: tap the point cards in the pile"),
        (pile_fields(0, 20, ""), "Say who has the most spades, or count them."),
        (pile_fields(0, 20, 1, "AS 2S"), "holds the ace of spades and two of spades"),
        (TEN | {"way": "check"}, "Eero: tap the point cards"),
        (TEN | {"way": "check"} | pile_fields(1, 22, 4), "12 spades; one is missing"),
        (TEN | {"sweeps-0": "many"}, "Sweeps (Aino): type a whole number from 0 to"),
        (TEN | {"most-cards": 7}, "could not understand"),
    ],
)
def test_an_unfit_deal_comes_back_with_the_reason(client, fields, message):
    match = stored()
    response = save(client, match, fields)
    assert (response.status_code, deals_of(match)) == (400, [])
    assert message in text_of(response)
    if "pile0-cards" in fields:
        assert f'name="pile0-cards" value="{fields["pile0-cards"]}"' in response.text


def test_three_sides_cannot_all_have_sweeps_standing_where_they_cancel(client):
    fields = THREE | pile_fields(1, 20, 4) | {f"sweeps-{side}": 1 for side in range(3)}
    response = save(client, stored(sides=3, sweeps="cancel"), fields)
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
    page = client.get(f"/m/{stored(**rules).key}/deals/1/enter/?plain=on").text
    assert ('name="sweeps-0"' in page, 'name="last_capture"' in page) == (sweeps, last_capture)


def test_a_whole_pile_is_stored_card_by_card(client):
    match, cards = stored(sides=3), list(STANDARD_PACK[:20])
    save(client, match, {"pile0-given": "whole", "pile0-listed": cards, "pile2-given": "whole"})
    assert deals_of(match) == [deal(cards, None, [])]


def test_sending_a_deal_again_stores_it_once_even_after_its_removal(client):
    match = stored()
    assert [save(client, match, TEN).status_code for _ in range(2)] == [302, 302]
    assert deals_of(match) == [TEN_NIL]
    assert client.get(f"/m/{match.key}/deals/1/enter/").url == f"/m/{match.key}/"
    services.remove_deal(match, book_of(match).entries[0].pk)
    save(client, match, TEN)
    assert deals_of(match) == []


def test_going_back_and_changing_the_deal_shows_both_versions(client):
    match = stored()
    save(client, match, TEN)
    response = save(client, match, THREE)
    assert (response.status_code, deals_of(match)) == (409, [TEN_NIL])
    assert "30 cards, 8 spades" in text_of(response)
    assert "20 cards, 4 spades" in text_of(response)
    save(client, match, THREE | {"replaces": response.context["clash"].rival.pk})
    assert deals_of(match) == [THREE_SEVEN]


def test_a_correction_on_a_stale_page_does_not_overwrite_another(client):
    match = stored(deals=[TEN_NIL])
    stale = as_drawn(match)
    save(client, match, stale | THREE)
    assert save(client, match, stale | pile_fields(0, 9, 1)).status_code == 409
    assert deals_of(match) == [THREE_SEVEN]


def test_a_page_drawn_before_seats_were_swapped_credits_the_right_player(client):
    match = stored()
    services.correct_players(match, book_of(match).seating_id, ["Eero", "Aino"], [1, 0], 0)
    save(client, match, TEN)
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
    assert save(client, match, as_drawn(match)).status_code == 302
    assert (deals_of(match), book_of(match).match.revision) == ([entered], 1)


def test_correcting_the_winning_deal_reopens_the_match(client):
    match = stored(deals=[TEN_NIL, TEN_NIL])
    save(client, match, as_drawn(match, 2) | THREE, number=2)
    match.refresh_from_db()
    assert (match.totals, match.stored_result()) == ([13, 7], None)


def test_a_short_claim_says_by_how_much_and_stores_nothing(client):
    match = stored(deals=[TEN_NIL])
    fields = {"kind": "claim", "side": 0} | pile_fields("claim", 12, 7, "AH AS")
    response = save(client, match, fields, 2)
    assert "The claim is 2 points short" in text_of(response)
    assert 'name="claim-cards" value="12"' in response.text
    assert deals_of(match) == [TEN_NIL]
    save(client, match, fields | {"sweeps-0": 2}, number=2)
    assert book_of(match).score.winner == 0


def test_karusele_has_no_claim_page(client):
    assert client.get(f"/m/{stored('karusele').key}/deals/1/claim/").status_code == 404


def test_the_same_form_sent_for_another_purpose_is_no_repeat(client):
    match = stored(deals=[THREE_SEVEN], target=50)
    save(client, match, TEN | {"replaces": book_of(match).entries[0].pk})
    save(client, match, TEN, number=2)
    assert book_of(match).score.totals == (20, 0)


def test_resending_a_deal_that_was_removed_says_so(client):
    match = stored()
    save(client, match, TEN)
    services.remove_deal(match, book_of(match).entries[0].pk)
    assert "has since been changed" in text_of(client.get(save(client, match, TEN).url))
    assert deals_of(match) == []


def test_a_double_tap_corrects_a_deal_with_ordered_sweeps_once(client):
    match = stored(deals=[THREE_SEVEN | {"sweeps": [1, 0, 0]}])
    fields = as_drawn(match) | {"pile0-cards": 21}
    assert [save(client, match, fields).status_code for _ in range(2)] == [302, 302]
    assert deals_of(match)[0]["sweeps"] == [1, 0, 0]


def test_a_correction_says_what_it_did_to_the_match(client):
    match = stored(deals=[TEN_NIL, TEN_NIL])
    page = text_of(client.get(save(client, match, as_drawn(match) | THREE).url))
    assert "The totals were 20–0 and are now 13–7. The match is open again." in page


GUESS = {"pile0-given": "tokens", "pile0-points": ["10D", "AS"], "most-cards": 0, "most-spades": 0}
SPADES = ["3S", "4S", "5S", "6S", "7S", "8S", "9S"]
OTHERS = [rank + suit for rank in "23456789" for suit in "HC"]


@pytest.mark.parametrize(
    ("later", "totals"),
    [
        ({}, (6, 4)),
        ({"pile0-cards": 25, "pile0-spades": 8}, (5, 5)),
        ({"pile0-given": "whole", "pile0-listed": SPADES + OTHERS}, (5, 5)),
        ({"pile0-spades": 6}, (4, 6)),
    ],
    ids=["the guess alone", "counts", "the whole pile", "one count"],
)
def test_better_knowledge_wins_over_a_guessed_majority(client, later, totals):
    match = stored()
    save(client, match, GUESS | later)
    assert book_of(match).score.totals == totals


def test_a_majority_that_nobody_was_given_goes_to_nobody_unasked(client):
    match = stored()
    response = save(client, match, GUESS | {"most-cards": []})
    assert "Say who has the most cards, or count them." in text_of(response)
    assert deals_of(match) == []
