"""The form that brings a sheet of past results."""

from datetime import date
from typing import Any

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from scoring.sheets.forms import SheetForm
from scoring.sheets.results.reader import ResultReader
from scoring.sheets.results.readings import Result


class ResultsForm(SheetForm[Result]):
    if_both = _("Give either pasted rows or a file, not both at once.")
    if_empty = Code.NO_RESULTS

    def __init__(self, today: date, data: Any = None, files: Any = None) -> None:
        super().__init__(ResultReader(today), data, files)
        self.fields["file"].label = _("A spreadsheet or a CSV file")
        self.fields["text"].label = _("Rows copied from a spreadsheet")
