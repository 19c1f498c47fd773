"""Asking, before a name is erased, which typed words mean the member."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from scoring.clubs.services.erasing import Question

LETTERS_AROUND = 60


class Answer(TextChoices):
    ERASE = "erase", _("Yes, erase it here too")
    KEEP = "keep", _("No, it is somebody else")


class ErasingForm(forms.Form):
    """A question that is certain begins answered. The others must be answered by a person."""

    def __init__(self, questions: Sequence[Question], data: Any = None) -> None:
        super().__init__(data)
        self.questions = questions
        for question in questions:
            self.fields[question.id] = forms.ChoiceField(
                choices=Answer.choices,
                widget=forms.RadioSelect,
                required=not question.certain,
                error_messages={"required": _("Choose one.")},
            )

    def doubtful(self) -> list[tuple[Question, forms.BoundField, str]]:
        return [self._row(question) for question in self.questions if not question.certain]

    def certain(self) -> list[tuple[Question, forms.BoundField, str]]:
        return [self._row(question) for question in self.questions if question.certain]

    def agreed(self) -> set[str]:
        return {name for name, answer in self.cleaned_data.items() if answer != Answer.KEEP}

    def _row(self, question: Question) -> tuple[Question, forms.BoundField, str]:
        """The question cut to length, its field, and the answer that is ticked."""
        before, after = question.before, question.after
        if len(before) > LETTERS_AROUND:
            before = "…" + before[-LETTERS_AROUND:]
        if len(after) > LETTERS_AROUND:
            after = after[:LETTERS_AROUND] + "…"
        field = self[question.id]
        ticked = field.value() or (Answer.ERASE if question.certain else "")
        return question._replace(before=before, after=after), field, ticked
