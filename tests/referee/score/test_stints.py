"""Players who come and go, a dealer who is set, and stopping early."""

from dataclasses import replace

import pytest

from referee import Refused, amendments, read_record, score_match, write_record
from referee.clubs.outcomes import highlights_of
from referee.formats.deals import read_deal
from referee.player_changes import PlayerChange, undone
from referee.score.matches import MAX_CHANGES
from tests.records import CARDS_TIED, deal, faults, pile, record

PAIRS = [["Aino", "Ona"], ["Eero", "Jonas"]]


def typed(*deals, **more):
    return read_record(record(deals=[{"points": list(one)} for one in deals], **more))


def changed(before, change, **agreed):
    by_side = {int(name[1:]): total for name, total in agreed.items()}
    return change.applied(before, score_match(before), by_side)


def then(match, *deals):
    given = [one if isinstance(one, dict) else {"points": list(one)} for one in deals]
    more = [read_deal(one, len(match.sides)) for one in given]
    return read_record(write_record(replace(match, deals=(*match.deals, *more))))


def corrected(match, index, *points):
    written = write_record(match)
    written["deals"][index] = {"points": list(points)}
    return read_record(written)


def test_a_substitute_takes_the_seat_and_the_total_and_follows_a_correction():
    match = typed((3, 7))
    match = then(changed(match, PlayerChange.substitute(match, 1, "Liisa")), (5, 5))
    assert (match.sides, match.earlier[0].sides) == (
        (("Aino",), ("Liisa",)),
        (("Aino",), ("Eero",)),
    )
    assert score_match(match).totals == (8, 12)
    assert score_match(corrected(match, 0, 6, 4)).totals == (11, 9)


def test_somebody_joins_on_the_lowest_total_which_then_stays_as_agreed():
    match = typed((3, 7))
    joining = PlayerChange.joining(match, "Ona", after_seat=0)
    assert score_match(changed(match, joining)).totals == (3, 3, 7)
    assert score_match(changed(match, joining, s1=-2)).totals == (3, -2, 7)
    assert score_match(corrected(changed(match, joining), 0, 9, 1)).totals == (9, 3, 1)


def test_four_become_three_or_two_pairs_and_back():
    match = typed((1, 2, 3, 4), sides=4)
    assert score_match(changed(match, PlayerChange.leaving(match, 1))).totals == (1, 3, 4)
    pairs = [changed(match, way) for way in PlayerChange.regroupings(match)]
    assert [(one.sides[0], score_match(one).totals) for one in pairs] == [
        (("Aino", "Ona"), (3, 4)),
        (("Aino", "Eero"), (2, 4)),
        (("Aino", "Jonas"), (4, 3)),
    ]
    alone = changed(pairs[0], PlayerChange.regroupings(pairs[0])[0])
    assert score_match(alone).totals == (3, 4, 3, 4)
    three = changed(pairs[0], PlayerChange.leaving(pairs[0], 0))
    assert (three.sides, score_match(three).totals) == (
        (("Eero",), ("Ona",), ("Jonas",)),
        (4, 3, 4),
    )


def test_the_pot_stays_and_the_deal_passes_on_from_one_who_leaves():
    tied = deal(pile(20, 7, "AS"), pile(20, 3), None)
    match = read_record(record(deals=[tied], sides=3))
    match = changed(match, PlayerChange.leaving(match, 1))
    assert (score_match(match).carry.cards, match.sides[score_match(match).dealer]) == (1, ("Ona",))
    assert score_match(then(match, deal(pile(30, 7), None))).deals[-1].points == (4, 7)


@pytest.mark.parametrize(("sweeps", "after"), [("count", "cancel"), ("all-have", "all-have")])
def test_usual_sweeps_follow_the_number_of_sides_but_earlier_deals_keep_theirs(sweeps, after):
    swept = deal(pile(20, 7), pile(16, 3), None, sweeps=[0, 1])
    match = read_record(record(deals=[swept], sides=3, sweeps=sweeps))
    two = then(changed(match, PlayerChange.leaving(match, 2)))
    assert two.rules.options["sweeps"] == after
    assert score_match(two).deals == score_match(match).deals
    other_target = amendments.under_rules(
        two, read_record(record(sweeps=after, target=30)).rules, {}
    )
    assert score_match(other_target).deals == score_match(match).deals


def test_a_correction_can_show_that_the_match_was_won_before_the_change():
    match = typed((9, 0, 1), (6, 2, 2), sides=3)
    match = then(changed(match, PlayerChange.leaving(match, 1)), (0, 13))
    assert score_match(match).winner == 1
    won = score_match(corrected(match, 1, 7, 2, 1))
    assert (won.winner, won.totals, won.deals[-1].counted) == (0, (16, 2), False)


def test_somebody_who_has_left_cannot_win():
    match = typed((9, 0, 1), (1, 2, 2), sides=3)
    match = then(changed(match, PlayerChange.leaving(match, 0)), (3, 4))
    after = score_match(corrected(match, 0, 16, 0, 1))
    assert (after.winner, after.totals, after.played) == (None, (5, 7), 3)


def test_a_pair_that_has_split_cannot_win_for_a_new_pair():
    match = typed((15, 5), sides=PAIRS)
    match = changed(match, PlayerChange.regroupings(match)[1], s1=5)
    assert match.earlier[0].carried == (0, None)
    assert score_match(corrected(match, 0, 16, 5)).winner is None


@pytest.mark.parametrize("limit", ["max_deals", "stop_after"])
def test_a_change_of_players_does_not_decide_between_level_leaders(limit):
    level = replace(typed((8, 8, 4), sides=3), **{limit: 1})
    two = changed(level, PlayerChange.leaving(level, 0))
    four = changed(level, PlayerChange.joining(level, "Sven", 0), s1=9)
    assert (score_match(two).winner, score_match(four).winner) == (None, None)
    assert score_match(then(two, (1, 6))).winner == 1


def test_a_change_is_undone_until_a_deal_is_entered():
    match = typed((3, 7))
    three = changed(match, PlayerChange.joining(match, "Ona", 1))
    assert undone(three) == match
    with pytest.raises(Refused):
        undone(then(three, (1, 2, 3)))


def test_the_table_cannot_become_too_small_or_too_large_or_change_for_ever():
    two, four = typed(), typed(game="karusele", sides=4)
    for match, change in [
        (two, PlayerChange.leaving(two, 0)),
        (four, PlayerChange.joining(four, "Sven", 0)),
    ]:
        with pytest.raises(Refused, match="bad_sides"):
            changed(match, change)
    for number in range(MAX_CHANGES):
        two = changed(two, PlayerChange.substitute(two, 0, f"Player {number}"))
    with pytest.raises(Refused, match="too_many_changes"):
        changed(two, PlayerChange.substitute(two, 0, "One more"))


@pytest.mark.parametrize(
    ("stint", "code"),
    [
        ({"until": 2}, "bad_number"),
        ({"carried": [0]}, "number_per_side"),
        ({"carried": [0, 3]}, "bad_number"),
        ({"sides": [["Aino"]]}, "bad_sides"),
        ({"sweeps": "some"}, "bad_choice"),
        ({"next_dealer": 3}, "bad_number"),
        ({"rules": {}}, "unknown_field"),
        ({"until": 0}, "number_per_side"),
    ],
)
def test_a_faulty_stint_is_refused(stint, code):
    sound = {"sides": [["Aino"], ["Eero"], ["Ona"]], "until": 1, "carried": [0, 1]}
    given = record(deals=[{"points": [1, 2, 3]}])
    assert score_match(read_record(given | {"earlier": [sound]})).totals == (1, 2)
    assert [fault.code for fault in faults(given | {"earlier": [sound | stint]})] == [code]


def test_a_best_deal_is_nobody_elses():
    match = typed((1, 9), (3, 4))
    match = then(changed(match, PlayerChange.substitute(match, 1, "Liisa")), (2, 5))
    assert highlights_of(match, score_match(match)).best_deals == (3, 5)


def dealers(match):
    score = score_match(match)
    return [deal.dealer for deal in score.deals] + [score.dealer]


def test_a_dealer_is_set_without_rewriting_who_dealt_before():
    match = typed((1, 1, 1), (1, 1, 1), sides=3)
    again = amendments.with_dealer(match, 1)
    assert dealers(again) == [0, 1, 1]
    assert dealers(then(match, {"points": [1, 1, 1], "dealer": 1})) == [0, 1, 1, 2]
    assert amendments.with_dealer(again, 2) == match
    assert faults(record(deals=[CARDS_TIED | {"dealer": 2}]))[0].path == ("deals", 0, "dealer")
    moved = amendments.reseated(again, ["Eero", "Aino", "Ona"], [1, 0, 2], 1)
    assert moved.sides[dealers(moved)[-1]] == ("Eero",)


def test_stopping_here_or_after_a_last_deal():
    match = typed((3, 7))
    here = score_match(amendments.stopped(match, 0))
    assert (here.winner, here.ending.how) == (1, "stopped")
    last = amendments.stopped(match, 1)
    assert score_match(last).winner is None
    assert score_match(then(last, (9, 1))).winner == 0
    assert amendments.rematch_of(then(last, (9, 1)), here).stop_after is None


def test_level_leaders_play_on_until_one_leads():
    level = then(amendments.stopped(typed((3, 7)), 1), (7, 3))
    assert (score_match(level).winner, score_match(level).ending.contenders) == (None, (0, 1))
    assert score_match(then(level, (4, 6))).winner == 1


def test_stopping_right_after_a_change_goes_by_those_who_are_left():
    match = read_record(record(deals=[{"points": [9, 2, 4]}], sides=3))
    two = amendments.stopped(changed(match, PlayerChange.leaving(match, 0)), 0)
    assert two.sides[score_match(two).winner] == ("Ona",)


def test_reaching_the_target_in_the_last_deal_is_an_ordinary_win():
    last = amendments.stopped(read_record(record(deals=[CARDS_TIED])), 1)
    assert score_match(then(last, (14, 0))).ending.how == "target"
