"""Telling from a later copy which words of a typed text a club erased, and which it kept."""

import re
from functools import partial

from scoring.clubs.models import Club
from scoring.clubs.services.erasing import Question, typed_by_place
from scoring.hosting.restoring.witnessed import Witnessed


def were_spared(question: Question, club: Club, witnessed: Witnessed) -> bool:
    """Whether a later copy still has the words in the same text.

    A text that it no longer has counts as erased: that can be retyped, and a leak cannot be undone.
    """
    stand_ins = set(witnessed.stand_ins.values())
    for text in set().union(*witnessed.of(club).texts.values()):
        for found in re.finditer(re.escape(question.words), text):
            before, after = text[: found.start()], text[found.end() :]
            if _was(before, question.before, stand_ins) and _was(after, question.after, stand_ins):
                return True
    return False


def take_over_erased_texts(club: Club, witnessed: Witnessed) -> None:
    """A text may name a member, or spell a name, that the club got only after the backup."""
    stand_ins = set(witnessed.stand_ins.values())
    for name, place in typed_by_place(club).items():
        restored, later = place.texts(), witnessed.of(club).texts.get(name, set())
        new = {text for text in later - restored if any(one in text for one in stand_ins)}
        if new:
            place.rewrite(partial(_as_erased, gone=restored - later, new=new, stand_ins=stand_ins))


def _as_erased(text: str, gone: set[str], new: set[str], stand_ins: set[str]) -> str:
    """If several texts fit, the longest keeps most of it."""
    fitting = sorted(one for one in new if text in gone and _was(one, text, stand_ins))
    return max(fitting, key=len, default=text)


def _was(later: str, earlier: str, stand_ins: set[str]) -> bool:
    """Whether `later` is `earlier`, but for names that have been erased from it."""
    longest_first = sorted(stand_ins, key=len, reverse=True)
    untouched = re.split("|".join(map(re.escape, longest_first)), later)
    return bool(re.fullmatch(".+".join(map(re.escape, untouched)), earlier, re.DOTALL))
