"""Storing thousands of matches that have a result from paper, and no deals."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.keys import new_key
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match, Result
from scoring.matches.results import Source, Status
from scoring.matches.services.storing import Seating, store_seats
from scoring.web import queries

_OWN_KEYS = ("key", "watch_key", "series", "idempotency_key")
_AS_IN_EXAMPLE = ("setup", "side_ids", "totals", "started_at")


class PaperResult(NamedTuple):
    example: Match
    """An unstored match of the same rules, day and number of sides. Many results can share one."""
    seats: Seating
    totals: Sequence[int | None]
    winner: int


def store_paper_results(results: Sequence[PaperResult]) -> list[int]:
    """Returns the matches' ids. They get the rows of `store_matches`, several times faster."""
    rows = [
        {name: new_key() for name in _OWN_KEYS}
        | {name: getattr(result.example, name) for name in _AS_IN_EXAMPLE}
        for result in results
    ]
    queries.insert_like(Match(), rows)
    keys = [row["key"] for row in rows]
    by_key = Match.objects.only("key", "side_ids").in_bulk(keys, field_name="key")
    stored = [(by_key[key], result) for key, result in zip(keys, results, strict=True)]

    store_seats([(match, result.seats) for match, result in stored])
    queries.insert_like(
        Result(source=Source.PAPER, status=Status.CONFIRMED),
        [{"match": match.pk, "totals": one.totals, "winner": one.winner} for match, one in stored],
    )
    queries.insert_like(
        Change(kind=Kind.STARTED, number=0), [{"match": match.pk} for match, _result in stored]
    )
    return [match.pk for match, _result in stored]
