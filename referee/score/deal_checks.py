"""Whether a deal could have come from one pack, with every fault if not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from referee.cards import SPADES_IN_PACK, Card, count_spades
from referee.faults import Fault, Path
from referee.games.rules import Rules
from referee.score.deals import Claim, Deal
from referee.score.divisions import can_be_divided
from referee.score.piles import Most, Pile, Tally, named_cards, overdrawn, tallies, tally, the_rest
from referee.score.sweeps import CARDS_PER_SWEEP
from referee.seating import Side, Sides


def deal_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    if deal.sweeps and rules.sweeps is None:
        yield Fault("no_sweeps_in_game", ("sweeps",), {"game": rules.game})
    if deal.claim:
        yield from _claim_faults(deal.claim, deal.sweeps, rules, sides)
    elif deal.points:
        yield from _carry_faults(deal, rules)
    else:
        found = list(_played_out_faults(deal, rules, sides))
        yield from found
        if all(fault.code == "last_capture_needed" for fault in found):
            yield from _by_eye_faults(deal, rules, sides)
    seen = (*deal.table, *(move.play for move in deal.moves))
    for card in dict.fromkeys(card for card in seen if card not in rules.pack):
        yield Fault("not_in_pack", ("table" if card in deal.table else "moves",), {"card": card})


def _played_out_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    given = [
        (("piles", side), pile, sides[side])
        for side, pile in enumerate(deal.piles)
        if pile is not None
    ]
    if len(given) < len(sides) - 1:
        yield Fault("open_piles", ("piles",))
    for path, pile, side in given:
        yield from _pile_faults(pile, rules, side, path)
    yield from _placing_faults(deal.piles, rules, sides)
    yield from _total_faults(deal.piles, rules, ("piles",))
    if rules.last_capture_point and deal.last_capture is None:
        yield Fault("last_capture_needed", ("last_capture",))
    if len(given) < len(sides) - 1:
        return
    for index, counted in enumerate(tallies(deal.piles, rules)):
        if overdrawn(counted):
            continue  # the totals have said so already
        if deal.piles[index] is None:
            yield from _room_faults(counted, "rest_", sides[index], ("piles", index))
        yield from _sweep_faults(counted.cards, deal.sweeps.count(index), sides[index])
        if index == deal.last_capture and counted.cards == 0:
            yield Fault("last_capture_empty", ("last_capture",), {"side": sides[index]})


def _claim_faults(
    claim: Claim, sweeps: Sequence[int], rules: Rules, sides: Sides
) -> Iterator[Fault]:
    path, side = ("claim",), sides[claim.side]
    if not rules.claims:
        yield Fault("no_claims_in_game", path, {"game": rules.game})
    yield from _pile_faults(claim.pile, rules, side, path)
    yield from _total_faults((claim.pile, None), rules, path)
    yield from _sweep_faults(claim.pile.cards, sweeps.count(claim.side), side)
    rest = the_rest([claim.pile], rules)
    if not overdrawn(rest):
        yield from _room_faults(rest, "unclaimed_", side, path)
        others = len(sweeps) - sweeps.count(claim.side)
        if (rest.cards or 0) < others * CARDS_PER_SWEEP:
            yield Fault("unclaimed_sweeps", ("sweeps",), {"count": rest.cards})


def _carry_faults(deal: Deal, rules: Rules) -> Iterator[Fault]:
    majorities = (rules.most_cards, rules.most_spades)
    for what, pot, majority in zip(deal.carry._fields, deal.carry, majorities, strict=True):
        if pot and not majority.carries:
            yield Fault("nothing_carries", ("carry", what))


def _by_eye_faults(deal: Deal, rules: Rules, sides: Sides) -> Iterator[Fault]:
    """Of piles that are sound as far as they were counted."""
    piles, most = tallies(deal.piles, rules), deal.most
    if not most.cards and any(pile.cards is None for pile in piles):
        yield Fault("cards_needed", ("piles",))
    if any(pile.spades is None for pile in piles):
        if rules.extra_spades_beyond is not None:
            yield Fault("extra_spades_uncounted", ("piles",))
        elif not most.spades:
            yield Fault("spades_needed", ("piles",))
    fewest = [
        max(deal.sweeps.count(side) * CARDS_PER_SWEEP, int(side == deal.last_capture))
        for side in range(len(sides))
    ]
    if not any(most) or can_be_divided(piles, most, fewest, rules):
        return
    if can_be_divided(piles, Most(), fewest, rules):  # then one majority may be at fault alone
        for what, leaders in most._asdict().items():
            if not can_be_divided(piles, Most(**{what: leaders}), fewest, rules):
                named = [sides[side] for side in leaders]
                yield Fault(f"most_{what}_impossible", ("most", what), {"sides": named})
                return
    yield Fault("most_impossible", ("most",))


def _pile_faults(
    pile: Tally | tuple[Card, ...], rules: Rules, side: Side, path: Path
) -> Iterator[Fault]:
    """What is wrong with one pile, whatever the others hold."""
    named = named_cards(pile)
    for card in dict.fromkeys(named):
        if card not in rules.pack:
            yield Fault("not_in_pack", path, {"card": card})
        elif isinstance(pile, Tally) and card not in rules.point_cards:
            yield Fault("not_a_point_card", path, {"card": card})
        if named.count(card) > 1:
            yield Fault("twice_in_pile", path, {"card": card, "side": side})
    yield from _room_faults(tally(pile, rules), "", side, path)


def _room_faults(pile: Tally, whose: str, side: Side, path: Path) -> Iterator[Fault]:
    """`whose` prefixes the code, because a pile that nobody entered needs other words."""
    held = tuple(dict.fromkeys(pile.point_cards))
    spades = tuple(card for card in held if card.suit == "S")
    if pile.spades is not None and pile.spades < len(spades):
        values = {"side": side, "count": pile.spades, "cards": spades}
        yield Fault(whose + "too_few_spades", path, values)
    needed = max(pile.spades or 0, len(spades)) + len(held) - count_spades(held)
    if pile.cards is not None and pile.cards < needed:
        values = {"side": side, "count": pile.cards, "needed": needed}
        yield Fault(whose + "too_few_cards", path, values)


def _placing_faults(piles: Sequence[Pile], rules: Rules, sides: Sides) -> Iterator[Fault]:
    holders: defaultdict[Card, list[Side]] = defaultdict(list)
    for pile, side in zip(piles, sides, strict=True):
        for card in dict.fromkeys(named_cards(pile)):
            holders[card].append(side)
    for card, claimants in holders.items():
        if len(claimants) > 1:
            code = "in_two_piles" if len(claimants) == 2 else "in_several_piles"
            yield Fault(code, ("piles",), {"card": card, "sides": claimants})
    if None not in piles:
        all_listed = all(isinstance(pile, tuple) for pile in piles)
        for card in rules.pack if all_listed else rules.point_cards:
            if card not in holders:
                yield Fault("in_no_pile", ("piles",), {"card": card})


def _total_faults(piles: Sequence[Pile], rules: Rules, path: Path) -> Iterator[Fault]:
    rest = the_rest(piles, rules)
    for what, left, whole in (
        ("cards", rest.cards, len(rules.pack)),
        ("spades", rest.spades, SPADES_IN_PACK),
    ):
        if left is None:
            continue
        values = {f"{what}_held": whole - left, "count": abs(left)}
        if left < 0:
            yield Fault(f"extra_{what}", path, values)
        elif left > 0 and None not in piles:
            yield Fault(f"missing_{what}", path, values)


def _sweep_faults(cards: int | None, sweeps: int, side: Side) -> Iterator[Fault]:
    if cards is not None and cards < sweeps * CARDS_PER_SWEEP:
        values = {"side": side, "count": sweeps, "needed": sweeps * CARDS_PER_SWEEP}
        yield Fault("sweeps_need_cards", ("sweeps",), values)
