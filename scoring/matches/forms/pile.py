"""One pile of a deal that is being entered."""

from typing import Any

from django import forms
from django.db import models

from referee.cards import ALL_CARDS, RANKS, Card, Cards, Count, without
from referee.games.rules import Rules
from referee.score.piles import Pile, Tally, tally
from scoring.web.forms import QuickForm


class Given(models.TextChoices):
    TOKENS = "tokens"
    """By its point cards, and perhaps its counts."""
    WHOLE = "whole"
    """Card by card."""


class CardsField(forms.TypedMultipleChoiceField):
    """Takes any card. Whether it is in the pack is for the engine to say, in its words."""

    def __init__(self) -> None:
        super().__init__(choices=[(card, card) for card in ALL_CARDS], coerce=Card, required=False)

    def clean(self, value: Any) -> Cards:
        return tuple(super().clean(value))


class PileForm(QuickForm):
    given = forms.ChoiceField(choices=Given, required=False)
    """Left empty for the pile that is the rest."""
    points = CardsField()
    listed = CardsField()
    """The cards of a whole pile, other than those in `points`."""
    cards = forms.IntegerField(min_value=0, max_value=2 * len(ALL_CARDS), required=False)
    spades = forms.IntegerField(min_value=0, max_value=2 * len(RANKS), required=False)

    def __init__(self, data: Any, prefix: str, rules: Rules) -> None:
        super().__init__(data, prefix=prefix)
        self.rules = rules
        self.full_clean()

    @staticmethod
    def data_for(pile: Pile, prefix: str, rules: Rules) -> dict[str, Any]:
        if pile is None:
            return {}
        point_cards = tally(pile, rules).point_cards
        data: dict[str, Any] = {"points": point_cards}
        if isinstance(pile, Tally):
            data |= {"given": Given.TOKENS, "cards": pile.cards, "spades": pile.spades}
        else:
            data |= {"given": Given.WHOLE, "listed": without(pile, point_cards)}
        return {f"{prefix}-{name}": value for name, value in data.items()}

    @property
    def is_given(self) -> bool:
        return bool(self.cleaned_data.get("given"))

    @property
    def is_whole(self) -> bool:
        return self.cleaned_data.get("given") == Given.WHOLE

    def pile(self) -> Tally | Cards:
        data = self.cleaned_data
        point_cards = data.get("points", ())
        if self.is_whole:
            return self.rules.pack.at_most(point_cards + data.get("listed", ()))
        return Tally(data.get("cards"), data.get("spades"), self.rules.pack.at_most(point_cards))

    def tally(self) -> Tally:
        return tally(self.pile(), self.rules)

    def has_count_of(self, count: Count) -> bool:
        return self.tally().of(count) is not None
