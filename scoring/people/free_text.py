"""Finding a person's name in text that somebody typed, such as the reason for a penalty."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from scoring.wording.name_order import plain

SHORTEST_STEM = 3
LONGEST_ENDING = 2
"""Finnish and Lithuanian change the end of a name: Jonas and Jonui, Antti and Antille."""

_WORD = re.compile(r"\w+")
_NAMESAKE_NUMBER = re.compile(r" \(\d+\)$")

Words = tuple[str, ...]


class Sighting(NamedTuple):
    """A piece of a text that may be the person's name."""

    start: int
    end: int
    certain: bool
    """It is their whole name, and nobody else is known by it."""


class NameFinder:
    def __init__(
        self, names: Collection[str], others: Collection[str], guests: Collection[str] = ()
    ) -> None:
        """`names` are the person's own, and `others` those of people who are somebody else.

        Any of `guests` may be the person, as far as anybody knows.
        """
        self.names = {words for name in names if (words := _words_of(name))}
        self.others = {words for name in [*others, *guests] if (words := _words_of(name))}
        self.alike = {_words_of(name) for name in guests if self.resembles(name)}
        self.alike |= {other for other in self.others if self._is_part_of_own(other)}
        self.parts_of_others = {word for words in self.others for word in words}
        self.stems = tuple({_stem(word) for words in self.names for word in words} - {""})
        self.lengths = sorted({len(words) for words in self.names | self.others}, reverse=True)

    def sightings(self, text: str) -> Iterator[Sighting]:
        """A longer name is tried first, so that Aino Aho is not taken for Aino."""
        found = list(_WORD.finditer(text))
        words = tuple(plain(word[0]) for word in found)
        at = 0
        while at < len(words):
            name = self._whole_name(words, at)
            length = len(name) or 1
            start, end = found[at].start(), found[at + length - 1].end()
            if name in self.names:
                yield Sighting(start, end, self._is_only_theirs(name))
            elif name in self.alike or (not name and self._may_be_inflected(found[at][0])):
                yield Sighting(start, end, certain=False)
            at += length

    def resembles(self, name: str) -> bool:
        """Whether another player's name is one of theirs, a part of one, or one with more to it."""
        words = set(_words_of(name))
        return bool(words) and any(words <= set(own) or words >= set(own) for own in self.names)

    def replaced(self, text: str, stand_in: str, chosen: Callable[[Sighting], bool]) -> str:
        for sighting in reversed(list(self.sightings(text))):
            if chosen(sighting):
                text = text[: sighting.start] + stand_in + text[sighting.end :]
        return text

    def _is_part_of_own(self, words: Words) -> bool:
        return any(set(words) <= set(own) for own in self.names)

    def _may_be_inflected(self, word: str) -> bool:
        """The stem of a short name like Ona begins many words, so Onos needs its capital."""
        short = (own for name in self.names for own in name if len(own) == SHORTEST_STEM)
        short_stems = tuple(own[:-1] for own in short if not own.isdecimal())
        is_like_a_short_name = word.istitle() and SHORTEST_STEM <= len(word) <= SHORTEST_STEM + 1
        return plain(word).startswith(self.stems + (short_stems if is_like_a_short_name else ()))

    def _whole_name(self, words: Words, at: int) -> Words:
        for length in self.lengths:
            candidate = words[at : at + length]
            if candidate in self.names or candidate in self.others:
                return candidate
        return ()

    def _is_only_theirs(self, name: Words) -> bool:
        is_shared = name in self.others or (len(name) == 1 and name[0] in self.parts_of_others)
        is_a_number = all(word.isdecimal() for word in name)
        return not (is_shared or is_a_number)


def _words_of(name: str) -> Words:
    return tuple(plain(word) for word in _WORD.findall(_NAMESAKE_NUMBER.sub("", name)))


def _stem(word: str) -> str:
    """Empty for an initial or a number, which would be found in almost any text."""
    if len(word) < SHORTEST_STEM or word.isdecimal():
        return ""
    return word[: max(SHORTEST_STEM, len(word) - LONGEST_ENDING)]
