"""What a deal awards, to whom, and why."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, assert_never

from referee.cards import Card, Count, among
from referee.games.parts.awards import (
    AwardRule,
    ExtraSpades,
    LastCapture,
    Majority,
    PointCards,
    Sweeps,
)
from referee.games.parts.ending import safe_majority
from referee.games.rules import Rules
from referee.score.deals import Deal, Pots
from referee.score.piles import Tally, who_has_most
from referee.score.sweeps import standing


class Kind(StrEnum):
    POINT_CARD = "point_card"
    SWEEPS = "sweeps"
    MOST_CARDS = "most_cards"
    MOST_SPADES = "most_spades"
    EXTRA_SPADES = "extra_spades"
    LAST_CAPTURE = "last_capture"
    TYPED = "typed"
    ADJUSTED = "adjusted"


class Outcome(StrEnum):
    WON = "won"
    SHARED = "shared"
    CARRIED = "carried"
    DROPPED = "dropped"
    KNOCKED_DOWN = "knocked_down"
    STOPPED = "stopped"


class Award(NamedTuple):
    kind: Kind
    outcome: Outcome
    sides: tuple[int, ...]
    points: int = 0
    """For each of `sides`."""
    card: Card | None = None
    number: int | None = None
    """The cards, spades or sweeps that decided it. None for a majority seen by eye."""
    pot: int = 0
    """The part of `points` that was carried in or, for a carried tie, what now waits."""


MAJORITIES = {Count.CARDS: Kind.MOST_CARDS, Count.SPADES: Kind.MOST_SPADES}
COUNTED_BY = {kind: count for count, kind in MAJORITIES.items()}


def pots_after(deal: Deal, awards: Iterable[Award], before: Pots) -> Pots:
    if deal.points:
        return deal.carry
    pots = dict(zip(MAJORITIES.values(), before, strict=True))
    for award in awards:
        if award.kind in pots and award.outcome in (Outcome.WON, Outcome.CARRIED):
            pots[award.kind] = award.pot if award.outcome is Outcome.CARRIED else 0
    return Pots(*pots.values())


def deal_awards(deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots) -> tuple[Award, ...]:
    """The awards of a possible deal that began on `totals`."""
    return _awards(deal, rules, tuple(totals), pots)


@lru_cache(maxsize=4096)  # a match is scored again after each change
def _awards(deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots) -> tuple[Award, ...]:
    if deal.points:
        return tuple(Award(Kind.TYPED, Outcome.WON, (n,), p) for n, p in enumerate(deal.points))
    counting = _Counting(deal, deal.tallies(rules), rules, totals, pots)
    awards = [award for rule in rules.awards.listed for award in counting.awards(rule)]
    for side, points in enumerate(deal.adjust):
        if points:
            awards.append(Award(Kind.ADJUSTED, Outcome.WON, (side,), points))
    return tuple(awards)


def points_of(awards: Iterable[Award], sides: int) -> tuple[int, ...]:
    points = [0] * sides
    for award in awards:
        for side in award.sides:
            points[side] += award.points
    return tuple(points)


def majority_award(rule: Majority, leaders: tuple[int, ...], pot: int) -> Award:
    kind = MAJORITIES[rule.count]
    if len(leaders) == 1:
        return Award(kind, Outcome.WON, leaders, rule.points + pot, pot=pot)
    if len(leaders) == 2 and rule.two_share:
        return Award(kind, Outcome.SHARED, leaders, rule.points // 2)
    if rule.carries:
        return Award(kind, Outcome.CARRIED, leaders, pot=pot + rule.points)
    return Award(kind, Outcome.DROPPED, leaders)


class _Counting(NamedTuple):
    deal: Deal
    piles: Mapping[int, Tally]
    """By side. A claim has only the claimant's, and nobody else scores."""
    rules: Rules
    totals: Sequence[int]
    pots: Pots

    def awards(self, rule: AwardRule) -> Iterator[Award]:
        match rule:
            case PointCards(points):
                for side, pile in self.piles.items():
                    for card in among(self.rules.pack.with_twins(points), pile.point_cards):
                        yield Award(Kind.POINT_CARD, Outcome.WON, (side,), points[card], card)
            case Sweeps():
                yield from self._sweeps()
            case Majority():
                yield from self._majority(rule)
            case ExtraSpades():
                for side, pile in self.piles.items():
                    held = pile.of(rule.count) or 0
                    if extra := rule.points_for(held):
                        yield Award(Kind.EXTRA_SPADES, Outcome.WON, (side,), extra, number=held)
            case LastCapture():
                if self.deal.last_capture is not None and not self.deal.claim:
                    sides = (self.deal.last_capture,)
                    yield Award(Kind.LAST_CAPTURE, Outcome.WON, sides, rule.points)
            case _:
                assert_never(rule)

    def _sweeps(self) -> Iterator[Award]:
        made, rules = self.deal.sweeps, self.rules
        if not (made and rules.scores_sweeps):
            return
        left = standing(made, rules, len(self.totals))
        for side in self.piles:
            held = left[side]
            if held and rules.sweeps_stopped(self.totals):
                yield Award(Kind.SWEEPS, Outcome.STOPPED, (side,), number=held)
            elif held:
                points = held * rules.sweeps.points
                yield Award(Kind.SWEEPS, Outcome.WON, (side,), points, number=held)
            if lost := made.count(side) - held:
                yield Award(Kind.SWEEPS, Outcome.KNOCKED_DOWN, (side,), number=lost)

    def _majority(self, rule: Majority) -> Iterator[Award]:
        count, claim = rule.count, self.deal.claim
        if claim and (claim.pile.of(count) or 0) < safe_majority(self.rules.pack, count):
            return
        seen = who_has_most(list(self.piles.values()), self.deal.most).of(count)
        leaders = (claim.side,) if claim else seen
        award = majority_award(rule, leaders, self.pots.of(count))
        yield award._replace(number=self.piles[leaders[0]].of(count))
