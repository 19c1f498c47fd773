"""What a position offers: the captures of a card, and the builds of a hand."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import chain, product
from typing import NamedTuple

from referee.cards import Card, Cards, among, without
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.best_takes import by_worth, groups_within
from referee.play.groups import Groups
from referee.play.merits import choices_of, merit
from referee.play.positions import Position
from referee.play.powers import power_of
from referee.play.rulings import judge
from referee.play.verdicts import Ruling
from referee.score.piles import card_points

MOST_LISTED = 20


class Capture(NamedTuple):
    take: Cards
    groups: Groups
    points: int
    """For the point cards taken from the table, and a sweep."""
    gain: int
    """With the played card, which goes to the pile too."""
    ruling: Ruling


class Captures(NamedTuple):
    best: list[Capture]
    complete: bool


def captures(position: Position, play: Card) -> Captures:
    """The legal captures that are part of no larger one, best first."""
    rules = position.rules
    takes, searched = power_of(play, rules).best_takes(position, MOST_LISTED + 1)
    found = []
    for take in nlargest(MOST_LISTED + 1, filter(None, takes), key=lambda t: merit(t, rules)):
        if (ruling := judge(position, Move(play, take))).legal:
            groups = ruling.groups
            points = card_points(take, rules) + (rules.sweeps.points if ruling.sweep else 0)
            gain = points + card_points((play,), rules)
            found.append(Capture(tuple(chain(*groups)), groups, points, gain, ruling))
    return Captures(found[:MOST_LISTED], not found or (searched and len(found) <= MOST_LISTED))


def largest_take(position: Position, play: Card, named: Cards) -> Cards:
    """The most of `named` that the card can capture, whatever the player's duties."""
    whole = []
    for build in position.builds:
        if not without(build.cards, named):
            whole.append(build)
            named = without(named, build.cards)
    within = replace(position, table=among(position.table, named), builds=tuple(whole))
    return power_of(play, position.rules).largest_take(within)


def builds(position: Position) -> Iterator[Move]:
    """Every legal build for the hand: the plainest in the order of its cards, then larger ones."""
    rules, hand = position.rules, position.hand or ()
    if not rules.builds:
        return
    waiting, seen = deque[tuple[Card, int, Iterator[Cards]]](), set()
    for play in dict.fromkeys(hand):
        held = (rules.values.from_hand.get(card, ()) for card in without(hand, [play]))
        totals = sorted(set(chain(*held)))
        waiting += ((play, total, _first_groups(position, play, total)) for total in totals)
    while waiting:
        play, total, ideas = waiting.popleft()
        for cards in ideas:
            if (key := (play, total, *sorted(cards))) in seen:
                continue
            seen.add(key)
            ruling = judge(position, move := rules.values.building(play, cards, total))
            if ruling.legal:
                yield move
                if rules.builds.announced:
                    waiting.append((play, total, _with_one_more(position, cards, total)))
            elif ruling.law is Law.BUILD_DUTY and not among(cards, position.built):
                break  # raises come first, and no loose group frees an owner of a duty


def _first_groups(position: Position, play: Card, total: int) -> Iterator[Cards]:
    """What the played card can go on to make `total`, or lie on if it is `total` by itself."""
    rules = position.rules
    for need in (total - value for value in rules.values.on_table.get(play, ())):
        raisable = need > 0 and rules.builds and rules.builds.raising
        singles = (b for b in position.builds if raisable and b.is_single(rules.values))
        yield from (build.cards for build in singles if build.value == need)
        if need > 0:
            yield from _loose_groups(position.table, need, rules)
        elif need == 0 and rules.builds and rules.builds.announced:
            yield from _with_one_more(position, (), total)


def _with_one_more(position: Position, cards: Cards, total: int) -> Iterator[Cards]:
    free = without(position.everything, cards)
    joining = (build.cards for build in position.builds if build.value == total)
    for more in chain(joining, _loose_groups(among(position.table, free), total, position.rules)):
        if not without(more, free):
            yield cards + more


def _loose_groups(cards: Cards, total: int, rules: Rules) -> Iterator[Cards]:
    loose = by_worth(cards, rules)
    for group in sorted(groups_within(loose, total), key=lambda group: sum(group.values())):
        suits = (choices_of(loose[worth], count) for worth, count in group.items())
        yield from (tuple(chain(*parts)) for parts in product(*suits))
