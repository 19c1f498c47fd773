"""One table's row in the grid of results from paper."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.clubs.outcomes import TableResult
from referee.fault_codes import Code
from referee.faults import Fault
from referee.tournaments.paper import contenders, leaders, slips_in_totals
from referee.tournaments.records import TOTALS
from scoring.clubs.played import Played, result_mark
from scoring.keys import fingerprint
from scoring.tournaments.forms.typed_results import SideFields, TypedResultForm
from scoring.tournaments.presenters.doubts import SLIPS
from scoring.web.forms import NumberField
from scoring.wording.faults import explain
from scoring.wording.names import score_line, side_name


class PaperRow(TypedResultForm):
    """It is valid only once any question that it has is answered."""

    rarer_label = gettext_lazy("Only the winner, a minus or another winner")

    def __init__(self, played: Played, data: QueryDict | None = None) -> None:
        self.played = played
        self.numbers = range(len(played.sides))
        super().__init__(data, prefix_of(played), _as_typed(self.stored))
        for side in self.numbers:
            field = self.fields[f"total{side}"] = NumberField(TOTALS, "")
            field.error_messages["invalid"] = _("Type a whole number for each total.")
        self.result: TableResult | None = None
        """Of a valid row. None takes the result from paper back."""

    @property
    def stored(self) -> TableResult | None:
        """What was typed before. A result that the deals give is not in the boxes."""
        result = self.played.result
        if result is None or not result.is_agreed or result.winner is None:
            return None
        return TableResult(result.totals[: len(self.numbers)], result.winner)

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
            sides.append(self._name(side) + total + star)
        sentence = _(
            "Somebody else has changed this table. It is now: %(now)s. Yours is not saved."
        )
        return sentence % {"now": " – ".join(sides)}

    def sides(self) -> list[SideFields]:
        shown, named, stored = self.values(), self.named_among(self.numbers), self.stored
        return [
            SideFields(
                id=side,
                name=self._name(side),
                players=self.played.sides[side],
                won=stored is not None and stored.winner == side,
                total=shown.get(f"total{side}", ""),
                is_named_winner=side in named,
            )
            for side in self.numbers
        ]

    def clean(self) -> None:
        if self.errors:
            return
        typed = tuple(self.cleaned_data[f"total{side}"] for side in self.numbers)
        totals = {side: total for side, total in enumerate(typed) if total is not None}
        named = self.named_among(self.numbers)
        if len(named) > 1:
            raise forms.ValidationError(explain(Fault(Code.WINNER_NEEDED)))
        if (totals and None in typed) or (self.played.is_only_a_result and not (totals or named)):
            raise forms.ValidationError(_("Give every total, or only the winner."))

        record = self.played.match.record_without_deals()
        may_have_won = named or contenders(record.rules, totals)
        if len(may_have_won) > 1:
            self.ask_who_won(record.rules, totals, {n: self._name(n) for n in may_have_won})
            return
        self.result = TableResult(typed, may_have_won[0]) if may_have_won else None
        if self.changes_nothing():
            return

        doubts = [*self.changed_meanwhile(), *self._against_the_deals()]
        if self.result and totals:
            winner = self.result.winner
            broke_a_tie = self._was_level() and bool(named)
            words = {"target": record.rules.target, "winner": self._name(winner)}
            slips = slips_in_totals(record.rules, record.max_deals, totals, winner, broke_a_tie)
            doubts += [SLIPS[slip] % words for slip in slips]
        yes = fingerprint("sure", [self.mark, self.result, doubts])
        if doubts and self.sent_as("sure") != [yes]:
            label = "" if self.result else _("Remove the result")
            self.ask_for_a_yes(doubts, yes, self.is_stale(), label)

    def changes_nothing(self) -> bool:
        """As after a double click, or when the table's own phone has given the same result."""
        now = self.played.result
        if self.result is None or now is None:
            return self.result == self.stored
        return self.result == (now.totals, now.winner)

    def news(self) -> str:
        """What saving it has undone, if anything."""
        if self.result is None:
            return _("The result is removed.")
        if self.stored is None or self.stored.winner == self.result.winner:
            return ""
        winners = {
            "before": self._name(self.stored.winner),
            "after": self._name(self.result.winner),
        }
        return _("The winner has changed: %(before)s → %(after)s") % winners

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
        return [sentence % {"totals": totals, "winner": self._name(self.played.result.winner or 0)}]

    def _was_level(self) -> bool:
        return self.stored is not None and len(leaders(_given(self.stored))) > 1

    def _name(self, side: int) -> str:
        return side_name(self.played.sides[side])


def prefix_of(played: Played) -> str:
    return f"m{played.match.pk}"


def _given(result: TableResult) -> dict[int, int]:
    return {side: total for side, total in enumerate(result.totals) if total is not None}


def _as_typed(result: TableResult | None) -> dict[str, str]:
    if result is None:
        return {}
    totals = _given(result)
    typed = {f"total{side}": str(total) for side, total in totals.items()}
    if leaders(totals) != [result.winner]:
        typed["winner"] = str(result.winner)
    return typed
