"""Choosing a game and its house rules in a form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.games import GAMES
from referee.games.game import Game
from referee.games.options import Option, Value
from referee.games.rules import Rules
from scoring.web.forms import NumberField
from scoring.wording.games import game_choices
from scoring.wording.options import OPTION_WORDS


class GameForm(forms.Form):
    """A form with a choice of game. It holds a `RulesForm` for each, and the chosen one counts."""

    game = forms.ChoiceField(label=_("Game"), choices=game_choices, initial=next(iter(GAMES)))

    folded = True
    """House rules that the form opens with are listed, and their fields stay folded away."""

    def __init__(
        self,
        data: Any,
        house_rules: Mapping[str, Mapping[str, Value]],
        initial: dict[str, Any] | None = None,
    ) -> None:
        """`house_rules` are those that the form opens with, by game."""
        super().__init__(data, initial=initial)
        self.rules_forms = {
            name: RulesForm(game, data, dict(house_rules.get(name, {})))
            for name, game in GAMES.items()
        }

    def clean(self) -> None:
        rules_form = self.rules_forms.get(self.cleaned_data.get("game", ""))
        if rules_form is not None and not rules_form.is_valid():
            self.add_error(None, _("Check the house rules."))

    @property
    def rules_form(self) -> "RulesForm":
        return self.rules_forms[self.cleaned_data["game"]]


class RulesForm(forms.Form):
    """The house rules of one game, generated from its options."""

    def __init__(self, game: Game, data: Any = None, chosen: dict[str, Value] | None = None):
        super().__init__(data, prefix=game.name, initial=chosen)
        self.game = game
        self.fields.update({option.name: _field_for(option) for option in game.options})

    def chosen(self) -> dict[str, Value]:
        """The options that are not left to their defaults."""
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}

    def rules(self, sides: int) -> Rules:
        return self.game.rules(self.chosen(), sides)


def _field_for(option: Option) -> forms.Field:
    words = OPTION_WORDS[option.name]
    blank_is_usual = callable(option.default) or isinstance(option.values, range)
    default = None if blank_is_usual else option.default
    field: forms.Field
    if isinstance(option.values, range):
        field = NumberField(option.values, words.label, words.if_blank)
    elif isinstance(option.default, bool):
        field = forms.BooleanField(label=words.values[True])
    else:
        choices = [(value, words.values[value]) for value in option.values]
        blank = [("", words.if_blank)] if default is None else []
        field = forms.TypedChoiceField(
            label=words.label,
            choices=[*blank, *choices],
            coerce={str(value): value for value in option.values}.get,
            widget=forms.RadioSelect,
        )
    field.required, field.initial = False, "" if default is None else default
    # For the script that lists what differs from the default while the rules are folded away.
    field.widget.attrs["data-usual"] = "on" if default is True else default or ""
    if default is True:
        field.widget.attrs["data-off"] = words.values[False]
    return field
