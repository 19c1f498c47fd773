"""What the organiser does about one entrant."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS, PENALTIES, TABLE_NUMBERS
from scoring.keys import fingerprint
from scoring.matches.forms.who import NewName, WhoForm
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NameField, NumberField, TokenField
from scoring.wording.faults import explain


class RenameForm(forms.Form):
    was = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, players: Side, data: Any = None) -> None:
        super().__init__(data, initial={"was": fingerprint("names", players)})
        self.before = players
        for number, name in enumerate(players, 1):
            label = gettext("Player %(number)s") % {"number": number} if players[1:] else _("Name")
            self.fields[f"name{number}"] = NameField(label=label, initial=name)

    def clean(self) -> None:
        is_stale = self.cleaned_data.get("was") not in ("", self.initial["was"])
        if is_stale and not self.errors and self.players() != self.before:
            raise forms.ValidationError(explain(Fault(Code.TOURNAMENT_CHANGED)))

    def players(self) -> Side:
        return tuple(self.cleaned_data[f"name{n}"] for n in range(1, len(self.before) + 1))


class SubstituteForm(WhoForm):
    """Also asks from which round somebody else plays. `last_round` is 0 before play has begun."""

    def __init__(self, changed: Mapping[int, NewName], last_round: int, data: Any = None) -> None:
        super().__init__(changed, data)
        if last_round:
            rounds = range(last_round, 0, -1)
            self.fields["from_round"] = forms.TypedChoiceField(
                label=_("If it is somebody else, they play from"),
                choices=[("", "–"), *((n, _("Round %(number)s") % {"number": n}) for n in rounds)],
                coerce=int,
                required=False,
                help_text=_(
                    "Every match from that round on counts for them, also one that is played "
                    "already. Earlier rounds keep who played them."
                ),
            )

    def clean(self) -> None:
        if not self.errors and self.replaced() and not self.first_round():
            self.add_error("from_round", _("Choose one."))

    def first_round(self) -> int:
        return int(self.cleaned_data.get("from_round", 1) or 0)


class PenaltyForm(forms.Form):
    token = TokenField()
    points = NumberField(PENALTIES, _("Penalty"), required=True)
    reason = NameField(label=_("Reason"), most=MAX_REASON_LENGTH)

    def __init__(self, table_size: int, data: Any = None) -> None:
        super().__init__(data, initial={"points": 1})
        wins, points = (
            _("Wins to take off. 0 is a warning."),
            _("Placing points to take off. 0 is a warning."),
        )
        self.fields["points"].help_text = wins if table_size == 2 else points


class SeedForm(forms.Form):
    place = NumberField(range(1, MAX_ENTRANTS + 1), _("Place in the seeding"), required=True)


class SittingOutForm(forms.Form):
    def __init__(self, book: TournamentSheet, entrant: int, data: Any = None) -> None:
        chosen = book.record.by_id[entrant].sits_out
        super().__init__(data, initial={"rounds": chosen})
        coming = sorted({*book.coming_rounds(), *(n for n in chosen if n > book.current)})
        self.has_rounds = bool(coming)
        self.fields["rounds"] = forms.TypedMultipleChoiceField(
            label=_("Sits out these rounds"),
            help_text=_("They are not drawn, and get nothing for it."),
            choices=[(number, number) for number in coming],
            coerce=int,
            required=False,
        )


class FixedTableForm(forms.Form):
    table = NumberField(
        TABLE_NUMBERS,
        _("Fixed table"),
        _("For someone who cannot move. Leave empty for any table."),
    )
