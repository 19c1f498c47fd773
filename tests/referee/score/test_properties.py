import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from referee import read_record, score_match, write_record
from referee.score.deals import same_deal
from referee.score.piles import tally
from tests.strategies import records

POINTS_IN_A_DEAL = {
    "karusele": {"56": 30, "55-no-20": 20, "55-no-broom": 30, "54": 20},
    "kasino": {1: 10, 2: 17},
    "swedish-kasino": {1: 10},
    "cassino": {1: 11},
}


@given(records())
def test_the_points_of_a_deal_add_up(data):
    record = read_record(data)
    score = score_match(record)
    rules = record.rules
    majority = {f"most_{count}": award.points for count, award in rules.awards.majorities.items()}
    in_play = POINTS_IN_A_DEAL[rules.game][rules.options.get("pack", rules.pack.copies)]
    played = [deal for deal in score.deals if deal.counted]
    awards = [award for deal in played for award in deal.awards]
    extras = sum(a.points for a in awards if a.kind in ("sweeps", "extra_spades", "last_capture"))
    dropped = sum(majority[award.kind] for award in awards if award.outcome == "dropped")
    assert sum(score.totals) + sum(score.carry) + dropped == in_play * len(played) + extras
    assert score.totals == tuple(map(sum, zip(*(deal.points for deal in played), strict=True)))


@given(records(), st.data())
def test_the_order_of_sides_does_not_matter(data, choose):
    record = read_record(data)
    order = choose.draw(st.permutations(range(len(record.sides))))
    moved = replace(record, deals=tuple(deal.reordered(order) for deal in record.deals))
    before, after = score_match(record), score_match(moved)
    for one, other in zip(before.deals, after.deals, strict=True):
        assert other.points == tuple(one.points[side] for side in order)
    assert after.carry == before.carry
    assert before.winner == (None if after.winner is None else order[after.winner])


@given(records(), st.data())
def test_the_three_forms_of_a_pile_agree(data, choose):
    record = read_record(data)
    deals = []
    for deal in record.deals:
        piles = [choose.draw(st.sampled_from([p, tally(p, record.rules)])) for p in deal.piles]
        piles[choose.draw(st.integers(0, len(piles) - 1))] = None
        deals.append(replace(deal, piles=tuple(piles)))
        assert same_deal(deal, deals[-1], record.rules, len(piles))
    mixed = read_record(write_record(replace(record, deals=tuple(deals))))
    assert score_match(mixed) == score_match(record)


@given(records())
def test_what_is_written_reads_back_as_the_same_match(data):
    record = read_record(data)
    assert read_record(json.loads(json.dumps(write_record(record)))) == record
