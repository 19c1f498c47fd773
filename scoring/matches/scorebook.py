"""A stored match, read into the engine's values."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from referee import read_record, score_match
from referee.formats.deals import read_deal
from referee.games.rules import Rules
from referee.score.deals import Deal, same_deal
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from referee.seating import Side, by_seat
from scoring.keys import fingerprint
from scoring.matches.models import Entry, Match
from scoring.web import queries
from scoring.wording.names import side_name
from scoring.wording.options import describe_match


class NamedSide(NamedTuple):
    number: int
    id: int
    name: str
    players: Side


class Slot(NamedTuple):
    """An entry that is one of the match's deals now."""

    pk: int
    number: int
    sweeps_unasked: bool = False


@dataclass(frozen=True)
class Scorebook:
    match: Match
    entries: Sequence[Slot]
    record: Record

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
        return cls(
            match, entries, replace(setup, deals=deals, started=setup.started or match.started)
        )

    @property
    def rules(self) -> Rules:
        return self.record.rules

    @property
    def title(self) -> str:
        return describe_match(self.rules, self.record.max_deals)

    @property
    def has_target(self) -> bool:
        return self.record.ending.target is not None

    @property
    def face_up(self) -> int:
        return self.rules.pack.face_up(self.record.players)

    @property
    def next_number(self) -> int:
        return len(self.entries) + 1

    @cached_property
    def score(self) -> MatchScore:
        return score_match(self.record)

    @cached_property
    def sides(self) -> list[NamedSide]:
        return [
            NamedSide(number, self.match.side_ids[number], side_name(players), players)
            for number, players in enumerate(self.record.sides)
        ]

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return by_seat(self.record.sides)

    @property
    def seating_id(self) -> str:
        """Changes whenever a name or a seat does, or the first dealer."""
        return fingerprint("seats", [self.seats, self.record.first_dealer])

    def deal(self, number: int) -> Deal:
        return self.record.deals[number - 1]

    def scores_sweeps_in(self, number: int) -> bool:
        earlier = self.score.deals[: number - 1]
        totals = earlier[-1].totals if earlier else self.record.totals_at_start
        return self.rules.in_deal(totals).scores_sweeps

    def lacks_sweeps(self, number: int) -> bool:
        """Whether sweeps would score in a deal that says nothing of them."""
        deal = self.deal(number)
        told = deal.sweeps or deal.moves or deal.points
        return not told and self.score.deals[number - 1].counted and self.scores_sweeps_in(number)

    def reseated(self, deal: Deal, as_read: Match) -> Deal:
        """Seats may have been swapped between a caller's reading of the match and the lock."""
        return deal.reordered([as_read.side_ids.index(side.id) for side in self.sides])

    def holds(self, number: int, deal: Deal) -> bool:
        """Whether deal `number` reports the same as `deal`."""
        stored = self.record.deals[number - 1 : number]
        return any(same_deal(one, deal, self.rules, len(self.sides)) for one in stored)

    def deal_of(self, entry: Entry) -> Deal:
        return read_deal(entry.deal, len(self.sides))

    def score_before(self, number: int) -> MatchScore:
        if number >= self.next_number:
            return self.score
        return score_match(replace(self.record, deals=self.record.deals[: number - 1]))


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
