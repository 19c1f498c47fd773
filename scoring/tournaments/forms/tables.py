"""What is entered about a table or a draw."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.formats.tournaments import MAX_REASON_LENGTH
from referee.tournaments import records
from scoring.tournaments.book import TournamentBook
from scoring.web.forms import NameField, NumberField


class ResultForm(forms.Form):
    early = forms.BooleanField(label=_("The match ended early"), required=False)

    def __init__(
        self, table: records.Table, names: Mapping[int, str], target: int | None, data: Any = None
    ) -> None:
        """`target` is None where a match may end short of it."""
        super().__init__(data)
        self.target = target
        self.seats, totals = table.entrants, table.totals()
        for entrant in self.seats:
            total = self.fields[f"total{entrant}"] = NumberField(records.TOTALS, names[entrant])
            total.initial = totals.get(entrant)
            self.fields[f"absent{entrant}"] = forms.BooleanField(
                label=_("Forfeit"), required=False, initial=entrant in table.absent
            )
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winner"),
            choices=[("", _("The highest total")), *((str(e), names[e]) for e in self.seats)],
            coerce=int,
            empty_value=None,
            required=False,
            help_text=_("Name one only if counting out or a claim decided otherwise."),
        )
        leaders = [entrant for entrant in totals if totals[entrant] == max(totals.values())]
        if totals and leaders != [table.winner]:
            self.fields["winner"].initial = table.winner

    def clean(self) -> None:
        totals = [self.cleaned_data.get(f"total{entrant}") for entrant in self.seats]
        given = [total for total in totals if total is not None]
        forfeits = any(self.cleaned_data[f"absent{entrant}"] for entrant in self.seats)
        short = self.target and given and max(given) < self.target and not forfeits
        if short and not self.cleaned_data["early"]:
            sentence = _(
                "Nobody reached %(target)s. Check the totals, or tick that it ended early."
            )
            self.add_error("early", sentence % {"target": self.target})

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"total{entrant}"], self[f"absent{entrant}"]) for entrant in self.seats]

    def result(self) -> tuple[dict[int, int], set[int], int | None]:
        data = self.cleaned_data
        totals = {e: data[f"total{e}"] for e in self.seats if data[f"total{e}"] is not None}
        return totals, {e for e in self.seats if data[f"absent{e}"]}, data["winner"]


class SwapForm(forms.Form):
    def __init__(self, book: TournamentBook, data: Any = None) -> None:
        super().__init__(data)
        drawn = [e for table in (book.draft.tables if book.draft else ()) for e in table.entrants]
        choices = [("", "–"), *((str(e), book.names[e]) for e in book.by_name(drawn))]
        for name, label in (("one", _("Swap")), ("other", _("with"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class ClockForm(forms.Form):
    minutes = NumberField(range(records.CLOCK_MINUTES.stop), _("Minutes from now"))


class CallForm(forms.Form):
    note = NameField(label=_("What is it about?"), most=MAX_REASON_LENGTH, required=False)
