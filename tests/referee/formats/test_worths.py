import json

import pytest

from referee.cards import Count
from referee.formats.worths import write_worths
from referee.games import GAMES
from tests.records import ALL_KASINO, deal, pile, score


def worths(game="kasino", sides=2, **options):
    return json.loads(json.dumps(write_worths(GAMES[game].rules(options, sides), sides)))


def test_kasino_for_two():
    written = worths(sweeps="count")
    assert written["cards"] == {"AS": 1, "AH": 1, "AD": 1, "AC": 1, "2S": 1, "10D": 2}
    assert written["prizes"] == {
        "cards": {
            "points": 1,
            "whole": 52,
            "ties": {"2": {"each": 0, "carried": 1}},
        },
        "spades": {"points": 2, "whole": 13, "ties": {}},
    }
    assert (written["copies"], written["usual"]) == (1, 10)


@pytest.mark.parametrize("game", GAMES)
def test_everything_together_is_what_the_engine_gives_a_side_that_took_it_all(game):
    written, rules = worths(game), GAMES[game].rules({}, 2)
    cards, spades = (rules.pack.whole(count) for count in Count)
    last = {"last_capture": 0} if "last" in written["prizes"] else {}
    everything = deal(pile(cards, spades, " ".join(written["cards"])), None, **last)
    prizes = sum(prize["points"] for prize in written["prizes"].values())
    added = sum(written["cards"].values()) + prizes
    assert score(game, [everything]).totals == (added, 0)
    assert written["usual"] == added


@pytest.mark.parametrize(
    ("sides", "cards", "spades"),
    [(2, ["2"], []), (3, ["2"], ["2"]), (4, ["2", "3", "4"], ["2", "3"])],
)
def test_all_sides_can_tie_only_if_the_pack_divides_between_them(sides, cards, spades):
    prizes = worths(sides=sides)["prizes"]
    assert (list(prizes["cards"]["ties"]), list(prizes["spades"]["ties"])) == (cards, spades)


@pytest.mark.parametrize(
    ("game", "options"), [("kasino", {}), ("kasino", {"ties": "drop"}), ("karusele", {})]
)
def test_a_tie_is_worth_what_the_engine_gives_for_it(game, options):
    written = worths(game, **options)["prizes"]["cards"]
    scored = score(game, [deal(pile(written["whole"] // 2, 0), None)], **options)
    assert written["ties"]["2"] == {"each": scored.totals[0], "carried": scored.carry.cards}


@pytest.mark.parametrize("held", [7, 8, 13])
def test_extra_spades_are_listed_by_count(held):
    extra = worths(extra_spades=True)["prizes"]["spades"]["extraByCount"]
    scored = score(deals=[deal(pile(30, held, ALL_KASINO), None)], extra_spades=True)
    assert scored.totals[0] == 10 + extra[held]


@pytest.mark.parametrize(("rule", "most_holders"), [("count", 3), ("cancel", 1)])
def test_sweeps_add_up_only_while_none_knocks_another_down(rule, most_holders):
    assert worths(sides=3, sweeps=rule)["sweeps"]["mostHolders"] == most_holders


def test_what_the_rules_do_not_score_is_left_out():
    assert worths(sweeps="none")["sweeps"] is None
    assert "last" not in worths()["prizes"]
    assert worths(last_capture_point=True)["prizes"]["last"] == {"points": 1}
