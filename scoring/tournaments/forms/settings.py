"""Setting a tournament up."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from referee.faults import Fault
from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import MAX_NOTE_LENGTH, MAX_PLACE_LENGTH, Occasion
from referee.games import GAMES
from referee.games.parts.ending import FIXED_DEALS, NO_TARGET
from referee.games.rules import Rules
from referee.tournaments import records
from referee.tournaments.clashes import clashes
from referee.tournaments.draws import too_few_for
from referee.tournaments.outlines import outline, usual_groups
from referee.tournaments.records import Settings, System, TieBreak
from scoring.web.forms import NameField, NumberField, TokenField
from scoring.web.game_forms import GameForm
from scoring.wording.faults import explain
from scoring.wording.options import describe_house_rules, describe_match
from scoring.wording.sentences import Sentence
from scoring.wording.tournaments import (
    GROUPS,
    KIND_MEANINGS,
    KIND_NAMES,
    PARTNERS,
    TIE_BREAK_NAMES,
    describe_outline,
    kind_of,
)

TIE_BREAK_FIELDS = [f"tie_break{number}" for number in range(1, len(TieBreak) + 1)]
USUAL_FIELD = 16
FIELDS_OF = {"rules": ["game"], "drawn_partners": ["system"], "cut": ["cut", "through"]}
"""Where a setting has no field of its own name."""


class SettingsForm(GameForm):
    folded = False

    token = TokenField()
    name = NameField(label=_("Name of the tournament"))
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    place = NameField(label=pgettext_lazy("where", "Place"), most=MAX_PLACE_LENGTH, required=False)
    note = NameField(
        label=_("Note"),
        most=MAX_NOTE_LENGTH,
        required=False,
        help_text=_("Such as when it starts, or the fee. Everyone can read it."),
    )
    expected = NumberField(range(2, records.MAX_ENTRANTS + 1), _("Entrants"))
    pairs = forms.TypedChoiceField(
        label=_("Who enters"),
        choices={"no": _("Individuals"), "yes": _("Fixed pairs")},
        coerce="yes".__eq__,
        help_text=_("To have fixed pairs drawn by lot, enter individuals first."),
    )
    table_size = forms.TypedChoiceField(
        label=_("Entrants at a table"),
        choices={2: _("Two"), 3: _("Three"), 4: _("Four")},
        coerce=int,
    )
    system = forms.ChoiceField(label=_("Kind of event"), choices=KIND_NAMES, initial=System.SWISS)
    groups = NumberField(
        records.GROUPS,
        _("Groups"),
        _("Leave empty to suit the number of entrants that is typed above."),
    )
    through = NumberField(
        range(1, records.MAX_ENTRANTS // 2 + 1),
        _("From each group to the knockout"),
        _("How many go on. Leave empty for none."),
    )
    best_of = forms.ChoiceField(
        label=_("Best of three"),
        choices={"": _("No"), "final": _("In the final"), "all": _("In the whole knockout")},
        initial="",
        required=False,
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
        occasion: Occasion | None = None,
        entrants: int = 0,
        usual: Settings | None = None,
    ) -> None:
        """A new tournament has no `settings`, and begins with the game and tables of `usual`."""
        initial: dict[str, Any] = {"name": name, "seed": secrets.randbelow(10**6), "through": 2}
        initial |= {"expected": entrants if entrants > 1 else USUAL_FIELD}
        initial |= occasion._asdict() if occasion else {}
        chosen = {}
        if settings:
            initial |= write_settings(settings) | {
                "system": kind_of(settings),
                "best_of": ("final" if settings.final_only else "all") * (settings.best_of > 1),
            }
            if settings.groups:
                initial |= {
                    "cut": None,
                    "through": settings.cut and settings.cut // settings.groups,
                }
            game = GAMES[settings.rules.game]
            chosen = game.house_rules(settings.rules, settings.table_size, settings.deals)
        if like := settings or usual:
            initial["game"] = like.rules.game
            initial["pairs"] = "yes" if like.pairs else "no"
            initial["table_size"] = like.table_size
        super().__init__(data, {initial.get("game", ""): chosen}, initial)
        self.before, self.fixed = settings, fixed
        # Pairs or larger tables come from the phone's last match, and must not be folded away.
        self.offers_more_than_duels = bool(usual and (usual.pairs or usual.table_size > 2))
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
        for field in (field for setting in fixed for field in FIELDS_OF.get(setting, [setting])):
            self.fields[field].disabled = True
        if "rules" in fixed:
            self.rules_forms = {}

        if settings:
            self.game_in_words = describe_match(settings.rules, settings.deals)
            self.house_rules = describe_house_rules(
                settings.rules, settings.table_size, settings.deals
            )

    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[field] for field in TIE_BREAK_FIELDS]

    def kinds(self) -> list[tuple[str, Sentence, Sentence, str]]:
        """Each with its name, its meaning, and what it comes to as the form stands."""
        return [(k, name, KIND_MEANINGS[k], self._outline(k)) for k, name in KIND_NAMES.items()]

    def _outline(self, kind: str) -> str:
        settings, entrants = self._settings(kind), self._entrants()
        lack = too_few_for(settings, entrants)
        return explain(Fault(lack)) if lack else describe_outline(outline(settings, entrants))

    def clean(self) -> None:
        super().clean()
        for setting, code in [] if self.errors else list(clashes(self.settings())):
            field = {"pairs": "table_size", "drawn_partners": "system"}.get(setting, setting)
            self.add_error(field, explain(Fault(code)))
        if self.errors:
            self.add_error(None, _("Nothing is saved yet. Mend what is marked below."))

    def occasion(self) -> Occasion:
        return Occasion(*(self.cleaned_data[name] for name in Occasion._fields))

    def settings(self) -> Settings:
        return self._settings(self.cleaned_data["system"])

    def _value(self, name: str) -> Any:
        """One that is not there yet, or has a fault, counts as it was."""
        if name in getattr(self, "cleaned_data", ()):
            return self.cleaned_data[name]
        return self.fields[name].clean(self[name].initial)

    def _entrants(self) -> int:
        return int(self._value("expected") or self.initial["expected"])

    def _settings(self, kind: str) -> Settings:
        """What the page hides for a kind of event does not count."""
        value, before, seed = self._value, self.before, self._value("seed")
        size = 2 if kind in (PARTNERS, GROUPS) else value("table_size")
        groups = (value("groups") or usual_groups(self._entrants())) if kind == GROUPS else None
        through = groups and value("through") and min(value("through"), records.CUTS[-1] // groups)
        cut = value("cut") if kind in (System.SWISS, System.ROUND_ROBIN) else None
        best_of = value("best_of") if size == 2 and kind != PARTNERS else ""
        systems = {PARTNERS: System.SWISS, GROUPS: System.ROUND_ROBIN}
        same_kind = before and kind_of(before) == kind
        picked = dict.fromkeys(TieBreak(value(field)) for field in TIE_BREAK_FIELDS if value(field))
        return Settings(
            rules=self._rules(size),
            system=before.system if before and same_kind else systems.get(kind) or System(kind),
            table_size=size,
            pairs=value("pairs") and (kind != PARTNERS or "pairs" in self.fixed),
            cut=through * groups if through and groups else cut,
            tie_breaks=tuple(picked),
            seed=self.initial["seed"] if seed is None else seed,
            drawn_partners=kind == PARTNERS,
            groups=groups,
            best_of=records.BEST_OF[bool(best_of)],
            final_only=best_of == "final",
            **{
                n: value(n) for n in ("rounds", "deals", "minutes", "third_place", "hide_withdrawn")
            },
        )

    def _rules(self, table_size: int) -> Rules:
        if self.before and "rules" in self.fixed:
            return self.before.rules
        form = self.rules_forms[self._value("game")]
        out_of_reach = {"target": NO_TARGET} if self._value("deals") else {}
        chosen = form.chosen() if form.is_valid() else form.initial
        return form.game.rules(out_of_reach | dict(chosen), table_size)
