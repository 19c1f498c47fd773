"""A whole match laid out for reading, on the scoreboard and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.score.endings import How
from scoring.matches.own_piles import OwnPiles
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.known import spare_pad_address
from scoring.matches.presenters.overruling import Overruling
from scoring.matches.presenters.race_chart import RaceChart
from scoring.matches.presenters.sheet import SheetPart
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.wording.awards import announce_pot
from scoring.wording.endings import announce_winner, explain_ending
from scoring.wording.names import figure
from scoring.wording.options import describe_house_rules, describe_option
from scoring.wording.pad import PRIZE_ICONS


class Standing(NamedTuple):
    side: NamedSide
    total: int | None
    needed: int
    won: bool


class Pot(NamedTuple):
    icon: str
    sentence: str


@dataclass(frozen=True)
class Board:
    book: Scoresheet
    key: str
    wins: Sequence[tuple[str, int]] = ()
    """In the run of rematches."""
    own_piles: OwnPiles | None = None
    rematch: str = ""
    """The key that watches it."""
    overruling: Overruling | None = None
    """The result, where it is not what the deals give."""
    uncrowned: bool = False
    """The result is disputed, or the deals are being corrected while another one stands."""
    part: str = ""
    """Its name in a best of three that it did not decide."""

    @cached_property
    def standings(self) -> list[Standing]:
        score, overruling = self.book.score, self.overruling
        if overruling:
            return [
                Standing(
                    side, overruling.totals[n], 0, n == overruling.winner and not self.uncrowned
                )
                for n, side in enumerate(self.book.sides)
            ]
        return [
            Standing(
                side, score.totals[n], score.needed(n), n == score.winner and not self.uncrowned
            )
            for n, side in enumerate(self.book.sides)
        ]

    @cached_property
    def ranked(self) -> list[Standing]:
        """The winner first, who may have won by counting out and not by the highest total."""
        return sorted(self.standings, key=lambda one: (one.won, one.total or 0), reverse=True)

    @cached_property
    def sheet(self) -> list[SheetPart]:
        return [SheetPart(stint, self.key) for stint in self.book.stints]

    @cached_property
    def headline(self) -> str:
        """Empty while play goes on."""
        winner = self.book.score.winner
        if self.overruling:
            headline = self.overruling.headline
        else:
            headline = "" if winner is None else announce_winner(self.book.record.sides[winner])
        return f"{self.part}: {headline}" if self.part and headline else headline

    @property
    def was_stopped(self) -> bool:
        """Early, by the table. The leaders may be level."""
        ending = self.book.score.ending
        return ending is not None and ending.how is How.STOPPED

    def ending(self) -> str:
        if not self.overruling:
            ending, latest = self.book.score.ending, self.latest
            if latest and latest.winner:  # it names the sides of its own stint
                return latest.ending
            return explain_ending(ending, self.book.record) if ending else ""
        return self.overruling.what_counts() if self.book.entries else ""

    @cached_property
    def latest(self) -> Breakdown | None:
        """The last deal that counted."""
        counted = [number for number, deal in enumerate(self.book.score.deals, 1) if deal.counted]
        return Breakdown.stored(self.book, counted[-1]) if counted else None

    @cached_property
    def tally(self) -> Sequence[tuple[str, int]]:
        if not any(won for _name, won in self.wins):
            return []
        return sorted(self.wins, key=lambda name_and_wins: name_and_wins[1], reverse=True)

    @cached_property
    def house_rules(self) -> list[str]:
        book = self.book
        return describe_house_rules(book.rules, len(book.sides), book.record.max_deals)

    def departures(self) -> list[str]:
        """The house rules but for the target, which is in the title already."""
        target = describe_option("target", self.book.rules.target)
        return [rule for rule in self.house_rules if rule != target]

    @property
    def full_bar(self) -> int:
        score = self.book.score
        if self.book.has_target:
            return score.target
        # The leader's bar shows how much of the match has been played.
        deals = max(self.book.record.max_deals or 1, score.played)
        return max(1, *score.totals) * deals // max(1, score.played)

    @cached_property
    def spare_pad(self) -> str:
        return spare_pad_address(self.book, self.key)

    def without_sweeps(self) -> list[int]:
        """The deals that were never asked for the sweeps that now score in them."""
        unasked = (slot.number for slot in self.book.entries if slot.sweeps_unasked)
        return [number for number in unasked if self.book.lacks_sweeps(number)]

    def as_text(self) -> str:
        """The result, short enough for a chat. It holds no link."""
        played = self.book.score.played
        late = self.overruling.latecomers() if self.overruling else []
        deals = ngettext("After %(count)s deal:", "After %(count)s deals:", played)
        if self.was_stopped and self.headline:
            deals = _("Stopped early.") + f" {deals}"
        return "\n".join(
            [
                f"{self.book.title}. {self.headline}!" if self.headline else f"{self.book.title}.",
                *([] if self.overruling else [deals % {"count": played}]),
                *(f"{s.side.name} {figure(s.total)}" for s in self.ranked if s.total is not None),
                *(f"{s.name} {figure(s.total)}" for s in late if s.total is not None),
            ]
        )

    def dealer(self) -> str:
        return self.book.seats[self.book.score.dealer]

    def pots(self) -> list[Pot]:
        carry, majorities = self.book.score.carry, self.book.rules.awards.majorities
        return [
            Pot(PRIZE_ICONS[count], announce_pot(count, rule.points + carry.of(count)))
            for count, rule in majorities.items()
            if carry.of(count)
        ]

    def chart(self) -> RaceChart:
        return RaceChart(self.book)
