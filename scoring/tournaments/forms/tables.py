"""What is entered about a table or a draw."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.tournaments import records
from referee.tournaments.paper import Slip, likely_slips
from scoring.keys import fingerprint
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NameField, NumberField

SLIPS = {
    Slip.SHORT: _("Nobody reached %(target)s."),
    Slip.TOO_LARGE: _("A total is far beyond what play gives."),
    Slip.LOWER_WINS: _("The winner that is named has a lower total than another entrant."),
    Slip.TOTALS_DROPPED: _(
        "A forfeit is ticked, so typed totals will not be kept. Untick it to keep them."
    ),
}


class ResultForm(forms.Form):
    def __init__(
        self, table: records.Table, book: TournamentSheet, clocked: bool, data: Any = None
    ) -> None:
        super().__init__(data)
        self.table, self.settings, self.clocked, names = table, book.settings, clocked, book.names
        self.doubts: list[str] = []
        self.seats, totals = [side[0] for side in table.sides], table.totals()
        sides = {side[0]: book.side_name(side) for side in table.sides}
        for first, name in sides.items():
            total = self.fields[f"total{first}"] = NumberField(records.TOTALS, name)
            total.initial = totals.get(first)
        for entrant in table.entrants:
            self.fields[f"absent{entrant}"] = forms.BooleanField(
                label=_("Forfeit") + f": {names[entrant]}" if table.partners else _("Forfeit"),
                required=False,
                initial=entrant in table.absent,
            )
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winner"),
            choices=[("", _("The highest total")), *sides.items()],
            coerce=int,
            empty_value=None,
            required=False,
            help_text=_(
                "Name one only if the totals are level, or counting out decided otherwise."
            ),
        )
        leaders = [entrant for entrant in totals if totals[entrant] == max(totals.values())]
        if totals and leaders != [table.winner]:
            self.fields["winner"].initial = table.winner
        self.tie_broken_for = table.winner if len(leaders) > 1 else None

    def clean(self) -> None:
        """A result that looks like a slip is saved when it is sent again as it is."""
        if self.errors:
            return
        totals, absent, winner = self.result()
        present = self.table._replace(absent=tuple(absent)).present
        gone = set(self.seats).difference(present)
        slips = list(likely_slips(self.settings, totals, gone, len(present), winner, self.clocked))
        if slips and self.data.get("sure") != self.fingerprint():
            self.doubts = [SLIPS[slip] % {"target": self.settings.rules.target} for slip in slips]
            raise forms.ValidationError(self.doubts)

    def fingerprint(self) -> str:
        totals, absent, winner = self.result()
        return fingerprint("result", [sorted(totals.items()), sorted(absent), winner])

    def rows(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        sides = self.table.sides
        return [(self[f"total{side[0]}"], [self[f"absent{e}"] for e in side]) for side in sides]

    def result(self) -> tuple[dict[int, int], set[int], int | None]:
        data = self.cleaned_data
        totals = {e: data[f"total{e}"] for e in self.seats if data[f"total{e}"] is not None}
        winner, best = data["winner"], max(totals.values(), default=0)
        if winner == self.tie_broken_for and totals.get(winner, best) < best:
            winner = None  # it only broke a tie that is no longer there
        return totals, {e for e in self.table.entrants if data[f"absent{e}"]}, winner


class SwapForm(forms.Form):
    def __init__(self, book: TournamentSheet, data: Any = None) -> None:
        super().__init__(data)
        drawn = [e for table in (book.draft.tables if book.draft else ()) for e in table.entrants]
        choices = [("", "–"), *((str(e), book.names[e]) for e in book.by_name(drawn))]
        for name, label in (("one", _("Swap")), ("other", _("with"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class ClockForm(forms.Form):
    minutes = NumberField(range(records.CLOCK_MINUTES.stop), _("Minutes from now"), required=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unset = _("Type the number of minutes. The clock is as it was.")
        self.fields["minutes"].error_messages["required"] = unset


class CallForm(forms.Form):
    note = NameField(label=_("What is it about?"), most=MAX_REASON_LENGTH, required=False)
