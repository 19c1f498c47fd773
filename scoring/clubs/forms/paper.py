"""A result from paper: its totals or only its winner, and the day on which it was played."""

from datetime import date, datetime

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.clubs.outcomes import TableResult, noon_of
from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.matches import Record
from referee.tournaments.paper import contenders, leaders, slips_in_totals
from referee.tournaments.records import TOTALS
from scoring.clubs.access import Visit
from scoring.keys import fingerprint
from scoring.tournaments.forms.typed_results import SideFields, TypedResultForm
from scoring.tournaments.presenters.doubts import SLIPS
from scoring.web.forms import NumberField, PastDayField
from scoring.wording.faults import explain
from scoring.wording.names import side_name

TOO_OLD = gettext_lazy(
    "Only the club's secret link can add or change a result that is over a week old."
)


class DayForm(forms.Form):
    def __init__(self, visit: Visit, day: date, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.visit = visit
        self.fields["date"] = PastDayField(day)
        # So that a stale page, on which the day was left alone, does not put an old one back.
        self.fields["date"].show_hidden_initial = True

    def clean_date(self) -> date:
        day: date = self.cleaned_data["date"]
        if not self.visit.may_change_results_of(day):
            raise forms.ValidationError(TOO_OLD)
        return day

    def ended(self) -> datetime:
        now = timezone.now().replace(microsecond=0)
        day = self.cleaned_data["date"]
        return now if day == self.visit.club.today() else min(now, noon_of(day))


class PaperForm(TypedResultForm):
    """For a match that is not stored yet. It is valid once any question that it has is answered."""

    rarer_label = gettext_lazy("Only the winner, a minus or another winner")
    may_be_empty = False

    def __init__(
        self,
        record: Record,
        data: QueryDict | None = None,
        prefix: str | None = None,
        stored: TableResult | None = None,
    ) -> None:
        """`stored` is what was typed before."""
        super().__init__(data, prefix, _as_typed(stored))
        self.record, self.stored = record, stored
        self.numbers = range(len(record.sides))
        self.result: TableResult | None = None
        """Of a valid form. None where it is empty."""
        for side in self.numbers:
            field = self.fields[f"total{side}"] = NumberField(TOTALS, "")
            field.error_messages["invalid"] = _("Type a whole number for each total.")

    @property
    def mark(self) -> str:
        return ""

    def what_it_is_now(self) -> str:
        return explain(Fault(Code.CLUB_CHANGED))

    def sides(self) -> list[SideFields]:
        shown, named = self.values(), self.named_among(self.numbers)
        return [
            SideFields(
                id=side,
                name=self.name_of(side),
                players=self.record.sides[side],
                won=self.stored is not None and self.stored.winner == side,
                total=shown.get(f"total{side}", ""),
                is_named_winner=side in named,
            )
            for side in self.numbers
        ]

    def clean(self) -> None:
        if self.errors:
            return
        typed = tuple(self.cleaned_data[f"total{side}"] for side in self.numbers)
        totals = _given(typed)
        named = self.named_among(self.numbers)
        if len(named) > 1:
            raise forms.ValidationError(explain(Fault(Code.WINNER_NEEDED)))
        if (totals and None in typed) or not (totals or named or self.may_be_empty):
            raise forms.ValidationError(_("Give every total, or only the winner."))

        may_have_won = named or contenders(self.record.rules, totals)
        if len(may_have_won) > 1:
            names = {side: self.name_of(side) for side in may_have_won}
            self.ask_who_won(self.record.rules, totals, names)
            return
        self.result = TableResult(typed, may_have_won[0]) if may_have_won else None
        if self.changes_nothing():
            return
        doubts = self.doubts()
        yes = fingerprint("sure", [self.mark, self.result, doubts])
        if doubts and self.sent_as("sure") != [yes]:
            label = "" if self.result else _("Remove the result")
            self.ask_for_a_yes(doubts, yes, self.is_stale(), label)

    def changes_nothing(self) -> bool:
        return False

    def doubts(self) -> list[str]:
        """What may be right, but is more likely a slip."""
        totals = _given(self.result.totals) if self.result else {}
        if self.result is None or not totals:
            return []
        rules, winner = self.record.rules, self.result.winner
        was_level = self.stored is not None and len(leaders(_given(self.stored.totals))) > 1
        slips = slips_in_totals(rules, self.record.max_deals, totals, winner, was_level)
        words = {"target": rules.target, "winner": self.name_of(winner)}
        return [SLIPS[slip] % words for slip in slips]

    def name_of(self, side: int) -> str:
        return side_name(self.record.sides[side])


def _given(totals: tuple[int | None, ...]) -> dict[int, int]:
    return {side: total for side, total in enumerate(totals) if total is not None}


def _as_typed(result: TableResult | None) -> dict[str, str]:
    if result is None:
        return {}
    totals = _given(result.totals)
    typed = {f"total{side}": str(total) for side, total in totals.items()}
    if leaders(totals) != [result.winner]:
        typed["winner"] = str(result.winner)
    return typed
