"""Reading a stored match into the engine's values."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache

from django.shortcuts import get_object_or_404

from referee import read_record
from referee.formats.deals import read_deal
from referee.score.deals import Deal
from referee.score.matches import Record
from scoring.matches import models
from scoring.matches.history import Change, Kind, Meanwhile
from scoring.matches.models import Entry, Match
from scoring.matches.own_piles import OwnPiles, read_own_pile
from scoring.matches.scoresheet import Scoresheet, Slot
from scoring.web import queries


@dataclass(frozen=True)
class Scorebook(Scoresheet):
    """A scoresheet with its row, through which more can be read."""

    match: Match

    @classmethod
    def of(cls, match: Match) -> "Scorebook":
        rows = queries.rows(
            "SELECT e.id, number, sweeps_unasked, CAST(deal AS text), revision"
            " FROM matches_entry e JOIN matches_match m ON m.id = match_id"
            " WHERE match_id = %s AND number IS NOT NULL ORDER BY number",
            match.pk,
        )
        if rows and rows[0][-1] != match.revision:  # changed since `match` was read
            return cls.of(get_object_or_404(Match, pk=match.pk))
        setup = _read_setup(json.dumps(match.setup))
        deals = tuple(_read_deal(text, len(setup.sides)) for *_, text, _ in rows)
        entries = [Slot(pk, number, bool(unasked)) for pk, number, unasked, *_ in rows]
        record = replace(setup, deals=deals, started=setup.started or match.started)
        return cls(record, entries, tuple(match.side_ids), match.revision, match)

    def reseated(self, deal: Deal, as_read: Match) -> Deal:
        """Seats may have been swapped between a caller's reading of the match and the lock."""
        return deal.reordered([as_read.side_ids.index(side.id) for side in self.sides])

    def deal_of(self, entry: Entry) -> Deal:
        return read_deal(entry.deal, len(self.sides))

    def own_piles(self) -> OwnPiles:
        handed_in, rows = {}, {}
        for row in queries.where(models.OwnPile, "match_id = %s ORDER BY id", self.match.pk):
            side, handed_in[side] = read_own_pile(vars(row), self.side_ids)
            rows[side] = row.pk
        return OwnPiles(self, handed_in, rows, self.match.idempotency_key)

    def meanwhile(self, seen: int | None) -> Meanwhile:
        """`seen` is the revision that a page showed, if it says."""
        if seen is None or seen >= self.match.revision:
            return Meanwhile(self, [])
        rows = self.match.changes.filter(revision__gt=seen).order_by("pk")
        return Meanwhile(self, list(map(change_of, rows)))


def change_of(row: models.Change) -> Change:
    fields = (row.at, row.number, row.details, row.before_id, row.after_id)
    return Change(row.pk, Kind(row.kind), *fields)


def recent_scorebook(match: Match) -> Scorebook:
    """For reading only. Every tap of a preview and every phone at a table asks for the same one."""
    return _scorebook_at(match, match.key, match.pulse, match.changed_at)


@lru_cache(maxsize=512)
def _scorebook_at(match: Match, *version: object) -> Scorebook:
    return Scorebook.of(match)


# A match is read again after each deal, and all but one of its deals are as they were.


@lru_cache(maxsize=8192)
def _read_deal(text: str, sides: int) -> Deal:
    return read_deal(json.loads(text), sides)


@lru_cache(maxsize=512)
def _read_setup(text: str) -> Record:
    return read_record(json.loads(text))
