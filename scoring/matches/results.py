"""How a match ended. A match has at most one result, and everything that counts it reads that."""

from typing import NamedTuple

from django.db.models import TextChoices

from referee.score.match_scores import MatchScore


class Source(TextChoices):
    DEALS = "deals"
    PAPER = "paper"
    ORGANISER = "organiser"
    """A forfeit, or a ruling that goes against the deals."""


class Status(TextChoices):
    OPEN = "open"
    """It is whatever the deals give, and follows their corrections."""
    CONFIRMED = "confirmed"
    """It is agreed, and the deals can no longer change."""
    REOPENED = "reopened"
    """It stands while the deals are being corrected, until another is confirmed."""


class MatchResult(NamedTuple):
    totals: tuple[int | None, ...]
    """For each side, with None where no cards count.

    An organiser may add entrants who were absent when the cards were dealt. They come last.
    """
    winner: int | None
    """A side. None if everyone forfeited."""
    source: str = Source.DEALS
    status: str = Status.OPEN

    @classmethod
    def of_deals(cls, score: MatchScore) -> "MatchResult | None":
        return None if score.winner is None else cls(score.totals, score.winner)

    @property
    def is_agreed(self) -> bool:
        return self.status != Status.OPEN

    @property
    def is_confirmed(self) -> bool:
        return self.status == Status.CONFIRMED

    def overrules(self, score: MatchScore) -> bool:
        totals = self.totals[: len(score.totals)]
        return (totals, self.winner) != (score.totals, score.winner)
