"""Finding the names that may be other spellings of a name."""

import re
from collections import defaultdict

from scoring.wording.name_order import plain

_SHORTEST = 4
"""Letters. In shorter names, one letter more or less makes another name."""


class Spellings:
    """An index, as a sheet can have too many names to compare each with every other."""

    def __init__(self) -> None:
        self._by_slip = defaultdict[str, list[str]](list)
        self._by_short_form = defaultdict[str, list[str]](list)
        self._by_whole = defaultdict[str, list[str]](list)

    def add(self, name: str) -> None:
        words = _words(name)
        self._by_whole[" ".join(words)].append(name)
        for slip in _slips(words):
            self._by_slip[slip].append(name)
        for short in _short_forms(words):
            self._by_short_form[short].append(name)

    def near(self, name: str) -> list[str]:
        """Those that differ by accents, a letter, the order of words, or a shortened surname."""
        words = _words(name)
        found = [one for slip in _slips(words) for one in self._by_slip.get(slip, ())]
        found += self._by_short_form.get(" ".join(words), ())
        found += [one for short in _short_forms(words) for one in self._by_whole.get(short, ())]
        return list(dict.fromkeys(found))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", plain(name)) or [name]


def _slips(words: list[str]) -> list[str]:
    """The name, and the name less each letter. Two names that are one slip apart share one."""
    whole = "".join(words)
    slips = [whole, "".join(sorted(words))]
    if len(whole) >= _SHORTEST:
        slips += [whole[:n] + whole[n + 1 :] for n, letter in enumerate(whole) if letter.isalpha()]
    return list(dict.fromkeys(slips))


def _short_forms(words: list[str]) -> list[str]:
    """Stasys Rimkus may also be Stasys, Rimkus, Stasys R., St. Rimkus or Rimkus S."""
    if len(words) < 2 or any(word.isdecimal() for word in words):
        return []
    first, last = words[0], words[-1]
    forms = [first, last]
    for letters in range(1, _SHORTEST):
        forms += [f"{first} {last[:letters]}", f"{first[:letters]} {last}"]
        forms += [f"{last} {first[:letters]}"]
    return forms
