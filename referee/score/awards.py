"""What a deal awards, to whom, and why."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from referee.cards import SPADES_IN_PACK, Card
from referee.games.rules import Majority, Rules
from referee.score import sweeps
from referee.score.deals import Claim, Deal, Pots
from referee.score.piles import Tally, tallies, who_has_most


class Kind(StrEnum):
    POINT_CARD = "point_card"
    SWEEPS = "sweeps"
    MOST_CARDS = "most_cards"
    MOST_SPADES = "most_spades"
    EXTRA_SPADES = "extra_spades"
    LAST_CAPTURE = "last_capture"
    TYPED = "typed"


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


class SafeMajorities(NamedTuple):
    cards: int
    spades: int


def pots_after(deal: Deal, awards: Iterable[Award], before: Pots) -> Pots:
    if deal.points:
        return deal.carry
    pots = {Kind.MOST_CARDS: before.cards, Kind.MOST_SPADES: before.spades}
    for award in awards:
        if award.kind in pots and award.outcome in (Outcome.WON, Outcome.CARRIED):
            pots[award.kind] = award.pot if award.outcome is Outcome.CARRIED else 0
    return Pots(*pots.values())


def deal_awards(deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots) -> tuple[Award, ...]:
    """The awards of a possible deal that began on `totals`, in the order of counting out."""
    return _awards(deal, rules, tuple(totals), pots)


@lru_cache(maxsize=4096)  # a match is scored again after each change
def _awards(deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots) -> tuple[Award, ...]:
    if deal.claim:
        return tuple(_claimed(deal.claim, deal, rules, totals, pots))
    if deal.points:
        return tuple(Award(Kind.TYPED, Outcome.WON, (n,), p) for n, p in enumerate(deal.points))
    return tuple(_played_out(deal, rules, totals, pots))


def safe_majorities(rules: Rules) -> SafeMajorities:
    """In mid-deal a majority is safe only with more than half of what there is."""
    return SafeMajorities(len(rules.pack) // 2 + 1, SPADES_IN_PACK // 2 + 1)


def points_of(awards: Iterable[Award], sides: int) -> tuple[int, ...]:
    points = [0] * sides
    for award in awards:
        for side in award.sides:
            points[side] += award.points
    return tuple(points)


def _played_out(deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots) -> Iterator[Award]:
    piles = tallies(deal.piles, rules)
    for side, pile in enumerate(piles):
        yield from _point_cards(side, pile, rules)
    yield from _sweeps(deal.sweeps, rules, totals)
    cards, spades = who_has_most(piles, deal.most)
    yield _majority(Kind.MOST_CARDS, cards, piles[cards[0]].cards, rules.most_cards, pots.cards)
    yield _majority(
        Kind.MOST_SPADES, spades, piles[spades[0]].spades, rules.most_spades, pots.spades
    )
    for side, pile in enumerate(piles):
        yield from _extra_spades(side, pile, rules)
    if rules.last_capture_point and deal.last_capture is not None:
        yield Award(Kind.LAST_CAPTURE, Outcome.WON, (deal.last_capture,), 1)


def _claimed(
    claim: Claim, deal: Deal, rules: Rules, totals: Sequence[int], pots: Pots
) -> Iterator[Award]:
    side, pile = claim.side, claim.pile
    yield from _point_cards(side, pile, rules)
    yield from (award for award in _sweeps(deal.sweeps, rules, totals) if side in award.sides)
    safe = safe_majorities(rules)
    if (pile.cards or 0) >= safe.cards:
        yield _won(Kind.MOST_CARDS, side, pile.cards, rules.most_cards, pots.cards)
    if (pile.spades or 0) >= safe.spades:
        yield _won(Kind.MOST_SPADES, side, pile.spades, rules.most_spades, pots.spades)
    yield from _extra_spades(side, pile, rules)


def _point_cards(side: int, pile: Tally, rules: Rules) -> Iterator[Award]:
    for card, points in rules.point_cards.items():
        if card in pile.point_cards:
            yield Award(Kind.POINT_CARD, Outcome.WON, (side,), points, card)


def _sweeps(made: Sequence[int], rules: Rules, totals: Sequence[int]) -> Iterator[Award]:
    if not (made and rules.scores_sweeps):
        return
    for side, held in enumerate(sweeps.standing(made, rules, len(totals))):
        if held and sweeps.stopped(rules, totals):
            yield Award(Kind.SWEEPS, Outcome.STOPPED, (side,), number=held)
        elif held:
            yield Award(Kind.SWEEPS, Outcome.WON, (side,), held, number=held)
        if lost := made.count(side) - held:
            yield Award(Kind.SWEEPS, Outcome.KNOCKED_DOWN, (side,), number=lost)


def _majority(
    kind: Kind, leaders: tuple[int, ...], most: int | None, rule: Majority, pot: int
) -> Award:
    if len(leaders) == 1:
        return _won(kind, leaders[0], most, rule, pot)
    if len(leaders) == 2 and rule.two_share:
        return Award(kind, Outcome.SHARED, leaders, rule.points // 2, number=most)
    if rule.carries:
        return Award(kind, Outcome.CARRIED, leaders, number=most, pot=pot + rule.points)
    return Award(kind, Outcome.DROPPED, leaders, number=most)


def _won(kind: Kind, side: int, count: int | None, rule: Majority, pot: int) -> Award:
    return Award(kind, Outcome.WON, (side,), rule.points + pot, number=count, pot=pot)


def _extra_spades(side: int, pile: Tally, rules: Rules) -> Iterator[Award]:
    extra = (pile.spades or 0) - (rules.extra_spades_beyond or SPADES_IN_PACK)
    if extra > 0:
        yield Award(Kind.EXTRA_SPADES, Outcome.WON, (side,), extra, number=pile.spades)
