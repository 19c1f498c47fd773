"""A deal put together from what each side says of itself."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.deal_checks import deal_faults
from referee.deals import Deal
from referee.faults import Fault
from referee.piles import Pile
from referee.rules import Rules
from referee.seating import Sides
from referee.sweeps import order_matters


class Part(NamedTuple):
    pile: Pile = None
    sweeps: int = 0
    last_capture: int | None = None


def joined(parts: Sequence[Part]) -> Deal | None:
    """None until all piles but one are known."""
    if sum(part.pile is None for part in parts) > 1:
        return None
    return Deal(
        piles=tuple(part.pile for part in parts),
        sweeps=tuple(side for side, part in enumerate(parts) for _ in range(part.sweeps)),
        last_capture=min(_last_captures(parts), default=None),
    )


def part_faults(parts: Sequence[Part], rules: Rules, sides: Sides) -> Iterator[Fault]:
    """Before the deal is whole, only what no later pile could mend."""
    deal = joined(parts) or Deal(piles=tuple(part.pile for part in parts))
    if len(_last_captures(parts)) > 1:
        yield Fault("last_capture_disputed")
    if order_matters(deal.sweeps, rules):
        yield Fault("several_sweep_holders")
    early = () if joined(parts) else ("open_piles", "last_capture_needed")
    yield from (fault for fault in deal_faults(deal, rules, sides) if fault.code not in early)


def _last_captures(parts: Sequence[Part]) -> set[int]:
    return {part.last_capture for part in parts if part.last_capture is not None}
