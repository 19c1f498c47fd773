"""The screen of a match that has been won."""

import re

import pytest

from referee import read_record
from scoring.matches import services
from scoring.matches.presenters.board import Board
from scoring.matches.presenters.finish import Finish
from tests.records import TEN_NIL, THREE_SEVEN, claim, record
from tests.scoring.clubs.test_keeping import run_of
from tests.scoring.helpers import book_of, call, stored, text_of


def typed(*deals):
    return [{"points": list(points)} for points in deals]


def finish_of(match):
    return Finish.of(Board(book_of(match), match.key))


def page(client, key):
    return text_of(client.get(f"/m/{key}/"))


@pytest.mark.parametrize(
    ("deals", "story"),
    [
        (typed((4, 6), (4, 6), (8, 2)), "4 points behind before the last deal."),
        (typed((7, 8), (9, 1)), "1 point behind before the last deal."),
        (typed((2, 8), (9, 1), (5, 5)), "Came back from 6 points behind."),
        (typed((6, 4), (5, 5), (5, 5)), "In the lead from the first deal to the last."),
        (typed((4, 6), (7, 3), (6, 4)), "Won by 4 points."),
        (typed((5, 5), (6, 5), (5, 5)), "Won by 1 point."),
        (typed((6, 4), (4, 6), (6, 4)), "Won by 2 points."),
        (typed((16, 3)), "Won by 13 points."),
        (typed((5, 1, 9), (1, 9, 0), (10, 0, 0)), "4 points behind before the last deal."),
        (typed((9, 9), (9, 8)), "Both sides reached 16 in the same deal. The highest total wins."),
        (
            [*typed((15, 0)), claim(0, 2, 1, "AS")],
            "Claimed 16 in the middle of the deal, and the claim held.",
        ),
        (
            [*typed((6, 4)), claim(1, 2, 0), *typed((10, 0), (0, 30))],
            "In the lead from the first deal to the last.",
        ),
    ],
)
def test_the_sentence_is_true_of_the_match(deals, story):
    assert finish_of(stored(deals=deals, sides=len(deals[0]["points"]))).story == story


def test_a_handicap_counts_as_being_behind():
    handicapped = record(deals=typed((10, 0), (6, 4))) | {"start_totals": [0, 8]}
    match = services.start_match(read_record(handicapped))
    assert finish_of(match).story == "Came back from 8 points behind."


def test_a_match_of_so_many_deals_says_that_it_ended_so():
    match = stored(deals=[THREE_SEVEN], max_deals=1)
    assert finish_of(match).story == "The highest total after the last deal."


def test_a_match_in_play_has_no_finish(client):
    match = stored(deals=[TEN_NIL])
    assert finish_of(match) is None
    assert "Play again" not in page(client, match.key)


def test_the_winner_comes_first_and_the_others_by_their_totals(client):
    match = stored(deals=typed((3, 5, 16)), sides=3)
    assert "Ona wins! 16 Ona 5 Eero 3 Aino Won by 11 points." in page(client, match.key)


def test_a_winner_by_counting_out_comes_before_a_higher_total(client):
    deals = [TEN_NIL, THREE_SEVEN, THREE_SEVEN | {"sweeps": [1, 1, 1]}]
    match = stored(deals=deals, finish="count-out")
    assert "Aino wins! 16 Aino 17 Eero Both sides reached 16" in page(client, match.key)


def test_the_winners_best_card_is_in_the_middle():
    assert finish_of(stored(deals=[TEN_NIL] * 2)).cards()[1] == "10D"


def test_the_tally_counts_this_match_and_those_before_it(client):
    match = stored(deals=typed((16, 0)))
    assert "Matches won Aino 1 Eero 0" in page(client, match.key)
    key = match.key
    for points in ([0, 16], [2, 16]):
        key = client.post(f"/m/{key}/rematch/").url.split("/")[2]
        call(client, "PUT", f"matches/{key}/deals/1", {"points": points})
    assert "Matches won Eero 2 Aino 1" in page(client, key)


def test_only_the_scoring_link_can_play_again(client):
    match = stored(deals=[TEN_NIL] * 2)
    assert "Play again" in page(client, match.key)
    assert "Play again" not in page(client, match.watch_key)


def test_the_shared_text_has_the_result_and_no_link(client):
    match = stored(deals=typed((3, 16)))
    shared = re.search(r'data-share-text="([^"]*)"', client.get(f"/m/{match.key}/").text)[1]
    assert shared.splitlines() == ["Kasino to 16. Eero wins!", "After 1 deal:", "Eero 16", "Aino 3"]


def test_a_club_is_offered_at_one_finish_of_a_run(client):
    offered = ["as a club" in page(client, match.key) for match in run_of(client, 4)]
    assert offered == [False, False, True, False]
