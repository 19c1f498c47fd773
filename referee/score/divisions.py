"""Whether any division of the pack agrees with majorities that were seen by eye."""

from collections.abc import Iterator, Sequence
from itertools import product

from referee.cards import Count
from referee.games.parts.pack import Pack
from referee.games.rules import Rules
from referee.score.piles import Most, Tally

Bounds = list[tuple[int, int]]
"""For each side, the least and the most that it can hold."""


def can_be_divided(
    piles: Sequence[Tally], most: Most, fewest_cards: Sequence[int], rules: Rules
) -> bool:
    """`fewest_cards` is what each side's captures need, whatever its pile is known to hold."""
    pack = rules.pack
    spades_held = [Count.SPADES.of(pile.point_cards) for pile in piles]
    others_held = [len(pile.point_cards) - n for pile, n in zip(piles, spades_held, strict=True)]
    bounds = (
        _bounds([pile.of(count) for pile in piles], least, most.of(count), pack.whole(count))
        for count, least in zip(Count, (fewest_cards, spades_held), strict=True)
    )
    return any(_fit(cards, spades, others_held, pack) for cards, spades in product(*bounds))


def _bounds(
    counts: Sequence[int | None], least: Sequence[int], leaders: Sequence[int], whole: int
) -> Iterator[Bounds]:
    """One set for each count that the leaders could have."""
    known = [
        (low, whole) if count is None else (max(low, count), count)
        for count, low in zip(counts, least, strict=True)
    ]
    for top in range(whole + 1) if leaders else (whole + 1,):
        bounds = [
            (max(low, top), min(high, top)) if side in leaders else (low, min(high, top - 1))
            for side, (low, high) in enumerate(known)
        ]
        lows, highs = zip(*bounds, strict=True)
        if all(low <= high for low, high in bounds) and sum(lows) <= whole <= sum(highs):
            yield bounds


def _fit(cards: Bounds, spades: Bounds, others_held: Sequence[int], pack: Pack) -> bool:
    """Spades go first where a pile has room to spare. Each one after that adds a card."""
    needed = placed = room = 0
    for (fewest, most), (low, high), others in zip(cards, spades, others_held, strict=True):
        high = min(high, most - others)
        if high < low:
            return False
        needed += max(fewest, low + others)
        placed += min(high, max(low, fewest - others))
        room += high
    whole = pack.whole(Count.SPADES)
    return room >= whole and needed + max(0, whole - placed) <= len(pack)
