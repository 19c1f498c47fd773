"""A deal or a claim while it is being entered. These forms are always bound, seldom complete."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from referee import sweeps
from referee.cards import ALL_CARDS, Card
from referee.deal_checks import deal_faults
from referee.deals import Claim, Deal
from referee.faults import Fault
from referee.piles import Tally, tally
from scoring.forms import TokenField
from scoring.keys import fingerprint, new_key
from scoring.matches.forms.pile import PileForm
from scoring.matches.scorebook import NamedSide, Scorebook, Slot

MOST_SWEEPS = len(ALL_CARDS) // sweeps.CARDS_PER_SWEEP


class EntryForm(forms.Form):
    """Fields are named by side id, so a page drawn before seats were swapped still reads right."""

    kind: str
    piles: list[PileForm]

    token = TokenField()
    replaces = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    whole = forms.BooleanField(required=False)
    seen = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    """The revision that the match has if no other phone has changed it."""

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(data)
        self.book, self.number, self.before = book, number, book.score_before(number)
        ids = [(side.id, side.id) for side in book.sides]
        for name in ("side", "last_capture"):
            self.fields[name] = forms.TypedChoiceField(choices=ids, coerce=int, required=False)
        for side in book.sides:
            self.fields[f"sweeps-{side.id}"] = forms.IntegerField(
                min_value=0, max_value=MOST_SWEEPS, required=False
            )
        self.full_clean()

    @property
    def unreadable(self) -> bool:
        return bool(self.errors) or any(pile.errors for pile in self.piles)

    @property
    def sweeps_stopped(self) -> bool:
        return self.book.rules.scores_sweeps and sweeps.stopped(self.book.rules, self.before.totals)

    @property
    def asks_sweeps(self) -> bool:
        return self.book.rules.scores_sweeps and not self.sweeps_stopped

    @property
    def active(self) -> NamedSide:
        return self.side_in("side") or self.book.sides[0]

    @cached_property
    def original(self) -> Deal:
        """The deal that is being corrected, which supplies whatever the form does not ask."""
        wanted = self.cleaned_data.get("replaces")
        found = zip(self.book.entries, self.book.record.deals, strict=True)
        if standing := next((deal for entry, deal in found if entry.pk == wanted), None):
            return standing
        replaced = wanted and self.book.match.entries.filter(pk=wanted).first()
        return self.book.deal_of(replaced) if replaced else Deal()

    def side_in(self, field: str) -> NamedSide | None:
        return next((s for s in self.book.sides if s.id == self.cleaned_data.get(field)), None)

    def sweeps_of(self, side: NamedSide) -> int:
        return self.cleaned_data.get(f"sweeps-{side.id}") or 0

    def sweeps(self) -> tuple[int, ...]:
        counted = [side.number for side in self.book.sides for _ in range(self.sweeps_of(side))]
        if not self.asks_sweeps or counted == sorted(self.original.sweeps):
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
            yield Fault("bad_request")
        if made != self.original.sweeps and sweeps.order_matters(made, self.book.rules):
            yield Fault("several_sweep_holders")
        if deal := self.deal():
            found = deal_faults(deal, self.book.rules, self.book.record.sides)
            yield from (fault for fault in found if fault.code != "last_capture_needed")

    @cached_property
    def deal_id(self) -> str:
        """Names this very submission from what was sent alone, whatever has changed since."""
        unsaid = ["csrfmiddlewaretoken", "seen", *(["side"] if self.kind == "piles" else [])]
        sent = sorted(pair for pair in cast(QueryDict, self.data).lists() if pair[0] not in unsaid)
        return fingerprint(self.cleaned_data.get("token", ""), [self.number, sent])

    def twin(self, deal: Deal) -> Slot | None:
        """The same deal under another number, when others have been at the match meanwhile."""
        book = self.book
        if self.cleaned_data.get("seen") in (None, book.match.revision) or book.holds(
            self.number, deal
        ):
            return None
        return next((slot for slot in book.entries[::-1] if book.holds(slot.number, deal)), None)

    def held_elsewhere(self) -> list[Card]:
        """Cards that are known to be in piles that this form does not hold."""
        return []

    def _pile_form(self, prefix: str) -> PileForm:
        return PileForm(self.data, prefix, self.book.rules, self.cleaned_data["whole"])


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
        """From the side that is showing, round the table."""
        sides, first = self.book.sides, self.active.number
        return [
            side
            for side in sides[first:] + sides[:first]
            if side != self.rest and self.piles[side.number].pile() is None
        ]

    def deal(self) -> Deal | None:
        if self.unfinished:
            return None
        last = self.side_in("last_capture")
        return Deal(
            piles=tuple(pile.pile() for pile in self.piles),
            sweeps=self.sweeps(),
            last_capture=last.number if last else self.original.last_capture,
        )

    def gaps(self) -> Iterator[str]:
        for side in self.unfinished:
            yield gap(self.piles[side.number], side)
        if self.book.rules.last_capture_point and not self.side_in("last_capture"):
            yield _("Tap who made the last capture.")


class ClaimForm(EntryForm):
    kind = "claim"

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(book, number, data)
        self.piles = [self._pile_form("claim")]

    def deal(self) -> Deal | None:
        if (pile := self.piles[0].pile()) is None:
            return None
        claim = Claim(self.active.number, tally(pile, self.book.rules))
        return Deal(claim=claim, sweeps=self.sweeps())

    def gaps(self) -> Iterator[str]:
        if self.deal() is None:
            yield gap(self.piles[0], self.active)


def blank_form(form_class: type[EntryForm], book: Scorebook) -> EntryForm:
    data = {"token": new_key(), "seen": str(book.match.revision)}
    if form_class is ClaimForm:  # the leader is the likeliest to claim
        data["side"] = str(max(book.sides, key=lambda side: book.score.totals[side.number]).id)
    return form_class(book, book.next_number, data)


def correction_form(book: Scorebook, number: int) -> EntryForm:
    deal, ids = book.record.deals[number - 1], book.match.side_ids
    data: dict[str, Any] = {"token": new_key(), "replaces": book.entries[number - 1].pk}
    data |= {f"sweeps-{side.id}": deal.sweeps.count(side.number) for side in book.sides}
    if deal.claim:
        data |= PileForm.data_for(deal.claim.pile, "claim", book.rules)
        return ClaimForm(book, number, {**data, "side": ids[deal.claim.side]})
    for side_id, pile in zip(ids, deal.piles, strict=True):
        data |= PileForm.data_for(pile, f"pile{side_id}", book.rules)
    data |= {
        "side": next(id_ for id_, pile in zip(ids, deal.piles, strict=True) if pile is not None),
        "whole": not any(isinstance(pile, Tally) for pile in deal.piles),
        "check": None not in deal.piles,
        "last_capture": None if deal.last_capture is None else ids[deal.last_capture],
    }
    return PilesForm(book, number, data)


def gap(pile: PileForm, side: NamedSide) -> str:
    so_far = pile.so_far()
    if pile.whole:
        sentence = _("%(side)s: tap every card in the pile.")
    elif not pile.touched:
        sentence = _("%(side)s: tap the point cards in the pile, then its two counts.")
    elif so_far.cards is None:
        sentence = _("%(side)s: tap the number of cards.")
    else:
        sentence = _("%(side)s: tap the number of spades.")
    return sentence % {"side": side.name}
