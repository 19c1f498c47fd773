"""A table's own points: what each thing scores, as house rules named `worth.aces` and so on."""

from collections.abc import Iterator, Mapping

from referee.cards import ACES, Card, Cards
from referee.games.options import Chosen, Option
from referee.games.parts.awards import Awards

PREFIX = "worth."
WORTHS = range(1, 51)

CASSINO_CARDS = {"10D": 2, "2S": 1, "aces": 1}
"""The point cards of every game but Karuselė."""

PRIZES = ("cards", "spades", "sweep", "last_capture")
"""What scores without being a card."""


def worth_options(by_the_book: Mapping[str, int]) -> tuple[Option, ...]:
    return tuple(Option(PREFIX + key, points, WORTHS) for key, points in by_the_book.items())


def worth_key(option_name: str) -> str | None:
    """None for any other house rule."""
    return option_name.removeprefix(PREFIX) if option_name.startswith(PREFIX) else None


def worths_in(chosen: Chosen) -> dict[str, int]:
    return {key: points for name, points in chosen.items() if (key := worth_key(name))}


def cards_of(key: str) -> Cards:
    if key in PRIZES:
        return ()
    return tuple(ACES) if key == "aces" else (Card(key),)


def card_worths(worths: Mapping[str, int]) -> dict[Card, int]:
    return {card: points for key, points in worths.items() for card in cards_of(key)}


def keys_in_play(awards: Awards) -> Iterator[str]:
    """The others are for something that is switched off, and have no effect."""
    yield from ("aces" if card in ACES else str(card) for card in awards.point_cards)
    yield from (count.value for count in awards.majorities)
    if awards.sweeps and awards.sweeps.need:
        yield "sweep"
    if awards.last_capture:
        yield "last_capture"
