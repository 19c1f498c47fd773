"""A match has several versions once it has gone different ways on two phones that share backups."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Count

from scoring.disputes.models import FollowedDeal
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match
from scoring.matches.scorebook import recent_scorebook


class OtherVersion(NamedTuple):
    number: int
    match: Match
    first_difference: int | None
    """The number of the first deal that it does not share with the version that is open."""


def versions_of(matches: Collection[Match]) -> list[list[Match]]:
    """For each that has several: all of them, the one that went its own way first leading."""
    times = {match.started_at for match in matches}
    first_lines = Change.objects.filter(kind=Kind.STARTED, match__started_at__in=times)
    by_first_line = defaultdict(list)
    for line in first_lines.select_related("match").order_by("match"):
        by_first_line[line.match.started_at, line.at].append(line.match)
    several = (versions for versions in by_first_line.values() if len(versions) > 1)
    wanted = (versions for versions in several if any(one in matches for one in versions))
    return [sorted(versions, key=_place) for versions in wanted]


def versions_in_run(series: str) -> list[list[Match]]:
    """Every scoreboard asks, so only matches that started at the same instant are loaded."""
    run = Match.objects.filter(series=series)
    repeated = run.values("started_at").annotate(count=Count("pk")).filter(count__gt=1)
    return versions_of(list(run.filter(started_at__in=repeated.values("started_at"))))


def _place(version: Match) -> tuple[list[datetime], list[str]]:
    """The same on every phone, so that two people mean the same by "version 2"."""
    times = version.changes.order_by("pk").values_list("at", flat=True)
    followed = FollowedDeal.objects.filter(match=version).values_list("table", flat=True)
    return list(times), [card for table in followed for card in table]


def other_versions(match: Match, versions: list[Match]) -> list[OtherVersion]:
    return [
        OtherVersion(number, other, _first_difference(match, other))
        for number, other in enumerate(versions, 1)
        if other != match
    ]


def _first_difference(*two: Match) -> int | None:
    """The same piles count as the same deal, whichever phone entered them and when."""
    deals = [
        [replace(deal, id=None, at=None) for deal in recent_scorebook(match).record.deals]
        for match in two
    ]
    pairs = enumerate(zip_longest(*deals), 1)
    return next((number for number, (one, other) in pairs if one != other), None)
