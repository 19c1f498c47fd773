"""A deal or a claim while it is being entered. These forms are always bound, seldom complete."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from referee.cards import STANDARD_PACK, Card, Count
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.parts.awards import Need
from referee.score import sweeps
from referee.score.deal_checks import deal_faults
from referee.score.deals import Claim, Deal
from referee.score.piles import Most, tally
from scoring.matches.forms.pile import PileForm
from scoring.matches.forms.slip import SlipForm
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import NamedSide

MOST_SWEEPS = 2 * len(STANDARD_PACK) // sweeps.CARDS_PER_SWEEP
TIE = "tie"
"""Between two sides, where one tap must do. More sides tie by being tapped together."""


@cache
def _fields_for(*side_ids: int) -> dict[str, forms.Field]:
    ids = [(str(id_), id_) for id_ in side_ids]
    side = forms.TypedChoiceField(choices=ids, coerce=int, required=False)
    most = forms.MultipleChoiceField(choices=[*ids, (TIE, TIE)], required=False)
    count = forms.IntegerField(min_value=0, max_value=MOST_SWEEPS, required=False)
    return {
        **dict.fromkeys(("side", "last_capture"), side),
        **{f"most-{name}": most for name in Most._fields},
        **{f"sweeps-{id_}": count for id_ in side_ids},
    }


class EntryForm(SlipForm):
    """Fields are named by side id, so a page drawn before seats were swapped still reads right."""

    kind: str
    piles: list[PileForm]

    whole = forms.BooleanField(required=False)

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(number, data)
        self.book = book
        self.add_fields()
        self.full_clean()
        slot = next((s for s in book.entries if s.pk == self.cleaned_data.get("replaces")), None)
        self.number = slot.number if slot else number  # an earlier deal may have been removed
        self.before = book.score_before(self.number)
        self.meanwhile = book.meanwhile(self.cleaned_data.get("seen"))
        self.original = self._original()

    def add_fields(self) -> None:
        self.fields |= _fields_for(*self.book.match.side_ids)

    @property
    def unreadable(self) -> bool:
        return bool(self.errors) or any(pile.errors for pile in self.piles)

    @property
    def sweeps_stopped(self) -> bool:
        return self.book.rules.sweeps_stopped(self.before.totals)

    @property
    def active(self) -> NamedSide:
        return self.side_in("side") or self.book.sides[0]

    def _original(self) -> Deal:
        """The deal that is being corrected, which supplies whatever the form does not ask."""
        wanted = self.cleaned_data.get("replaces")
        found = zip(self.book.entries, self.book.record.deals, strict=True)
        if standing := next((deal for entry, deal in found if entry.pk == wanted), None):
            return standing
        replaced = wanted and self.book.match.entries.filter(pk=wanted).first()
        return self.book.deal_of(replaced) if replaced else Deal()

    @cached_property
    def most(self) -> Most:
        tapped = (self.cleaned_data.get(f"most-{name}", ()) for name in Most._fields)
        sides = self.book.sides
        return Most(*(tuple(s.number for s in sides if {TIE, str(s.id)} & {*t}) for t in tapped))

    def side_in(self, field: str) -> NamedSide | None:
        return next((s for s in self.book.sides if s.id == self.cleaned_data.get(field)), None)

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
        """None while a pile is incomplete."""
        raise NotImplementedError

    def gaps(self) -> Iterator[str]:
        """What must still be entered."""
        raise NotImplementedError

    def faults(self) -> Iterator[Fault]:
        made = self.sweeps()
        if self.unreadable:
            yield Fault(Code.BAD_REQUEST)
        if made != self.original.sweeps and sweeps.order_matters(made, self.book.rules):
            yield Fault(Code.SEVERAL_SWEEP_HOLDERS)
        if deal := self.deal():
            found = deal_faults(deal, self.book.rules, self.book.record.sides)
            yield from (fault for fault in found if fault.code != Code.LAST_CAPTURE_NEEDED)

    def held_elsewhere(self) -> list[Card]:
        """Cards that are known to be in piles that this form does not hold."""
        return []

    def _pile_form(self, prefix: str) -> PileForm:
        return PileForm(self.data, prefix, self.book.rules, self.cleaned_data["whole"], self.most)


class PilesForm(EntryForm):
    kind = "piles"

    check = forms.BooleanField(required=False)

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(book, number, data)
        self.piles = [self._pile_form(f"pile{side.id}") for side in book.sides]

    @cached_property
    def rest(self) -> NamedSide | None:
        """The side whose pile is worked out: the only one that nobody has begun to enter."""
        waiting = [side for side in self.book.sides if not self.piles[side.number].touched]
        if len(waiting) == 2 and self.active in waiting:
            waiting.remove(self.active)
        return waiting[0] if len(waiting) == 1 and not self.cleaned_data["check"] else None

    @cached_property
    def unfinished(self) -> list[NamedSide]:
        """From the side that is showing, round the table. Only that one can be done with no tap."""
        sides, first = self.book.sides, self.active.number
        return [
            side
            for side in sides[first:] + sides[:first]
            if side != self.rest
            and (
                self.piles[side.number].pile() is None
                or not (self.piles[side.number].touched or side == self.active)
            )
        ]

    def deal(self) -> Deal | None:
        if self.unfinished:
            return None
        last, sides = self.side_in("last_capture"), self.book.sides
        return Deal(
            piles=tuple(None if s == self.rest else self.piles[s.number].pile() for s in sides),
            most=self.most,
            sweeps=self.sweeps(),
            last_capture=last.number if last else self.original.last_capture,
        )

    def gaps(self) -> Iterator[str]:
        for side in self.unfinished:
            yield gap(self.piles[side.number], side)
        if self.book.rules.scores_last_capture and not self.side_in("last_capture"):
            yield _("Tap who made the last capture.")


class ClaimForm(EntryForm):
    kind = "claim"

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(book, number, data)
        self.most = Most()  # in mid-deal only counts can show that a majority is safe
        self.piles = [self._pile_form("claim")]

    def deal(self) -> Deal | None:
        if (pile := self.piles[0].pile()) is None:
            return None
        claim = Claim(self.active.number, tally(pile, self.book.rules))
        return Deal(claim=claim, sweeps=self.sweeps())

    def gaps(self) -> Iterator[str]:
        if self.deal() is None:
            yield gap(self.piles[0], self.active, by_eye=False)


def most_data(most: Most, sides: Sequence[NamedSide]) -> dict[str, list[str]]:
    return {
        f"most-{name}": [TIE]
        if len(leaders) == len(sides) == 2
        else [str(sides[side].id) for side in leaders]
        for name, leaders in most._asdict().items()
    }


def gap(pile: PileForm, side: NamedSide, by_eye: bool = True) -> str:
    lacks = pile.lacks()
    if pile.whole:
        sentence = _("%(side)s: tap every card in the pile.")
    elif not lacks:
        sentence = _("%(side)s: tap the point cards in the pile.")
    elif not by_eye and not pile.touched:
        sentence = _("%(side)s: tap the point cards in the pile, then its two counts.")
    elif len(lacks) > 1 and not pile.touched:
        sentence = _("%(side)s: tap the point cards in the pile. Then tap who has most, or count.")
    elif Count.CARDS in lacks and by_eye:
        sentence = _("%(side)s: tap the number of cards, or who has most.")
    elif Count.CARDS in lacks:
        sentence = _("%(side)s: tap the number of cards.")
    elif by_eye and pile.rules.awards.counts[lacks[0]] is Need.WHO_HAS_MOST:
        sentence = _("%(side)s: tap the number of spades, or who has most.")
    else:
        sentence = _("%(side)s: tap the number of spades.")
    return sentence % {"side": side.name}
