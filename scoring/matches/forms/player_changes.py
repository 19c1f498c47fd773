"""The four ways in which players change between deals, and the totals that they go on from."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.player_changes import Offer, PlayerChange
from referee.score.deals import TYPED_POINTS
from scoring.keys import fingerprint
from scoring.matches.scoresheet import Scoresheet
from scoring.web.forms import NameField, NumberField
from scoring.wording.names import side_name
from scoring.wording.sentences import Sentence


class ChangeForm(forms.Form):
    title: Sentence
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    """The seating that the page showed, which the numbers of the seats go by."""

    def __init__(self, book: Scoresheet, data: Any = None) -> None:
        super().__init__(data, initial={"was": book.seating_id})
        self.book = book
        self.add_fields()

    @classmethod
    def is_possible(cls, book: Scoresheet) -> bool:
        return True

    def add_fields(self) -> None:
        raise NotImplementedError

    def change(self) -> PlayerChange:
        raise NotImplementedError

    def choice_of(
        self, label: str, answers: Sequence[str], initial: int | None = None
    ) -> forms.Field:
        return forms.TypedChoiceField(
            label=label,
            choices=list(enumerate(answers)),
            coerce=int,
            initial=initial,
            widget=forms.RadioSelect,
            error_messages={"required": _("Choose one.")},
        )

    def newcomer_field(self, label: str) -> forms.Field:
        field = NameField(label=label, error_messages={"required": _("Type a name.")})
        field.widget.attrs.update({"list": "known-names", "placeholder": _("Name")})
        return field

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() in (seated.casefold() for seated in self.book.seats):
            raise forms.ValidationError(_("Two players have this name. Add an initial to one."))
        return name


class SubstituteForm(ChangeForm):
    title = gettext_lazy("Somebody takes over a seat")

    def add_fields(self) -> None:
        self.fields["seat"] = self.choice_of(_("Who leaves?"), self.book.seats)
        self.fields["name"] = self.newcomer_field(_("Who takes the seat?"))

    def change(self) -> PlayerChange:
        data = self.cleaned_data
        return PlayerChange.substitute(self.book.record, data["seat"], data["name"])


class LeaveForm(ChangeForm):
    title = gettext_lazy("Somebody leaves")

    @classmethod
    def is_possible(cls, book: Scoresheet) -> bool:
        return book.record.players > 2

    def add_fields(self) -> None:
        self.fields["seat"] = self.choice_of(_("Who leaves?"), self.book.seats)

    def change(self) -> PlayerChange:
        return PlayerChange.leaving(self.book.record, self.cleaned_data["seat"])


class JoinForm(ChangeForm):
    title = gettext_lazy("Somebody joins")

    @classmethod
    def is_possible(cls, book: Scoresheet) -> bool:
        return book.record.players < book.rules.pack.most_players

    def add_fields(self) -> None:
        seats = self.book.seats
        self.fields["name"] = self.newcomer_field(_("Who joins?"))
        self.fields["seat"] = self.choice_of(_("Who sits on their right?"), seats, len(seats) - 1)

    def change(self) -> PlayerChange:
        data = self.cleaned_data
        return PlayerChange.joining(self.book.record, data["name"], after_seat=data["seat"])


class RegroupForm(ChangeForm):
    title = gettext_lazy("Play in pairs, or alone")

    @classmethod
    def is_possible(cls, book: Scoresheet) -> bool:
        return bool(PlayerChange.regroupings(book.record))

    def add_fields(self) -> None:
        answers = [self._words(way) for way in PlayerChange.regroupings(self.book.record)]
        self.fields["way"] = self.choice_of(_("Who plays with whom?"), answers)

    def _words(self, way: PlayerChange) -> str:
        if not way.in_pairs:
            return _("Everyone alone")
        return "\n".join(map(side_name, way.names(self.book.record)))

    def change(self) -> PlayerChange:
        way: int = self.cleaned_data["way"]
        return PlayerChange.regroupings(self.book.record)[way]


WAYS: dict[str, type[ChangeForm]] = {
    "substitute": SubstituteForm,
    "leave": LeaveForm,
    "join": JoinForm,
    "regroup": RegroupForm,
}


class AgreedTotalsForm(forms.Form):
    """A field for each new side. The others keep their totals."""

    def __init__(self, names: Sequence[str], offers: Sequence[Offer], data: Any = None) -> None:
        # Named after the offers, so that totals which were shown before another deal are not taken.
        super().__init__(data, prefix=f"total-{fingerprint('offers', offers)[:8]}")
        for side, offer in enumerate(offers):
            if offer.is_new:
                field = self.fields[str(side)] = NumberField(
                    TYPED_POINTS, names[side], required=True
                )
                field.initial = offer.total

    def agreed(self) -> dict[int, int]:
        return {int(side): total for side, total in self.cleaned_data.items()}
