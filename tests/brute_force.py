"""The rules of play in the plainest way, to test and to time the engine against."""

from collections import Counter
from itertools import combinations, product


def splits(values, total):
    """Whether some group holds the first value, and the rest splits too."""
    if not values:
        return True
    others = range(1, len(values))
    return any(
        values[0] + sum(values[n] for n in group) == total
        and splits([values[n] for n in others if n not in group], total)
        for size in range(len(values))
        for group in combinations(others, size)
    )


def fall_into(rules, cards, total):
    """Groups of `total`, for some way of counting each card."""
    worths = [rules.values.on_table.get(card, ()) for card in cards]
    return any(splits(values, total) for values in product(*worths))


def may_take(rules, play, cards, builds=()):
    if play not in rules.values.from_hand:
        alike = {card.rank for card in cards} == {play.rank}
        return alike and not builds and len(cards) in rules.takes.faces.value
    return any(
        all(build.value == value for build in builds) and fall_into(rules, cards, value)
        for value in rules.values.from_hand[play]
    )


def subsets(things):
    return (some for size in range(len(things) + 1) for some in combinations(things, size))


def selections(position):
    """Every choice of whole builds and loose cards, with the cards that name it."""
    for builds, loose in product(subsets(position.builds), subsets(position.table)):
        if named := tuple(sorted([*loose, *(card for b in builds for card in b.cards)])):
            yield named, builds, loose


def legal_takes(position, play):
    """Whatever the player's duties."""
    return {
        named
        for named, builds, loose in selections(position)
        if may_take(position.rules, play, loose, builds)
    }


def maximal_takes(position, play):
    takes = {take: Counter(take) for take in legal_takes(position, play)}
    return [take for take, cards in takes.items() if not any(cards < o for o in takes.values())]


def may_build(rules, play, loose, builds, value):
    """As in Cassino, whatever the hand."""
    on_table = rules.values.on_table
    others = [build for build in builds if build.value != value]
    if not others:
        return fall_into(rules, (play, *loose), value)
    raised = others[0]
    single = sum(on_table[card][0] for card in raised.cards) == raised.value
    rises = value - raised.value in on_table.get(play, ())
    return len(others) == 1 and single and rises and fall_into(rules, loose, value)


def cassino_moves(position, play):
    """Every legal move of a card where builds are Cassino's, as (take, build, value)."""
    rules, hand = position.rules, list(position.hand)
    hand.remove(play)
    held = {value for card in hand for value in rules.values.from_hand.get(card, ())}
    owned = Counter(build for build in position.builds if build.mine)
    moves = set()
    for named, builds, loose in selections(position):
        if all(build.value in held for build in owned - Counter(builds)):
            if may_take(rules, play, loose, builds):
                moves.add((named, (), None))
            moves |= {((), named, v) for v in held if may_build(rules, play, loose, builds, v)}
    if not owned and not (rules.takes.must_capture and legal_takes(position, play)):
        moves.add(((), (), None))
    return moves
