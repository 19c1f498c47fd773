"""Starting a match, arranging an evening, and bringing matches in."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.clubs.evenings import TABLES, Way
from referee.clubs.members import by_name
from referee.clubs.outcomes import Members
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.clubs import HouseRules
from referee.games.game import Game
from referee.games.options import Value
from referee.score.matches import Record
from scoring.clubs.forms.roster import NamesField
from scoring.clubs.services.members import NEW_MEMBER
from scoring.clubs.sheet import ClubSheet
from scoring.keys import fingerprint
from scoring.web.forms import NameField, NumberField, TokenField, whole_number
from scoring.web.game_forms import GameForm
from scoring.wording.faults import explain
from scoring.wording.games import game_name

NEW, GUEST = "new", "guest"


class ClubGameForm(GameForm):
    """A game and its house rules, as the club last had them."""

    def __init__(self, house_rules: HouseRules, data: Any = None, **initial: object) -> None:
        known = {str(rules["game"]): rules for rules in house_rules}
        super().__init__(data, known, {"game": next(iter(known)), **initial})

    def chosen(self) -> tuple[Game, dict[str, Value]]:
        return self.rules_form.game, self.rules_form.chosen()


class EveningForm(ClubGameForm):
    way = forms.TypedChoiceField(
        label=_("How you play"),
        choices={
            Way.PAIRS: _("In pairs"),
            Way.ALONE: _("Three or four, each alone"),
            Way.TWOS: _("One against one"),
        },
        coerce=Way,
    )
    tables = NumberField(TABLES, _("Tables at once"), _("Leave empty for as many as you can fill."))


class TappingForm(ClubGameForm):
    token = TokenField()
    members = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(
        self, sheet: ClubSheet, house_rules: HouseRules, data: Any = None, **initial: object
    ) -> None:
        super().__init__(house_rules, data, **initial)
        self.sheet, field = sheet, self.fields["members"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(member.id, member.name) for member in sheet.playing]


class StartForm(TappingForm):
    asks_deals = True

    order = forms.CharField(widget=forms.HiddenInput, required=False)
    guests = NamesField(2, label=_("Guests"), required=False)
    pairs = forms.BooleanField(label=_("Four or six play in pairs"), required=False)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        players, game = self._players(), self.chosen()[0]
        if len(players) < 2:
            self.add_error(None, _("Tap at least two players."))
        elif len(players) > game.most_players:
            sentence = gettext("%(game)s is for at most %(limit)s players.")
            self.add_error(
                None, sentence % {"game": game_name(game.name), "limit": game.most_players}
            )
        roster = {member.name.casefold() for member in self.sheet.roster}
        for name in [name for name in self.cleaned_data["guests"] if name.casefold() in roster]:
            self.add_error("guests", explain(Fault(Code.MEMBER_NAME_TAKEN, (), {"name": name})))

    def _players(self) -> list[tuple[int | None, str]]:
        """In the order of tapping, which only a script can tell."""
        data = self.cleaned_data
        tapped = [whole_number(text) for text in data["order"].split()] + data["members"]
        members = sorted(set(data["members"]), key=tapped.index)
        return [
            *((m, self.sheet.names([m])) for m in members),
            *((None, g) for g in data["guests"]),
        ]

    def match(self) -> tuple[Record, Members]:
        players, rules_form = self._players(), self.rules_form
        size = 2 if self.cleaned_data["pairs"] and len(players) in (4, 6) else 1
        sides = [players[first : first + size] for first in range(0, len(players), size)]
        names = tuple(tuple(name for _member, name in side) for side in sides)
        members = tuple(tuple(member for member, _name in side) for side in sides)
        record = Record(rules_form.rules(len(sides)), names, max_deals=rules_form.max_deals())
        return record, members


class TournamentForm(TappingForm):
    name = NameField(label=_("Name of the tournament"))
    pairs = forms.ChoiceField(
        label=_("Who plays"),
        choices={"no": _("Individuals"), "yes": _("Fixed pairs")},
        required=False,
    )
    order = forms.CharField(widget=forms.HiddenInput, required=False)
    """Two members for each pair, with 0 for an empty place. Only a script can fill it in."""

    @property
    def in_pairs(self) -> bool:
        return bool(self.cleaned_data["pairs"] == "yes")

    def clean(self) -> None:
        super().clean()
        if self.errors or not self.in_pairs:
            return
        entrants = self.entrants()
        if sorted(sum(entrants, ())) != sorted(set(self.cleaned_data["members"])):
            sentence = _(
                "This browser did not tell who was tapped with whom. Go on with nobody tapped, "
                "and type the pairs under Entrants."
            )
            self.add_error(None, sentence)
        elif alone := [members[0] for members in entrants if len(members) == 1]:
            sentence = _("Tap a partner for: %(names)s")
            self.add_error(None, sentence % {"names": self.sheet.names(alone[:1])})

    def entrants(self) -> list[tuple[int, ...]]:
        """The members of each."""
        tapped = list(dict.fromkeys(self.cleaned_data["members"]))
        if not self.in_pairs:
            return [(member,) for member in tapped]
        places = [whole_number(text) for text in self.cleaned_data["order"].split()]
        pairs = (places[first : first + 2] for first in range(0, len(places), 2))
        filled = (tuple(member for member in pair if member and member in tapped) for pair in pairs)
        return [members for members in filled if members]


class NamesakesForm(forms.Form):
    """Who each name in some matches is."""

    def __init__(self, sheet: ClubSheet, names: Sequence[str], data: Any = None) -> None:
        super().__init__(data)
        known = by_name(sheet.members.values())
        listed = [(str(member.id), member.name) for member in sheet.roster if not member.erased]
        self.names = {fingerprint("name", name.casefold()): name for name in names}
        for field, name in self.names.items():
            member = known.get(name.casefold(), 0)
            self.fields[field] = forms.ChoiceField(
                label=name,
                choices=[(GUEST, _("A guest")), (NEW, _("A new member")), *listed],
                initial=sheet.merges.get(member, member) or GUEST,
                required=False,
            )

    def who(self) -> dict[str, int | None]:
        chosen = {
            self.names[field].casefold(): one for field, one in self.cleaned_data.items() if one
        }
        return {
            name: NEW_MEMBER if one == NEW else whole_number(one) for name, one in chosen.items()
        }
