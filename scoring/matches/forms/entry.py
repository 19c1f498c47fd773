"""What the forms of a deal, a claim and an own pile share. They are always bound."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, cast

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from referee.cards import STANDARD_PACK, Count
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.parts.awards import Need
from referee.score import sweeps
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.piles import Most
from scoring.matches.forms.pile import PileForm
from scoring.matches.forms.slip import SlipForm, stint_in
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import NamedSide
from scoring.wording.names import COUNT_NAMES

MOST_SWEEPS = 2 * len(STANDARD_PACK) // sweeps.CARDS_PER_SWEEP


class Way(models.TextChoices):
    """How a deal is entered, if not by tokens with one pile left as the rest."""

    CHECK = "check"
    TYPED = "typed"
    WHOLE = "whole"
    """Only without scripts, where every pile is then shown as the whole pack."""


@cache
def _fields_for(*side_ids: int) -> dict[str, forms.Field]:
    ids = [(str(id_), id_) for id_ in side_ids]
    side = forms.TypedChoiceField(choices=ids, coerce=int, required=False)
    sides = forms.TypedMultipleChoiceField(choices=ids, coerce=int, required=False)
    count = forms.IntegerField(min_value=0, max_value=MOST_SWEEPS, required=False)
    return {
        "side": side,
        "last_capture": side,
        **{f"most-{name}": sides for name in Count},
        **{f"sweeps-{id_}": count for id_ in side_ids},
    }


class EntryForm(SlipForm):
    """Fields are named by side id, so a page drawn before seats were swapped still reads right."""

    kind: str

    way = forms.ChoiceField(choices=Way, required=False)

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(number, data)
        self.whole_match = book
        self.book = book = book.during(stint_in(data)) if book.earlier else book
        self.add_fields()
        self.full_clean()
        slot = next((s for s in book.entries if s.pk == self.cleaned_data.get("replaces")), None)
        self.number = slot.number if slot else number  # an earlier deal may have been removed
        self.before = book.score_before(max(self.number, book.record.deals_before + 1))
        self.meanwhile = book.meanwhile(self.cleaned_data.get("seen"))
        self.original = self._original()

    def add_fields(self) -> None:
        self.fields |= _fields_for(*self.book.side_ids)

    def _original(self) -> Deal:
        """The deal that is being corrected, which supplies whatever the form does not ask."""
        wanted = self.cleaned_data.get("replaces")
        if slot := next((slot for slot in self.book.own_entries if slot.pk == wanted), None):
            return self.book.deal(slot.number)
        entries = self.book.match.entries
        replaced = wanted and entries.filter(pk=wanted, stint=self.book.stint).first()
        return self.book.deal_of(replaced) if replaced else Deal()

    @cached_property
    def piles(self) -> dict[NamedSide, PileForm]:
        """A claim and an own pile hold one pile, which is named after the form's kind."""
        return {self.active: PileForm(self.data, self.kind, self.book.rules)}

    @property
    def given_piles(self) -> dict[NamedSide, PileForm]:
        return self.piles

    @property
    def unreadable(self) -> bool:
        return bool(self.errors) or any(pile.errors for pile in self.given_piles.values())

    def mistyped(self) -> Iterator[str]:
        """The boxes that hold something other than a count. Without scripts they take any text."""
        for side, pile in self.given_piles.items():
            for count in Count:
                if count in pile.errors:
                    yield ask_for_number(f"{COUNT_NAMES[count]} ({side.name})", pile.fields[count])
        for side in self.book.sides:
            if (name := f"sweeps-{side.id}") in self.errors:
                label = _("Sweeps")
                yield ask_for_number(f"{label} ({side.name})", self.fields[name])

    @property
    def active(self) -> NamedSide:
        """The side that claims, hands in its pile, or is being asked."""
        return self.side_in("side") or self.book.sides[0]

    def side_in(self, field: str) -> NamedSide | None:
        return next((s for s in self.book.sides if s.id == self.cleaned_data.get(field)), None)

    @cached_property
    def most(self) -> Most:
        return Most(*(self._seen_by_eye(count) for count in Count))

    def _seen_by_eye(self, count: Count) -> tuple[int, ...]:
        """Counts know better, so a guess gives way once they settle who has most."""
        counted = [pile for pile in self.given_piles.values() if pile.has_count_of(count)]
        if len(counted) == len(self.given_piles) >= len(self.book.sides) - 1:
            return ()
        named = self.cleaned_data.get(f"most-{count}", ())
        return tuple(side.number for side in self.book.sides if side.id in named)

    def sweeps_of(self, side: NamedSide) -> int:
        return self.cleaned_data.get(f"sweeps-{side.id}") or 0

    def sweeps(self) -> tuple[int, ...]:
        """Kept even where they have stopped scoring, because a correction may undo that."""
        counted = [side.number for side in self.book.sides for _ in range(self.sweeps_of(side))]
        asked = any(f"sweeps-{side.id}" in self.data for side in self.book.sides)
        if not (asked and self.book.rules.scores_sweeps) or counted == sorted(self.original.sweeps):
            return self.original.sweeps  # it knows their order too
        return tuple(counted)

    def deal(self) -> Deal | None:
        """None while something is missing."""
        raise NotImplementedError

    def gaps(self) -> Iterator[str]:
        """What must still be entered."""
        for count, need in self.book.rules.awards.counts.items():
            piles = self.given_piles.items()
            uncounted = [side for side, pile in piles if not pile.has_count_of(count)]
            if need is Need.NUMBER:
                yield from (ask_for_count(side, count) for side in uncounted)
            elif uncounted and not self.most.of(count):
                yield ask_who_has_most(count)

    def faults(self) -> Iterator[Fault]:
        made = self.sweeps()
        if self.unreadable:
            yield Fault(Code.BAD_REQUEST)
        if made != self.original.sweeps and sweeps.order_matters(made, self.book.rules):
            yield Fault(Code.SEVERAL_SWEEP_HOLDERS)
        if deal := self.deal():
            yield from deal_faults(deal, self.book.rules, self.book.record.sides)


def most_data(most: Most, sides: Sequence[NamedSide]) -> dict[str, list[int]]:
    return {f"most-{count}": [sides[side].id for side in most.of(count)] for count in Count}


def ask_for_number(name: object, field: forms.Field) -> str:
    number = cast(forms.IntegerField, field)
    sentence = _("%(name)s: type a whole number from %(low)s to %(high)s.")
    return sentence % {"name": name, "low": number.min_value, "high": number.max_value}


def ask_for_count(side: NamedSide, count: Count) -> str:
    if count is Count.CARDS:
        return _("%(side)s: count the cards.") % {"side": side.name}
    return _("%(side)s: count the spades.") % {"side": side.name}


def ask_who_has_most(count: Count) -> str:
    if count is Count.CARDS:
        return _("Say who has the most cards, or count them.")
    return _("Say who has the most spades, or count them.")
