"""One deal laid out for reading: each side's pile, and why it scored what it did."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Cards, among
from referee.score.awards import Award, Kind, Outcome
from referee.score.deals import Deal
from referee.score.match_scores import DealScore, score_next
from referee.score.piles import Tally
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.wording.awards import explain_award, explain_pots
from scoring.wording.endings import STEP_NAMES, announce_winner, explain_ending, explain_not_counted
from scoring.wording.names import listed
from scoring.wording.piles import describe_counts

_UNSCORED_TIES = (Outcome.CARRIED, Outcome.DROPPED)


class AwardLine(NamedTuple):
    text: str
    points: int


class SideScore(NamedTuple):
    side: NamedSide
    counts: str
    points: int
    point_cards: Cards
    card_points: int
    lines: list[AwardLine]


class CountOutCell(NamedTuple):
    total: int
    out: bool


@dataclass(frozen=True)
class Breakdown:
    book: Scoresheet
    number: int
    deal: Deal
    scored: DealScore

    @classmethod
    def stored(cls, book: Scoresheet, number: int) -> "Breakdown":
        return cls(book.at(number), number, book.deal(number), book.score.deals[number - 1])

    @classmethod
    def supposed(cls, book: Scoresheet, number: int, deal: Deal) -> "Breakdown":
        """How a deal of the book's own players would score in the place of deal `number`."""
        number = max(number, book.record.deals_before + 1)
        score = score_next(book.record, book.score_before(number), deal)
        return cls(book, number, deal, score.deals[-1])

    @property
    def dealer(self) -> str:
        return self.book.seats[self.scored.dealer]

    def sides(self) -> list[SideScore]:
        sides = self.book.sides
        if self.deal.points:
            return [SideScore(s, "", self.deal.points[s.number], (), 0, []) for s in sides]
        return [self._side(sides[n], p) for n, p in self.deal.tallies(self.book.rules).items()]

    def notes(self) -> list[str]:
        """What concerns the whole table."""
        if not self.scored.counted:
            return [explain_not_counted(self.scored)]
        if self.deal.points:
            return [_("Typed in, with no piles."), *explain_pots(self.deal.carry, self.book.rules)]
        return [self._tie(a) for a in self.scored.awards if a.outcome in _UNSCORED_TIES]

    @property
    def winner(self) -> str:
        """The announcement, if this deal won the match."""
        side = self.scored.ending.winner if self.scored.ending else None
        return "" if side is None else announce_winner(self.book.record.sides[side])

    @property
    def ending(self) -> str:
        return explain_ending(self.scored.ending, self.book.record) if self.scored.ending else ""

    def counters(self) -> list[tuple[NamedSide, int]]:
        """The sides that counted out, each with its total before the deal."""
        scored = self.scored
        if not (scored.ending and scored.ending.count_out):
            return []
        return [
            (self.book.sides[side], scored.totals[side] - scored.points[side])
            for side in scored.ending.contenders
        ]

    def count_out(self) -> list[tuple[str, list[CountOutCell]]]:
        if not (ending := self.scored.ending):
            return []
        return [
            (
                str(STEP_NAMES[step.name]),
                [CountOutCell(step.totals[s], s not in step.left) for s in ending.contenders],
            )
            for step in ending.count_out
        ]

    def _side(self, side: NamedSide, pile: Tally) -> SideScore:
        rules = self.book.rules
        awards = [
            award
            for award in self.scored.awards
            if side.number in award.sides and award.outcome not in _UNSCORED_TIES
        ]
        return SideScore(
            side,
            describe_counts(pile),
            sum(award.points for award in awards),
            among(rules.all_point_cards, pile.point_cards),
            sum(award.points for award in awards if award.kind is Kind.POINT_CARD),
            [AwardLine(explain_award(a, rules), a.points) for a in awards if not a.card],
        )

    def _tie(self, award: Award) -> str:
        sentence = explain_award(award, self.book.rules)
        if len(award.sides) == len(self.book.sides):
            return sentence
        return f"{listed(self.book.sides[side].name for side in award.sides)}: {sentence}"
