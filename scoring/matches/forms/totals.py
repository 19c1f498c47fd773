"""The totals that the sides start on: a handicap, or a match begun on paper."""

from typing import Any

from django import forms

from referee.score.deals import TYPED_POINTS
from scoring.matches.scorebook import Scorebook
from scoring.web.forms import NumberField, RevisionField


class StartTotalsForm(forms.Form):
    seen = RevisionField()

    def __init__(self, book: Scorebook, data: Any = None) -> None:
        super().__init__(data, initial={"seen": book.match.revision})
        self.sides = book.sides
        for side, total in zip(book.sides, book.record.totals_at_start, strict=True):
            field = self.fields[f"start{side.id}"] = NumberField(TYPED_POINTS, side.name)
            field.initial, field.widget.attrs["placeholder"] = total or None, 0

    def totals(self) -> dict[int, int]:
        return {side.id: self.cleaned_data[f"start{side.id}"] or 0 for side in self.sides}
