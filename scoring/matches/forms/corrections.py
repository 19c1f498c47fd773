"""Changing the players and the rules of a match under way."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from referee.games import GAMES
from referee.games.options import Value
from scoring.matches.forms.start import check_distinct
from scoring.matches.scorebook import Scorebook
from scoring.web.forms import NameField
from scoring.web.rules_form import RulesForm


class PlayersForm(forms.Form):
    """One row for each present seat: who it is, and where they really sit."""

    was = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, book: Scorebook, data: Any = None) -> None:
        super().__init__(data, initial={"was": book.seating_id})
        self.seats = range(len(book.seats))
        numbered = [(seat, seat + 1) for seat in self.seats]
        self.fields["first_dealer"] = forms.TypedChoiceField(
            choices=numbered, coerce=int, initial=book.record.first_dealer
        )
        for seat, name in enumerate(book.seats):
            self.fields[f"name{seat}"] = NameField(label=_("Name"), initial=name)
            self.fields[f"seat{seat}"] = forms.TypedChoiceField(
                label=_("Seat"), choices=numbered, coerce=int, initial=seat
            )

    def rows(self) -> list[tuple[int, forms.BoundField, forms.BoundField]]:
        return [(seat, self[f"name{seat}"], self[f"seat{seat}"]) for seat in self.seats]

    def clean(self) -> None:
        check_distinct(self, [f"name{seat}" for seat in self.seats])
        if {self.cleaned_data.get(f"seat{seat}") for seat in self.seats} != set(self.seats):
            raise forms.ValidationError(_("Give every player a different seat."))
        if "first_dealer" not in self.cleaned_data:
            raise forms.ValidationError(_("Choose a first dealer who is playing."))

    def names(self) -> list[str]:
        """By present seat."""
        return [self.cleaned_data[f"name{seat}"] for seat in self.seats]

    def seating(self) -> tuple[list[str], list[int], int]:
        """The names by their new seats, the seat that each came from, and the first dealer."""
        data = self.cleaned_data
        came_from = sorted(self.seats, key=lambda seat: data[f"seat{seat}"])
        names = [data[f"name{seat}"] for seat in came_from]
        return names, came_from, came_from.index(data["first_dealer"])


def rules_form(
    book: Scorebook, data: Any = None, changed: dict[str, Value] | None = None
) -> RulesForm:
    """A target that was not set by hand is left empty, so that it follows the other rules."""
    changed, record = changed or {}, book.record
    chosen = {**book.rules.options, "deals": record.max_deals, **changed}
    has_both_limits = record.max_deals and book.has_target
    is_by_hand = book.has_target and (book.match.target_by_hand or has_both_limits)
    shows_target = is_by_hand or "target" in changed
    initial = chosen if shows_target else chosen | {"target": None}
    form = RulesForm(GAMES[book.rules.game], data, initial, asks_deals=True)
    if book.has_target and not shows_target:
        form.fields["target"].widget.attrs["placeholder"] = chosen["target"]
    return form


class LastCapturesForm(forms.Form):
    """Asks who captured last in the deals that were entered before that scored."""

    def __init__(self, book: Scorebook, data: Any = None) -> None:
        super().__init__(data, prefix="last")
        for entry, deal in zip(book.entries, book.record.deals, strict=True):
            if deal.piles and deal.last_capture is None:
                self.fields[str(entry.pk)] = forms.TypedChoiceField(
                    label=_("Last capture in deal %(number)s") % {"number": entry.number},
                    choices=[(side.id, side.name) for side in book.at(entry.number).sides],
                    coerce=int,
                    required=False,
                    widget=forms.RadioSelect,
                )

    def answers(self) -> dict[int, int]:
        self.full_clean()
        return {int(entry): side for entry, side in self.cleaned_data.items() if side != ""}
