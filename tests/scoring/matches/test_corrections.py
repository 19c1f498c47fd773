import pytest

from referee.formats.deals import read_deal
from scoring.matches import services
from scoring.matches.models import Entry, Match
from scoring.matches.scorebook import Scorebook
from scoring.web.rules_form import as_text
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, deal, pile
from tests.scoring.helpers import agreeing, answering, book_of, call, deals_of, stored, text_of

PAIRS = [["Aino", "Eero"], ["Ona", "Jonas"]]


def remove(client, match, number, entry=None):
    entry = entry or book_of(match).entries[number - 1]
    agreeing(client, f"/m/{match.key}/deals/{number}/remove/", {"entry": entry.pk})
    return entry


def restore(client, match):
    change = match.changes.filter(kind="removed").latest("pk")
    return agreeing(client, f"/m/{match.key}/history/{change.pk}/restore/")


def seat(client, match, *places, was=None, **changes):
    book = book_of(match)
    fields = {"was": was or book.seating_id, "first_dealer": book.record.first_dealer}
    for index, place in enumerate(places):
        fields |= {f"name{index}": book.seats[index], f"seat{index}": place}
    return answering(client, f"/m/{match.key}/players/", fields | changes)


def set_rules(client, match, more=None, **changes):
    form = client.get(f"/m/{match.key}/rules/").context["form"]
    values = {field.name: field.value() for field in form} | changes
    fields = {form.add_prefix(name): as_text(v) for name, v in values.items() if v is not None}
    return agreeing(client, f"/m/{match.key}/rules/", fields | (more or {}))


def history(client, match):
    return text_of(client.get(f"/m/{match.key}/history/"))


def test_a_removed_deal_goes_back_to_its_place_and_double_taps_do_no_harm(client):
    deals = [CARDS_TIED, THREE_SEVEN, TEN_NIL]
    match = stored(deals=deals, target=50)
    remove(client, match, 1, remove(client, match, 1))
    assert (deals_of(match), book_of(match).score.totals) == (deals[1:], (13, 7))
    assert "Restore this deal" in history(client, match)
    restore(client, match)
    restore(client, match)
    assert (deals_of(match), book_of(match).score.totals) == (deals, (16, 14))
    assert "Restore this deal" not in history(client, match)


def test_a_deal_that_no_longer_fits_the_pack_is_not_restored(client):
    match = stored("karusele", [deal(pile(20, 4, "J20"), None)])
    remove(client, match, 1)
    set_rules(client, match, pack="54")
    assert "The joker 20 is not in this pack." in text_of(restore(client, match))
    assert deals_of(match) == []


def test_renaming_keeps_the_points(client):
    match = stored(deals=[TEN_NIL])
    seat(client, match, 0, 1, name0="Aina")
    assert (book_of(match).seats, book_of(match).score.totals) == (("Aina", "Eero"), (10, 0))
    assert "Aino → Aina" in history(client, match)


def test_points_and_the_first_deal_move_with_the_players(client):
    played = deal(pile(30, 8, "AS"), pile(9, 1, "10D"), None, sweeps=[1], last_capture=0)
    match = stored(deals=[played, played], sides=3, last_capture_point=True)
    remove(client, match, 2)
    seat(client, match, 1, 2, 0)
    restore(client, match)
    book = book_of(match)
    assert dict(zip(book.seats, book.score.totals, strict=True)) == {
        "Ona": 8,
        "Aino": 10,
        "Eero": 6,
    }
    assert (book.seats, book.record.first_dealer) == (("Ona", "Aino", "Eero"), 1)


@pytest.mark.parametrize(
    ("places", "sides", "totals"),
    [
        ((2, 1, 0, 3), (("Eero", "Aino"), ("Ona", "Jonas")), (10, 0)),
        ((1, 0, 3, 2), (("Ona", "Jonas"), ("Aino", "Eero")), (0, 10)),
        ((0, 2, 1, 3), (("Aino", "Ona"), ("Eero", "Jonas")), (10, 0)),
    ],
)
def test_reseating_pairs(client, places, sides, totals):
    match = stored(deals=[TEN_NIL], sides=PAIRS)
    seat(client, match, *places)
    assert (book_of(match).record.sides, book_of(match).score.totals) == (sides, totals)


def test_a_double_tap_does_not_swap_back(client):
    match = stored(deals=[TEN_NIL])
    fields = {"was": book_of(match).seating_id, "name0": "Aino", "name1": "Eero", "first_dealer": 0}
    for _ in range(2):
        assert "changed in the meantime" not in text_of(seat(client, match, 1, 0, **fields))
    assert book_of(match).score.totals == (0, 10)


def test_two_players_cannot_share_a_seat(client):
    assert "a different seat" in text_of(seat(client, stored(), 0, 0))


def test_a_changed_house_rule_rescores_the_deals(client):
    match = stored(deals=[TEN_NIL | {"sweeps": [0, 1]}])
    set_rules(client, match, sweeps="count")
    assert book_of(match).match.totals == [11, 1]
    assert "Sweeps knock each other down → Every sweep scores" in history(client, match)


def test_the_target_follows_the_pack_until_it_is_set_by_hand(client):
    match, targets = stored("karusele"), []
    for change in ({"pack": "54"}, {"target": 60}, {"pack": "56"}, {"target": None}):
        set_rules(client, match, **change)
        targets.append(book_of(match).rules.target)
    assert targets == [60, 60, 60, 120]


def test_a_pack_that_the_piles_cannot_fit_is_refused(client):
    match = stored("karusele", [deal(pile(20, 4, "J20"), None)])
    response = set_rules(client, match, pack="54")
    assert "Deal 1. The joker 20 is not in this pack." in text_of(response)
    assert book_of(match).rules.options["pack"] == "56"


def test_scoring_the_last_capture_asks_who_made_it(client):
    match = stored(deals=[TEN_NIL])
    assert "Last capture in deal 1" in text_of(set_rules(client, match, last_capture_point=True))
    answer = {f"last-{book_of(match).entries[0].pk}": 1}
    set_rules(client, match, answer, last_capture_point=True)
    assert book_of(match).score.totals == (10, 1)


def test_deleting_asks_first_and_leaves_nothing(client):
    match = stored(deals=[TEN_NIL])
    assert "cannot be undone" in text_of(client.get(f"/m/{match.key}/delete/"))
    assert Match.objects.exists()
    client.post(f"/m/{match.key}/delete/")
    assert (Match.objects.count(), Entry.objects.count()) == (0, 0)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_removed_deals_come_back_in_their_first_order(client, order):
    deals = [CARDS_TIED, THREE_SEVEN, TEN_NIL]
    match = stored(deals=deals, target=50)
    remove(client, match, 2)
    remove(client, match, 1)
    removals = list(match.changes.filter(kind="removed").order_by("pk"))
    for index in order:
        agreeing(client, f"/m/{match.key}/history/{removals[index].pk}/restore/")
    assert deals_of(match) == deals


def test_a_deal_that_was_entered_again_is_not_restored_beside_itself(client):
    match = stored(deals=[TEN_NIL])
    remove(client, match, 1)
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    assert "already in the match, as deal 1" in text_of(restore(client, match))
    assert deals_of(match) == [TEN_NIL]


def test_restoring_asks_for_a_last_capture_that_has_come_to_score(client):
    match = stored(deals=[TEN_NIL])
    remove(client, match, 1)
    set_rules(client, match, last_capture_point=True)
    assert "Last capture Aino Eero" in history(client, match)
    removal = match.changes.get(kind="removed")
    client.post(f"/m/{match.key}/history/{removal.pk}/restore/", {"last_capture": 1})
    assert book_of(match).score.totals == (10, 1)


def test_counted_sweeps_are_not_knocked_down_in_an_order_that_nobody_gave(client):
    piles = pile(20, 4, "AS"), pile(20, 4), None
    match = stored(deals=[deal(*piles, sweeps=[0, 1, 2])], sides=3)
    assert "only one side can have any" in text_of(set_rules(client, match, sweeps="cancel"))
    assert book_of(match).rules.sweeps.rule == "count"


def tally(client, match):
    """While a match is in play, it is on the menu page."""
    return (
        text_of(client.get(f"/m/{match.key}/more/"))
        .partition("Matches won ")[2]
        .partition(" Changes")[0]
    )


def test_the_running_tally_survives_new_names_and_seats(client):
    first = stored(deals=[TEN_NIL, TEN_NIL])
    rematch = Match.objects.get(key=client.post(f"/m/{first.key}/rematch/").url.split("/")[2])
    seat(client, rematch, 1, 0, name0="Ainikki")
    assert tally(client, rematch) == "Ainikki 1 Eero 0"


PAIRS = [["Aino", "Eero"], ["Ona", "Jonas"]]


def test_once_partners_change_the_tally_is_each_players_own(client):
    def rematch(match):
        return Match.objects.get(key=client.post(f"/m/{match.key}/rematch/").url.split("/")[2])

    first = stored(deals=[TEN_NIL, TEN_NIL], sides=PAIRS)
    second = rematch(first)
    seat(client, second, 1, 2, 3, 0)
    assert tally(client, second) == "Aino & Eero 1 Jonas & Ona 0"
    seat(client, second, 0, 2, 1, 3, name3="Eerikki")  # Jonas and Aino are now a pair
    assert tally(client, second) == "Aino 1 Eerikki 1 Jonas 0 Ona 0"
    services.add_deals(second, [read_deal(TEN_NIL, 2)] * 2)
    third = rematch(second)
    assert tally(client, third) == "Aino 2 Jonas 1 Eerikki 1 Ona 0"
    services.delete_match(first)
    assert tally(client, second) == "Jonas & Aino 1 Ona & Eerikki 0"


def test_the_same_four_carry_their_tally_to_a_new_match_in_other_pairs(client):
    first = stored(deals=[TEN_NIL, TEN_NIL], sides=PAIRS)
    client.get(f"/m/{first.key}/"), client.get(f"/m/{first.key}/")
    names = {"name1": "jonas", "name2": "Aino", "name3": "Ona", "name4": "Eero"}
    client.post("/", {"game": first.game, "line_up": "pairs", **names})
    assert tally(client, Match.objects.latest("pk")) == "Aino 1 Eero 1 jonas 0 Ona 0"


def test_a_match_read_just_before_a_swap_keeps_its_piles_with_their_owners(client):
    stale = stored(deals=[TEN_NIL], target=50)
    seat(client, stale, 1, 0)
    services.add_deal(stale, 2, read_deal(TEN_NIL, 2))
    book = Scorebook.of(stale)
    assert (book.seats, book.score.totals) == (("Eero", "Aino"), (0, 20))
