"""A table's own points, its penalties and its dealer, on the site."""

import json

from django.test import Client

from referee import read_record
from scoring.disputes.following import play_of
from scoring.matches import services
from scoring.matches.models import Match
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, deal, pile
from tests.scoring.helpers import (
    agreeing,
    book_of,
    call,
    change_names,
    deals_of,
    pile_fields,
    stored,
    text_of,
)
from tests.scoring.matches.own_game import change, correct, enter, typed_fields


def page(client, match, path=""):
    return text_of(client.get(f"/m/{match.key}/{path}", follow=True))


def start(client, game, **rules):
    fields = {f"{game}-{name}": value for name, value in rules.items()}
    names = {"game": game, "line_up": "2", "name1": "Aino", "name2": "Eero"}
    client.post("/", names | fields, follow=True)
    return Match.objects.latest("pk")


def test_own_points_reach_the_pad_the_board_and_the_rulebook(client):
    match = start(
        client, "karusele", sweeps="count", **{"worth.10D": 3, "worth.sweep": 2, "worth.aces": 1}
    )
    assert "House rules: Every sweep scores · Ten of diamonds = 3 pts · Sweep = 2 pts" in page(
        client, match
    )
    pad = client.get(f"/m/{match.key}/deals/1/enter/").context["pad"]
    worths = json.loads(pad.drawn_for())["worths"]
    assert (worths["cards"]["10D"], worths["sweeps"]["points"], worths["usual"]) == (3, 2, 31)
    [rulebook] = client.get(f"/m/{match.key}/more/").context["menu"]
    rules = text_of(client.get(rulebook.address))
    for words in ("Every sweep scores 2.", "with the broom is no sweep. our choice", "10 3 each"):
        assert words in rules


def test_a_worth_out_of_range_is_named_and_nothing_starts(client):
    names = {"game": "kasino", "line_up": "2", "name1": "Aino", "name2": "Eero"}
    refused = client.post("/", names | {"kasino-worth.aces": 51})
    assert "Each ace: Ensure this value is less than or equal to 50." in text_of(refused)
    assert client.get("/rules/?game=kasino&worth.aces=0").status_code == 400
    assert not Match.objects.exists()


def test_a_phone_remembers_its_rules_for_each_game(client):
    start(client, "kasino", ties="drop", **{"worth.10D": 3})
    start(client, "karusele", pack="54")
    home = client.get("/?new")
    forms = home.context["form"].rules_forms
    assert (forms["kasino"]["ties"].value(), forms["kasino"]["worth.10D"].value()) == ("drop", 3)
    assert (forms["karusele"]["pack"].value(), forms["cassino"]["worth.10D"].value()) == ("54", 2)
    assert home.context["tiles"][0].address == "/ask/?game=karusele&pack=54"
    assert Client().get("/").context["form"].rules_forms["kasino"]["ties"].value() is None


def test_a_deal_tapped_under_other_points_asks_first(client):
    match = stored()
    agreeing(client, f"/m/{match.key}/rules/", {"kasino-worth.aces": 2})
    fields = {"token": "stale", "seen": 1, **pile_fields(0, 30, 8, "AS")}
    asked = client.post(f"/m/{match.key}/deals/1/save/", fields)
    assert (asked.status_code, "Each ace = 1 pt → 2 pts" in text_of(asked)) == (409, True)


def test_karusele_can_stop_scoring_sweeps_and_says_what_is_lost(client):
    match = stored("karusele", [deal(pile(30, 8, "J20"), None, sweeps=[0])], sweeps="count")
    path, fields = f"/m/{match.key}/rules/", {"karusele-sweeps": "none"}
    assert "Its sweeps are taken out." in text_of(client.post(path, fields))
    agreeing(client, path, fields)
    assert book_of(match).score.totals == (14, 16)
    assert "1 sweep" in page(client, match, "history/")


def test_a_penalty_on_the_pad_is_part_of_the_deal_and_a_correction_opens_with_it(client):
    match = stored()
    fields = {"token": "t", "adjust-1": "−2", **pile_fields(0, 26, 7, "AS")}
    board = text_of(client.post(f"/m/{match.key}/deals/1/save/", fields, follow=True))
    for words in ("Deal 1 3 4 incl. −2", "Cards were tied", "Eero deals"):
        assert words in board
    assert "A penalty. −2" in page(client, match, "deals/1/")
    assert client.get(f"/m/{match.key}/deals/1/edit/").context["pad"].fields["adjust-1"] == -2
    assert 'value="-2"' in client.get(f"/m/{match.key}/deals/1/edit/?plain=on").text


def test_a_penalty_that_is_no_number_is_named(client):
    fields = {"token": "t", "adjust-1": "101", **pile_fields(0, 26, 7, "AS")}
    refused = text_of(client.post(f"/m/{stored().key}/deals/1/save/", fields))
    assert "Penalty or bonus (Eero): type a whole number from -100 to 100." in refused


def test_the_same_piles_without_the_penalty_are_another_deal(client):
    match = stored(deals=[CARDS_TIED | {"adjust": [0, -1]}])
    assert call(client, "PUT", f"matches/{match.key}/deals/1", CARDS_TIED).status_code == 409


def adjust(client, match, number, entry=None, **by_id):
    fields = {f"adjust-{name[1:]}": points for name, points in by_id.items()}
    fields["entry"] = entry or book_of(match).entries[number - 1].pk
    return text_of(client.post(f"/m/{match.key}/deals/{number}/adjust/", fields, follow=True))


def test_a_saved_deal_is_adjusted_and_adjusted_back(client):
    match = stored(deals=[TEN_NIL, THREE_SEVEN, THREE_SEVEN])
    assert "are now 15–14. The match is open again." in adjust(client, match, 3, s0=-1)
    assert "penalty −1" in page(client, match, "history/")
    assert "Aino wins." in adjust(client, match, 3, s0=0)
    assert deals_of(match)[2] == THREE_SEVEN


def test_a_stale_page_does_not_undo_another_penalty(client):
    match = stored(deals=[TEN_NIL])
    entry = book_of(match).entries[0].pk
    adjust(Client(), match, 1, s0=-1)
    assert "is corrected" in adjust(client, match, 1, entry, s0=-1)
    assert "is corrected" not in adjust(client, match, 1, entry, s1=5)
    assert book_of(match).deal(1).adjust == (-1, 0)


def test_a_penalty_follows_its_player_to_another_seat_and_reaches_an_earlier_stint(client):
    match = stored(deals=[TEN_NIL | {"adjust": [-1, 0]}], target=99)
    change_names(client, match, seat0=1, seat1=0)
    assert book_of(match).deal(1).adjust == (0, -1)
    change(client, match, "join", name="Ona", seat=1)
    adjust(client, match, 1, s0=-3, s1=2)
    assert book_of(match).score.totals == (2, 7, 0)


def set_dealer(client, match, seat, number=None):
    book = book_of(match)
    fields = {"person": book.people[seat].person, "deal": number or book.next_number}
    return text_of(client.post(f"/m/{match.key}/dealer/", fields, follow=True))


def test_the_dealer_is_set_and_earlier_deals_keep_theirs(client):
    match = stored(deals=[{"points": [1, 1, 1]}], sides=3)
    assert "Aino deals" in set_dealer(client, match, 0)
    assert "Eero deals" in text_of(enter(client, match, 1, 1, 1))
    copy = services.start_match(read_record(client.get(f"/m/{match.key}/record.json").json()))
    for one in (match, copy):
        assert ["Dealer: Aino" in page(client, one, f"deals/{n}/") for n in (1, 2)] == [True, True]
    assert "Dealer set for deal 2" in page(client, match, "history/")


def test_a_set_dealer_stays_with_its_deal_through_a_correction_a_removal_and_new_seats(client):
    match = stored(deals=[{"points": [1, 1, 1]}] * 2, sides=3)
    set_dealer(client, match, 0)
    enter(client, match, 2, 2, 2)
    correct(client, match, 3, 3, 3, 3)
    agreeing(client, f"/m/{match.key}/deals/2/remove/", {"entry": book_of(match).entries[1].pk})
    assert "Dealer: Aino" in page(client, match, "deals/2/")
    assert "Eero deals" in page(client, match)
    change_names(client, match, seat0=2, seat2=0)
    assert "Dealer: Aino" in page(client, match, "deals/2/")


def test_the_dealer_of_a_followed_deal_stays(client):
    match = stored()
    client.post(f"/m/{match.key}/follow/opening/", {"table": "2H,5C,KD,9S"})
    assert "Finish or abandon it first." in set_dealer(client, match, 1)
    assert book_of(match).score.dealer == 0


def dealers(match):
    """Of each deal, and of the next."""
    score = book_of(match).score
    return [deal.dealer for deal in score.deals] + [score.dealer]


def restore_latest(match):
    services.restore_deal(match, match.changes.filter(kind="removed").latest("pk"))


def test_a_followed_deal_keeps_a_set_dealer_when_another_is_removed_or_restored(client):
    match = stored(deals=[{"points": [1, 1, 1]}, {"points": [2, 1, 1]}], sides=3)
    set_dealer(client, match, 1)
    client.post(f"/m/{match.key}/follow/opening/", {"table": "2H,5C,KD,9S"})
    services.remove_deal(match, book_of(match).entries[0].pk)
    assert play_of(match.followed, book_of(match)).dealer == 1
    restore_latest(match)
    assert play_of(match.followed, book_of(match)).dealer == 1


def test_a_set_dealer_waits_while_the_deal_is_removed(client):
    match = stored(deals=[{"points": [1, 1, 1]}], sides=3)
    set_dealer(client, match, 0)
    enter(client, match, 1, 2, 3)
    services.remove_deal(match, book_of(match).entries[1].pk)
    assert dealers(match) == [0, 0]
    restore_latest(match)
    assert dealers(match) == [0, 0, 1]


def test_a_false_claim_does_not_use_up_a_set_dealer(client):
    match = stored(deals=[{"points": [1, 1, 1]}], sides=3)
    set_dealer(client, match, 0)
    claim = {"side": 0, "cards": 5, "spades": 1, "point_cards": []}
    call(client, "PUT", f"matches/{match.key}/deals/2", {"claim": claim})
    enter(client, match, 1, 2, 3)
    services.remove_deal(match, book_of(match).entries[1].pk)
    assert dealers(match) == [0, 0, 1]


def test_a_late_deal_takes_the_dealer_that_was_set_for_it(client):
    match = stored(deals=[{"points": [1, 1, 1]}], sides=3)
    set_dealer(client, match, 0)
    late = typed_fields(match, 1, 2, 3) | {"token": "late", "played_before": "on"}
    change(client, match, "substitute", seat=2, name="Liisa")
    client.post(f"/m/{match.key}/deals/2/save/", late)
    assert dealers(match)[:2] == [0, 0]
    assert book_of(match).record.earlier[0].next_dealer is None


def test_a_penalty_does_not_answer_for_sweeps_that_were_never_asked(client):
    match = stored(deals=[THREE_SEVEN], sweeps="none")
    agreeing(client, f"/m/{match.key}/rules/", {"kasino-sweeps": "count"})
    assert "it was never asked for them" in adjust(client, match, 1, s0=-1)


def test_a_stale_page_does_not_set_the_dealer_of_a_later_deal_and_a_watcher_cannot(client):
    match = stored(deals=[{"points": [1, 1, 1]}], sides=3)
    assert "Eero deals" in set_dealer(client, match, 2, number=1)
    assert "/dealer/" not in client.get(f"/m/{match.watch_key}/").text
    assert client.post(f"/m/{match.watch_key}/dealer/").status_code == 403
