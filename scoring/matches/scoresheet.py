"""A match as the engine's values. It is all that presenters see of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from referee import score_match
from referee.games.rules import Rules
from referee.player_changes import PlayerChange
from referee.score.deals import Deal, same_deal
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from referee.seating import Side, by_seat
from scoring.keys import fingerprint
from scoring.matches.results import MatchResult
from scoring.matches.stints import StintPlayers, side_ids_after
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
    """Its sides and seats are the present ones. For those of an earlier deal, use `at`."""

    record: Record
    entries: Sequence[Slot]
    side_ids: Sequence[int]
    revision: int
    people: Sequence[Who]
    """By seat."""
    result: MatchResult | None
    stint: int
    earlier: Sequence[StintPlayers]

    @cached_property
    def stints(self) -> list[Self]:
        """The match as it stood at the end of each stint. The last is this very sheet."""
        if self.record.before_change is None:
            return [self]
        before = replace(
            self,
            record=self.record.before_change,
            entries=self.entries[: self.record.deals_before],
            earlier=self.earlier[:-1],
            **self.earlier[-1]._asdict(),
        )
        return [*before.stints, self]

    def at(self, number: int) -> Self:
        """The stint that has deal `number`."""
        return next(one for one in reversed(self.stints) if one.record.deals_before < number)

    def during(self, stint: int) -> Self:
        """The present one, for a stint that has been undone."""
        return next((one for one in self.stints if one.stint == stint), self)

    def side_ids_after(self, change: PlayerChange) -> list[int]:
        going_on_from = [offer.carried_from for offer in change.offers(self.record, self.score)]
        return side_ids_after([one.side_ids for one in self.stints], going_on_from)

    @property
    def own_entries(self) -> Sequence[Slot]:
        """Those since the players last changed."""
        return self.entries[self.record.deals_before :]

    @property
    def leavers(self) -> list[Who]:
        """Those who played an earlier stint, and have no seat now."""
        present = {who.person for who in self.people}
        earlier = (who for players in self.earlier for who in players.people)
        return [who for who in dict.fromkeys(earlier) if who.person not in present]

    def at_table_with(self, person: int) -> set[int]:
        """Everyone who had a seat at the same time as that person, who is one of them."""
        tables = ({who.person for who in stint.people} for stint in self.stints)
        return {other for table in tables if person in table for other in table}

    @property
    def is_put_away(self) -> bool:
        return self.record.put_away and self.score.winner is None

    @property
    def is_in_play(self) -> bool:
        return self.score.winner is None and not (self.record.put_away or self.is_confirmed)

    @property
    def is_at_last_deal(self) -> bool:
        return self.score.played + 1 in (self.record.ending.deals, self.record.stop_after)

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

    @property
    def sides_with_own_start(self) -> list[NamedSide]:
        """Those whose totals do not go on from before a change of players."""
        if not self.earlier:
            return self.sides
        carried = self.record.earlier[-1].carried
        return [side for side in self.sides if carried[side.number] is None]

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return by_seat(self.record.sides)

    @property
    def seating_id(self) -> str:
        """Changes whenever a name or a seat does, or the first dealer."""
        return fingerprint("seats", [self.seats, self.record.first_dealer, self.stint])

    def deal(self, number: int) -> Deal:
        return self.record.deals[number - 1]

    def scores_sweeps_in(self, number: int) -> bool:
        totals = self.score.deals[number - 1].totals_before
        return self.at(number).rules.in_deal(totals).scores_sweeps

    def lacks_sweeps(self, number: int) -> bool:
        """Whether sweeps would score in a deal that says nothing of them."""
        deal = self.deal(number)
        told = deal.sweeps or deal.moves or deal.points
        return not told and self.score.deals[number - 1].counted and self.scores_sweeps_in(number)

    def holds(self, number: int, deal: Deal) -> bool:
        """Whether deal `number` is one of these players', and reports the same as `deal`."""
        if number <= self.record.deals_before:
            return False
        stored = self.record.deals[number - 1 : number]
        return any(same_deal(one, deal, self.rules, len(self.sides)) for one in stored)

    def score_before(self, number: int) -> MatchScore:
        if number >= self.next_number:
            return self.score
        record = self.at(number).record
        return score_match(replace(record, deals=record.deals[: number - 1], next_dealer=None))
