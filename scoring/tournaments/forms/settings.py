"""Setting a tournament up."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.formats.tournament_settings import write_settings
from referee.games import GAMES
from referee.games.parts.ending import FIXED_DEALS, NO_TARGET
from referee.tournaments import records
from referee.tournaments.records import Settings, System, TieBreak
from scoring.web.forms import NameField, NumberField, RulesForm, TokenField
from scoring.wording.faults import SENTENCES
from scoring.wording.games import game_choices
from scoring.wording.options import describe_house_rules, describe_match
from scoring.wording.tournaments import SYSTEM_NAMES, TIE_BREAK_NAMES

TIE_BREAK_FIELDS = [f"tie_break{number}" for number in range(1, len(TieBreak) + 1)]


class SettingsForm(forms.Form):
    token = TokenField()
    name = NameField(label=_("Name of the tournament"))
    game = forms.ChoiceField(choices=game_choices, initial=next(iter(GAMES)))
    pairs = forms.TypedChoiceField(
        label=_("Entrants"),
        choices={"no": _("Individuals"), "yes": _("Fixed pairs")},
        coerce="yes".__eq__,
        initial="no",
    )
    table_size = forms.TypedChoiceField(
        label=_("Entrants at a table"),
        choices={2: _("Two"), 3: _("Three"), 4: _("Four")},
        coerce=int,
        initial=2,
    )
    system = forms.TypedChoiceField(
        label=_("System"), choices=SYSTEM_NAMES, coerce=System, initial=System.SWISS
    )
    rounds = NumberField(
        records.SWISS_ROUNDS, _("Rounds"), _("Leave empty to suit the number of entrants.")
    )
    cut = NumberField(
        records.CUTS, _("Then a knockout of the best"), _("How many go on. Leave empty for none.")
    )
    third_place = forms.BooleanField(label=_("Play a match for third place"), required=False)
    hide_withdrawn = forms.BooleanField(
        label=_("Hide withdrawn entrants in the standings"), required=False
    )
    deals = NumberField(FIXED_DEALS, _("Deals in a match"), _("Leave empty to play to the target."))
    minutes = NumberField(
        records.CLOCK_MINUTES,
        _("Round clock, in minutes"),
        _("When it runs out, the deal in progress is the last. Leave empty for no clock."),
    )
    seed = NumberField(
        records.SEEDS, _("Seed of the draw"), _("The same seed and results give the same draws.")
    )

    def __init__(
        self,
        data: Any = None,
        name: str = "",
        settings: Settings | None = None,
        fixed: Sequence[str] = (),
    ) -> None:
        initial: dict[str, Any] = {"name": name, "seed": secrets.randbelow(10**6)}
        chosen = {}
        if settings:
            initial |= write_settings(settings) | {
                "game": settings.rules.game,
                "pairs": "yes" if settings.pairs else "no",
            }
            game = GAMES[settings.rules.game]
            chosen = game.house_rules(settings.rules, settings.table_size, settings.deals)
        super().__init__(data, initial=initial)
        self.before, self.fixed = settings, fixed
        order = [
            *(settings.tie_breaks if settings else records.USUAL_TIE_BREAKS),
            *[""] * len(TieBreak),
        ]
        for number, field in enumerate(TIE_BREAK_FIELDS, 1):
            self.fields[field] = forms.ChoiceField(
                label=gettext("Tie-break %(number)s") % {"number": number},
                choices={"": "–", **TIE_BREAK_NAMES},
                initial=order[number - 1],
                required=False,
            )
        for setting in fixed:
            self.fields["game" if setting == "rules" else setting].disabled = True
        self.rules_forms = {
            game.name: RulesForm(game, data, chosen if game.name == initial.get("game") else None)
            for game in ([] if "rules" in fixed else GAMES.values())
        }

        if settings:
            self.game_in_words = describe_match(settings.rules, settings.deals)
            self.house_rules = describe_house_rules(
                settings.rules, settings.table_size, settings.deals
            )

    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[field] for field in TIE_BREAK_FIELDS]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("pairs") and data.get("table_size", 2) > 2:
            self.add_error("table_size", str(SENTENCES[Code.PAIRS_AT_TWO]))
        rules_form = self.rules_forms.get(data.get("game", ""))
        if rules_form is not None and not rules_form.is_valid():
            self.add_error(None, _("Check the house rules."))
        if self.errors:
            self.add_error(None, _("Nothing is saved yet. Mend what is marked below."))

    def settings(self) -> Settings:
        data = self.cleaned_data
        if self.before and "rules" in self.fixed:
            rules = self.before.rules
        else:
            out_of_reach = {"target": NO_TARGET} if data["deals"] else {}
            chosen = out_of_reach | self.rules_forms[data["game"]].chosen()
            rules = GAMES[data["game"]].rules(chosen, data["table_size"])
        names = (
            "system",
            "table_size",
            "pairs",
            "rounds",
            "deals",
            "minutes",
            "cut",
            "third_place",
            "hide_withdrawn",
        )
        picked = dict.fromkeys(TieBreak(data[field]) for field in TIE_BREAK_FIELDS if data[field])
        settings = Settings(
            rules=rules, tie_breaks=tuple(picked), **{name: data[name] for name in names}
        )
        return replace(
            settings,
            seed=self.initial["seed"] if data["seed"] is None else data["seed"],
            cut=None if settings.system is System.KNOCKOUT else settings.cut,
        )
