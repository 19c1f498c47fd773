"""Taking a player's name out of a match for good."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from referee.seating import sides_of
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match
from scoring.matches.services.changes import locked, save, setup_of
from scoring.wording.names import STORED_JOINER, stored_name


def erase_seat(match: Match, seat: int, instead: str) -> set[str]:
    """Returns every name that the seat's player has had in it, for `erase_from_history`."""
    with locked(match) as book:
        seats, names = list(book.seats), {book.seats[seat]}
        seats[seat] = instead
        for change in book.match.changes.filter(kind=Kind.PLAYERS).order_by("-pk"):
            seat = change.details["came_from"][seat]
            names.add(change.details["before"]["seats"][seat])
        book.match.setup = setup_of(replace(book.record, sides=sides_of(seats, len(book.sides))))
        save(book.match)
        return names


def erase_from_history(matches: QuerySet[Match], names: Set[str], instead: str) -> None:
    naming = Change.objects.filter(kind__in=(Kind.PLAYERS, Kind.TOTALS, Kind.RESEATED))
    for change in naming.filter(match__in=matches):
        if (details := _without(change.details, names, instead)) != change.details:
            naming.filter(pk=change.pk).update(details=details)


def _without(value: Any, names: Set[str], instead: str) -> Any:
    if isinstance(value, dict):
        return {key: _without(inner, names, instead) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without(inner, names, instead) for inner in value]
    if isinstance(value, str):
        players = [value] if value in names else value.split(STORED_JOINER)
        return stored_name(instead if player in names else player for player in players)
    return value
