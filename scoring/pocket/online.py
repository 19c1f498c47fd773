"""A match that has gone to the site. Its copy here then takes no deals, so there is one score."""

from collections.abc import Collection

from referee.fault_codes import Code
from scoring.matches import services
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match


def online_keys(keys: Collection[str]) -> dict[str, str]:
    """By its scoring key here, the site's key for each match that is online."""
    moves = Change.objects.filter(match__key__in=keys, kind__in=[Kind.ONLINE, Kind.POCKETED])
    latest = dict(moves.order_by("pk").values_list("match__key", "details"))
    return {key: details["key"] for key, details in latest.items() if details}


def online_key(key: str) -> str:
    return online_keys([key]).get(key, "")


def put_online(match: Match, key: str, seen: int) -> None:
    """`seen` is the pulse of the match as it was sent."""
    with services.locked(match) as book:
        if online_key(match.key) == key:
            return
        if seen != book.match.pulse:
            raise services.Conflict(Code.MATCH_CHANGED)
        match.changes.create(kind=Kind.ONLINE, details={"key": key})
        services.touch(book.match)


def take_up(match: Match) -> None:
    with services.locked(match) as book:
        if online_key(match.key):
            match.changes.create(kind=Kind.POCKETED)
            services.touch(book.match)
