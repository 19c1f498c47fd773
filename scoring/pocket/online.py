"""A match that has gone to the site. Its copy here then takes no deals, so there is one score."""

from referee.fault_codes import Code
from scoring.matches import services
from scoring.matches.history import Kind
from scoring.matches.models import Match


def online_key(key: str) -> str:
    """The site's key for the match with this scoring key. Empty unless it is online."""
    return Match.objects.filter(key=key).values_list("online_key", flat=True).first() or ""


def put_online(match: Match, key: str, seen: int) -> None:
    """`seen` is the pulse of the match as it was sent."""
    with services.locked(match) as book:
        if book.match.online_key == key:
            return
        if seen != book.match.pulse:
            raise services.OutOfDate(Code.MATCH_CHANGED)
        book.match.online_key = key
        match.changes.create(kind=Kind.ONLINE)
        services.touch(book.match)


def take_up(match: Match) -> None:
    with services.locked(match) as book:
        if book.match.online_key:
            book.match.online_key = ""
            match.changes.create(kind=Kind.POCKETED)
            services.touch(book.match)
