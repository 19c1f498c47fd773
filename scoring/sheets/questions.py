"""What a reader, or its caller, asks the user beyond the rows and columns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import QueryDict

from scoring.wording.sentences import Sentence

QUESTIONS_AT_ONCE = 4

Answers = Mapping[str, str]
"""By the keys of their questions. They are as a page sent them, so check one before using it."""

_PREFIX = "answer-"
_LONGEST = 40


class Question(NamedTuple):
    key: str
    options: Mapping[str, Sentence]
    """Each answer with its label."""
    subject: Sentence = ""
    note: Sentence = ""
    chosen: str = ""
    """An answer that the page opens with."""
    is_menu: bool = False
    is_day: bool = False
    """The answer is a date, and there are no options."""
    error: Sentence = ""


class Inquiry(NamedTuple):
    """One screen of like questions."""

    heading: Sentence
    questions: Sequence[Question]
    waiting: int = 0
    """How many more of the kind follow."""
    for_all: Question | None = None
    """Its one option settles all of the kind that have no answer."""

    @property
    def takes_one_tap(self) -> bool:
        """A lone question that the heading asks needs no button besides its answers."""
        first = self.questions[0]
        return len(self.questions) == 1 and not (first.subject or first.chosen)


def answers_in(data: QueryDict) -> dict[str, str]:
    return {
        name.removeprefix(_PREFIX): str(answer)
        for name, answer in data.items()
        if name.startswith(_PREFIX) and len(name) <= _LONGEST and len(answer) <= _LONGEST
    }
