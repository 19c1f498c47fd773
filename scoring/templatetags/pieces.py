"""The small pieces that every page draws with: cards and icons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from referee.cards import RANKS, SUITS, Card
from referee.games import GAMES
from referee.games.rules import Rules
from scoring.wording import games, names
from scoring.wording.short_names import short_name

ROOM_IN_A_COLUMN = {2: 14, 3: 11}
"""In letters, by the number of sides."""
LEAST_ROOM = 8

register = template.Library()

register.filter(games.game_name)
register.filter(names.card_name)
register.filter(names.side_name)
register.filter(names.whole_names)
register.simple_tag(names.pair_joiner)
register.filter(names.figure)
register.filter(names.signed)
register.filter(names.score_line)


@register.simple_tag
@lru_cache(maxsize=128)
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def short_side(players: Sequence[str], seats: Sequence[str], sides: int) -> SafeString:
    """A side's name for one of `sides` columns. Styles size it by the longest word in any."""
    room = ROOM_IN_A_COLUMN.get(sides, LEAST_ROOM)
    short = _short_names((*seats, *players), room)
    longest = max(len(word) for name in short.values() for word in name.split())
    text = names.side_name(short[player] for player in players)
    return format_html('<span class="short" data-letters="{}">{}</span>', min(longest, 14), text)


@register.simple_tag
def side_on_a_line(players: Sequence[str], seats: Sequence[str]) -> str:
    """Two people with their surnames would take several lines, so a pair's are shortened."""
    if len(players) == 1:
        return players[0]
    short = _short_names((*seats, *players), ROOM_IN_A_COLUMN[2])
    return names.side_name(short[player] for player in players)


@lru_cache(maxsize=1024)
def _short_names(everyone: tuple[str, ...], room: int) -> dict[str, str]:
    return {name: short_name(name, everyone, room) for name in everyone}


@register.simple_tag
def card(code: str) -> SafeString:
    return _face(Card(code), get_language())


@lru_cache(maxsize=256)  # a page may draw the whole pack four times over
def _face(card: Card, language: str | None) -> SafeString:
    index = card.rank if card.suit else "".join(filter(str.isdigit, card))
    return format_html(
        '<span class="card card--{}" role="img" aria-label="{}"><b>{}</b>{}</span>',
        card.suit or card,
        names.card_name(card),
        index,
        icon(card.suit or str(card)),
    )


@register.filter
def pack_grid(rules: Rules) -> list[Card | None]:
    """Each suit fills two rows of seven but for one place, which a joker or the broom takes."""
    extras = iter(rules.pack.extras)
    return [
        card
        for suit in SUITS
        for card in (*(Card(rank + suit) for rank in RANKS), next(extras, None))
    ]


@register.filter
def pack_by_rank(rules: Rules) -> list[Card]:
    """For cards in play, where the number matters most. Jokers and the broom follow the kings."""
    return [*(Card(rank + suit) for rank in RANKS for suit in SUITS), *rules.pack.extras]


@register.filter
def ticked(cards: Iterable[Card], chosen: Iterable[Card]) -> list[tuple[Card, bool]]:
    """Each card with whether it is chosen. A card that is chosen once ticks one of its twins."""
    left, found = Counter(chosen or ()), []
    for one in cards:
        found.append((one, left[one] > 0))
        left[one] -= 1
    return found


@register.filter
def times_in(card: Card, chosen: Iterable[Card]) -> int:
    return sum(one == card for one in chosen or ())


class Tile(NamedTuple):
    game: str
    place: int
    words: games.GameWords
    for_many: bool
    """More than four can play."""


@register.simple_tag
def game_tiles(in_sight: str = "") -> dict[str, object]:
    """The game `in_sight` is among the first, even if it is not one of the usual ones."""
    tiles = [
        Tile(name, place, games.GAME_WORDS[name], game.most_players > 4)
        for place, (name, game) in enumerate(GAMES.items())
    ]
    by_prominence = sorted(tiles, key=lambda tile: tile.game != in_sight)
    first = [tile for tile in tiles if tile in by_prominence[: games.PROMINENT]]
    others = [tile for tile in tiles if tile not in first]
    return {"first": first, "others": others, "other_games": [tile.game for tile in others]}
