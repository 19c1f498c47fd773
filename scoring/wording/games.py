"""What each game is called, and how its tile looks."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from referee.games import GAMES
from scoring.wording.languages import LANGUAGE_CODE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PROMINENT = 2
"""So many of the games are in plain sight. The others are one tap further away."""


class GameWords(NamedTuple):
    name: "StrOrPromise"
    origin: "StrOrPromise"
    cards: tuple[str, str, str]


GAME_WORDS = {
    "karusele": GameWords(_("Karuselė"), _("Lithuanian"), ("J20", "10D", "BROOM")),
    "kasino": GameWords(_("Kasino"), _("Finnish"), ("2S", "10D", "AC")),
    "swedish-kasino": GameWords(_("Swedish Kasino"), _("Aces are 1 or 14"), ("AS", "KD", "AH")),
    "cassino": GameWords(_("Cassino"), _("English and American"), ("3H", "5C", "8S")),
}

USUAL_BY_LANGUAGE = {"en": ("karusele", "2"), "fi": ("kasino", "2"), "lt": ("karusele", "pairs")}


def usual_in_language() -> tuple[str, str]:
    """The game and the line-up that a reader of the active language most likely plays."""
    language = (get_language() or LANGUAGE_CODE)[:2]
    return USUAL_BY_LANGUAGE.get(language, USUAL_BY_LANGUAGE[LANGUAGE_CODE])


def game_name(game: str) -> str:
    return str(GAME_WORDS[game].name)


def game_choices() -> list[tuple[str, str]]:
    return [(game, game_name(game)) for game in GAMES]
