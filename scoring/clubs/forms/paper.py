"""A result from paper: when it was played, and its totals or only its winner."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from referee.clubs.outcomes import TableResult, noon_of
from referee.fault_codes import Code
from referee.faults import Fault
from referee.seating import Sides
from referee.tournaments.records import TOTALS
from scoring.clubs.access import Visit
from scoring.web.forms import NumberField, PastDayField
from scoring.wording.faults import explain
from scoring.wording.names import side_name

TOO_OLD = _("Only the club's secret link can add or change a result that is over a week old.")


class DayForm(forms.Form):
    """The day on which a result from paper was played."""

    def __init__(self, visit: Visit, day: date, data: Any = None) -> None:
        super().__init__(data)
        self.visit = visit
        self.fields["date"] = PastDayField(day)

    def clean_date(self) -> date:
        day: date = self.cleaned_data["date"]
        if not self.visit.may_change_results_of(day):
            raise forms.ValidationError(TOO_OLD)
        return day


class PaperResultForm(DayForm):
    def __init__(self, visit: Visit, sides: Sides, data: Any = None) -> None:
        self.today = visit.club.today()
        super().__init__(visit, self.today, data)
        self.sides = range(len(sides))
        for side, players in enumerate(sides):
            self.fields[f"total{side}"] = NumberField(TOTALS, side_name(players))
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winner"),
            choices=[("", _("The highest total")), *enumerate(map(side_name, sides))],
            coerce=int,
            empty_value=None,
            required=False,
            help_text=_("If you know only who won, leave the totals empty."),
        )

    def total_fields(self) -> list[forms.BoundField]:
        return [self[f"total{side}"] for side in self.sides]

    def clean(self) -> None:
        if self.errors:
            return
        totals = self._totals()
        given = [total for total in totals if total is not None]
        has_one_leader = bool(given) and given.count(max(given)) == 1
        if given and None in totals:
            raise forms.ValidationError(_("Give every total, or only the winner."))
        if self.cleaned_data["winner"] is None and not has_one_leader:
            message = explain(Fault(Code.WINNER_NEEDED)) if given else _("Choose one.")
            self.add_error("winner", message)

    def result(self) -> TableResult:
        totals, winner = self._totals(), self.cleaned_data["winner"]
        if winner is None:
            winner = max(self.sides, key=lambda side: totals[side] or 0)
        return TableResult(totals, winner)

    def ended(self) -> datetime:
        now = timezone.now().replace(microsecond=0)
        day = self.cleaned_data["date"]
        return now if day == self.today else min(now, noon_of(day))

    def _totals(self) -> tuple[int | None, ...]:
        return tuple(self.cleaned_data[f"total{side}"] for side in self.sides)
