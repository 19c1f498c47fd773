"""Filling a sentence with the engine's values."""

import json
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from django.utils.text import Truncator, capfirst

from scoring.wording.games import game_name
from scoring.wording.names import (
    card_name,
    count_of_cards,
    count_of_spades,
    listed,
    side_name,
)

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Sentence: TypeAlias = "StrOrPromise"


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _quoted(value: object) -> str:
    """Somebody's input, short and safe to print."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    return printable(Truncator(json.dumps(value, ensure_ascii=False)).chars(40))


_WORDS_FOR: dict[str, Callable[[Any], str]] = {
    "card": card_name,
    "play": card_name,
    "cards": lambda cards: listed(map(card_name, cards)),
    "side": side_name,
    "sides": lambda sides: listed(map(side_name, sides)),
    "game": game_name,
    "cards_held": count_of_cards,
    "spades_held": count_of_spades,
    "terms": lambda terms: listed(terms or ()),
    "values": listed,
    "tables": listed,
    "value": _quoted,
    "expected": _quoted,
    "valid": lambda values: ", ".join(map(_quoted, values)),
}


def filled(sentence: Sentence, values: Mapping[str, Any]) -> str:
    words = {
        name: _WORDS_FOR[name](value) if name in _WORDS_FOR else value
        for name, value in values.items()
    }
    text = sentence % words
    # Other languages have no article to stand before a card's name.
    for name in {"card", "play", "cards"} & words.keys():
        starts = rf"(^|\. )({re.escape(words[name])})"
        text = re.sub(starts, lambda found: found[1] + capfirst(found[2]), text)
    return text
