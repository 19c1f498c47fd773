"""The ways to sit down, as forms and addresses name them."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from referee.games.game import Game

LINE_UPS = {
    "2": ((1,), (2,)),
    "3": ((1,), (2,), (3,)),
    "4": ((1,), (2,), (3,), (4,)),
    "pairs": ((1, 2), (3, 4)),
    "5": ((1,), (2,), (3,), (4,), (5,)),
    "6": ((1,), (2,), (3,), (4,), (5,), (6,)),
    "three-pairs": ((1, 2), (3, 4), (5, 6)),
}
"""Which name fields make up each side."""
USUAL = {"2": _("Two"), "3": _("Three"), "4": _("Four"), "pairs": _("Pairs")}
LARGE = {"5": _("Five"), "6": _("Six"), "three-pairs": _("Three pairs")}
NAMES = USUAL | LARGE


def line_up_of(sides: Sequence[Sequence[object]]) -> str:
    sizes = list(map(len, sides))
    return next(name for name, fields in LINE_UPS.items() if list(map(len, fields)) == sizes)


def players_in(line_up: str) -> int:
    return sum(map(len, LINE_UPS[line_up]))


def line_ups_of(game: Game) -> list[str]:
    return [name for name in LINE_UPS if players_in(name) <= game.most_players]
