"""What the organiser does about one entrant."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS, PENALTIES, TABLE_NUMBERS
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NameField, NumberField, TokenField


class RenameForm(forms.Form):
    def __init__(self, players: Side, data: Any = None) -> None:
        super().__init__(data)
        for number, name in enumerate(players, 1):
            label = gettext("Player %(number)s") % {"number": number} if players[1:] else _("Name")
            self.fields[f"name{number}"] = NameField(label=label, initial=name)

    def players(self) -> Side:
        return tuple(self.cleaned_data.values())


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
