"""A club's name, its members and its season."""

import re
from typing import Any

from django import forms
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from referee.clubs.leagues import BEST_EVENINGS
from referee.clubs.members import MAX_MEMBERS
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.times import time_zones
from scoring.clubs.models import Club
from scoring.web.forms import NameField, NumberField, TokenField
from scoring.wording.faults import explain

CONTINENTS = (
    "Africa/",
    "America/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)
"""The other names of time zones are old spellings of these, or have no summer time."""


class NamesField(forms.CharField):
    def __init__(self, rows: int, **kwargs: Any) -> None:
        area = forms.Textarea({"rows": rows, "autocapitalize": "words"})
        help_text = _("One name on each line, or with commas between them.")
        super().__init__(widget=area, help_text=help_text, **kwargs)

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip(" \t,;") for line in super().clean(value).splitlines()]
        rows = [re.split(r"[,;\t]+", line) for line in lines if line]
        for first, second in (row for row in rows if len(row) == 2 and rows[1:]):
            sentence = _("Is “%(name)s” one person or two? Give each a line, without a comma.")
            raise forms.ValidationError(sentence % {"name": f"{first.strip()}, {second.strip()}"})
        parts = [part for row in rows for part in row]
        if len(parts) > MAX_MEMBERS:
            raise forms.ValidationError(
                explain(Fault(Code.TOO_MANY_MEMBERS, (), {"limit": MAX_MEMBERS}))
            )
        names = [NameField().clean(part) for part in parts if part.strip()]
        folded = [name.casefold() for name in names]
        for name in (name for name in names if folded.count(name.casefold()) > 1):
            raise forms.ValidationError(
                _("%(name)s is here twice. Add an initial to one.") % {"name": name}
            )
        return names


class ClubNameForm(forms.Form):
    token = TokenField()
    name = NameField(label=_("Name of the club or family"))


class NewClubForm(ClubNameForm):
    members = NamesField(6, label=_("Members"), required=False)


class NewMembersForm(forms.Form):
    members = NamesField(2, label=_("New members"))


class SettingsForm(forms.Form):
    name = NameField(label=_("Name of the club or family"))
    season_starts = forms.TypedChoiceField(
        label=_("A season begins in"), choices=MONTHS, coerce=int
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_("Days and seasons follow it."), required=False
    )

    def __init__(self, club: Club, data: Any = None) -> None:
        stored = {name: getattr(club, name) for name in self.base_fields}
        super().__init__(data, initial=stored)
        field = self.fields["time_zone"]
        assert isinstance(field, forms.ChoiceField)
        places = {zone for zone in time_zones() if zone.startswith(CONTINENTS)}
        zones = sorted({*places, "UTC", club.time_zone})
        field.choices = [(zone, zone.replace("_", " ") or "–") for zone in zones]


class BestEveningsForm(forms.Form):
    best = NumberField(
        BEST_EVENINGS, _("Best evenings that count"), _("Leave it empty to count them all.")
    )


class RenameForm(forms.Form):
    name = NameField(label=_("Name"))
