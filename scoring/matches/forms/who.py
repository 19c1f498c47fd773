"""Asking whether a changed name is a respelling or another person. It is never guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext as _

from scoring.keys import fingerprint
from scoring.people.roster import Roster
from scoring.people.who import Who


class Answer(TextChoices):
    SAME = "same"
    OTHER = "other"


@dataclass(frozen=True)
class NewName:
    before: str
    after: str
    is_a_members: bool
    """Another member of the club goes by the new name."""
    was_a_guests: bool

    @classmethod
    def of(cls, who: Who, name: str, roster: Roster) -> "NewName":
        is_a_members = roster.other_than(who.person, name) is not None
        return cls(who.name, name, is_a_members, not roster.has(who.person))


def new_names(people: Sequence[Who], typed: Sequence[str], roster: Roster) -> dict[int, NewName]:
    """The typed names that differ from these people's, by their places."""
    return {
        place: NewName.of(who, name, roster)
        for place, (who, name) in enumerate(zip(people, typed, strict=True))
        if name != who.name
    }


class WhoForm(forms.Form):
    """One question for each changed name. `changed` is by the place of the name in its form."""

    def __init__(self, changed: Mapping[int, NewName], data: Any = None) -> None:
        super().__init__(data)
        self.places: dict[str, int] = {}
        for place, new in changed.items():
            # Named after the change, so that an answer about other names is not taken for this one.
            field_name = f"who-{fingerprint(str(place), (new.before, new.after))[:8]}"
            self.places[field_name] = place
            self.fields[field_name] = forms.ChoiceField(
                label=f"{new.before} → {new.after}",
                choices=_choices(new),
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose one.")},
            )

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.places]

    def replaced(self) -> set[int]:
        """The places that another person takes."""
        return {
            place for name, place in self.places.items() if self.cleaned_data[name] == Answer.OTHER
        }


def _choices(new: NewName) -> dict[str, str]:
    same = _("The same person, spelled another way")
    other = _("Somebody else")
    if new.is_a_members:
        other = _("Somebody else: the club's member %(name)s") % {"name": new.after}
        if new.was_a_guests:
            same = _("The same person, who is the club's member %(name)s") % {"name": new.after}
    return {Answer.SAME: same, Answer.OTHER: other}
