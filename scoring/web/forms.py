"""Form parts that several apps use."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Refused
from referee.formats.reading import parse_json, read
from referee.score.matches import MAX_NAME_LENGTH
from scoring.keys import fingerprint, new_key
from scoring.web.uploads import Content, content_of
from scoring.wording.faults import explain, explain_with_place
from scoring.wording.sentences import Sentence


def whole_number(text: str | None) -> int | None:
    """For a parameter that only our own pages fill in, where anything else counts as none."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None


def whole_numbers(request: HttpRequest, name: str) -> set[int]:
    return {number for text in request.POST.getlist(name) if (number := whole_number(text))}


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def resent_fields(request: HttpRequest, *left_out: str) -> list[tuple[str, str]]:
    """For a page that asks a question and then sends the same form again."""
    unsent = ("csrfmiddlewaretoken", *left_out)
    return [
        (name, v) for name, values in request.POST.lists() if name not in unsent for v in values
    ]


@contextmanager
def faults_shown(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        form.add_error(None, forms.ValidationError(list(map(explain, refused.faults))))


@contextmanager
def faults_told(request: HttpRequest) -> Iterator[None]:
    """For a button, which has no form to show them in."""
    try:
        yield
    except Refused as refused:
        messages.error(request, " ".join(map(explain, refused.faults)))


class QuickForm(forms.Form):
    """Never changes a declared field, and so can share them. Copying them would slow each tap."""

    def __init__(self, data: Any, prefix: str | None = None) -> None:
        declared, self.base_fields = self.base_fields, {}  # type: ignore[misc]
        super().__init__(data, prefix=prefix)
        self.fields = dict(declared)


class NameField(forms.CharField):
    """Holds a name, or another short text, to the same rules as the JSON reader does."""

    def __init__(self, most: int = MAX_NAME_LENGTH, **kwargs: Any) -> None:
        capitals = "words" if most == MAX_NAME_LENGTH else "sentences"
        super().__init__(
            widget=forms.TextInput({"maxlength": most, "autocapitalize": capitals}), **kwargs
        )
        self.most = most

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        try:
            return text and read(text, lambda node: node.name(self.most))
        except Refused as refused:
            raise forms.ValidationError([explain(fault) for fault in refused.faults]) from refused


class NumberField(forms.IntegerField):
    def __init__(
        self, allowed: range, label: Sentence, help_text: Sentence = "", required: bool = False
    ) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            min_value=allowed[0],
            max_value=allowed[-1],
            # An iPhone's numeric keypad has no minus.
            widget=forms.NumberInput({"inputmode": "numeric"} if allowed[0] >= 0 else {}),
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class PastDayField(forms.DateField):
    """The day on which something was played."""

    EARLIEST = date(1900, 1, 1)

    def __init__(self, initial: date) -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(label=_("Date"), initial=initial, widget=widget)

    def validate(self, value: date) -> None:
        super().validate(value)
        tomorrow = timezone.now().date() + timedelta(days=1)  # it is that already in the east
        if not self.EARLIEST <= value <= tomorrow:
            raise forms.ValidationError(_("Give the day on which it was played."))


class RevisionField(forms.IntegerField):
    """The revision that a page was drawn at, so that what has changed since can be noticed."""

    def __init__(self) -> None:
        super().__init__(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1, required=False)


class TokenField(forms.CharField):
    """Tells one drawing of a form from another; see `keys.fingerprint`."""

    def __init__(self) -> None:
        super().__init__(widget=forms.HiddenInput, initial=new_key, max_length=100, required=False)

    def to_python(self, value: Any) -> str:
        return super().to_python(value) or new_key()


class ImportForm(forms.Form):
    """A JSON file that was exported, read by `reader`."""

    SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")

    token = TokenField()
    file = forms.FileField(
        allow_empty_file=True, widget=forms.FileInput({"accept": ".json,application/json"})
    )

    def __init__(
        self, reader: Callable[[object], object], label: str, data: Any, files: Any
    ) -> None:
        super().__init__(data, files)
        self.reader, self.digest = reader, ""
        self.fields["file"].label = label

    def clean_file(self) -> object:
        file = self.cleaned_data["file"]
        try:
            content = content_of(file.chunks(), file.size)
            self.digest = hashlib.sha256(content).hexdigest()
            return self.reader(_parsed(content))
        except Refused as refused:
            raise forms.ValidationError(self._reasons(refused)) from refused

    def _reasons(self, refused: Refused) -> list[str]:
        reasons = list(map(explain_with_place, refused.faults))
        if self.cleaned_data["file"].name.lower().endswith(self.SHEETS):
            reasons = [_("A spreadsheet holds only the scores, and cannot be imported.")]
        elif self.cleaned_data["file"].name.lower().endswith(".sqlite3"):
            reasons = [_("That is a backup, and not a record.")]
        elif refused.faults[0].code not in (Code.NOT_JSON, Code.NOT_UNICODE):
            return reasons
        # Both are named, as either sheet may be brought to either form.
        other = (
            _("A backup goes to “Back up and restore”, in the ⋯ menu on the home page.")
            if settings.POCKET
            else _(
                "For a tournament, import its JSON export: “Download the whole tournament”, "
                "under More on the organiser's desk."
            )
        )
        return [
            *reasons,
            _("For a match, import its JSON record: “Download the record”, in its ⋯ menu."),
            other,
        ]

    def sent(self) -> str:
        return fingerprint(self.cleaned_data["token"], self.digest)


def _parsed(content: Content) -> object:
    if settings.POCKET:  # it has no msgspec, and no other visitor to spare the memory for
        return parse_json(bytes(content))
    from referee.formats.large_files import parse_file

    return parse_file(content)
