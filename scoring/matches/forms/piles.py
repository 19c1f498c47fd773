"""A deal that was played out, given by its piles."""

from collections.abc import Iterator
from functools import cached_property

from django import forms
from django.utils.translation import gettext as _

from referee.score.deal_checks import WORKED_OUT
from referee.score.deals import Deal
from scoring.matches.forms.adjust import adjust_fields, adjustments
from scoring.matches.forms.entry import EntryForm, Way, ask_for_number
from scoring.matches.forms.pile import PileForm
from scoring.matches.scoresheet import NamedSide


class PilesForm(EntryForm):
    kind = "piles"

    def add_fields(self) -> None:
        super().add_fields()
        self.fields |= adjust_fields(self.book.sides)

    def adjust_rows(self) -> list[tuple[NamedSide, forms.BoundField]]:
        return [(side, self[f"adjust-{side.id}"]) for side in self.book.sides]

    def mistyped(self) -> Iterator[str]:
        yield from super().mistyped()
        for side, field in self.adjust_rows():
            if field.errors:
                label = _("Penalty or bonus")
                yield ask_for_number(f"{label} ({side.name})", field.field)

    @cached_property
    def piles(self) -> dict[NamedSide, PileForm]:
        book = self.book
        return {side: PileForm(self.data, f"pile{side.id}", book.rules) for side in book.sides}

    @property
    def given_piles(self) -> dict[NamedSide, PileForm]:
        return {side: pile for side, pile in self.piles.items() if pile.is_given}

    def deal(self) -> Deal | None:
        if any(self.gaps()):
            return None
        last = self.side_in("last_capture")
        return Deal(
            piles=tuple(pile.pile() if pile.is_given else None for pile in self.piles.values()),
            most=self.most,
            sweeps=self.sweeps(),
            last_capture=last.number if last else self.original.last_capture,
        ).adjusted(adjustments(self.cleaned_data, self.book.sides))

    def gaps(self) -> Iterator[str]:
        missing = [side for side, pile in self.piles.items() if not pile.is_given]
        if self.cleaned_data.get("way") != Way.CHECK:
            missing = missing[:-WORKED_OUT]
        for side in missing:
            yield _("%(side)s: tap the point cards in the pile.") % {"side": side.name}
        yield from super().gaps()
        if self.book.rules.scores_last_capture and not self.side_in("last_capture"):
            yield _("Tap who made the last capture.")
