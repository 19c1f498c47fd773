"""A tournament's log: its own lines, and the changes that were made to its tables' deals."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from heapq import merge
from operator import itemgetter

from django.db.models import Q

from scoring.matches.history import Kind
from scoring.matches.models import Change
from scoring.tournaments.models import LogLine, Tournament

Line = tuple[datetime, str, dict[str, str]]


def log_of(tournament: Tournament) -> list[Line]:
    """The earliest first. A table writes only its match's history, and so waits for no other."""
    own = tournament.log.order_by("pk").values_list("at", "kind", "details")
    of_deals = _changes(Q(match__table__round__tournament=tournament))
    return list(merge(own, of_deals, key=itemgetter(0)))


def keep_changes(tournament: Tournament, matches: Iterable[int]) -> None:
    """Of matches that are about to leave their tables."""
    LogLine.objects.bulk_create(
        LogLine(tournament=tournament, at=at, kind=kind, details=details)
        for at, kind, details in _changes(Q(match__in=matches))
    )


def _changes(where: Q) -> Iterator[Line]:
    changes = Change.objects.filter(where, kind__in=(Kind.CORRECTED, Kind.REMOVED, Kind.RESTORED))
    places = (f"match__table__{name}" for name in ("round__number", "number", "leg", "best_of"))
    found = changes.order_by("pk").values_list("at", "kind", "number", *places)
    for at, kind, deal, round_, table, leg, best_of in found:
        details = {"round": str(round_), "table": str(table), "deal": str(deal), "link": "table"}
        yield at, f"deal_{kind}", details | ({"match": str(leg + 1)} if best_of > 1 else {})
