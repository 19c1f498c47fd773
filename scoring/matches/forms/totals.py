"""The totals that the sides start on: a handicap, a match begun on paper, or agreed on joining."""

from typing import Any

from django import forms

from referee.score.deals import TYPED_POINTS
from scoring.matches.scorebook import Scorebook
from scoring.web.forms import NumberField, RevisionField


class StartTotalsForm(forms.Form):
    """For one stint. A side that goes on from an earlier total has none of its own."""

    seen = RevisionField()

    def __init__(self, book: Scorebook, data: Any = None) -> None:
        super().__init__(data, initial={"seen": book.match.revision})
        self.sides = book.sides_with_own_start
        for side in self.sides:
            field = self.fields[f"start{side.id}"] = NumberField(TYPED_POINTS, side.name)
            field.initial = book.record.totals_at_start[side.number] or None
            field.widget.attrs["placeholder"] = 0

    def totals(self) -> dict[int, int]:
        return {side.id: self.cleaned_data[f"start{side.id}"] or 0 for side in self.sides}
