"""In a sentence, why an entrant stands above or below a neighbour in the standings."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from referee.tournaments.figures import Standing
from referee.tournaments.reasons import (
    Cause,
    Reason,
    is_compared_across_groups,
    why_above,
    why_above_in_group,
)
from referee.tournaments.records import System, TieBreak
from scoring.tournaments.sheet import TournamentSheet

NOT_BY_SCORE = (Cause.KNOCKOUT, Cause.STRUCK_OUT, Cause.GROUP_PLACE)


class Reasons:
    """For one list of the standings. The words are looked up once, and not for each line."""

    def __init__(self, book: TournamentSheet, in_group: bool) -> None:
        self.book, self.in_group = book, in_group
        self.decimal_sign = get_format("DECIMAL_SEPARATOR")
        by_wins = book.settings.table_size == 2
        self.ahead = _("Ahead of %(name)s: %(reason)s.")
        self.behind = _("Behind %(name)s: %(reason)s.")
        self.level = (
            _("Shares the place with %(name)s, as neither has gone out before the other.")
            if book.settings.system is System.KNOCKOUT
            else _("Level with %(name)s on everything that counts so far.")
        )
        self.percentage = _("%(number)s%%")
        self.with_penalties = _("Penalties are taken off first.")
        self.with_sit_outs = _("A round sat out counts as the player's average.")
        self.outside_the_knockout = _("all who are in the knockout place above the rest")
        self.after_score = (
            _("wins are level, so %(reason)s")
            if by_wins
            else _("placing points are level, so %(reason)s")
        )
        self.after_group_place = _("they have the same place in their groups, so %(reason)s")
        self.difference_in_all = _("point difference decides")
        self.after_lots = _("lots were drawn")
        self.clauses: dict[Reason, str] = {
            Cause.KNOCKOUT: _("whoever does better in the knockout places higher"),
            Cause.STRUCK_OUT: _("an entrant whose matches are struck out comes last"),
            Cause.SCORE: _("wins decide") if by_wins else _("placing points decide"),
            Cause.PLAY_OFF: _("a play-off decided"),
            Cause.GROUP_PLACE: _("the place in the group decides"),
            Cause.SHARE: _("it goes by the share won of the matches really played"),
            TieBreak.OPPONENTS: (
                _("it goes by how many of their matches the opponents have won")
                if by_wins
                else _("it goes by the opponents' share of the placing points")
            ),
            TieBreak.HEAD_TO_HEAD: _("it goes by the wins among those who are level"),
            TieBreak.DIFFERENCE: _("point difference per match decides"),
            TieBreak.SCORED: _("points scored per match decide"),
            TieBreak.LOTS: self.after_lots,
        }

    def between(self, upper: Standing, lower: Standing) -> tuple[str, str]:
        """One sentence for each of them. Each figure has its name, so that nobody has to guess."""
        record, names = self.book.record, self.book.names
        reason = (why_above_in_group if self.in_group else why_above)(record, upper, lower)
        above, below = names[upper.entrant], names[lower.entrant]
        if reason is Cause.LEVEL:
            ahead, behind = self.level % {"name": below}, self.level % {"name": above}
        else:
            clause = self._clause(reason, upper, lower)
            if figures := self._figures(reason, upper, lower):
                clause += f" ({above}\xa0{figures[0]}; {below}\xa0{figures[1]})"
            ahead = self.ahead % {"name": below, "reason": clause}
            behind = self.behind % {"name": above, "reason": clause}
        caveat = "" if reason in NOT_BY_SCORE else self._beyond_the_marks(upper, lower)
        return ahead + caveat, behind + caveat

    def _beyond_the_marks(self, upper: Standing, lower: Standing) -> str:
        """What is in their scores besides the results that the marks show."""
        said = ""
        if upper.penalty or lower.penalty:
            said += f" {self.with_penalties}"
        if upper.sat_out or lower.sat_out:
            said += f" {self.with_sit_outs}"
        return said

    def _clause(self, reason: Reason, upper: Standing, lower: Standing) -> str:
        clause = self.clauses[reason]
        if reason is Cause.KNOCKOUT and not lower.reached:
            clause = self.outside_the_knockout
        if reason is TieBreak.DIFFERENCE and upper.played == lower.played:
            clause = self.difference_in_all
        if reason is Cause.PLAY_OFF and upper.play_off and upper.play_off.by_lots:
            clause = self.after_lots
        breaks_a_tie = isinstance(reason, TieBreak) or reason in (Cause.PLAY_OFF, Cause.SHARE)
        if not breaks_a_tie:
            return clause
        # The sentence first says what they are level on.
        across = not self.in_group and is_compared_across_groups(self.book.record, upper, lower)
        return (self.after_group_place if across else self.after_score) % {"reason": clause}

    def _figures(self, reason: Reason, upper: Standing, lower: Standing) -> list[str]:
        both = (upper, lower)
        if reason is Cause.SCORE:
            return self._written([line.score for line in both], decimals=2)
        if reason is Cause.GROUP_PLACE:
            return [str(line.group_place) for line in both]
        if reason is Cause.SHARE:
            return self._percentages([line.share for line in both])
        if reason is TieBreak.DIFFERENCE and upper.played == lower.played:
            return self._written([line.difference for line in both], sign="+")
        if not isinstance(reason, TieBreak) or reason is TieBreak.LOTS:
            return []
        figures = [line.figures[reason] or Fraction() for line in both]
        if reason in (TieBreak.OPPONENTS, TieBreak.HEAD_TO_HEAD):
            return self._percentages(figures)
        return self._written(figures, sign="+" if reason is TieBreak.DIFFERENCE else "")

    def _percentages(self, shares: list[Fraction]) -> list[str]:
        texts = self._written([100 * share for share in shares], decimals=0)
        return [self.percentage % {"number": text} for text in texts]

    def _written(
        self, two: Sequence[int | Fraction], decimals: int = 1, sign: str = ""
    ) -> list[str]:
        """With as many more decimals as it takes to tell them apart."""
        high, low = map(float, two)
        for places in count(decimals):
            if round(high, places) != round(low, places) or high == low:
                break
        texts = (f"{round(value, places) + 0.0:{sign}.12g}" for value in (high, low))
        return [text.replace(".", self.decimal_sign).replace("-", "−") for text in texts]
