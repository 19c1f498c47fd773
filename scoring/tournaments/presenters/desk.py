"""What the organiser sees at a glance, and the one thing to do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.faults import Fault
from referee.tournaments import draws
from referee.tournaments.designs import design
from referee.tournaments.groups import each_group
from referee.tournaments.hall import must_move
from referee.tournaments.outlines import outline
from referee.tournaments.plans import free_rounds
from referee.tournaments.records import System
from scoring.matches.presenters.history import SavedRuling
from scoring.tournaments.presenters.seatings import TableLine
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.faults import explain
from scoring.wording.options import describe_match
from scoring.wording.tournaments import describe_outline, group_name


@dataclass(frozen=True)
class Desk:
    book: TournamentSheet
    number: int
    """Of the round on the desk: the draw if there is one, or else the latest."""
    tables: Sequence[TableLine]
    attention: Sequence[tuple[TableLine, list[SavedRuling]]]
    """Calls, and reopened matches, from any round."""
    draw_dropped: bool

    def title(self) -> str:
        return self.book.round_title(self.number)

    def lack(self) -> str:
        """Why those on the list cannot begin."""
        code = draws.too_few(self.book.record) if self.book.names else None
        return explain(Fault(code)) if code else ""

    def game(self) -> str:
        return describe_match(self.book.settings.rules, self.book.settings.deals)

    def outline(self) -> str:
        groups = [len(group.active) for group in each_group(self.book.record)]
        return describe_outline(outline(self.book.settings, sum(groups), groups))

    @cached_property
    def open(self) -> list[TableLine]:
        return [line for line in self.tables if line.table.is_open]

    def done(self) -> int:
        return self.matches() - len(self.open)

    def wants_the_clock(self) -> bool:
        return bool(self.book.settings.minutes) and self.book.clocks.get(self.number) is None

    def should_draw_again(self) -> bool:
        return not self.begun() and self.book.is_drawn_on_old_results

    def matches(self) -> int:
        return sum(line.table.is_match for line in self.tables)

    def finished(self) -> int:
        return sum(line.finished and not line.now.call for line in self.open)

    def rematches(self) -> int:
        return sum(line.rematch for line in self.tables)

    def begun(self) -> bool:
        return any(
            line.has_score or any(leg.totals() for leg in (line.table, *line.table.legs))
            for line in self.tables
        )

    def step(self) -> str:
        book = self.book
        if book.draft:
            return "reconfirm" if book.unsettled else "publish"
        if not book.current and draws.too_few(book.record):
            return "enter"
        if self.open:
            return "play"
        if book.unsettled or any(draws.draw_faults(book.record)):
            return "reconfirm"
        return "over" if book.over else "tie" if book.tie else "draw"

    def tied(self) -> list[tuple[int, str]]:
        tie = self.book.tie
        return [(e, self.book.names[e]) for e in self.book.by_name(tie.entrants)] if tie else []

    def tied_in(self) -> str:
        group = self.book.tie and self.book.record.by_id[self.book.tie.entrants[0]].group
        return group_name(group) if group else ""

    def through(self) -> list[str]:
        """Who won a tie at the cut, for as long as that can be taken back."""
        book = self.book
        lines = () if book.record.knockout_rounds or not book.record.play_offs else book.standings
        return [
            book.names[e.entrant] for e in lines if e.play_off and e.entrant in e.play_off.through
        ]

    def must_move(self) -> list[str]:
        book = self.book
        return [book.names[e] for e in must_move(book.draft, book.record)] if book.draft else []

    def cannot_sit_out(self) -> list[str]:
        """A round that they were to miss has turned out to be a knockout's."""
        book = self.book
        tables = book.draft.tables if book.draft and book.draft.knockout else ()
        away = book.record.sitting_out
        return [book.names[e] for table in tables for e in table.entrants if e in away]

    def planned(self) -> int | None:
        """For a Swiss draw that follows a plan: how many rounds would not have needed one."""
        draft, settings = self.book.draft, self.book.settings
        if not (
            draft
            and settings.system is System.SWISS
            and not settings.drawn_partners
            and design(len(draft.plan), settings.table_size)
        ):
            return None
        return free_rounds(len(draft.plan), settings.table_size)

    def knockout_next(self) -> bool:
        record, history = self.book.record, self.book.history_before(self.number + 1)
        return bool(record.knockout_rounds) or draws.main_stage_over(record, history)
