"""What is allowed in a deal, but more often a slip of the thumb."""

from collections.abc import Iterator

from referee.cards import BROOM, SPADES_IN_PACK
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.rules import Rules
from referee.score.deals import Deal, Pots
from referee.score.piles import Pile, Tally
from referee.seating import Sides


def usual_points(rules: Rules, pots: Pots) -> int:
    """What a deal gives in all, without sweeps or extra spades, if nothing is tied."""
    majorities = rules.most_cards.points + rules.most_spades.points + sum(pots)
    return sum(rules.point_cards.values()) + majorities + rules.last_capture_point


def doubts(deal: Deal, rules: Rules, sides: Sides, pots: Pots) -> Iterator[Fault]:
    """Of a possible deal that began with `pots` waiting."""
    if deal.points:
        yield from _typed_doubts(deal, rules, pots)
    for side, pile in deal.tallies(rules).items():
        given = deal.piles[side] if deal.piles else None
        if pile.cards == 1 and not _kept_broom(pile, given, rules):
            yield Fault(Code.LONE_CARD, (), {"side": sides[side]})


def _typed_doubts(deal: Deal, rules: Rules, pots: Pots) -> Iterator[Fault]:
    usual, given = usual_points(rules, pots) - sum(deal.carry), sum(deal.points)
    extra = SPADES_IN_PACK - (rules.extra_spades_beyond or SPADES_IN_PACK)
    if not usual <= given <= usual + extra:
        code = Code.SUM_NEEDS_SWEEPS if rules.scores_sweeps and given > usual else Code.UNUSUAL_SUM
        yield Fault(code, ("points",), {"given": given, "usual": usual})
    if any(pots) and not any(deal.carry):
        yield Fault(Code.POTS_EMPTIED, ("carry",), {"pot": sum(pots)})


def _kept_broom(pile: Tally, given: Pile, rules: Rules) -> bool:
    """A capture brings at least two cards."""
    other_card = pile.spades or pile.point_cards or (isinstance(given, tuple) and given != (BROOM,))
    return rules.broom_kept and BROOM in rules.pack and not other_card
