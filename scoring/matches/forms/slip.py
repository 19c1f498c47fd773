"""What every pad sends besides the cards: which slip this is, and what it was entered against."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils import timezone

from referee.score.matches import MAX_CHANGES
from scoring.keys import fingerprint
from scoring.matches.slips import Slip
from scoring.web.forms import QuickForm, RevisionField, TokenField

LONGEST_WAIT = timedelta(days=3650)
NOT_CONTENT = ("csrfmiddlewaretoken", "seen", "waited")


class StintField(forms.IntegerField):
    """Left out for stint 0, which is the only one that most matches have."""

    def __init__(self) -> None:
        super().__init__(min_value=-MAX_CHANGES, max_value=2**31 - 1, required=False)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


def stint_in(data: Mapping[str, Any]) -> int:
    """For choosing the sides that a form is built for. The form itself reports a bad value."""
    try:
        return StintField().clean(data.get("stint"))
    except forms.ValidationError:
        return 0


class SlipForm(QuickForm):
    token = TokenField()
    version = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    seen = RevisionField()
    stint = StintField()
    played_before = forms.BooleanField(required=False)
    replaces = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    over = forms.CharField(max_length=100, required=False)
    stopped = forms.BooleanField(required=False)
    waited = forms.IntegerField(min_value=0, max_value=LONGEST_WAIT.days * 86400, required=False)
    """Seconds since Save was tapped. Unlike a time, it is right on a phone whose clock is not."""
    first_sent = forms.CharField(required=False)
    """The fields that the slip had before the phone converted it. They only name it, because a
    copy may have arrived under that name."""

    def __init__(self, number: int, data: Any) -> None:
        super().__init__(data)
        self.sent_number = number

    def slip(self, phone: str) -> Slip:
        data = self.cleaned_data
        now = timezone.now().replace(microsecond=0)
        return Slip(
            id=self._fingerprint(),
            token=data.get("token", ""),
            version=data.get("version"),
            phone=phone,
            number=self.sent_number,
            stint=data.get("stint", 0),
            played_before=data["played_before"],
            seen=data.get("seen"),
            replaces=data.get("replaces"),
            over=data.get("over", ""),
            sweeps_stopped=data["stopped"],
            at=now - timedelta(seconds=data.get("waited") or 0),
        )

    def _fingerprint(self) -> str:
        """From what was sent alone, whatever has changed in the match since."""
        first_sent = self.cleaned_data.get("first_sent")
        data = QueryDict(first_sent) if first_sent else cast(QueryDict, self.data)
        content = sorted(pair for pair in data.lists() if pair[0] not in NOT_CONTENT)
        return fingerprint(self.cleaned_data.get("token", ""), [self.sent_number, content])
