"""The day of a match that is copied from paper."""

from typing import Any

from django import forms

from scoring.matches.scorebook import Scorebook
from scoring.web.forms import PastDayField


class DateForm(forms.Form):
    def __init__(self, book: Scorebook, data: Any = None) -> None:
        super().__init__(data)
        self.fields["date"] = PastDayField(book.record.date or book.match.started_at.date())
