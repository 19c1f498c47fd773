"""The rules of capture in the plainest way, to test and to time the search against."""

from itertools import combinations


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


def may_take(rules, play, cards):
    if play not in rules.hand_values:
        return len(cards) in rules.face_takes and {card.rank for card in cards} == {play.rank}
    values = [rules.table_values.get(card) for card in cards]
    return None not in values and splits(values, rules.hand_values[play])


def legal_takes(rules, play, table):
    return [
        set(cards)
        for size in range(1, len(table) + 1)
        for cards in combinations(table, size)
        if may_take(rules, play, cards)
    ]


def full_takes(rules, play, table):
    takes = legal_takes(rules, play, table)
    return [take for take in takes if not any(take < other for other in takes)]
