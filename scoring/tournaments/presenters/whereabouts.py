"""One entrant's table, company, results and place."""

from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.tournaments.figures import Standing
from referee.tournaments.records import System
from scoring.tournaments.presenters.seatings import TableLine, lines_of
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import side_name, whole_names
from scoring.wording.tournaments import group_name


class Whereabouts:
    def __init__(self, book: TournamentSheet, entrant: int) -> None:
        self.book, self.id, self.name = book, entrant, book.names[entrant]
        self.listed = book.record.by_id[entrant]

    @cached_property
    def tables(self) -> list[tuple[str, TableLine]]:
        """Each with the name of its round, the latest first."""
        lines = lines_of(self.book, self.id)
        return [(self.book.stage_of(line.round, line.table), line) for line in lines]

    @cached_property
    def now(self) -> TableLine | None:
        """In the round that is being played, unless their own part in it is over."""
        line = next((line for _stage, line in self.tables if line.round == self.book.current), None)
        return line if line and self.book.under_way and not line.table.result else None

    def earlier_players(self) -> list[tuple[int, str]]:
        """Before each substitute came: the last round, and who played until then."""
        return [(one.until, side_name(one.players)) for one in self.listed.earlier]

    def first_round(self) -> int:
        """Of those who play for the entrant now."""
        return self.listed.earlier[-1].until + 1 if self.listed.earlier else 1

    def title(self) -> SafeString:
        """A substitute who starts in a coming round is not sent to this round's table."""
        book = self.book.as_in_round(self.book.current) if self.now else self.book
        return book.whole_names[self.id]

    def stage(self) -> str:
        return self.tables[0][0]

    def partner(self) -> str:
        own = self.now.table.side_of(self.id) if self.now else ()
        book = self.book.as_in_round(self.book.current)
        return book.side_name(entrant for entrant in own if entrant != self.id)

    def opponents(self) -> SafeString:
        seats = self.now.present() if self.now else []
        own = self.now.table.side_of(self.id) if self.now else ()
        others = (whole_names(seat.players) for seat in seats if seat.entrant not in own)
        return SafeString(", ".join(others))

    def coming(self) -> list[int]:
        """The rounds that they are still to sit out."""
        return [number for number in self.listed.sits_out if number > self.book.current]

    def waits(self) -> bool:
        """For a draw that they will be in."""
        book = self.book
        return not (
            self.now or book.played_out or book.record.knockout_rounds or self.listed.withdrawn
        )

    @cached_property
    def line(self) -> Standing:
        return next(line for line in self.book.standings if line.entrant == self.id)

    def place(self) -> str:
        book, group = self.book, self.listed.group
        in_groups = book.is_in_groups
        played = book.current > 1 or any(line.table.result for _stage, line in self.tables)
        if not played or (book.settings.system is System.KNOCKOUT and self.now):
            return group_name(group) if in_groups else ""
        if in_groups:
            count = sum(entrant.group == group for entrant in book.record.entrants)
            return f"{group_name(group)}: {_place(self.line.group_place, count)}"
        return _place(self.line.place, len(book.names))


def _place(place: int, count: int) -> str:
    return _("Place %(place)s of %(count)s") % {"place": place, "count": count}
