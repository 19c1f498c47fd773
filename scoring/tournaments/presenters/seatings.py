"""A round's tables, laid out for reading."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from html import escape
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.tournaments import records
from referee.tournaments.best_of import counted_legs, leg_in_play, matches_won
from scoring.tournaments.sheet import TournamentSheet
from scoring.tournaments.table_results import mark_of
from scoring.wording.names import figure, score_line
from scoring.wording.tournaments import group_name, leg_name


class LiveMatch(NamedTuple):
    key: str
    watch_key: str
    revision: int
    totals: list[int]
    played_out: bool
    winner: int | None
    """A side of the match."""
    confirmed: bool


class AtTable(NamedTuple):
    """What goes on at a table, and is no part of the tournament's record."""

    match: LiveMatch | None = None
    call: str = ""
    call_note: str = ""
    same_phone: bool = False


class Seat(NamedTuple):
    """One side of a table."""

    entrant: int
    players: tuple[str, ...]
    name: str
    figure: str
    won: bool
    has_left: str
    """Says so, while the table still waits for a result or a forfeit."""


class TableLine(NamedTuple):
    round: int
    number: int | None
    table: records.Table
    seats: list[Seat]
    rematch: bool = False
    now: AtTable = AtTable()
    """Of a best of three, at the leg in play."""
    leg: int | None = None
    """Where `table` is one leg of a best of three."""
    group: int | None = None
    disputed: bool = False
    """Of a whole best of three, if any of its matches is."""

    @property
    def mark(self) -> str:
        return mark_of(self.table, self.now.call, self.now.call_note, self.reopened)

    @property
    def in_doubt(self) -> bool:
        return self.disputed or self.reopened

    def title(self) -> str:
        title = _("Round %(round)s, table %(number)s") % {
            "round": self.round,
            "number": self.number,
        }
        return title if self.leg is None else f"{title} · {leg_name(self.leg)}"

    def query(self) -> str:
        """For the address of its page."""
        return "" if self.leg is None else f"?match={self.leg + 1}"

    def detail(self) -> str:
        """Its group, or how its best of three has gone."""
        if not self.table.legs:
            return group_name(self.group) if self.group else ""
        scores = [leg_scores(self.table)]
        if self.table.is_open and self.match and self.has_score:
            scores.append(f"{score_line(self.match.totals)}…")
        played = ", ".join(filter(None, scores))
        return (
            _("Best of three. Scores: %(scores)s") % {"scores": played}
            if played
            else _("Best of three")
        )

    @property
    def match(self) -> LiveMatch | None:
        return self.now.match

    @property
    def reopened(self) -> bool:
        return bool(self.table.result and self.match and not self.match.confirmed)

    @property
    def finished(self) -> bool:
        """And waits to be confirmed."""
        return bool(self.match and self.match.played_out and not self.match.confirmed)

    @property
    def has_score(self) -> bool:
        return bool(self.match and any(self.match.totals))

    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.entrant in self.table.present]

    def is_worth_a_word(self, live: bool = True) -> bool:
        """Whether a list should give its `state`. Only a `live` list has running totals."""
        table = self.table
        if self.in_doubt or table.is_void or not table.is_match:
            return True
        return live and table.is_open and (self.finished or self.has_score)

    def state(self) -> str:
        table, match = self.table, self.match
        if self.disputed:
            return _("Disputed")
        if table.is_void:
            return _("Struck out")
        if not table.is_match:
            return _("Sits out") if table.rests else _("Bye")
        if self.reopened:
            return _("Reopened")
        if table.result and not table.result.totals:
            return _("Forfeit")
        if table.result:
            return _("From paper") if table.result.from_paper else _("Confirmed")
        if match is None:
            return ""
        if self.finished:
            return _("To be confirmed")
        begun = self.has_score or any(leg.result for leg in table.legs)
        return _("In play") if begun else _("No score yet")


def seats_of(
    book: TournamentSheet, round_number: int, table: records.Table, live: LiveMatch | None = None
) -> list[Seat]:
    book = book.as_in_round(round_number)
    totals = table.totals()
    if table.result is None and any(leg.result for leg in table.legs):
        totals = dict(zip(table.entrants, matches_won(table), strict=True))
    elif live and any(live.totals) and table.result is None and not table.legs:
        totals = dict(zip(table.entrants, live.totals, strict=False))
    gone = [e for e in table.entrants if table.is_open and book.record.by_id[e].withdrawn]
    # Translated only where they are needed, because the desk lays out hundreds of tables.
    forfeit = _("forfeit") if table.absent else ""
    withdrawn = _("withdrawn") if gone else ""

    def said(word: str, side: records.Seats, true_of: Collection[int]) -> str:
        """Of one partner alone, it names them."""
        those = [entrant for entrant in side if entrant in true_of]
        return (
            word if len(those) == len(side) else "".join(f"{word}: {book.names[e]}" for e in those)
        )

    return [
        Seat(
            side[0],
            book.players_of(side),
            book.side_name(side),
            (forfeit and said(forfeit, side, table.absent)) or _total(totals.get(side[0])),
            table.is_match and side[0] == table.winner,
            withdrawn and said(withdrawn, side, gone),
        )
        for side in table.sides
    ]


def line_of(
    book: TournamentSheet, round_number: int, number: int | None, table: records.Table
) -> TableLine:
    """With its result, but not the running totals."""
    disputed = book.unsettled.get((round_number, number or 0), False)
    seats = seats_of(book, round_number, table)
    return TableLine(round_number, number, table, seats, disputed=disputed)


def leg_scores(table: records.Table, entrant: int | None = None) -> str:
    """The totals of `entrant` come first."""
    order = -1 if entrant in table.entrants[1:] else 1
    results = (leg.result for leg in counted_legs(table) if leg.result and not leg.result.whole)
    return ", ".join(score_line(result.totals[::order]) for result in results if result.totals)


def _total(total: int | None) -> str:
    return "" if total is None else figure(total)


def table_lines(
    book: TournamentSheet, number: int, at: Mapping[tuple[int, int], AtTable], live: bool = False
) -> list[TableLine]:
    """The tables in their order, then those who sit out."""
    round_, history = book.round(number), book.history_before(number)
    lines = []
    for table_number, table in sorted(round_.numbered()):
        now = at.get((table_number, leg_in_play(table)), AtTable())
        seats = seats_of(book, number, table, now.match if live else None)
        again = history.partners_again if table.partners else history.rematch
        rematch = not round_.knockout and again(table.entrants)
        group = None if round_.knockout else book.record.by_id[table.entrants[0]].group
        disputed = book.unsettled.get((number, table_number), False)
        line = TableLine(number, table_number, table, seats, rematch, now)
        lines.append(line._replace(group=group, disputed=disputed))
    alone = (table for table in round_.tables if len(table.entrants) == 1)
    return lines + [line_of(book, number, None, table) for table in alone]


def lines_of(book: TournamentSheet, entrant: int) -> list[TableLine]:
    """One entrant's tables, the latest first."""
    lines = []
    for number, round_ in enumerate(book.counted.rounds, 1):
        numbers = round_.numbers()
        lines += [
            line_of(book, number, numbers.get(table.entrants), table)
            for table in round_.tables
            if entrant in table.entrants
        ]
    return lines[::-1]


class Place(NamedTuple):
    entrant: int
    name: SafeString
    table: str
    partner: str = ""


def places(
    book: TournamentSheet, number: int, entrants: Iterable[int] | None = None
) -> list[Place]:
    """Where each of them sits in a round, in alphabetical order."""
    book = book.as_in_round(number)
    tables = book.round(number).tables if number else ()
    sits_out, bye, forfeit = _("Sits out"), _("Bye"), _("Forfeit")
    where = {t.entrants[0]: sits_out if t.rests else bye for t in tables if t.entrants}
    partners: dict[int, str] = {}
    for table_number, table in book.round(number).numbered() if number else ():
        for one, other in table.sides if table.partners else ():
            partners |= {one: book.names[other], other: book.names[one]}
        where |= dict.fromkeys(table.entrants, str(table_number))
        where |= dict.fromkeys(table.absent, forfeit)
    listed = book.by_name(where if entrants is None else entrants)
    return [Place(e, book.whole_names[e], where.get(e, ""), partners.get(e, "")) for e in listed]


def projected_places(book: TournamentSheet) -> SafeString:
    """The projector's list. Written here, because a template is slow on a large field."""
    items = []
    for place in places(book, book.current, book.names):
        if place.table or not book.current:
            partner = f" <small>+ {escape(place.partner)}</small>" if place.partner else ""
            who = f"{place.name}{partner}"
            items.append(f"<li><span>{who}</span> <b>{escape(place.table)}</b></li>")
    return SafeString("\n".join(items))


def seconds_left(ends_at: datetime | None) -> int | None:
    return max(0, round((ends_at - timezone.now()).total_seconds())) if ends_at else None
