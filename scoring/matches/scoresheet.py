"""A match as the engine's values. It is all that presenters see of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from referee import score_match
from referee.games.rules import Rules
from referee.score.deals import Deal, same_deal
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from referee.seating import Side, by_seat
from scoring.keys import fingerprint
from scoring.matches.results import MatchResult
from scoring.people.who import Who
from scoring.wording.caching import cached_by_language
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
class Scoresheet:
    record: Record
    entries: Sequence[Slot]
    side_ids: Sequence[int]
    revision: int
    people: Sequence[Who]
    """By seat."""
    result: MatchResult | None

    @property
    def is_confirmed(self) -> bool:
        return self.result is not None and self.result.is_confirmed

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

    @cached_by_language
    def sides(self) -> list[NamedSide]:
        return [
            NamedSide(number, self.side_ids[number], side_name(players), players)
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

    def holds(self, number: int, deal: Deal) -> bool:
        """Whether deal `number` reports the same as `deal`."""
        stored = self.record.deals[number - 1 : number]
        return any(same_deal(one, deal, self.rules, len(self.sides)) for one in stored)

    def score_before(self, number: int) -> MatchScore:
        if number >= self.next_number:
            return self.score
        return score_match(replace(self.record, deals=self.record.deals[: number - 1]))
