"""What the organiser sees at a glance, and the one thing to do next."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, Sum

from referee.tournaments import draws
from referee.tournaments.records import System
from referee.tournaments.standings import champions
from scoring.matches.models import Change, Match
from scoring.matches.presenters.history import SavedRuling
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.presenters.seatings import TableLine, line_for, table_lines

MOST_RULINGS = 3


def rulings_at(row: Table) -> list[tuple[Change, SavedRuling]]:
    saved = Change.objects.filter(match=row.match_id or 0, kind=Change.Kind.RULING).order_by("-pk")
    return [(change, SavedRuling.of(change)) for change in saved[:MOST_RULINGS]]


def desk_pulse(tournament: Tournament) -> str:
    """Moves with the tournament and with any match of it that is still open."""
    playing = Match.objects.filter(table__round__tournament=tournament, confirmed=False)
    return f"{tournament.revision}-{playing.aggregate(pulses=Sum('pulse'))['pulses'] or 0}"


@dataclass(frozen=True)
class Desk:
    book: TournamentBook

    @cached_property
    def number(self) -> int:
        """Of the round on the desk: the draw if there is one, or else the latest."""
        return self.book.current + bool(self.book.draft)

    @cached_property
    def tables(self) -> list[TableLine]:
        return table_lines(self.book, self.number, live=True) if self.number else []

    @cached_property
    def attention(self) -> list[tuple[TableLine, list[tuple[Change, SavedRuling]]]]:
        """Calls, and reopened matches, from any round."""
        wanting = ~Q(call="") | Q(result__isnull=False, match__confirmed=False)
        rows = Table.objects.filter(wanting, round__tournament=self.book.tournament)
        rows = rows.filter(round__number__lte=self.book.current).select_related("round", "match")
        return [(line_for(self.book, row), rulings_at(row)) for row in rows.order_by("pk")]

    def title(self) -> str:
        return self.book.round_name(self.number)

    def planned_rounds(self) -> int | None:
        swiss = (
            self.book.settings.system is System.SWISS and not self.book.round(self.number).knockout
        )
        return draws.swiss_rounds(self.book.record) if swiss else None

    @cached_property
    def open(self) -> list[TableLine]:
        return [line for line in self.tables if line.table.is_open]

    def matches(self) -> int:
        return sum(line.table.is_match for line in self.tables)

    def finished(self) -> int:
        return sum(line.finished and not (line.row and line.row.call) for line in self.open)

    def rematches(self) -> int:
        return sum(line.rematch for line in self.tables)

    def begun(self) -> bool:
        return any(
            line.table.totals() or (line.match and any(line.match.totals)) for line in self.tables
        )

    def step(self) -> str:
        book = self.book
        if book.draft:
            return "publish"
        if not book.current and len(book.record.active) < 2:
            return "enter"
        if self.open:
            return "play"
        rows = (line.row for line, _ in self.attention if line.row)
        if any(row.reopened or row.call == Table.Call.DISPUTE for row in rows):
            return "reconfirm"
        return "over" if book.over else "draw"

    def draw_dropped(self) -> bool:
        return self.book.tournament.log.latest("pk").kind == "undrawn"

    def knockout_next(self) -> bool:
        record, history = self.book.record, self.book.history_before(self.number + 1)
        return bool(record.knockout_rounds) or draws.main_stage_over(record, history)

    def winners(self) -> list[str]:
        return [
            self.book.names[entrant] for entrant in champions(self.book.record, self.book.standings)
        ]
