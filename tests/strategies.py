"""Hypothesis strategies for possible records."""

from hypothesis import strategies as st

from referee.games import GAMES
from referee.seating import line_ups, sides_of


@st.composite
def options(draw, game=None):
    game = GAMES[game or draw(st.sampled_from(list(GAMES)))]
    chosen = {"game": game.name}
    for option in game.options:
        if draw(st.booleans()):
            chosen[option.name] = draw(st.sampled_from(option.values[:40]))
    return chosen


@st.composite
def rule_sets(draw):
    """Any game under any house rules, with points of the table's own."""
    chosen = draw(options())
    game = GAMES[chosen.pop("game")]
    for option in game.worths:
        if draw(st.booleans()):
            chosen[option.name] = draw(st.sampled_from(option.values))
    return game.rules(chosen, sides=draw(st.integers(2, 3)))


@st.composite
def deals(draw, rules, sides):
    """A deal with every card listed. Near-even cuts make ties common."""
    pack = list(rules.pack)
    draw(st.randoms(use_true_random=True)).shuffle(pack)
    even = [len(pack) * side // sides for side in range(1, sides)]
    near = st.tuples(*(st.integers(cut - 1, cut + 1) for cut in even))
    anywhere = st.tuples(*(st.integers(0, len(pack)) for _ in even))
    cuts = [0, *sorted(draw(near | anywhere)), len(pack)]
    piles = [pack[cuts[side] : cuts[side + 1]] for side in range(sides)]
    deal = {"piles": piles}
    able = [side for side in range(sides) if len(piles[side]) >= 8]
    if rules.scores_sweeps:
        deal["sweeps"] = draw(st.lists(st.sampled_from(able), max_size=4))
    if rules.scores_last_capture:
        deal["last_capture"] = draw(st.sampled_from(able))
    return deal


@st.composite
def tables(draw):
    """House rules, and a way to sit down to their game."""
    chosen = draw(options())
    return chosen, draw(st.sampled_from(line_ups(GAMES[chosen["game"]].most_players)))


@st.composite
def records(draw, most_deals=6):
    chosen, line_up = draw(tables())
    rules = GAMES[chosen["game"]].rules(chosen, len(line_up))
    names = ["Aino", "Eero", "Ona", "Žilvinas", "Sven", "Mary"][: sum(line_up)]
    return {
        "rules": chosen,
        "sides": [list(side) for side in sides_of(names, len(line_up))],
        "first_dealer": draw(st.integers(0, len(names) - 1)),
        "deals": draw(st.lists(deals(rules, len(line_up)), min_size=1, max_size=most_deals)),
    }
