"""What a position offers: the captures of a card, and the builds of a hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest
from itertools import chain, combinations, product
from typing import NamedTuple

from referee.cards import BROOM, Card, Cards, count_spades
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import sums
from referee.play.maximal_takes import full_takes
from referee.play.positions import Position
from referee.play.rulings import as_cards, judge
from referee.score.piles import card_points

MOST_LISTED = 20


class Capture(NamedTuple):
    take: Cards
    groups: tuple[Cards, ...]
    points: int
    """For the point cards taken from the table, and a sweep."""
    sweep: bool


class Captures(NamedTuple):
    best: list[Capture]
    complete: bool


def captures(position: Position, play: Card) -> Captures:
    """The legal captures that are part of no larger one, best first."""
    rules = position.rules
    takes, searched = _takes(position, play)
    found = []
    for take in nlargest(MOST_LISTED + 1, filter(None, takes), key=lambda t: _merit(t, rules)):
        if (ruling := judge(position, Move(play, take))).legal:
            points = card_points(take, rules) + ruling.sweep
            found.append(Capture(tuple(chain(*ruling.groups)), ruling.groups, points, ruling.sweep))
    return Captures(found[:MOST_LISTED], not found or (searched and len(found) <= MOST_LISTED))


def largest_take(position: Position, play: Card, among: Cards) -> Cards:
    """The most of `among` that the card's value or rank can capture, whatever its duties."""
    rules = position.rules
    loose = _best_first((card for card in position.table if card in among), rules)
    if play == BROOM:
        return tuple(card for card in position.everything if card in among)
    if (value := rules.hand_values.get(play)) is None:
        return next(_alike(rules, play, loose))
    groups = as_cards(sums.largest_split(rules.values_of(loose), value), loose, rules)
    built = (b.cards for b in position.builds if set(b.cards) <= set(among))
    return (*_builds_worth(built, value, rules), *chain(*groups))


def builds(position: Position) -> Iterator[Move]:
    """Every legal build for the hand, in the order of its cards."""
    rules, hand = position.rules, position.hand or ()
    if not rules.builds or any(build.mine for build in position.builds):
        return
    by_value = _by_value(position.table, rules)
    totals = sorted({rules.hand_values[card] for card in hand if card in rules.hand_values})
    for play, total in product(hand, totals):
        if (need := total - rules.hand_values.get(play, total)) <= 0:
            continue
        raised = (build.cards for build in position.builds if rules.worth(build.cards) == need)
        loose = (_with_suits(Counter(way), by_value) for way in sorted(sums.ways(need), key=len))
        moves = (Move(play, build=cards) for cards in chain(raised, chain.from_iterable(loose)))
        yield from (move for move in moves if judge(position, move).legal)


def _takes(position: Position, play: Card) -> tuple[Iterable[Cards], bool]:
    """Enough candidates to hold the best, and whether the search for them was finished."""
    rules = position.rules
    if play == BROOM:
        return [position.everything], True
    if (value := rules.hand_values.get(play)) is None:
        return _alike(rules, play, position.table), True
    values = rules.values_of(position.table)
    exact = full_takes(values, value)
    selections = exact or [Counter(chain(*sums.largest_split(values, value)))]
    by_value = _by_value(position.table, rules)
    merits = {
        (worth, count): _merit(cards[:count], rules)
        for worth, cards in by_value.items()
        for count in range(len(cards) + 1)
    }
    # No selection outside the best few can have a choice of suits among the best few.
    best = nlargest(
        MOST_LISTED + 1, selections, key=lambda s: sum(map(merits.__getitem__, s.items()))
    )
    built = _builds_worth((build.cards for build in position.builds), value, rules)
    takes = [built + take for counts in best for take in _best_suits(counts, by_value, rules)]
    return takes, exact is not None


def _merit(cards: Cards, rules: Rules) -> int:
    """Points, then cards, then spades, as one number that adds up over cards."""
    points = sum(rules.point_cards.get(card, 0) for card in cards)
    return (points * 100 + len(cards)) * 100 + count_spades(cards)


def _best_first(cards: Iterable[Card], rules: Rules) -> Cards:
    return tuple(sorted(cards, key=lambda card: -_merit((card,), rules)))


def _by_value(cards: Cards, rules: Rules) -> dict[int, Cards]:
    found: dict[int, Cards] = {}
    for card in _best_first(cards, rules):
        if value := rules.table_values.get(card):
            found[value] = (*found.get(value, ()), card)
    return found


def _alike(rules: Rules, play: Card, loose: Cards) -> Iterator[Cards]:
    alike = [card for card in loose if card.rank == play.rank]
    return combinations(alike, max(n for n in (0, *rules.face_takes) if n <= len(alike)))


def _builds_worth(built: Iterable[Cards], value: int, rules: Rules) -> Cards:
    return tuple(card for cards in built if rules.worth(cards) == value for card in cards)


def _with_suits(counts: Mapping[int, int], by_value: Mapping[int, Cards]) -> Iterator[Cards]:
    choices = (combinations(by_value.get(value, ()), count) for value, count in counts.items())
    return (tuple(chain(*parts)) for parts in product(*choices))


def _best_suits(
    counts: Mapping[int, int], by_value: Mapping[int, Cards], rules: Rules
) -> Iterator[Cards]:
    best: list[tuple[int, Cards]] = [(0, ())]
    for value, count in counts.items():
        parts = [(_merit(part, rules), part) for part in combinations(by_value[value], count)]
        grown = ((merit + more, cards + part) for merit, cards in best for more, part in parts)
        best = sorted(grown, key=lambda pair: -pair[0])[: MOST_LISTED + 1]
    return (cards for _, cards in best)
