"""What every form for a result from paper has, at a tournament or at a club's evening.

`templates/tournaments/parts/result_form.html` draws one.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from referee.games.rules import Rules
from referee.tournaments.paper import leaders
from scoring.keys import fingerprint
from scoring.wording.sentences import Sentence

DROP = "drop"
"""The button that gives up what was typed, in favour of what somebody else has saved."""
TYPED_FIELDS = ("total", "absent", "winner")


class Answer(NamedTuple):
    """A button, which sends the form again with one more value."""

    name: str
    value: str
    label: str


class Question(NamedTuple):
    sentences: Sequence[str]
    answers: Sequence[Answer]
    wants_a_yes: bool = False


class SideFields(NamedTuple):
    id: int
    name: str
    players: Sequence[str]
    won: bool
    total: str
    is_named_winner: bool
    forfeits: Sequence[tuple[int, str, bool]] = ()
    """Each entrant of the side, their name, and whether they forfeit."""


class TypedResultForm(forms.Form):
    """Besides what is typed, it sends `shown`, the table's mark when the form was first drawn,
    and `sure`, a yes to one question about one exact result.
    """

    rarer_label: Sentence = gettext_lazy("Forfeit, minus or another winner")

    def __init__(self, data: QueryDict | None, prefix: str | None, stored: dict[str, Any]) -> None:
        super().__init__(data, prefix=prefix, initial=stored)
        self.sent = data or QueryDict()
        self.question: Question | None = None

    @property
    def mark(self) -> str:
        """Of the table as it is now."""
        raise NotImplementedError

    def what_it_is_now(self) -> str:
        """For a form that is stale."""
        raise NotImplementedError

    def sides(self) -> list[SideFields]:
        raise NotImplementedError

    def shown(self) -> str:
        return "".join(self.sent_as("shown")) if self.is_bound else self.mark

    def is_stale(self) -> bool:
        return self.shown() != self.mark

    def changed_meanwhile(self) -> list[str]:
        return [self.what_it_is_now()] if self.is_stale() else []

    def untouched_mark(self) -> str:
        """A grid sends it in the field `was`. A row that comes back with it is left alone."""
        return self.sent.get(self.add_prefix("was")) or _mark_of(self.initial)

    def faults(self) -> list[str]:
        faults = [str(text) for texts in self.errors.values() for text in texts]
        return [*self.changed_meanwhile(), *dict.fromkeys(faults)]

    def name_start(self) -> str:
        return self.add_prefix("")

    def values(self) -> dict[str, str]:
        """What is filled in, as a browser would send it."""
        if not self.is_bound:
            return dict(self.initial)
        sent = {name: self.sent_as(name) for name in [*self.fields, "winner"]}
        return {name: texts[-1] for name, texts in sent.items() if any(texts)}

    def sent_as(self, name: str) -> list[str]:
        return self.sent.getlist(self.add_prefix(name))

    def named_among(self, sides: Sequence[int]) -> list[int]:
        """Those that are ticked as the winner."""
        named = self.sent_as("winner") if self.is_bound else [self.initial.get("winner")]
        return [side for side in sides if str(side) in named]

    def ask_who_won(
        self, rules: Rules, totals: Mapping[int, int], names: Mapping[int, str]
    ) -> None:
        """`names` are of the sides that may have."""
        if len(leaders(totals)) > 1:
            sentence = gettext("The totals are level. Who won?")
        else:
            sentence = gettext("More than one reached %(target)s. Who won the count-out?")
            sentence %= {"target": rules.target}
        field = self.add_prefix("winner")
        answers = [Answer(field, str(side), name) for side, name in names.items()]
        self._ask(Question([*self.changed_meanwhile(), sentence], answers))

    def ask_for_a_yes(
        self, sentences: Sequence[str], yes: str, replaces: bool, label: str = ""
    ) -> None:
        label = label or (gettext("Replace it with mine") if replaces else gettext("Yes, save it"))
        self._ask(Question(sentences, [Answer(self.add_prefix("sure"), yes, label)], True))

    def _ask(self, question: Question) -> None:
        self.question = question
        self.add_error(None, " ".join(question.sentences))


def touched_rows(data: QueryDict) -> set[str]:
    """Their prefixes. It goes by all that was sent, as the grid may have other tables by now."""
    typed: dict[str, dict[str, str]] = {}
    drawn_with = {}
    for name in data:
        prefix, _, field = name.partition("-")
        text = " ".join(data.getlist(name)).strip()
        if field == "was" and f"{prefix}-{DROP}" not in data:
            drawn_with[prefix] = text
        elif text and field.startswith(TYPED_FIELDS):
            typed.setdefault(prefix, {})[field] = text
    return {one for one, mark in drawn_with.items() if mark != _mark_of(typed.get(one, {}))}


def _mark_of(values: Mapping[str, str]) -> str:
    return fingerprint("row", sorted(values.items()))[:12]
