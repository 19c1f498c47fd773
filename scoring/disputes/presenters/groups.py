"""Cards in the groups that they make, and builds as stacks."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Cards, without
from referee.games.rules import Rules
from referee.play.groups import terms_of
from referee.play.positions import Build
from referee.play.verdicts import Ruling


class Group(NamedTuple):
    cards: Cards
    caption: str
    """Such as `5 + 2 = 7`, or a build's owner."""
    value: int | None = None
    """Only a build has one."""
    left_over: bool = False


def owner_of(mine: bool | None) -> str:
    if mine is None:
        return _("a build")
    return _("own build") if mine else _("another's build")


def stack(build: Build) -> Group:
    return Group(build.cards, owner_of(build.mine or None), build.value)


def drawn(groups: Iterable[Cards], value: int | None, rules: Rules) -> list[Group]:
    def written(cards: Cards) -> str:
        terms = terms_of(cards, value, rules.values) if value else None
        return (
            f"{' + '.join(map(str, terms))} = {value}" if terms and terms[1:] else str(value or "")
        )

    return [Group(cards, written(cards)) for cards in groups]


def drawn_move(ruling: Ruling, as_stack: Callable[[Build], Group] = stack) -> list[Group]:
    """What a legal move takes, or the groups of the build that it makes."""
    if ruling.reading is None:
        return []
    rules, builds = ruling.reading.position.rules, () if ruling.built else ruling.reading.builds
    built, loose = tuple(card for build in builds for card in build.cards), []
    for group in ruling.groups or ruling.built:  # those of builds come first
        loose.append(without(group, built))
        built = without(built, group)
    return [*map(as_stack, builds), *drawn(filter(None, loose), ruling.value, rules)]
