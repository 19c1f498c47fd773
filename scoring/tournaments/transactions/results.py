"""Results, their corrections, and calls from the tables."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from referee.fault_codes import Code
from referee.formats.tournament_rounds import Call
from referee.tournaments import records
from referee.tournaments.draws import swapped
from referee.tournaments.records import Result
from referee.tournaments.results import Upset, upset, with_result
from scoring.matches import transactions as matches
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments import logbook
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.transactions.changes import drop_draft, locked, log, opened, refuse
from scoring.web.locking import in_turns


class Upsets(Exception):
    """The change would alter who goes on in a knockout, and the organiser has not agreed yet."""

    def __init__(
        self, found: Upset, round_number: int, mended: Sequence[Table], replayed: bool = False
    ) -> None:
        super().__init__("upset")
        self.upset, self.round_number = found, round_number
        self.mended = mended
        """The tables where the right entrant can still sit down. Empty if it is too late."""
        self.replayed = replayed
        """The match for third place has begun with the wrong entrant, and is set aside."""


class Held(NamedTuple):
    tournament: Tournament
    row: Table
    scorebook: Scorebook

    def log(self, kind: str, **details: object) -> None:
        log(self.tournament, kind, round=self.row.round.number, table=self.row.number, **details)


def confirm(row: Table, revision: int | None, phone: str = "", agreed: bool = False) -> None:
    """Takes the result from the scored match, as it stood at `revision`.

    `phone` is the one that confirms at the table. The organiser gives none.
    """
    with _held(row, with_book=row.result is not None) as held:
        score, row = held.scorebook.score, held.row
        if held.scorebook.match.confirmed:
            return
        if phone and (row.result or row.call == Call.DISPUTE):
            raise refuse(Code.ORGANISER_ONLY)
        if score.winner is None or revision != held.scorebook.match.revision:
            raise refuse(Code.MATCH_CHANGED)
        seats, playing = tuple(row.entrants), len(score.totals)
        result = Result(seats[score.winner], score.totals)
        table = records.Table(seats, result, seats[playing:], row.third_place)
        _decide(held, table, "agreed" if phone else "confirmed", agreed)
        # With several phones scoring, the one that entered the deciding deal is what matters.
        last = held.scorebook.entries[-1].pk
        if phone and held.scorebook.match.receipts.filter(phone=phone, entry=last).exists():
            Table.objects.filter(pk=row.pk).update(same_phone=True)


def confirm_finished(tournament: Tournament) -> None:
    waiting = Table.objects.filter(result__isnull=True, call="", match__winner__isnull=False)

    def confirm_one(pk: int) -> None:
        with locked(tournament):
            for row in waiting.filter(pk=pk).select_related("match", "round__tournament"):
                with matches.locked(_match(row)) as scorebook:
                    if scorebook.score.winner is not None:
                        confirm(row, scorebook.match.revision)

    in_turns(waiting.filter(round__tournament=tournament).values_list("pk", flat=True), confirm_one)


def enter_result(
    row: Table,
    totals: Mapping[int, int],
    absent: Set[int],
    winner: int | None = None,
    agreed: bool = False,
    upholds: bool = True,
) -> None:
    """From paper, or a forfeit. With no totals, those who are left at a large table play on.

    If it `upholds`, the same result again ends a dispute. A program's may be only a repeat.
    """
    with _held(row, with_book=True) as held:
        book = recent_book(held.tournament)
        table = book.round(held.row.round.number).tables[held.row.slot]
        if set(table.entrants) != set(row.entrants):
            raise refuse(Code.TOURNAMENT_CHANGED)
        present = tuple(entrant for entrant in table.entrants if entrant not in absent)
        if not totals and len(present) > 1 and (absent or table.absent) and table.is_open:
            if present != table.present:
                _reseat(held, book, present, tuple(e for e in table.entrants if e in absent))
        elif (decided := with_result(table, totals, absent, winner)) != table or (
            upholds and (held.row.reopened or held.row.call == Call.DISPUTE)
        ):
            _decide(held, decided, "typed", agreed)


def set_start_totals(
    row: Table, by_id: Mapping[int, int], seen: int | None, agreed: int | None
) -> None:
    with _held(row) as held:
        book = held.scorebook
        if book.match.confirmed:
            raise refuse(Code.RESULT_CONFIRMED)
        with matches.asking_first(book.match, agreed):
            changed = matches.change_start_totals(book.match, by_id, seen)
        if changed:
            totals = (f"{side.name} {by_id.get(side.id, 0)}" for side in book.sides)
            held.log("start_totals", totals=", ".join(totals))


def reopen(row: Table) -> None:
    """Lets the table's link change deals again. The old result stands until the next is in."""
    with _held(row) as held:
        if held.scorebook.match.confirmed:
            matches.set_confirmed(held.scorebook.match, False)
            held.log("reopened")
            drop_draft(held.tournament)


def take_back(row: Table) -> None:
    """For a result that was entered too soon or at the wrong table. Only in the latest round."""
    with _held(row, with_book=True) as held:
        book, row = recent_book(held.tournament), held.row
        if row.round.number != book.current:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if row.result:
            before = _as_text(book.round(book.current).tables[row.slot], book.names)
            row.result, row.absent = None, row.entrants[len(held.scorebook.sides) :]
            row.same_phone = False
            row.save()
            matches.set_confirmed(held.scorebook.match, False)
            held.log("taken_back", before=before)
            drop_draft(held.tournament)


def call(row: Table, kind: str, note: str) -> None:
    with _held(row) as held:
        if held.row.call == Call.DISPUTE:  # only the organiser ends a dispute
            kind, note = held.row.call, note or held.row.call_note
        if (held.row.call, held.row.call_note) != (kind, note):
            _set_call(held, kind, note)
            held.log(kind, note=note)


def answer(row: Table) -> None:
    with _held(row) as held:
        if held.row.call:
            _set_call(held, "", "")
            held.log("answered")


def replace_link(row: Table) -> None:
    with _held(row) as held:
        matches.replace_key(_match(row))
        held.log("table_link")


@contextmanager
def _held(row: Table, with_book: bool = False) -> Iterator[Held]:
    """`with_book` reads the whole tournament before the lock, for a change that will ask for it."""
    with ExitStack() as stack:
        if with_book:
            now, _ = stack.enter_context(opened(row.round.tournament))
        else:
            now = stack.enter_context(locked(row.round.tournament))
        row = get_object_or_404(Table.objects.select_related("round", "match"), pk=row.pk)
        with matches.locked(_match(row)) as scorebook:
            yield Held(now, row, scorebook)


def _match(row: Table) -> Match:
    if row.match is None:
        raise refuse(Code.TOURNAMENT_CHANGED)
    return row.match


def _set_call(held: Held, kind: str, note: str) -> None:
    held.row.call, held.row.call_note = kind, note
    held.row.save()
    matches.stir(held.scorebook.match)


def _decide(held: Held, table: records.Table, kind: str, agreed: bool) -> None:
    row, before = held.row, ""
    if row.result:
        book = recent_book(held.tournament)
        before = _as_text(book.round(row.round.number).tables[row.slot], book.names)
        if found := upset(book.record, row.round.number - 1, row.slot, table):
            _mend_knockout(book, row.round.number, found, agreed, held.tournament)
    settled = {"call": "", "call_note": ""} if row.call == Call.DISPUTE else {}
    Table.objects.filter(pk=row.pk).update(**Table.fields_of(table), **settled, same_phone=False)
    matches.set_confirmed(held.scorebook.match, True)
    listed = held.tournament.entrants.filter(number__in=table.entrants)
    result = _as_text(table, {entrant.number: str(entrant) for entrant in listed})
    held.log("corrected" if before not in ("", result) else kind, before=before, result=result)
    drop_draft(held.tournament)


def _mend_knockout(
    book: TournamentBook, after: int, found: Upset, agreed: bool, now: Tournament
) -> None:
    rounds = enumerate(book.record.rounds, 1)
    number = next(n for n, round_ in rounds if n > after and round_.knockout)
    later = Table.objects.filter(round__tournament=now, round__number=number)
    rows = [
        row
        for row in later.select_related("round", "match").order_by("slot")
        if not set(row.entrants).isdisjoint(found.out + found.through)
    ]
    in_time = number == book.current and len(found.out) == len(found.through) > 0
    begun = [row for row in rows if _has_begun(row)]
    in_time &= all(row.third_place for row in begun)
    if not agreed:
        raise Upsets(found, number, rows if in_time else [], in_time and bool(begun))
    for row in rows if in_time else []:
        if row in begun:
            _set_aside(row, book, now)
        for out, through in zip(found.out, found.through, strict=True):
            row.entrants = list(swapped(row.entrants, out, through))
        row.save()
        if row.match:
            matches.reseat(row.match, book.record.record_for(row.entrants))
        names = ", ".join(book.names[entrant] for entrant in row.entrants)
        log(now, "reseated", round=number, table=row.number or "–", names=names)


def _has_begun(row: Table) -> bool:
    if row.match is None:
        return False
    with matches.locked(row.match) as scorebook:
        return bool(row.result or row.absent or scorebook.entries)


def _set_aside(row: Table, book: TournamentBook, now: Tournament) -> None:
    """The table gets a new match. The old one stays with its players, as a match of their own."""
    before = _as_text(book.round(row.round.number).tables[row.slot], book.names)
    logbook.keep_changes(now, [_match(row).pk])
    matches.release(_match(row))
    fresh = matches.for_referee(book.record.record_for(row.entrants))
    fresh.match.ends_at = row.round.ends_at
    matches.start_refereed([fresh])
    row.match, row.result, row.absent, row.same_phone = fresh.match, None, [], False
    row.call = row.call_note = ""
    log(now, "set_aside", round=row.round.number, table=row.number, before=before)


def _reseat(
    held: Held, book: TournamentBook, present: records.Seats, absent: records.Seats
) -> None:
    if not matches.reseat(held.scorebook.match, book.record.record_for(present)):
        raise refuse(Code.TOTALS_NEEDED)
    held.row.entrants, held.row.absent = [*present, *absent], list(absent)
    held.row.save()
    held.log("reseated", names=", ".join(book.names[entrant] for entrant in present))


def _as_text(table: records.Table, names: Mapping[int, str]) -> str:
    """The same in every language: a star for the winner, and a cross for a forfeit."""
    totals = table.totals()
    return ", ".join(
        f"{names[e]} {'✗' if e in table.absent else totals.get(e, '')}".strip()
        + (" ★" if e == table.winner else "")
        for e in table.entrants
    )
