"""One pile of a deal that is being entered."""

from functools import cached_property
from typing import Any

from django import forms

from referee.cards import ALL_CARDS, RANKS, Card, Cards, Count, without
from referee.games.rules import Rules
from referee.score.counts import PileSoFar
from referee.score.piles import Most, Pile, Tally, tally
from scoring.web.forms import QuickForm

COUNTED, LISTED = "counted", "listed"
EITHER = "either"
"""Listed, and then left for the other view. The list holds until that view says enough."""


class CardsField(forms.TypedMultipleChoiceField):
    """Takes any card. Whether it is in the pack is for the engine to say, in its words."""

    def __init__(self) -> None:
        super().__init__(choices=[(card, card) for card in ALL_CARDS], coerce=Card, required=False)

    def clean(self, value: Any) -> Cards:
        return tuple(super().clean(value))


class PileForm(QuickForm):
    """Holds both ways of giving a pile, so that switching between them loses nothing."""

    points = CardsField()
    cards = forms.IntegerField(min_value=0, max_value=2 * len(ALL_CARDS), required=False)
    spades = forms.IntegerField(min_value=0, max_value=2 * len(RANKS), required=False)
    listed = CardsField()
    empty = forms.BooleanField(required=False)
    way = forms.ChoiceField(
        choices=[(way, way) for way in (COUNTED, LISTED, EITHER)], required=False
    )
    """The one that this pile was last tapped in. Merely showing the other changes nothing."""
    bare = forms.BooleanField(required=False)
    """It has no point cards, and with majorities by eye that is all there is to say."""

    def __init__(self, data: Any, prefix: str, rules: Rules, grid_shown: bool, most: Most) -> None:
        super().__init__(data, prefix=prefix)
        self.rules, self.grid_shown, self.most = rules, grid_shown, most
        self.full_clean()

    def clean(self) -> None:
        for name in {"points", "listed"} & self.cleaned_data.keys():
            self.cleaned_data[name] = self.rules.pack.at_most(self.cleaned_data[name])

    @staticmethod
    def data_for(pile: Pile, prefix: str, rules: Rules) -> dict[str, Any]:
        if pile is None:
            return {}
        held = tally(pile, rules).point_cards
        data: dict[str, Any]
        if isinstance(pile, Tally):
            data = {"way": COUNTED, "listed": held, "cards": pile.cards, "spades": pile.spades}
            data["bare"] = pile == Tally(None, None)
        else:
            data = {"way": LISTED, "listed": pile, "empty": not pile}
        return {f"{prefix}-{name}": value for name, value in {"points": held, **data}.items()}

    @cached_property
    def whole(self) -> bool:
        """Whether the pile is given card by card."""
        data = self.cleaned_data
        if data.get("way") and (self._counted or data.get("listed") or data["empty"]):
            return bool(data["way"] == LISTED or (data["way"] == EITHER and self.lacks()))
        # Without scripts nothing notes the way. The grid then repeats a counted pile's point cards.
        on_grid = data["empty"] or without(data.get("listed", ()), data.get("points", ()))
        return self.grid_shown and not data["bare"] and bool(on_grid or not self._counted)

    @property
    def _counted(self) -> bool:
        return any(self.cleaned_data.get(name) is not None for name in Count)

    def lacks(self) -> list[Count]:
        """The counts that are neither given nor made needless by a majority."""
        uncounted = (c for c in self.rules.awards.counts if self.cleaned_data.get(c) is None)
        return [count for count in uncounted if not self.most.of(count)]

    def pile(self) -> Pile:
        """None until it is complete."""
        data = self.cleaned_data
        if self.whole:
            listed: Cards = data.get("listed", ())
            return listed if listed or data["empty"] else None
        if self.lacks():
            return None
        return Tally(data.get("cards"), data.get("spades"), data.get("points", ()))

    def so_far(self) -> PileSoFar:
        if (pile := self.pile()) is not None:
            counted = tally(pile, self.rules)
            return PileSoFar(counted.point_cards, counted.cards, counted.spades)
        data = {} if self.whole else self.cleaned_data
        return PileSoFar(data.get("points", ()), data.get("cards"), data.get("spades"))

    def named_cards(self) -> Cards:
        cards: Cards = self.cleaned_data.get("listed" if self.whole else "points", ())
        return cards

    @cached_property
    def touched(self) -> bool:
        return self.so_far() != PileSoFar() or self.cleaned_data["bare"]
