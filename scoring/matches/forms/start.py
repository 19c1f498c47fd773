"""Starting a match from names."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee import read_record
from referee.games import GAMES
from referee.score.deals import TYPED_POINTS
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.matches.models import Match
from scoring.web.forms import NameField, NumberField, RulesForm, TokenField
from scoring.wording.names import GAME_NAMES

# For each way to sit down, which name fields make up each side.
LINE_UPS = {
    "2": ((1,), (2,)),
    "3": ((1,), (2,), (3,)),
    "pairs": ((1, 2), (3, 4)),
    "4": ((1,), (2,), (3,), (4,)),
}
LINE_UP_NAMES = {"2": _("Two"), "3": _("Three"), "4": _("Four"), "pairs": _("Pairs")}
PLAYERS = (1, 2, 3, 4)


def line_up_of(sides: Sequence[Sequence[str]]) -> str:
    return "pairs" if len(sides[0]) > 1 else str(len(sides))


def check_distinct(form: forms.Form, fields: Sequence[str]) -> None:
    seen = set()
    for field in fields:
        name = form.cleaned_data.get(field, "").casefold()
        if name and name in seen:
            form.add_error(field, _("Two players have this name. Add an initial to one."))
        seen.add(name)


class StartForm(forms.Form):
    token = TokenField()
    game = forms.ChoiceField(choices=GAME_NAMES, initial=next(iter(GAMES)))
    line_up = forms.ChoiceField(label=_("Players"), choices=LINE_UP_NAMES, initial="2")
    first_dealer = forms.IntegerField(initial=1, required=False)

    def __init__(self, data: Any = None, like: Match | None = None) -> None:
        initial, chosen = _as_initial(like) if like else ({}, {})
        super().__init__(data, initial=initial)
        for number in PLAYERS:
            label = gettext("Player %(number)s") % {"number": number}
            field = self.fields[f"name{number}"] = NameField(label=label, required=False)
            field.widget.attrs.update({"list": "known-names", "placeholder": label})
            total = self.fields[f"start{number}"] = NumberField(TYPED_POINTS, label)
            total.widget.attrs["placeholder"] = 0
        self.rules_forms = {
            name: RulesForm(game, data, chosen if name == initial.get("game") else None)
            for name, game in GAMES.items()
        }

    def names(self) -> list[forms.BoundField]:
        return [self[f"name{number}"] for number in PLAYERS]

    def start_totals(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """A pair's total goes by its first name."""
        return [(self[f"name{number}"], self[f"start{number}"]) for number in PLAYERS]

    def has_start_totals(self) -> bool:
        return any(total.value() for _, total in self.start_totals())

    def clean(self) -> None:
        if "game" not in self.cleaned_data or "line_up" not in self.cleaned_data:
            raise forms.ValidationError(_("Choose a game and the number of players."))
        players = [number for side in LINE_UPS[self.cleaned_data["line_up"]] for number in side]
        for number in players:
            if self.cleaned_data.get(f"name{number}") == "":
                self.add_error(f"name{number}", _("Type a name."))
        check_distinct(self, [f"name{number}" for number in players])
        firsts = [side[0] for side in LINE_UPS[self.cleaned_data["line_up"]]]
        for number in set(PLAYERS) - set(firsts):
            self.errors.pop(f"start{number}", None)  # its field is hidden
        self.cleaned_data["first_dealer"] = self.cleaned_data.get("first_dealer") or PLAYERS[0]
        if self.cleaned_data["first_dealer"] not in players:
            raise forms.ValidationError(_("Choose a first dealer who is playing."))
        if not self.rules_form.is_valid():
            raise forms.ValidationError(_("Check the house rules."))

    @property
    def rules_form(self) -> RulesForm:
        return self.rules_forms[self.cleaned_data["game"]]

    def record(self) -> Record:
        data = self.cleaned_data
        sides = tuple(tuple(data[f"name{n}"] for n in side) for side in LINE_UPS[data["line_up"]])
        first_dealer = by_seat(sides).index(data[f"name{data['first_dealer']}"])
        totals = [data[f"start{side[0]}"] or 0 for side in LINE_UPS[data["line_up"]]]
        rules = self.rules_form.rules(len(sides))
        return Record(rules, sides, first_dealer).with_start_totals(totals)


def _as_initial(match: Match) -> tuple[dict[str, Any], dict[str, Any]]:
    record = read_record(match.setup)
    names = [name for side in record.sides for name in side]
    initial = {
        "game": match.game,
        "line_up": line_up_of(record.sides),
        **{f"name{number}": name for number, name in enumerate(names, 1)},
    }
    return initial, GAMES[match.game].house_rules(record.rules, len(record.sides))
