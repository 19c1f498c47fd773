"""What is allowed in a deal, but more often a slip of the thumb."""

from collections.abc import Iterator

from referee.cards import Count
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.rules import Rules
from referee.score.deals import Deal, Pots
from referee.score.piles import Pile, Tally, card_points
from referee.seating import Sides


def usual_points(rules: Rules, pots: Pots) -> int:
    """What a deal gives in all, without sweeps or extra spades, if nothing is tied."""
    majorities = sum(award.points for award in rules.awards.majorities.values()) + sum(pots)
    last_capture = rules.awards.last_capture
    return (
        card_points(rules.pack, rules) + majorities + (last_capture.points if last_capture else 0)
    )


def doubts(deal: Deal, rules: Rules, sides: Sides, pots: Pots) -> Iterator[Fault]:
    """Of a possible deal that began with `pots` waiting."""
    if deal.points:
        yield from _typed_doubts(deal, rules, pots)
    for side, pile in deal.tallies(rules).items():
        given = deal.piles[side] if deal.piles else None
        if pile.cards == 1 and not _kept_alone(pile, given, rules):
            yield Fault(Code.LONE_CARD, (), {"side": sides[side]})


def _typed_doubts(deal: Deal, rules: Rules, pots: Pots) -> Iterator[Fault]:
    usual, given = usual_points(rules, pots) - sum(deal.carry), sum(deal.points)
    spades = rules.awards.extra_spades
    extra = rules.pack.whole(Count.SPADES) - spades.beyond if spades else 0
    if not usual <= given <= usual + extra:
        code = Code.SUM_NEEDS_SWEEPS if rules.scores_sweeps and given > usual else Code.UNUSUAL_SUM
        yield Fault(code, ("points",), {"given": given, "usual": usual})
    if any(pots) and not any(deal.carry):
        yield Fault(Code.POTS_EMPTIED, ("carry",), {"pot": sum(pots)})


def _kept_alone(pile: Tally, given: Pile, rules: Rules) -> bool:
    """A capture brings at least two cards."""
    card = given[0] if isinstance(given, tuple) else rules.takes.broom
    return rules.takes.kept_alone(card) and not (pile.spades or pile.point_cards)
