"""Whose rules a page of the referee is about."""

from dataclasses import replace
from typing import NamedTuple

from django.http import HttpRequest

from referee.games import GAMES
from scoring.matches import access, bookmarks
from scoring.matches.access import Visit
from scoring.matches.table_rules import TableRules
from scoring.web.addresses import address
from scoring.web.phones import Phone
from scoring.wording.games import GAME_WORDS, GameWords


class GameLink(NamedTuple):
    words: GameWords
    address: str
    is_current: bool


def match_on_phone(phone: Phone, table: TableRules) -> Visit | None:
    """An address names its match by number, so only a phone that has its link gets to it."""
    opened = bookmarks.opened_match(phone, table.match)
    return opened and access.to_watch(opened.key)


def rules_of(visit: Visit) -> TableRules:
    return TableRules.of_match(visit.book.record, visit.match.pk)


def table_and_match(request: HttpRequest, phone: Phone) -> tuple[TableRules, Visit | None]:
    """A match's rules as they are now, or else those in the address."""
    table = TableRules.read(request.GET)
    visit = match_on_phone(phone, table)
    return rules_of(visit) if visit else replace(table, match=None), visit


def frame(view: str, table: TableRules, visit: Visit | None) -> dict[str, object]:
    """What every page of the referee has: the way back to a match, or else the other games."""
    context: dict[str, object] = {"table": table}
    if visit:
        return visit.context(**context)
    games = []
    for name, game in GAMES.items():
        is_current = game is table.game
        there = table if is_current else table.at_another_game(game)
        games.append(GameLink(GAME_WORDS[name], address(view, there.query()), is_current))
    return {**context, "games": games}
