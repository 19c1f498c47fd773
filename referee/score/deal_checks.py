"""Whether a deal could have come from the pack, with every fault if not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from referee.cards import Card, Count
from referee.fault_codes import Code
from referee.faults import Fault, Path
from referee.games.parts.awards import Need
from referee.games.rules import Rules
from referee.score.deals import Claim, Deal
from referee.score.divisions import can_be_divided
from referee.score.piles import Most, Pile, Tally, named_cards, overdrawn, tallies, tally, the_rest
from referee.score.sweeps import CARDS_PER_SWEEP
from referee.seating import Side, Sides

WORKED_OUT = 1
"""How many piles may be left to follow from the others."""

# For spades, then cards. A pile that nobody entered needs other words.
_TOO_FEW = (Code.TOO_FEW_SPADES, Code.TOO_FEW_CARDS)
_TOO_FEW_LEFT = (Code.REST_TOO_FEW_SPADES, Code.REST_TOO_FEW_CARDS)
_TOO_FEW_UNCLAIMED = (Code.UNCLAIMED_TOO_FEW_SPADES, Code.UNCLAIMED_TOO_FEW_CARDS)
_IMPOSSIBLE = {Count.CARDS: Code.MOST_CARDS_IMPOSSIBLE, Count.SPADES: Code.MOST_SPADES_IMPOSSIBLE}
_EXTRA = {Count.CARDS: Code.EXTRA_CARDS, Count.SPADES: Code.EXTRA_SPADES}
_MISSING = {Count.CARDS: Code.MISSING_CARDS, Count.SPADES: Code.MISSING_SPADES}
_NEEDED = {Count.CARDS: Code.CARDS_NEEDED, Count.SPADES: Code.SPADES_NEEDED}


def deal_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    if deal.sweeps and rules.awards.sweeps is None:
        yield Fault(Code.NO_SWEEPS_IN_GAME, ("sweeps",), {"game": rules.game})
    if deal.claim:
        yield from _claim_faults(deal.claim, deal.sweeps, rules, sides)
    elif deal.points:
        yield from _carry_faults(deal, rules)
    else:
        found = list(_played_out_faults(deal, rules, sides))
        yield from found
        if all(fault.code == Code.LAST_CAPTURE_NEEDED for fault in found):
            yield from _by_eye_faults(deal, rules, sides)
    players = sum(map(len, sides))
    if deal.dealer is not None and deal.dealer >= players:
        yield Fault(
            Code.BAD_NUMBER, ("dealer",), {"value": deal.dealer, "low": 0, "high": players - 1}
        )
    if deal.turn_order and sorted(deal.turn_order) != list(range(players)):
        yield Fault(Code.BAD_TURN_ORDER, ("turn_order",), {"number": players})
    seen = (*deal.table, *(move.play for move in deal.moves))
    for card in dict.fromkeys(card for card in seen if card not in rules.pack):
        yield Fault(Code.NOT_IN_PACK, ("table" if card in deal.table else "moves",), {"card": card})


def _played_out_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    given = [
        (("piles", side), pile, sides[side])
        for side, pile in enumerate(deal.piles)
        if pile is not None
    ]
    if len(given) < len(sides) - WORKED_OUT:
        yield Fault(Code.OPEN_PILES, ("piles",))
    for path, pile, side in given:
        yield from _pile_faults(pile, rules, side, path)
    yield from _placing_faults(deal.piles, rules, sides)
    yield from _total_faults(deal.piles, rules, ("piles",))
    if rules.scores_last_capture and deal.last_capture is None:
        yield Fault(Code.LAST_CAPTURE_NEEDED, ("last_capture",))
    if len(given) < len(sides) - WORKED_OUT:
        return
    for index, counted in enumerate(tallies(deal.piles, rules)):
        if overdrawn(counted):
            continue  # the totals have said so already
        if deal.piles[index] is None:
            yield from _room_faults(counted, rules, _TOO_FEW_LEFT, sides[index], ("piles", index))
        yield from _sweep_faults(counted.cards, deal.sweeps.count(index), sides[index])
        if index == deal.last_capture and counted.cards == 0:
            yield Fault(Code.LAST_CAPTURE_EMPTY, ("last_capture",), {"side": sides[index]})


def _claim_faults(
    claim: Claim, sweeps: Sequence[int], rules: Rules, sides: Sides
) -> Iterator[Fault]:
    path, side = ("claim",), sides[claim.side]
    if not rules.ending.claims:
        yield Fault(Code.NO_CLAIMS_IN_GAME, path, {"game": rules.game})
    yield from _pile_faults(claim.pile, rules, side, path)
    yield from _total_faults((claim.pile, None), rules, path)
    yield from _sweep_faults(claim.pile.cards, sweeps.count(claim.side), side)
    rest = the_rest([claim.pile], rules)
    if not overdrawn(rest):
        yield from _room_faults(rest, rules, _TOO_FEW_UNCLAIMED, side, path)
        others = len(sweeps) - sweeps.count(claim.side)
        if (rest.cards or 0) < others * CARDS_PER_SWEEP:
            yield Fault(Code.UNCLAIMED_SWEEPS, ("sweeps",), {"count": rest.cards})


def _carry_faults(deal: Deal, rules: Rules) -> Iterator[Fault]:
    for count in Count:
        if deal.carry.of(count) and count not in rules.awards.carrying:
            yield Fault(Code.NOTHING_CARRIES, ("carry", count.value))


def _by_eye_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    """Of piles that are sound as far as they were counted."""
    piles, most = tallies(deal.piles, rules), deal.most
    for count, need in rules.awards.counts.items():
        if any(pile.of(count) is None for pile in piles):
            if need is Need.NUMBER:
                yield Fault(Code.EXTRA_SPADES_UNCOUNTED, ("piles",))
            elif not most.of(count):
                yield Fault(_NEEDED[count], ("piles",))
    fewest = [
        max(deal.sweeps.count(side) * CARDS_PER_SWEEP, int(side == deal.last_capture))
        for side in range(len(sides))
    ]
    if not any(most) or can_be_divided(piles, most, fewest, rules):
        return
    if can_be_divided(piles, Most(), fewest, rules):  # then one majority may be at fault alone
        for count, leaders in zip(Count, most, strict=True):
            if not can_be_divided(piles, Most(**{count.value: leaders}), fewest, rules):
                named = [sides[side] for side in leaders]
                yield Fault(_IMPOSSIBLE[count], ("most", count.value), {"sides": named})
                return
    yield Fault(Code.MOST_IMPOSSIBLE, ("most",))


def _pile_faults(
    pile: Tally | tuple[Card, ...], rules: Rules, side: Side, path: Path
) -> Iterator[Fault]:
    """What is wrong with one pile, whatever the others hold."""
    named = named_cards(pile)
    for card in dict.fromkeys(named):
        if card not in rules.pack:
            yield Fault(Code.NOT_IN_PACK, path, {"card": card})
        elif isinstance(pile, Tally) and card not in rules.point_cards:
            yield Fault(Code.NOT_A_POINT_CARD, path, {"card": card})
        if named.count(card) > rules.pack.copies:
            yield Fault(
                Code.TWICE_IN_PILE, path, {"card": card, "side": side}, rules.pack.has_twins
            )
    yield from _room_faults(tally(pile, rules), rules, _TOO_FEW, side, path)


def _room_faults(
    pile: Tally, rules: Rules, codes: Sequence[Code], side: Side, path: Path
) -> Iterator[Fault]:
    held = rules.pack.at_most(pile.point_cards)
    spades = Count.SPADES.among(held)
    if pile.spades is not None and pile.spades < len(spades):
        values = {"side": side, "count": pile.spades, "cards": spades}
        yield Fault(codes[0], path, values)
    needed = max(pile.spades or 0, len(spades)) + len(held) - len(spades)
    if pile.cards is not None and pile.cards < needed:
        values = {"side": side, "count": pile.cards, "needed": needed}
        yield Fault(codes[1], path, values)


def _placing_faults(piles: Sequence[Pile], rules: Rules, sides: Sides) -> Iterator[Fault]:
    pack = rules.pack
    holders: defaultdict[Card, list[int]] = defaultdict(list)
    for side, pile in enumerate(piles):
        for card in pack.at_most(named_cards(pile)):
            holders[card].append(side)
    for card, held in holders.items():
        if len(held) > pack.copies:
            claimants = [sides[side] for side in dict.fromkeys(held)]
            code = Code.IN_TWO_PILES if len(claimants) == 2 else Code.IN_SEVERAL_PILES
            yield Fault(code, ("piles",), {"card": card, "sides": claimants}, pack.has_twins)
    if None not in piles:
        all_listed = all(isinstance(pile, tuple) for pile in piles)
        for card in pack.kinds if all_listed else rules.point_cards:
            if len(held := holders[card]) < pack.copies:
                yield Fault(Code.IN_NO_PILE, ("piles",), {"card": card}, twins=bool(held))


def _total_faults(piles: Sequence[Pile], rules: Rules, path: Path) -> Iterator[Fault]:
    rest = the_rest(piles, rules)
    for count in Count:
        if (left := rest.of(count)) is None:
            continue
        values = {f"{count}_held": rules.pack.whole(count) - left, "count": abs(left)}
        if left < 0:
            yield Fault(_EXTRA[count], path, values)
        elif left > 0 and None not in piles:
            yield Fault(_MISSING[count], path, values)


def _sweep_faults(cards: int | None, sweeps: int, side: Side) -> Iterator[Fault]:
    if cards is not None and cards < sweeps * CARDS_PER_SWEEP:
        values = {"side": side, "count": sweeps, "needed": sweeps * CARDS_PER_SWEEP}
        yield Fault(Code.SWEEPS_NEED_CARDS, ("sweeps",), values)
