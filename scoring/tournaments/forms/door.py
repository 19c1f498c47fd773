"""Opening sign-up, and signing up."""

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.formats.tournament_entrants import CAPS
from referee.seating import Side
from scoring.web.forms import NameField, NumberField


class CapForm(forms.Form):
    cap = NumberField(
        CAPS, _("Places"), _("Those who come later join a waiting list. Leave empty for no limit.")
    )


class SignUpForm(forms.Form):
    name = NameField(label=_("Your name"))

    def players(self) -> Side:
        return tuple(self.cleaned_data.values())


class PairSignUpForm(SignUpForm):
    partner = NameField(label=_("Your partner's name"))
