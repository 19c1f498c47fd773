"""A penalty or a bonus for a side, in one deal."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from referee.score.deals import ADJUSTMENTS, Deal
from scoring.matches.scoresheet import NamedSide
from scoring.web.forms import NumberField


def adjust_fields(sides: Sequence[NamedSide]) -> dict[str, forms.Field]:
    return {f"adjust-{side.id}": NumberField(ADJUSTMENTS, side.name) for side in sides}


def adjust_data(deal: Deal, sides: Sequence[NamedSide]) -> dict[str, int]:
    """What those fields hold for a deal."""
    by_side = zip(sides, deal.adjust, strict=False)
    return {f"adjust-{side.id}": points for side, points in by_side if points}


def adjustments(cleaned_data: Mapping[str, Any], sides: Sequence[NamedSide]) -> list[int]:
    return [cleaned_data.get(f"adjust-{side.id}") or 0 for side in sides]


class AdjustForm(forms.Form):
    """For a deal that is saved already."""

    entry = forms.IntegerField(min_value=1, max_value=2**62, widget=forms.HiddenInput)

    def __init__(self, sides: Sequence[NamedSide], entry: int, deal: Deal, data: Any) -> None:
        super().__init__(data, initial={"entry": entry, **adjust_data(deal, sides)})
        self.sides = sides
        self.fields |= adjust_fields(sides)

    def rows(self) -> list[tuple[NamedSide, forms.BoundField]]:
        return [(side, self[f"adjust-{side.id}"]) for side in self.sides]

    def by_side_id(self) -> dict[int, int]:
        points = adjustments(self.cleaned_data, self.sides)
        return {side.id: points[side.number] for side in self.sides}
