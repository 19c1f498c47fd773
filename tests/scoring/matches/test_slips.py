"""The server's half of a slip's life."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from referee.cards import STANDARD_PACK
from referee.formats.deals import read_deal
from scoring.matches import services
from scoring.matches.slips import Slip
from tests.records import ALL_KASINO, TEN_NIL, THREE_SEVEN, deal, pile
from tests.scoring.helpers import agreeing, book_of, call, deals_of, pile_fields, stored, text_of
from tests.scoring.matches.test_corrections import PAIRS, seat, set_rules

TEN = pile_fields(0, 30, 8, ALL_KASINO)
THREE = pile_fields(0, 20, 4, "AS 10D")
OWN = {"kind": "own", "side": 0}


def send(client, match, fields, version=1, number=1, token="t", page=False):
    """Returns the outbox's answer, or the page that a form gets."""
    sent = {"token": token, "version": version, "seen": 1, **fields}
    path = f"/m/{match.key}/deals/{number}/save/"
    if page:
        return text_of(client.post(path, sent))
    return client.post(path, sent, headers={"X-Outbox": "1"})["X-Outbox"]


def withdraw(client, match, version, token="t", **more):
    return client.post(f"/m/{match.key}/withdraw/", {"token": token, "version": version, **more})


def test_versions_arriving_in_any_order_leave_the_latest(client):
    for order in ((1, 2, 3), (3, 1, 2), (2, 3, 1, 2), (1, 3, 2, 1)):
        match, versions = stored(), {1: TEN, 2: THREE, 3: TEN}
        assert {send(client, match, versions[v], v) for v in order} == {"received"}
        assert deals_of(match) == [TEN_NIL]


@pytest.mark.parametrize("arrived_first", [False, True])
def test_a_withdrawn_deal_is_not_in_the_match(client, arrived_first):
    match = stored()
    if arrived_first:
        send(client, match, TEN)
    withdraw(client, match, 2)
    assert (send(client, match, TEN), deals_of(match)) == ("received", [])
    assert ("is now undone" in text_of(client.get(f"/m/{match.key}/"))) == arrived_first


def test_a_withdrawn_correction_puts_the_old_deal_back(client):
    match = stored(deals=[TEN_NIL])
    replaces = {"replaces": book_of(match).entries[0].pk}
    send(client, match, THREE | replaces)
    send(client, match, pile_fields(0, 21, 4) | replaces, version=2)
    assert deals_of(match) == [deal(pile(21, 4), None)]
    withdraw(client, match, 3)
    assert deals_of(match) == [TEN_NIL]


def test_withdrawing_leaves_what_others_have_saved_or_corrected(client):
    merged, corrected = stored(deals=[TEN_NIL]), stored()
    for match in (merged, corrected):
        send(client, match, TEN)
    call(client, "PUT", f"matches/{corrected.key}/deals/1", THREE_SEVEN, if_match="2")
    for match in (merged, corrected):
        withdraw(client, match, 2)
    assert (deals_of(merged), deals_of(corrected)) == ([TEN_NIL], [THREE_SEVEN])


@pytest.mark.parametrize("order", ["tu", "ut"])
@pytest.mark.parametrize("before", [[], [THREE_SEVEN]], ids=["deal", "correction"])
def test_what_two_phones_saved_stays_until_both_withdraw_it(client, before, order):
    match = stored(deals=before)
    fields = TEN | ({"replaces": book_of(match).entries[0].pk} if before else {})
    for token in "tu":
        assert send(client, match, fields, token=token) == "received"
    for token, left in zip(order, ([TEN_NIL], before), strict=True):
        withdraw(client, match, 2, token)
        assert deals_of(match) == left


@pytest.mark.parametrize("mender", "tu")
def test_mending_what_two_phones_saved_is_asked_about(client, mender):
    match = stored()
    for token in "tu":
        send(client, match, TEN, token=token)
    assert send(client, match, THREE, version=2, token=mender) == "conflict"
    assert deals_of(match) == [TEN_NIL]


@pytest.mark.parametrize("order", ["tu", "ut"])
def test_a_deal_and_its_correction_are_withdrawn_in_either_order(client, order):
    match = stored()
    send(client, match, TEN)
    send(client, match, THREE | {"replaces": book_of(match).entries[0].pk}, token="u")
    for token in order:
        withdraw(client, match, 2, token)
    assert deals_of(match) == []


def test_a_pile_that_two_phones_handed_in_outlives_a_withdrawal(client):
    match = stored()
    for token in "tu":
        send(client, match, OWN | pile_fields("own", 20, 4), token=token)
    withdraw(client, match, 2)
    assert match.own_piles.get().pile == pile(20, 4)


def test_one_version_with_two_contents_is_a_conflict(client):
    match = stored()
    assert [send(client, match, fields) for fields in (TEN, THREE)] == ["received", "conflict"]


def test_a_phones_own_equal_deals_are_no_twins_but_another_phones_are(client):
    match = stored(target=100)
    for number in (1, 2):
        assert send(client, match, TEN, number=number, token=str(number)) == "received"
    assert send(Client(), match, TEN, number=3) == "conflict"


def test_a_deal_takes_the_time_of_its_saving_and_keeps_it_through_a_correction(client):
    match = stored()
    send(client, match, TEN | {"waited": 3600})
    book = book_of(match)
    assert round((timezone.now() - book.deal(1).at) / timedelta(hours=1)) == 1
    send(client, match, THREE | {"replaces": book.entries[0].pk}, token="u")
    assert (deals_of(match), book_of(match).deal(1).at) == ([THREE_SEVEN], book.deal(1).at)


def test_a_deal_entered_under_another_pack_is_asked_about(client):
    match = stored("karusele", pack="54")
    set_rules(client, match, target=50)
    assert send(client, match, THREE, token="before") == "received"
    set_rules(client, match, pack="56")
    page = send(client, match, pile_fields(0, 21, 4), number=2, page=True)
    assert "54 cards: jokers 15 and 11 → 56 cards" in page
    assert len(deals_of(match)) == 1


def test_a_deal_entered_for_other_partners_is_asked_about(client):
    match = stored(sides=PAIRS)
    seat(client, match, 0, 2, 1, 3)
    assert "It was entered for: Aino & Eero and Ona & Jonas." in send(client, match, TEN, page=True)
    assert send(client, match, TEN | {"seen": 2}, version=2) == "received"


def test_a_second_hand_in_shows_both_piles(client):
    match = stored()
    send(client, match, OWN | pile_fields("own", 20, 4))
    other = OWN | pile_fields("own", 21, 5)
    page = send(client, match, other, token="u", page=True)
    assert "Handed in Aino 20 cards, 4 spades" in page
    assert "Your version Aino 21 cards, 5 spades" in page
    over = {"over": book_of(match).own_piles().fingerprint_of(0)}
    assert send(client, match, other | over, version=2, token="u") == "received"
    assert match.own_piles.get().pile == pile(21, 5)
    withdraw(client, match, 3, "u", kind="own", **over)
    assert match.own_piles.get().pile == pile(21, 5)
    assert "can no longer be taken back" in text_of(client.get(f"/m/{match.key}/"))


def test_a_first_hand_in_is_taken_back(client):
    match = stored()
    send(client, match, OWN | pile_fields("own", 20, 4))
    withdraw(client, match, 2, kind="own")
    assert not match.own_piles.exists()


def test_a_late_pile_is_shown_beside_the_saved_deal_unless_it_agrees(client):
    match = stored(deals=[THREE_SEVEN])
    assert send(client, match, OWN | pile_fields("own", 20, 4, "10D AS")) == "received"
    page = send(client, match, OWN | pile_fields("own", 21, 4), token="u", page=True)
    assert "The saved version Aino 20 cards, 4 spades" in page
    assert "Your version Aino 21 cards, 4 spades" in page


@pytest.mark.parametrize("handed_in", [pile_fields("own", 21, 4), {"sweeps-0": 1}])
def test_a_whole_deal_does_not_drop_a_pile_that_disagrees(client, handed_in):
    match = stored()
    send(client, match, OWN | pile_fields("own", 20, 4, "AS 10D") | handed_in)
    assert "handed in for this deal differ" in send(client, match, THREE, token="u", page=True)
    assert (deals_of(match), match.own_piles.count()) == ([], 1)
    send(client, match, THREE | {"over": book_of(match).own_piles().fingerprint}, 2, token="u")
    assert deals_of(match) == [THREE_SEVEN]
    assert "Handed in, but not used Aino 2" in text_of(client.get(f"/m/{match.key}/history/"))


def test_a_whole_deal_that_agrees_with_the_piles_is_simply_saved(client):
    match = stored()
    send(client, match, OWN | pile_fields("own", 20, 4, "AS 10D"))
    by_eye = pile_fields(0, "", "", "AS 10D") | {"most-cards": 1, "most-spades": 1}
    assert send(client, match, by_eye, token="u") == "received"


def test_a_counted_pile_beside_a_whole_one_is_read_as_counted_without_scripts(client):
    match = stored(sides=3)
    listed = ["2S", "3S", "4S", *STANDARD_PACK[13:25]]
    anna = pile_fields(0, 24, 7, "10D AS") | {"pile0-listed": ["10D", "AS"]}
    send(client, match, anna | {"pile1-given": "whole", "pile1-listed": listed})
    assert book_of(match).score.totals == (6, 2, 2)


def test_a_checked_whole_pile_gets_one_line_for_all_the_cards_that_are_missing(client):
    fields = {
        "way": "check",
        "pile0-given": "whole",
        "pile1-given": "whole",
        "pile0-listed": STANDARD_PACK[:26],
        "pile1-listed": "AD",
    }
    preview = client.post(f"/m/{stored().key}/deals/1/preview/", fields)
    assert preview.json()["faults"] == ["Still in no pile: 25 cards."]


def test_a_pile_of_one_card_is_questioned_and_taken(client):
    match, fields = stored(), pile_fields(0, 1, 0)
    preview = client.post(f"/m/{match.key}/deals/1/preview/", fields)
    assert "Aino: a pile of one card is odd" in preview.json()["warnings"][0]
    assert send(client, match, fields) == "received"


def test_sweeps_that_come_to_score_are_asked_for_until_somebody_answers(client):
    match = stored(deals=[TEN_NIL, THREE_SEVEN], sweeps_stop_at=10, target=100)
    notice = "Sweeps now score in deal 2, but it was never asked for them."
    first, second = book_of(match).entries
    assert notice not in text_of(client.get(f"/m/{match.key}/"))
    send(client, match, THREE | {"replaces": first.pk})
    assert notice in text_of(client.get(f"/m/{match.key}/"))
    send(client, match, THREE | {"replaces": second.pk}, number=2, token="u")
    assert notice not in text_of(client.get(f"/m/{match.key}/"))


def test_a_corrections_preview_tells_what_else_it_changes(client):
    match = stored(deals=[THREE_SEVEN, TEN_NIL, THREE_SEVEN])
    fields = pile_fields(0, 26, 4) | {"replaces": book_of(match).entries[0].pk}
    preview = client.post(f"/m/{match.key}/deals/1/preview/", fields)
    assert "Later deals change too: 2." in preview.json()["warnings"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"typed-0": 3}, "Eero: type the points, or 0."),
        ({"typed-0": "x", "typed-1": 1001}, "Aino: type a whole number from -1000 to 1000."),
        ({"typed-0": 3, "typed-1": 7, "carry-cards": -1}, "Most cards: type a whole number from 0"),
    ],
)
def test_unfit_typed_points_come_back_with_the_reason(client, fields, message):
    match = stored()
    assert message in send(client, match, {"way": "typed", **fields}, page=True)
    assert deals_of(match) == []


def test_typed_points_follow_their_sides_through_a_change_of_seats(client):
    match = stored()
    agreeing(client, f"/m/{match.key}/totals/", {"start0": 5})
    send(client, match, {"way": "typed", "typed-0": "−2", "typed-1": 7, "carry-spades": 2})
    seat(client, match, 1, 0)
    book = book_of(match)
    assert (book.seats, book.score.totals, book.score.carry) == (("Eero", "Aino"), (7, 3), (0, 2))


@pytest.mark.parametrize("pile_first", [False, True])
def test_a_majority_by_eye_does_not_override_a_pile_that_was_counted(client, pile_first):
    match = stored()
    own = OWN | pile_fields("own", 30, 8, "AS 10D")
    by_eye = pile_fields(0, "", "", "AS 10D") | {"most-cards": 1, "most-spades": 1}
    first, second = (own, by_eye) if pile_first else (by_eye, own)
    send(client, match, first)
    assert send(client, match, second, token="u") == "conflict"


def test_a_deal_that_another_phone_saved_too_is_neither_withdrawn_nor_mended_unasked(client):
    match = stored()
    send(client, match, TEN)
    send(Client(), match, TEN, token="u")
    assert send(client, match, THREE, version=2) == "conflict"
    withdraw(client, match, 3)
    assert deals_of(match) == [TEN_NIL]


def test_a_withdrawal_that_comes_too_late_changes_nothing_and_says_so(client):
    match = stored("karusele", [deal(pile(20, 4, "J20"), None)])
    send(client, match, THREE | {"replaces": book_of(match).entries[0].pk})
    set_rules(client, match, pack="54")
    withdraw(client, match, 2)
    assert deals_of(match) == [THREE_SEVEN]
    assert "can no longer be taken back" in text_of(client.get(f"/m/{match.key}/"))

    match = stored()
    send(client, match, OWN | pile_fields("own", 20, 4, "AS 10D"))
    send(client, match, THREE, token="u")
    withdraw(client, match, 2, kind="own")
    assert "can no longer be taken back" in text_of(client.get(f"/m/{match.key}/"))


def test_a_deal_that_waited_through_a_correction_is_asked_for_its_sweeps(client):
    match = stored(deals=[TEN_NIL], sweeps_stop_at=10, target=100)
    assert 'name="stopped" value="on"' in client.get(f"/m/{match.key}/deals/2/enter/?plain=on").text
    call(client, "PUT", f"matches/{match.key}/deals/1", THREE_SEVEN, if_match="1")
    send(client, match, TEN | {"stopped": "on"}, number=2)
    assert "Sweeps now score in deal 2" in text_of(client.get(f"/m/{match.key}/"))


def test_new_partners_are_asked_about_while_a_pile_is_handed_in(client):
    match = stored(sides=PAIRS)
    send(client, match, OWN | pile_fields("own", 20, 4))
    fields = {"was": book_of(match).seating_id, "first_dealer": 0}
    for number, place in enumerate((0, 2, 1, 3)):
        fields |= {f"name{number}": book_of(match).seats[number], f"seat{number}": place}
    assert client.post(f"/m/{match.key}/players/", fields).status_code == 409


def test_two_versions_show_what_each_does_to_the_match(client):
    page = send(client, stored(deals=[TEN_NIL, TEN_NIL]), THREE, number=2, page=True)
    for said in (
        "After this deal: 20–0. Aino wins.",
        "After this deal: 13–7",
        "would not be counted",
    ):
        assert said in page


def test_a_deal_that_a_program_has_put_too_is_not_withdrawn(client):
    match = stored()
    send(client, match, TEN)
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    withdraw(client, match, 2)
    assert deals_of(match) == [TEN_NIL]


def test_a_converted_slip_is_known_by_what_was_sent_before_the_upgrade(client):
    match = stored()
    first_sent = "token=t&kind=piles&pile0-cards=20&pile0-spades=4&pile0-points=AS&pile0-points=10D"
    named_by_release_2 = "f83a5a6e694bfe4f70580d03"
    arrived = Slip(id=named_by_release_2, token="t", version=1, number=1)
    services.deliver_deal(match, arrived, read_deal(THREE_SEVEN, 2))
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL, if_match="2")
    assert send(client, match, THREE | {"first_sent": first_sent}) == "received"
    assert deals_of(match) == [TEN_NIL]
    assert send(client, match, THREE) == "conflict"


def test_a_converted_slip_that_never_arrived_is_saved_by_its_new_fields_once(client):
    match, fields = stored(), THREE | {"first_sent": "token=t&version=1&pile0-cards=30"}
    assert [send(client, match, fields) for _ in range(2)] == ["received"] * 2
    assert deals_of(match) == [THREE_SEVEN]
