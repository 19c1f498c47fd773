"""Taking a player's name out of a match for good."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from referee.seating import sides_of
from scoring.matches.history import Kind
from scoring.matches.models import Match
from scoring.matches.transactions.changes import locked, save, setup_of
from scoring.wording.names import side_name


def erase_name(match: Match, seat: int, instead: str) -> set[str]:
    """From its history too. Returns every name that the player has had in it."""
    with locked(match) as book:
        seats, names = list(book.seats), {book.seats[seat]}
        seats[seat] = instead
        changes = list(book.match.changes.exclude(details={}).order_by("-pk"))
        for change in changes:
            if change.kind == Kind.PLAYERS:
                seat = change.details["came_from"][seat]
                names.add(change.details["before"]["seats"][seat])
        for change in changes:
            if change.kind in (Kind.PLAYERS, Kind.TOTALS, Kind.RESEATED):
                change.details = _without(change.details, names - {*seats}, instead)
                change.save()
        book.match.setup = setup_of(replace(book.record, sides=sides_of(seats, len(book.sides))))
        save(book.match)
        return names


def _without(value: Any, names: Set[str], instead: str) -> Any:
    if isinstance(value, dict):
        return {key: _without(inner, names, instead) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without(inner, names, instead) for inner in value]
    if isinstance(value, str):
        players = [value] if value in names else value.split(" & ")
        return side_name(instead if player in names else player for player in players)
    return value
