"""The list of entrants, and what the organiser does about one of them."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.faults import Refused
from referee.formats.tournament_rounds import MAX_REASON_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS, PENALTIES, TABLE_NUMBERS, Tournament
from scoring.tournaments.lists.columns import entrants_in
from scoring.tournaments.lists.files import rows_of_file, rows_of_text
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.lists.readings import Preview, Reading
from scoring.tournaments.sheet import TournamentSheet
from scoring.web.forms import NameField, NumberField, TokenField
from scoring.wording.faults import explain


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Type or paste the names"),
        widget=forms.Textarea({"rows": 8, "autocapitalize": "words"}),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label=_("Or choose a CSV or Excel file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, record: Tournament, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.record = record
        self.preview: Preview | None = None
        one, pair = _("One name on each line."), _("One pair on each line, as in: Aino & Eero")
        self.fields["text"].help_text = pair if record.settings.pairs else one

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if upload is not None and text.strip():
            raise forms.ValidationError(_("Give either typed names or a file, not both at once."))
        try:
            versions = [rows_of_text(text)] if upload is None else rows_of_file(upload.read())
            first = entrants_in(versions[0], self.record.settings.pairs)
        except Refused as refused:
            raise forms.ValidationError(list(map(explain, refused.faults))) from refused
        others = []
        for rows in versions[1:]:
            with suppress(Refused):  # not a list, so no choice to offer
                others += entrants_in(rows, self.record.settings.pairs).readings
        listed = [entrant.players for entrant in self.record.entrants]
        likely, other = (
            [Reading(found, told_apart(found, listed)) for found in readings]
            for readings in (first.readings, others)
        )
        self.preview = Preview(likely, [r for r in other if r not in likely], first.left_out)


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
