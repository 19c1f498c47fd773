"""Reading a stored match into the engine's values."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.http import Http404
from django.shortcuts import get_object_or_404

from referee import read_record
from referee.formats.deals import read_deal
from referee.score.deals import Deal
from referee.score.matches import Record
from referee.seating import sides_of
from scoring.matches import models
from scoring.matches.history import Change, Kind, Meanwhile
from scoring.matches.models import Entry, Match
from scoring.matches.own_piles import OwnPiles, read_own_pile
from scoring.matches.results import MatchResult
from scoring.matches.scoresheet import Scoresheet, Slot
from scoring.matches.stints import earlier_players, record_json
from scoring.people.mentions import worded_details
from scoring.people.who import Who
from scoring.web import queries


@dataclass(frozen=True)
class Scorebook(Scoresheet):
    """A scoresheet with its row, through which more can be read."""

    match: Match

    @classmethod
    def of(cls, match: Match) -> "Scorebook":
        entry_rows = queries.rows(
            "SELECT id, number, sweeps_unasked, stint, CAST(deal AS text) FROM matches_entry"
            " WHERE match_id = %s AND number IS NOT NULL ORDER BY number",
            match.pk,
        )
        earlier = earlier_players([match])[match.pk]
        seat_rows = queries.rows(
            "SELECT person_id, name, pulse, CAST(r.totals AS text), winner, source, status"
            " FROM matches_seat s JOIN matches_match m ON m.id = s.match_id"
            " LEFT JOIN matches_result r ON r.match_id = m.id WHERE m.id = %s ORDER BY number",
            match.pk,
        )
        if not seat_rows:
            raise Http404
        pulse, totals, winner, source, status = seat_rows[0][2:]
        if pulse != match.pulse:  # it has changed since `match` was read
            return cls.of(get_object_or_404(Match, pk=match.pk))

        people = tuple(Who(person, name) for person, name, *_ in seat_rows)
        match.sides = sides_of([who.name for who in people], len(match.side_ids))
        setup = _read_setup(json.dumps(record_json(match, earlier)))
        sides_in = {one.stint: len(one.side_ids) for one in earlier} | {
            match.stint: len(setup.sides)
        }
        deals = tuple(_read_deal(text, sides_in[stint]) for *_, stint, text in entry_rows)
        stints_of_deals = [stint for *_, stint, _text in entry_rows]
        ended = tuple(
            replace(stint, until=players.deals_until_its_end(stints_of_deals))
            for stint, players in zip(setup.earlier, earlier, strict=True)
        )
        result = MatchResult(tuple(json.loads(totals)), winner, source, status) if totals else None
        return cls(
            record=replace(
                setup, deals=deals, earlier=ended, started=setup.started or match.started
            ),
            entries=[Slot(pk, number, bool(unasked)) for pk, number, unasked, *_ in entry_rows],
            side_ids=tuple(match.side_ids),
            revision=match.revision,
            people=people,
            result=result,
            stint=match.stint,
            earlier=earlier,
            match=match,
        )

    @property
    def has_ended_stint(self) -> bool:
        """Whether this is the match as it stood before a change of players."""
        return self.stint != self.match.stint

    def side_ids_as_read(self, as_read: Match) -> Sequence[int]:
        """Seats may have been swapped between a caller's reading of the match and the lock."""
        return as_read.side_ids if as_read.stint == self.stint else self.side_ids

    def reseated(self, deal: Deal, as_read: Match) -> Deal:
        return deal.reordered(list(map(self.side_ids_as_read(as_read).index, self.side_ids)))

    def deal_of(self, entry: Entry) -> Deal:
        return read_deal(entry.deal, len(self.during(entry.stint).side_ids))

    def own_piles(self) -> OwnPiles:
        handed_in, rows = {}, {}
        stored = queries.where(models.OwnPile, "match_id = %s ORDER BY id", self.match.pk)
        for row in () if self.has_ended_stint else stored:
            side, handed_in[side] = read_own_pile(vars(row), self.side_ids)
            rows[side] = row.pk
        return OwnPiles(self, handed_in, rows, self.match.idempotency_key)

    def meanwhile(self, seen: int | None) -> Meanwhile:
        """`seen` is the revision that a page showed, if it says."""
        if seen is None or seen >= self.match.revision:
            return Meanwhile(self, [])
        rows = self.match.changes.filter(revision__gt=seen).order_by("pk")
        return Meanwhile(self, changes_of(list(rows)))


def changes_of(rows: Sequence[models.Change]) -> list[Change]:
    """Stored lines of a history as values, with the names put into them."""
    return [
        Change(row.pk, Kind(row.kind), row.at, row.number, details, row.before_id, row.after_id)
        for row, details in zip(rows, worded_details(rows), strict=True)
    ]


def recent_scorebook(match: Match) -> Scorebook:
    """For reading only. Every tap of a preview and every phone at a table asks for the same one."""
    return _scorebook_at(match, *version_of(match))


def version_of(match: Match) -> tuple[object, ...]:
    """Names a state of the match. Restoring a backup makes counters repeat, but not times."""
    return match.key, match.pulse, match.changed_at, match.people_changed_at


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
