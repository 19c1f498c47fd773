"""A tournament's log: its own lines, and the changes that were made to its tables' deals."""

from datetime import datetime
from heapq import merge
from operator import itemgetter

from scoring.matches.history import Kind
from scoring.matches.models import Change
from scoring.tournaments.models import Tournament

Line = tuple[datetime, str, dict[str, str]]


def log_of(tournament: Tournament) -> list[Line]:
    """The earliest first. A table writes only its match's history, and so waits for no other."""
    changes = Change.objects.filter(
        match__table__round__tournament=tournament,
        kind__in=(Kind.CORRECTED, Kind.REMOVED, Kind.RESTORED),
    )
    places = ("match__table__round__number", "match__table__number", "number")
    of_deals = (
        (at, f"deal_{kind}", {"round": str(round_), "table": str(table), "deal": str(deal)})
        for at, kind, round_, table, deal in changes.order_by("pk").values_list(
            "at", "kind", *places
        )
    )
    own = tournament.log.order_by("pk").values_list("at", "kind", "details")
    return list(merge(own, of_deals, key=itemgetter(0)))
