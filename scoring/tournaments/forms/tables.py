"""What is entered about a draw, the clock or a call."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.tournaments import records
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NameField, NumberField


class SwapForm(forms.Form):
    def __init__(self, book: TournamentSheet, data: Any = None) -> None:
        super().__init__(data)
        drawn = [e for table in (book.draft.tables if book.draft else ()) for e in table.entrants]
        choices = [("", "–"), *((str(e), book.names[e]) for e in book.by_name(drawn))]
        for name, label in (("one", _("Swap")), ("other", _("with"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)

    def clean(self) -> None:
        if self.errors or self.cleaned_data["one"] == self.cleaned_data["other"]:
            raise forms.ValidationError(_("Choose two entrants of the draw."))


class ClockForm(forms.Form):
    minutes = NumberField(range(records.CLOCK_MINUTES.stop), _("Minutes from now"), required=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unset = _("Type the number of minutes. The clock is as it was.")
        self.fields["minutes"].error_messages["required"] = unset


class CallForm(forms.Form):
    note = NameField(label=_("What is it about?"), most=MAX_REASON_LENGTH, required=False)
