"""Reading the records of many matches, for an export, without holding them all in memory."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

from django.db.models import Count

from referee import read_record
from referee.score.matches import Record
from scoring.matches.models import Entry, Match, load_sides
from scoring.matches.stints import earlier_players, record_json
from scoring.web.locking import batches

DEALS_AT_ONCE = 1000

Dated = Callable[[Record, datetime], Record]
"""It is given each record with the time at which its match was stored."""


class Records:
    """By match id. They are read in batches, so ask for them in the order of `match_ids`.

    It goes by ids, because with stale statistics PostgreSQL can take minutes over the joins.
    """

    def __init__(self, match_ids: Sequence[int], dated: Dated) -> None:
        entries = Entry.objects.filter(match__in=match_ids, number__isnull=False)
        deal_counts = dict(entries.values_list("match").annotate(Count("pk")))
        self._batch_of = {
            match: batch
            for batch in batches(match_ids, DEALS_AT_ONCE, lambda one: deal_counts.get(one, 0))
            for match in batch
        }
        self._dated = dated
        self._latest: dict[int, Record] = {}

    def __getitem__(self, match_id: int) -> Record:
        if match_id not in self._latest:
            self._latest = _read(self._batch_of[match_id], self._dated)
        return self._latest[match_id]


def _read(match_ids: Sequence[int], dated: Dated) -> dict[int, Record]:
    matches = list(Match.objects.filter(pk__in=match_ids).only("setup", "side_ids", "started_at"))
    load_sides(matches)
    earlier = earlier_players(matches)
    deals, stints = defaultdict(list), defaultdict(list)
    entries = Entry.objects.filter(match__in=match_ids, number__isnull=False).order_by("number")
    for match_id, deal, stint in entries.values_list("match", "deal", "stint"):
        stints[match_id].append(stint)
        deals[match_id].append(deal)

    records = {}
    for match in matches:
        setup = record_json(match, earlier[match.pk], stints[match.pk])
        record = read_record({**setup, "deals": deals.pop(match.pk, [])})
        records[match.pk] = dated(record, match.started)
    return records
