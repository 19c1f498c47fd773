"""A result that was decided away from the deals, and stands in place of what they give."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.wording.names import score_line


class Ruled(NamedTuple):
    totals: tuple[int | None, ...]
    """For each side of the match. None where no cards count."""
    winner: int | None
    headline: str

    def written(self) -> dict[str, object]:
        return {"result": {"totals": self.totals, "winner": self.winner}}

    def score_line(self) -> str:
        played = [total for total in self.totals if total is not None]
        return score_line(played) if played else _("Forfeit")
