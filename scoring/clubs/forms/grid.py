"""A result from paper for a match that is stored: a row of the evening's grid, or a correction."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from referee.clubs.outcomes import TableResult
from scoring.clubs.forms.paper import PaperForm
from scoring.clubs.played import Played, result_mark
from scoring.wording.names import score_line


class PaperRow(PaperForm):
    """Emptying it takes the result from paper back."""

    def __init__(self, played: Played, data: QueryDict | None = None) -> None:
        record = played.match.record_without_deals()
        super().__init__(record, data, prefix_of(played), _typed_before(played))
        self.played = played
        self.may_be_empty = not played.is_only_a_result

    @property
    def mark(self) -> str:
        return result_mark(self.played.match, self.played.result)

    def what_it_is_now(self) -> str:
        result = self.played.result
        totals = result.totals if result else self.played.match.totals
        sides = []
        for side in self.numbers:
            total = "" if totals[side] is None else f" {totals[side]}"
            star = " ★" if result and result.winner == side else ""
            sides.append(self.name_of(side) + total + star)
        sentence = _(
            "Somebody else has changed this table. It is now: %(now)s. Yours is not saved."
        )
        return sentence % {"now": " – ".join(sides)}

    def changes_nothing(self) -> bool:
        """As after a double click, or when the table's own phone has given the same result."""
        now = self.played.result
        if self.result is None or now is None:
            return self.result == self.stored
        return self.result == (now.totals, now.winner)

    def doubts(self) -> list[str]:
        return [*self.changed_meanwhile(), *self._against_the_deals(), *super().doubts()]

    def news(self) -> str:
        """What saving it has undone, if anything."""
        if self.result is None:
            return _("The result is removed.")
        if self.stored is None or self.stored.winner == self.result.winner:
            return ""
        before, after = self.name_of(self.stored.winner), self.name_of(self.result.winner)
        sentence = _("The winner has changed: %(before)s → %(after)s")
        return sentence % {"before": before, "after": after}

    def on_its_phone(self) -> str:
        """The totals that its deals give, for as long as they count."""
        totals = self.played.match.totals
        return score_line(totals) if any(totals) and not self.stored else ""

    def _against_the_deals(self) -> list[str]:
        if self.result is None:
            return [_("The result will be removed, and the match will be open again.")]
        if not (totals := self.on_its_phone()):
            return []
        if self.played.result is None:
            sentence = _("The table is still scoring on its phone, at %(totals)s. This ends it.")
            return [sentence % {"totals": totals}]
        sentence = _(
            "The table scored %(totals)s on its phone. Winner: %(winner)s. "
            "Your result will count instead."
        )
        winner = self.name_of(self.played.result.winner or 0)
        return [sentence % {"totals": totals, "winner": winner}]


def prefix_of(played: Played) -> str:
    return f"m{played.match.pk}"


def _typed_before(played: Played) -> TableResult | None:
    """A result that the deals give is not put in the boxes."""
    result = played.result
    if result is None or not result.is_agreed or result.winner is None:
        return None
    return TableResult(result.totals[: len(played.sides)], result.winner)
