"""A tournament's log: its own lines, and the changes that were made to its tables' deals."""

from collections.abc import Iterable, Iterator
from heapq import merge
from operator import attrgetter

from django.db.models import Q

from scoring.matches.history import Kind
from scoring.matches.models import Change
from scoring.tournaments.models import LogLine, Tournament, Via
from scoring.web.log import as_details


def log_of(tournament: Tournament) -> Iterator[LogLine]:
    """The earliest first. A table writes only its match's history, and so waits for no other."""
    own = tournament.log.order_by("pk").iterator()
    of_deals = _changes(tournament, Q(match__leg__table__round__tournament=tournament))
    return merge(own, of_deals, key=attrgetter("at"))


def keep_changes(tournament: Tournament, matches: Iterable[int]) -> None:
    """Of matches that are about to leave their tables."""
    LogLine.objects.bulk_create(_changes(tournament, Q(match__in=matches)))


def _changes(tournament: Tournament, where: Q) -> Iterator[LogLine]:
    """As lines that are not stored."""
    changes = Change.objects.filter(where, kind__in=(Kind.CORRECTED, Kind.REMOVED, Kind.RESTORED))
    for change in changes.select_related("match__leg__table__round").order_by("pk"):
        leg = change.match.leg
        details = as_details(
            round=leg.table.round.number,
            table=leg.table.number,
            deal=change.number,
            link=Via.TABLE,
            match=leg.number_shown,
        )
        kind = f"deal_{change.kind}"
        yield LogLine(tournament=tournament, at=change.at, kind=kind, details=details)
