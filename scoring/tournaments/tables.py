"""Reading what goes on at the tables, which moves without the tournament's revision."""

from functools import lru_cache

from django.db.models import Q, QuerySet
from django.urls import reverse

from referee.formats.tournament_tables import Call
from referee.tournaments import records
from referee.tournaments.best_of import leg_in_play, leg_of
from scoring.matches.history import Kind
from scoring.matches.models import Change, Entry
from scoring.matches.presenters.history import SavedRuling
from scoring.matches.results import Status
from scoring.matches.scorebook import changes_of
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Leg, Tournament
from scoring.tournaments.presenters.desk import Desk
from scoring.tournaments.presenters.seatings import (
    AtTable,
    LiveMatch,
    TableLine,
    seats_of,
    table_lines,
)
from scoring.web import queries

MOST_RULINGS = 3

AtTables = dict[tuple[int, int], AtTable]
"""By their numbers in the hall, and their legs."""


def legs_of(tournament: Tournament) -> QuerySet[Leg]:
    return Leg.objects.filter(table__round__tournament=tournament)


def at_tables(tournament: Tournament, round_number: int) -> AtTables:
    legs = legs_of(tournament).filter(table__round__number=round_number)
    rows = legs.values_list(
        "table__number",
        "index",
        "call",
        "call_note",
        "same_phone",
        "match__result__status",
        "match__key",
        "match__watch_key",
        "match__revision",
        "match__totals",
        "match__played_out",
        "match__result__winner",
    )
    found = {}
    for table, leg, call, note, same_phone, status, *match in rows:
        live = LiveMatch._make([*match, status == Status.CONFIRMED])
        found[table or 0, leg] = AtTable(live, call, note, same_phone)
    return found


def at_tables_when_changed(book: TournamentBook) -> AtTables:
    """Will do for a page that shows no running totals, and that a whole hall asks for."""
    row = book.tournament
    return _at_tables_at(row, book.current, row.key, row.revision, row.changed_at)


@lru_cache(maxsize=4)
def _at_tables_at(tournament: Tournament, number: int, *version: object) -> AtTables:
    return at_tables(tournament, number)


def round_lines(book: TournamentBook, number: int, live: bool = False) -> list[TableLine]:
    return table_lines(book, number, at_tables(book.tournament, number), live)


def leg_lines(book: TournamentBook, number: int) -> list[TableLine]:
    """Each match of a published round, needed or not."""
    at = at_tables(book.tournament, number)
    slots = {table.entrants: slot for slot, table in enumerate(book.round(number).tables)}
    slot_at = {hall: slots[table.entrants] for hall, table in book.round(number).numbered()}
    return [
        _line(book, number, slot_at[hall], hall, index, at[hall, index])
        for hall, index in sorted(at)
    ]


def line_for(book: TournamentBook, leg: Leg) -> TableLine:
    match, table = leg.match, leg.table
    result = match.stored_result()
    live = LiveMatch(
        key=match.key,
        watch_key=match.watch_key,
        revision=match.revision,
        totals=match.totals,
        played_out=match.played_out,
        winner=result.winner if result else None,
        confirmed=result is not None and result.is_confirmed,
    )
    now = AtTable(live, leg.call, leg.call_note, leg.same_phone)
    return _line(book, table.round.number, table.slot, table.number, leg.index, now)


def _line(
    book: TournamentBook, round_number: int, slot: int, number: int | None, leg: int, now: AtTable
) -> TableLine:
    """Of a best of three, the one leg."""
    whole = book.round(round_number).tables[slot]
    table = leg_of(whole, leg)
    seats = seats_of(book, round_number, table, now.match)
    disputed = now.call == Call.DISPUTE
    index = leg if whole.legs else None
    return TableLine(round_number, number, table, seats, now=now, leg=index, disputed=disputed)


def scoring_path(key: str, table: records.Table) -> str:
    """For a table's card. That of a best of three opens whichever match is due."""
    return reverse("match-in-play" if table.legs else "match", args=[key])


def has_begun(book: TournamentBook, number: int) -> bool:
    """Once a total or a deal is entered in a round, it cannot be drawn again."""
    legs = (leg for table in book.round(number).tables for leg in (table, *table.legs))
    matches = legs_of(book.tournament).filter(table__round__number=number).values("match")
    deals = Entry.objects.filter(match__in=matches, number__isnull=False)
    return any(leg.totals() for leg in legs) or deals.exists()


def rulings_at(leg: Leg) -> list[SavedRuling]:
    saved = Change.objects.filter(match=leg.match, kind=Kind.RULING).order_by("-pk")
    changes = changes_of(list(saved[:MOST_RULINGS]))
    return [SavedRuling.of(change, leg.match.watch_key) for change in changes]


def desk_of(book: TournamentBook) -> Desk:
    number = book.current + bool(book.draft)
    wanting = ~Q(call="") | Q(match__result__status=Status.REOPENED)
    for earlier, round_ in enumerate(book.record.rounds[:-1], 1):
        for at, table in round_.numbered() if round_.knockout else ():
            if table.is_open:  # a correction has made a best of three level
                wanting |= Q(
                    table__round__number=earlier, table__number=at, index=leg_in_play(table)
                )
    legs = legs_of(book.tournament).filter(wanting, table__round__number__lte=book.current)
    legs = legs.select_related("table__round", "match__result").order_by("pk")
    return Desk(
        book,
        number,
        round_lines(book, number, live=True) if number else [],
        [(line_for(book, leg), rulings_at(leg)) for leg in legs],
        draw_dropped=book.tournament.draw_dropped and not book.under_way,
    )


def desk_pulse(tournament: Tournament) -> str:
    """Moves with the tournament and with any of its matches."""
    [(pulses,)] = queries.rows(
        "SELECT SUM(m.pulse) FROM tournaments_round r"
        " JOIN tournaments_table t ON t.round_id = r.id"
        " JOIN tournaments_leg l ON l.table_id = t.id"
        " JOIN matches_match m ON m.id = l.match_id WHERE r.tournament_id = %s",
        tournament.pk,
    )
    return f"{tournament.revision}-{pulses or 0}"
