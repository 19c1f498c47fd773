"""How far each entrant got in the knockout, and whatever else bears on a place."""

from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.tournaments.figures import Standing
from referee.tournaments.knockout import is_final
from referee.tournaments.records import Table
from scoring.tournaments.sheet import TournamentSheet


class Notes:
    def __init__(self, book: TournamentSheet) -> None:
        self.book = book

    @cached_property
    def _last_tables(self) -> dict[int, tuple[int, Table]]:
        """The latest knockout table that each was drawn to, with the number of its round."""
        return {
            entrant: (number, table)
            for number, round_ in enumerate(self.book.record.rounds, 1)
            if round_.knockout
            for table in round_.tables
            for entrant in table.entrants
        }

    @cached_property
    def _round_names(self) -> dict[int, str]:
        numbers = {number for number, _table in self._last_tables.values()}
        return {number: self.book.round_name(number) for number in numbers}

    def stage(self, entrant: int) -> str:
        """Empty for one who is not in the knockout."""
        if entrant not in self._last_tables:
            return ""
        number, table = self._last_tables[entrant]
        if table.third_place:
            if table.winner is None:
                return _("For third place") if table.is_open else self.book.round_name(number - 1)
            return _("Third place") if table.winner == entrant else _("Fourth place")
        is_settled = table.winner is not None and not self.book.unsettled
        if is_settled and is_final(self.book.round(number)):
            if entrant == table.winner:
                return pgettext("of a tournament", "Winner")
            if len(table.entrants) == 2:
                return _("Runner-up")
        if entrant in self._wait_for_the_next_round:
            return _("Goes on")
        return self._round_names[number]

    @cached_property
    def _wait_for_the_next_round(self) -> set[int]:
        book = self.book
        if book.played_out or is_final(book.round(book.current)):
            return set()
        drawn = len(book.record.knockout_rounds)
        ahead = (line.entrant for line in book.standings if line.progress[0] > drawn)
        decided = (entrant for entrant in ahead if not self._last_tables[entrant][1].is_open)
        return {entrant for entrant in decided if not book.record.by_id[entrant].withdrawn}

    def remarks(self, line: Standing) -> list[str]:
        entrant, said = self.book.record.by_id[line.entrant], []
        if entrant.id in self._last_tables:
            said += self._on_the_knockout(entrant.id)
        if line.play_off:
            went_on = entrant.id in line.play_off.through
            if went_on or not line.reached:  # a withdrawal may have made room after all
                said.append(_at_the_cut(went_on, line.play_off.by_lots))
        if entrant.struck_out:
            said.append(_("struck out"))
        elif entrant.withdrawn:
            said.append(_("withdrawn"))
        if line.sat_out:
            said.append(_("sat out: %(count)s") % {"count": line.sat_out})
        if line.penalty:
            said.append(_("penalty") + f" −{line.penalty}")
        return said

    def in_full(self, line: Standing) -> str:
        return ", ".join(filter(None, [self.stage(line.entrant), *self.remarks(line)]))

    def _on_the_knockout(self, entrant: int) -> list[str]:
        _number, table = self._last_tables[entrant]
        said = [_("forfeit")] if entrant in table.absent else []
        went_on_beaten, left_behind = self._at_odds_with_the_draw
        if entrant in went_on_beaten:
            said.append(_("played on, though the match before now stands as a loss"))
        if entrant in left_behind:
            said.append(_("stands as the winner there, but somebody else played on"))
        return said

    @cached_property
    def _at_odds_with_the_draw(self) -> tuple[set[int], set[int]]:
        """Those who went on from a table that they lost, and the winners of those tables.

        A late correction leads to that, and so can a swap by hand.
        """
        losers: set[int] = set()
        winners: set[int] = set()
        rounds = self.book.record.knockout_rounds if self.book.settings.table_size == 2 else []
        for before, after in pairwise(rounds):
            went_on = {e for table in after.tables if not table.third_place for e in table.entrants}
            for table in before.tables:
                beaten = set() if table.is_open else set(table.entrants) - {table.winner}
                if beaten & went_on:
                    losers |= beaten & went_on
                    winners |= set(table.winners)
        return losers, winners


def _at_the_cut(went_on: bool, by_lots: bool) -> str:
    if by_lots:
        return _("passed the cut by lots") if went_on else _("missed the cut by lots")
    return _("passed the cut after a play-off") if went_on else _("missed the cut after a play-off")
