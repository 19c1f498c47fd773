"""A result that stands in place of what a match's deals give, laid out for reading."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.seating import Side
from scoring.matches.results import MatchResult, Source
from scoring.matches.scoresheet import Scoresheet
from scoring.wording.endings import announce_winner
from scoring.wording.names import score_line, side_name


class Outcome(NamedTuple):
    name: str
    total: int | None
    won: bool


class Overruling(NamedTuple):
    totals: tuple[int | None, ...]
    winner: int | None
    """None unless it is one of the match's own sides."""
    headline: str
    source: str
    everyone: list[Outcome]
    """The match's sides, and then any latecomers who have a total or the win."""

    @classmethod
    def of(cls, book: Scoresheet, latecomers: Sequence[Side] = ()) -> "Overruling | None":
        """`latecomers` are in the result, but are none of the match's sides."""
        result = book.result
        if result is None or not result.overrules(book.score):
            return None
        sides = book.record.sides
        named = [*sides, *latecomers]
        everyone = [
            Outcome(side_name(side), total, number == result.winner)
            for number, (side, total) in enumerate(zip(named, result.totals, strict=False))
            if number < len(sides) or total is not None or number == result.winner
        ]
        return cls(
            result.totals[: len(sides)],
            winning_side(result, sides),
            headline_of(result, named),
            result.source,
            everyone,
        )

    def latecomers(self) -> list[Outcome]:
        return self.everyone[len(self.totals) :]

    def what_counts(self) -> str:
        if self.source == Source.PAPER:
            return _("The result from paper counts, and not the deals.")
        return _("The organiser's result counts, and not the deals.")

    def written(self) -> dict[str, object]:
        return {"result": {"totals": self.totals, "winner": self.winner}}

    def score_line(self) -> str:
        played = [one.total for one in self.everyone if one.total is not None]
        return score_line(played) if played else without_totals(self.source)


def winning_side(result: MatchResult, sides: Sequence[object]) -> int | None:
    return result.winner if result.winner in range(len(sides)) else None


def headline_of(result: MatchResult, sides: Sequence[Sequence[str]]) -> str:
    if result.winner is None:
        return _("Nobody wins")
    if result.winner >= len(sides):
        return _("Another entrant wins")
    return announce_winner(tuple(sides[result.winner]))


def without_totals(source: str) -> str:
    return _("From paper") if source == Source.PAPER else _("Forfeit")
