"""Starting a match from names."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.games import GAMES
from referee.score.deals import TYPED_POINTS
from referee.score.matches import Record
from referee.seating import MOST_PLAYERS, by_seat
from scoring.matches import line_ups
from scoring.matches.line_ups import LINE_UPS
from scoring.matches.table_rules import TableRules
from scoring.web.forms import NameField, NumberField, TokenField
from scoring.web.game_forms import GameForm
from scoring.wording.games import game_name

PLAYERS = range(1, MOST_PLAYERS + 1)


def check_distinct(form: forms.Form, fields: Sequence[str]) -> None:
    seen = set()
    for field in fields:
        name = form.cleaned_data.get(field, "").casefold()
        if name and name in seen:
            form.add_error(field, _("Two players have this name. Add an initial to one."))
        seen.add(name)


class StartForm(GameForm):
    token = TokenField()
    line_up = forms.ChoiceField(label=_("Players"), choices=line_ups.NAMES, initial="2")
    first_dealer = forms.IntegerField(initial=1, required=False)

    usual_line_ups, large_line_ups = line_ups.USUAL.items(), line_ups.LARGE.items()

    asks_deals = True

    def __init__(
        self,
        data: Any = None,
        agreed: TableRules | None = None,
        names: Sequence[str] = (),
        remembered: Mapping[str, TableRules] | None = None,
    ) -> None:
        """It opens on the game of `agreed`. The other games have their `remembered` rules."""
        initial: dict[str, str] = {f"name{n}": name for n, name in enumerate(names, 1)}
        tables = dict(remembered or {})
        if agreed:
            initial |= {"game": agreed.game.name, "line_up": agreed.line_up}
            tables[agreed.game.name] = agreed
        house_rules = {game: {**one.chosen, "deals": one.deals} for game, one in tables.items()}
        super().__init__(data, house_rules, initial)
        for number in PLAYERS:
            label = gettext("Player %(number)s") % {"number": number}
            field = self.fields[f"name{number}"] = NameField(label=label, required=False)
            field.widget.attrs.update({"list": "known-names", "placeholder": label})
            total = self.fields[f"start{number}"] = NumberField(TYPED_POINTS, label)
            total.widget.attrs["placeholder"] = 0

    def names(self) -> list[forms.BoundField]:
        return [self[f"name{number}"] for number in PLAYERS]

    def start_totals(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """A pair's total goes by its first name."""
        return [(self[f"name{number}"], self[f"start{number}"]) for number in PLAYERS]

    def has_many(self) -> bool:
        return self["line_up"].value() in line_ups.LARGE

    def has_start_totals(self) -> bool:
        return any(total.value() for _, total in self.start_totals())

    def is_unusual(self) -> bool:
        """Whether the folded part holds a starting total or a fault, which must not be missed."""
        return self.has_start_totals() or bool(self.non_field_errors())

    def clean(self) -> None:
        if "game" not in self.cleaned_data or "line_up" not in self.cleaned_data:
            raise forms.ValidationError(_("Choose a game and the number of players."))
        game = GAMES[self.cleaned_data["game"]]
        if self.cleaned_data["line_up"] not in line_ups.line_ups_of(game):
            sentence = gettext("%(game)s is for at most %(limit)s players.")
            raise forms.ValidationError(
                sentence % {"game": game_name(game.name), "limit": game.most_players}
            )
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
        super().clean()

    def record(self) -> Record:
        data = self.cleaned_data
        sides = tuple(tuple(data[f"name{n}"] for n in side) for side in LINE_UPS[data["line_up"]])
        first_dealer = by_seat(sides).index(data[f"name{data['first_dealer']}"])
        totals = [data[f"start{side[0]}"] or 0 for side in LINE_UPS[data["line_up"]]]
        rules = self.rules_form.rules(len(sides))
        record = Record(rules, sides, first_dealer, self.rules_form.max_deals())
        return record.with_start_totals(totals)
