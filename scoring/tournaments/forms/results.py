"""A result from paper. A table's page and each row of a round's grid are this one form."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from referee.fault_codes import Code
from referee.faults import Fault
from referee.tournaments import records
from referee.tournaments.paper import Typed, contenders, leaders
from scoring.keys import fingerprint
from scoring.tournaments.forms.typed_results import SideFields, TypedResultForm
from scoring.tournaments.presenters.doubts import changed_meanwhile, doubts_about
from scoring.tournaments.presenters.seatings import TableLine
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NumberField
from scoring.wording.faults import explain

FORFEIT = "x"
"""Typed in place of a total, on a keyboard that has letters."""


class TotalField(NumberField):
    def __init__(self) -> None:
        super().__init__(records.TOTALS, "")
        self.error_messages["invalid"] = gettext_lazy("Type a whole number for each total.")

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()
        return None if _is_forfeit(text) else super().to_python(text)


class ResultForm(TypedResultForm):
    """A valid one may still have `doubts`, which are asked about before it is saved."""

    def __init__(
        self,
        line: TableLine,
        book: TournamentSheet,
        data: QueryDict | None = None,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix, _as_stored(line.table))
        self.line, self.table = line, line.table
        self.book = book.as_in_round(line.round)
        self.doubts: list[str] = []
        for side in self.table.sides:
            self.fields[f"total{side[0]}"] = TotalField()
        for entrant in self.table.entrants:
            self.fields[f"absent{entrant}"] = forms.BooleanField(required=False)

    def clean(self) -> None:
        if self.errors:
            return
        self._read_typed_forfeits()
        if len(self._named_winners()) > 1:
            raise forms.ValidationError(explain(Fault(Code.WINNER_NEEDED)))
        if self.changes_nothing():  # as after a double click
            return
        self._check_complete()
        if candidates := self._who_may_have_won():
            names = {side: self.book.side_name(self.table.side_of(side)) for side in candidates}
            self.ask_who_won(self.book.settings.rules, self._totals_of_those_present(), names)
            return
        self.doubts = self.changed_meanwhile()
        if not self._rest_play_on():
            self.doubts += doubts_about(self.result, self.line, self.book)

    @cached_property
    def result(self) -> Typed:
        """Only once the fields are clean."""
        data, table = self.cleaned_data, self.table
        typed = {side[0]: data[f"total{side[0]}"] for side in table.sides}
        return Typed(
            totals={side: total for side, total in typed.items() if total is not None},
            absent={entrant for entrant in table.entrants if data[f"absent{entrant}"]},
            winner=next(iter(self._named_winners()), None),
        )

    def winner(self) -> int | None:
        """None while the totals are level, or where nobody came."""
        present = self._present()
        if len(present) < 2:
            return next(iter(present), None)
        best = leaders(self._totals_of_those_present())
        return self.result.winner or (best[0] if len(best) == 1 else None)

    def changes_nothing(self) -> bool:
        """The same result again does change a table in doubt, as it ends that doubt."""
        typed, table = self.result, self.table
        if self.line.in_doubt or (typed.totals, typed.absent) != (table.totals(), {*table.absent}):
            return False
        return self.winner() == table.winner if table.result else self._rest_play_on()

    @property
    def mark(self) -> str:
        return self.line.mark

    def what_it_is_now(self) -> str:
        return changed_meanwhile(self.line)

    def agrees_to(self, sentences: Sequence[str], others: Sequence["ResultForm"]) -> bool:
        """`others` are saved together with this one, so a yes is for their results too."""
        return self.sent_as("sure") == [_yes_to(sentences, [self, *others])]

    def ask(self, sentences: Sequence[str], others: Sequence["ResultForm"]) -> None:
        together = [self, *others]
        replaces = any(form.is_stale() for form in together)
        self.ask_for_a_yes(sentences, _yes_to(sentences, together), replaces)

    def needs_rarer_fields(self) -> bool:
        """A typed forfeit of drawn partners does not say which of the two stayed away."""
        return self.table.partners and any(map(_is_forfeit, self.values().values()))

    def sides(self) -> list[SideFields]:
        shown = self.values()
        return [
            SideFields(
                seat.entrant,
                seat.name,
                seat.players,
                seat.won,
                shown.get(f"total{seat.entrant}", ""),
                seat.entrant in self._named_winners(),
                [(e, self.book.names[e], f"absent{e}" in shown) for e in side],
            )
            for seat, side in zip(self.line.seats, self.table.sides, strict=True)
        ]

    def _named_winners(self) -> list[int]:
        return self.named_among([side[0] for side in self.table.sides])

    def _present(self) -> records.Seats:
        return self.table._replace(absent=tuple(self.result.absent)).present

    def _totals_of_those_present(self) -> dict[int, int]:
        present = self._present()
        return {side: total for side, total in self.result.totals.items() if side in present}

    def _read_typed_forfeits(self) -> None:
        for side in self.table.sides:
            if not any(map(_is_forfeit, self.sent_as(f"total{side[0]}"))):
                continue
            if len(side) == 1:
                self.cleaned_data[f"absent{side[0]}"] = True
            elif not any(self.cleaned_data[f"absent{entrant}"] for entrant in side):
                raise forms.ValidationError(
                    gettext("Tick who forfeits. A partner who came counts as sitting out.")
                )

    def _rest_play_on(self) -> bool:
        """A forfeit with no totals at a large table is no result, and nor is taking one back."""
        totals, absent, named = self.result
        is_about_a_forfeit = bool(absent or self.table.absent) and not (totals or named)
        return is_about_a_forfeit and self.table.is_open and len(self._present()) > 1

    def _check_complete(self) -> None:
        totals, _absent, named = self.result
        present = self._present()
        if named and named not in present:
            raise forms.ValidationError(gettext("Whoever forfeits cannot be the winner."))
        needs_totals = len(present) > 1 and not self._rest_play_on()
        if needs_totals and not totals.keys() >= set(present):
            raise forms.ValidationError(explain(Fault(Code.TOTALS_NEEDED)))

    def _who_may_have_won(self) -> list[int]:
        """Empty where the winner is named, or the totals leave no doubt."""
        candidates = contenders(self.book.settings.rules, self._totals_of_those_present())
        return candidates if len(candidates) > 1 and not self.result.winner else []


def _yes_to(sentences: Sequence[str], together: Sequence[ResultForm]) -> str:
    results = []
    for form in together:
        totals, absent, winner = form.result
        results.append([form.line.mark, sorted(totals.items()), sorted(absent), winner])
    return fingerprint("sure", [results, sentences])


def _is_forfeit(text: object) -> bool:
    return isinstance(text, str) and text.strip().lower() == FORFEIT


def _as_stored(table: records.Table) -> dict[str, str]:
    totals = table.totals()
    stored = {f"total{side}": str(total) for side, total in totals.items()}
    stored |= {f"absent{entrant}": "on" for entrant in table.absent}
    if totals and leaders(totals) != [table.winner]:
        stored["winner"] = str(table.winner)
    return stored
