"""Telling from a later copy whether a club chose to keep some words when it erased a name."""

import re
from collections.abc import Collection

from scoring.clubs.services.erasing import Question


def were_spared(question: Question, later_texts: Collection[str], stand_ins: set[str]) -> bool:
    """Whether a later copy still has the words in the same text.

    A text that it no longer has counts as erased: that can be retyped, and a leak cannot be undone.
    """
    for text in later_texts:
        for found in re.finditer(re.escape(question.words), text):
            before, after = text[: found.start()], text[found.end() :]
            if _was(before, question.before, stand_ins) and _was(after, question.after, stand_ins):
                return True
    return False


def _was(later: str, earlier: str, stand_ins: set[str]) -> bool:
    """Whether `later` is `earlier`, but for names that have been erased from it."""
    longest_first = sorted(stand_ins, key=len, reverse=True)
    untouched = re.split("|".join(map(re.escape, longest_first)), later)
    return bool(re.fullmatch(".+".join(map(re.escape, untouched)), earlier, re.DOTALL))
