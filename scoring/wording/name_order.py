"""Names in the order that the reader's language gives them."""

import re
import unicodedata

from django.utils.translation import get_language

# Where a letter goes, if not with the letter under its accent. `~` sorts after every letter.
_PLACES = {
    "lt": {"č": "c~", "š": "s~", "ž": "z~", "y": "i"},
    "fi": {"å": "z~1", "ä": "z~2", "æ": "z~2", "ö": "z~3", "ø": "z~3", "ü": "y"},
}
_UNACCENTED = str.maketrans({"æ": "ae", "ø": "o", "ł": "l", "đ": "d"})


def plain(name: str) -> str:
    """Without case or accents, for finding a name."""
    letters = unicodedata.normalize("NFD", name.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting. Numbers go by size, so that player 9 comes before player 10."""
    places = str.maketrans(_PLACES.get((get_language() or "")[:2], {}))
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), name.casefold())
    return plain(padded.translate(places)), padded
