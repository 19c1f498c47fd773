"""What scores in a deal. Each award says what it must know of a pile, and the pad asks that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import ClassVar, TypeVar

from referee.cards import Card, Count
from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Option
from referee.games.parts.pack import Pack

T = TypeVar("T")

EXTRA_SPADES = Option("extra_spades", False)
SWEEPS_STOP_AT = Option("sweeps_stop_at", None, range(1001))
LAST_HAND_SWEEPS = Option("last_hand_sweeps", False)
LAST_CAPTURE_POINT = Option("last_capture_point", False)
TIES = Option("ties", "carry", ("carry", "drop"))


class Need(Enum):
    POINT_CARDS = auto()
    WHO_HAS_MOST = auto()
    """By eye, or by counting."""
    NUMBER = auto()
    SWEEPS = auto()
    LAST_CAPTURE = auto()


@dataclass(frozen=True)
class PointCards:
    points: Mapping[Card, int]

    need: ClassVar = Need.POINT_CARDS

    def lines(self, pack: Pack) -> Lines:
        yield Said(Law.POINT_CARDS, Clause.POINT_CARDS)


@dataclass(frozen=True)
class Majority:
    """Most cards or most spades, and what a tie does to it."""

    count: Count
    points: int
    two_share: bool = False
    carries: bool = False

    need: ClassVar = Need.WHO_HAS_MOST

    def tie(self, most_tied: int) -> Clause:
        if self.two_share:
            return Clause.ONLY_TWO_SHARE if most_tied > 2 else Clause.TWO_SHARE
        return Clause.TIE_CARRIES if self.carries else Clause.TIE_DROPS


class SweepRule(StrEnum):
    CANCEL = "cancel"
    COUNT = "count"
    ALL_HAVE = "all-have"
    NONE = "none"


_SWEEP_SCORES = {
    SweepRule.CANCEL: Clause.SWEEPS_CANCEL,
    SweepRule.COUNT: Clause.SWEEPS_COUNT,
    SweepRule.ALL_HAVE: Clause.SWEEPS_ALL_HAVE,
    SweepRule.NONE: Clause.NO_SWEEPS,
}


def plain_sweeps(usually: SweepRule) -> Option:
    """For a game where they either all score or are left out."""
    return Option("sweeps", usually.value, (SweepRule.COUNT.value, SweepRule.NONE.value))


@dataclass(frozen=True)
class Sweeps:
    rule: SweepRule
    points: int = 1
    last_hand: bool = False
    stop_at: int | None = None
    by_broom: bool = True
    """Whether the broom, which always clears the table, makes one."""

    @property
    def need(self) -> Need | None:
        return None if self.rule is SweepRule.NONE else Need.SWEEPS

    def lines(self, pack: Pack) -> Lines:
        yield Said(Law.SWEEP_SCORE, _SWEEP_SCORES[self.rule], {"number": self.points})
        if self.need:
            yield Said(Law.SWEEP, Clause.SWEEP)
            if not self.by_broom:
                yield Said(Law.BROOM_SWEEP, Clause.NO_BROOM_SWEEP)
            late = Clause.LATE_SWEEPS if self.last_hand else Clause.NO_LATE_SWEEPS
            yield Said(Law.LAST_HAND, late)
            if self.stop_at is not None:
                yield Said(Law.SWEEPS_STOP, Clause.SWEEPS_STOP, {"number": self.stop_at})


@dataclass(frozen=True)
class ExtraSpades:
    beyond: int

    count: ClassVar = Count.SPADES
    need: ClassVar = Need.NUMBER

    def points_for(self, held: int) -> int:
        return max(0, held - self.beyond)

    def lines(self, pack: Pack) -> Lines:
        yield Said(Law.EXTRA_SPADES, Clause.EXTRA_SPADES, {"number": self.beyond})


@dataclass(frozen=True)
class LastCapture:
    points: int
    need: ClassVar = Need.LAST_CAPTURE

    def lines(self, pack: Pack) -> Lines:
        yield Said(Law.LAST_CAPTURE, Clause.LAST_CAPTURE, {"number": self.points})


AwardRule = PointCards | Majority | Sweeps | ExtraSpades | LastCapture


@dataclass(frozen=True)
class Awards:
    listed: tuple[AwardRule, ...]
    """In the order of counting out."""

    @classmethod
    def of(cls, *listed: AwardRule | None) -> "Awards":
        return cls(tuple(award for award in listed if award))

    def _all(self, kind: type[T]) -> list[T]:
        return [award for award in self.listed if isinstance(award, kind)]

    @cached_property
    def needs(self) -> frozenset[Need]:
        return frozenset(award.need for award in self.listed if award.need)

    @cached_property
    def counts(self) -> Mapping[Count, Need]:
        """What is counted in a pile, and whether the eye will do for it."""
        counting: Iterable[Majority | ExtraSpades] = (*self._all(Majority), *self._all(ExtraSpades))
        found = {award.count: award.need for award in counting}
        return {count: found[count] for count in Count if count in found}

    @cached_property
    def point_cards(self) -> Mapping[Card, int]:
        return {card: n for award in self._all(PointCards) for card, n in award.points.items()}

    @cached_property
    def majorities(self) -> Mapping[Count, Majority]:
        return {award.count: award for award in self._all(Majority)}

    @property
    def carrying(self) -> list[Count]:
        """The majorities that have a pot."""
        return [count for count, award in self.majorities.items() if award.carries]

    @cached_property
    def sweeps(self) -> Sweeps | None:
        """None in Karuselė, which has no such thing unless its house rules say so."""
        return next(iter(self._all(Sweeps)), None)

    @property
    def extra_spades(self) -> ExtraSpades | None:
        return next(iter(self._all(ExtraSpades)), None)

    @property
    def last_capture(self) -> LastCapture | None:
        return next(iter(self._all(LastCapture)), None)

    def lines(self, pack: Pack, sides: int) -> Lines:
        for award in self.listed:
            if not isinstance(award, Majority):
                yield from award.lines(pack)
        if self.sweeps is None:
            yield from Sweeps(SweepRule.NONE).lines(pack)
        if points := {count.value: award.points for count, award in self.majorities.items()}:
            alone = Clause.MOST_CARDS if Count.CARDS in points else Clause.MOST_SPADES
            clause = Clause.BOTH_MAJORITIES if len(points) > 1 else alone
            yield Said(Law.MAJORITIES, clause, {"by_count": points})
        yield from self._ties(pack, sides)

    def _ties(self, pack: Pack, sides: int) -> Lines:
        # All sides can be level only if the pack divides evenly between them.
        most_tied = {count: sides - bool(pack.whole(count) % sides) for count in self.majorities}
        possible = [award for count, award in self.majorities.items() if most_tied[count] > 1]
        pots = 0
        for award in possible or self.majorities.values():
            values = {"most": award.count, "number": award.points // 2}
            yield Said(Law.TIES, award.tie(most_tied[award.count]), values)
            pots += award.carries and not award.two_share
        if pots:
            yield Said(Law.POTS, Clause.TWO_POTS if pots > 1 else Clause.ONE_POT)
