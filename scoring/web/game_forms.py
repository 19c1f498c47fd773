"""Choosing a game and its house rules in a form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.games import GAMES
from referee.games.options import Value
from scoring.web.rules_form import RulesForm
from scoring.wording.games import game_choices


class GameForm(forms.Form):
    """A form with a choice of game. It holds a `RulesForm` for each, and the chosen one counts."""

    game = forms.ChoiceField(label=_("Game"), choices=game_choices, initial=next(iter(GAMES)))

    folded = True
    """House rules that the form opens with are listed, and their fields stay folded away."""
    asks_deals = False

    def __init__(
        self,
        data: Any,
        house_rules: Mapping[str, Mapping[str, Value]],
        initial: dict[str, Any] | None = None,
    ) -> None:
        """`house_rules` are those that the form opens with, by game."""
        super().__init__(data, initial=initial)
        self.rules_forms = {
            name: RulesForm(game, data, dict(house_rules.get(name, {})), self.asks_deals)
            for name, game in GAMES.items()
        }

    def clean(self) -> None:
        rules_form = self.rules_forms.get(self.cleaned_data.get("game", ""))
        if rules_form is not None and not rules_form.is_valid():
            self.add_error(None, _("Check the house rules."))

    @property
    def rules_form(self) -> RulesForm:
        return self.rules_forms[self.cleaned_data["game"]]
