"""One pile of a deal that is being entered."""

from typing import Any

from django import forms

from referee.cards import ALL_CARDS, SPADES_IN_PACK, Card, Cards
from referee.counts import PartPile
from referee.piles import Pile, Tally, tally
from referee.rules import Rules


class CardsField(forms.TypedMultipleChoiceField):
    """Takes any card. Whether it is in the pack is for the engine to say, in its words."""

    def __init__(self) -> None:
        super().__init__(choices=[(card, card) for card in ALL_CARDS], coerce=Card, required=False)

    def clean(self, value: Any) -> Cards:
        return tuple(dict.fromkeys(super().clean(value)))

    def __deepcopy__(self, memo: dict[int, Any]) -> "CardsField":
        return self  # never changed, and copying its choices would dominate the live preview


class PileForm(forms.Form):
    """Holds both ways of giving a pile, so that switching between them loses nothing."""

    points = CardsField()
    cards = forms.IntegerField(min_value=0, max_value=len(ALL_CARDS), required=False)
    spades = forms.IntegerField(min_value=0, max_value=SPADES_IN_PACK, required=False)
    listed = CardsField()
    empty = forms.BooleanField(required=False)

    def __init__(self, data: Any, prefix: str, rules: Rules, whole: bool) -> None:
        super().__init__(data, prefix=prefix)
        self.rules, self.whole = rules, whole
        self.full_clean()

    @staticmethod
    def data_for(pile: Pile, prefix: str, rules: Rules) -> dict[str, Any]:
        if pile is None:
            return {}
        counted = tally(pile, rules)
        data: dict[str, Any] = {
            "points": counted.point_cards,
            "cards": counted.cards,
            "spades": counted.spades,
            "listed": counted.point_cards if isinstance(pile, Tally) else pile,
            "empty": counted.cards == 0,
        }
        return {f"{prefix}-{name}": value for name, value in data.items()}

    def pile(self) -> Pile:
        """None until it is complete."""
        data = self.cleaned_data
        if self.whole:
            listed: Cards = data.get("listed", ())
            return listed if listed or data["empty"] else None
        if data.get("cards") is None or data.get("spades") is None:
            return None
        return Tally(data["cards"], data["spades"], data.get("points", ()))

    def so_far(self) -> PartPile:
        if (pile := self.pile()) is not None:
            counted = tally(pile, self.rules)
            return PartPile(counted.point_cards, counted.cards, counted.spades)
        data = {} if self.whole else self.cleaned_data
        return PartPile(data.get("points", ()), data.get("cards"), data.get("spades"))

    def named_cards(self) -> Cards:
        cards: Cards = self.cleaned_data.get("listed" if self.whole else "points", ())
        return cards

    @property
    def touched(self) -> bool:
        return self.so_far() != PartPile()
