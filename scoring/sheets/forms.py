"""The form that brings a sheet, typed or as a file."""

from typing import Any, Generic

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from scoring.sheets.choices import Found, Reader
from scoring.sheets.files import sheets_of_file
from scoring.sheets.grid import Grid
from scoring.sheets.texts import sheet_of_text
from scoring.sheets.workbooks import is_workbook
from scoring.web import long_work
from scoring.web.forms import faults_shown
from scoring.wording.sentences import Sentence


class SheetForm(forms.Form, Generic[Found]):
    """Once it is valid, `grid` holds the first guess. A subclass labels `text`."""

    if_both: Sentence
    """What is said of a text and a file that come together."""
    if_empty: Code

    text = forms.CharField(
        widget=forms.Textarea({"rows": 8, "autocapitalize": "words"}), required=False, strip=False
    )
    file = forms.FileField(
        label=_("Or choose a CSV file or a spreadsheet"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )

    def __init__(self, reader: Reader[Found], data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.reader = reader
        self.grid: Grid[Found] | None = None

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if upload is not None and text.strip():
            raise forms.ValidationError(self.if_both)
        with faults_shown(self):
            if upload is None:
                grid = Grid.guessed(self.reader, [sheet_of_text(text, self.reader.shape)], text)
            else:
                grid = Grid.guessed(self.reader, sheets_of_file(upload.read(), self.reader.shape))
            if not grid.sheet.rows:
                raise Refused([Fault(self.if_empty)])
            self.grid = grid


def in_own_process_if_workbook(request: HttpRequest) -> None:
    """For a view with a `SheetForm`, before it changes anything."""
    if upload := request.FILES.get("file"):
        if is_workbook(upload.read(8)):
            long_work.run_in_own_process(request)
        upload.seek(0)
