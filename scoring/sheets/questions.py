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


class Inquiry(NamedTuple):
    """One screen of like questions."""

    heading: Sentence
    questions: Sequence[Question]
    waiting: int = 0
    """How many more of the kind follow."""
    for_all: Question | None = None
    """Its one option settles all of the kind that have no answer."""


def answers_in(data: QueryDict) -> dict[str, str]:
    return {
        name.removeprefix(_PREFIX): str(answer)
        for name, answer in data.items()
        if name.startswith(_PREFIX) and len(name) <= _LONGEST and len(answer) <= _LONGEST
    }
