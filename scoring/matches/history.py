"""The changes of a match, and which of them a page has missed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from referee.formats.reading import read
from referee.formats.rules import rules_at
from referee.games import GAMES
from referee.games.rules import Rules
from referee.seating import Sides, same_partners, sides_of
from scoring.matches.scoresheet import Scoresheet


class Kind(StrEnum):
    STARTED = auto()
    ENTERED = auto()
    CORRECTED = auto()
    REMOVED = auto()
    RESTORED = auto()
    PLAYERS = auto()
    """Names or seats were put right, for every deal of the stint."""
    NEW_PLAYERS = auto()
    """Players came or went, and a new stint began."""
    PLAYERS_BACK = auto()
    RESEATED = auto()
    DEALER = auto()
    STOP = auto()
    PUT_AWAY = auto()
    PLAY_ON = auto()
    DATE = auto()
    RULES = auto()
    TOTALS = auto()
    RULING = auto()
    TIME = auto()
    LINK = auto()
    ONLINE = auto()
    POCKETED = auto()


class Change(NamedTuple):
    pk: int
    kind: Kind
    at: datetime
    number: int | None
    details: Mapping[str, Any]
    before: int | None
    """The entry that it set aside."""
    after: int | None

    @property
    def stint(self) -> int:
        """For a line about the players: the stint that was under way before it."""
        return int(self.details.get("stint", 0))


def rules_in(written: object, sides: int) -> Rules:
    return read(written, lambda node: rules_at(node, sides))


@dataclass(frozen=True)
class Meanwhile:
    book: Scoresheet
    changes: Sequence[Change]
    """Since the page was drawn."""

    def of_kind(self, *kinds: Kind) -> list[Change]:
        return [change for change in self.changes if change.kind in kinds]

    @cached_property
    def rules(self) -> Rules:
        """Those of the book's stint, without the changes of house rules that the page missed."""
        missed = self.of_kind(Kind.RULES)
        if not missed:
            return self.book.rules
        sides = len(self.book.sides)
        options = dict(self.book.rules.options)
        for change in reversed(missed):
            before, after = (rules_in(change.details[when], sides) for when in ("before", "after"))
            values_given_up = before.options.items() - after.options.items()
            options.update(values_given_up)
        return GAMES[self.book.rules.game].rules(options, sides)

    @cached_property
    def rules_in_form(self) -> Rules:
        """As a form of the house rules had them. A change of players can alter them too."""
        for change in self.of_kind(Kind.RULES, Kind.NEW_PLAYERS, Kind.PLAYERS_BACK):
            written = change.details["before" if change.kind == Kind.RULES else "rules"]
            return rules_in(written, len(self.book.sides))
        return self.book.rules

    @property
    def max_deals(self) -> int | None:
        """As the page had it."""
        limits = (
            one.details["deals"] for one in self.of_kind(Kind.RULES) if "deals" in one.details
        )
        before: int | None = next(limits, [self.book.record.max_deals])[0]
        return before

    @property
    def has_other_rules(self) -> bool:
        now = (self.book.rules, self.book.record.max_deals)
        return (self.rules_in_form, self.max_deals) != now

    @property
    def deals_score_otherwise(self) -> bool:
        return self.rules.deal_scoring != self.book.rules.deal_scoring

    @cached_property
    def other_sides(self) -> Sides:
        """Who was playing, if the piles have other owners now. A new name or seat is not that."""
        count = len(self.book.sides)
        for change in self.of_kind(Kind.PLAYERS, Kind.RESEATED):
            if change.kind == Kind.RESEATED:
                return tuple(map(tuple, change.details["before"]))
            if change.stint != self.book.stint:
                continue
            if not same_partners(change.details["came_from"], count):
                return sides_of(change.details["before"]["seats"], count)
        return ()
