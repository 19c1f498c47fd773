"""What has happened to a match since a page was drawn."""

from dataclasses import dataclass
from functools import cached_property

from referee.formats.reading import read
from referee.formats.rules import rules_at
from referee.games.rules import Rules
from referee.seating import Sides, same_partners, sides_of
from scoring.matches.models import Change
from scoring.matches.scorebook import Scorebook

Kind = Change.Kind


def rules_before(change: Change, sides: int) -> Rules:
    return read(change.details["before"], lambda node: rules_at(node, sides))


@dataclass(frozen=True)
class Meanwhile:
    book: Scorebook
    seen: int | None
    """The revision that the page showed. None where it does not say."""

    @cached_property
    def changes(self) -> list[Change]:
        if self.seen is None or self.seen >= self.book.match.revision:
            return []
        return list(self.book.match.changes.filter(revision__gt=self.seen).order_by("pk"))

    def of_kind(self, *kinds: Change.Kind) -> list[Change]:
        return [change for change in self.changes if change.kind in kinds]

    @cached_property
    def rules(self) -> Rules:
        """As the page had them."""
        changes = self.of_kind(Kind.RULES)
        return rules_before(changes[0], len(self.book.sides)) if changes else self.book.rules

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
            if not same_partners(change.details["came_from"], count):
                return sides_of(change.details["before"]["seats"], count)
        return ()
