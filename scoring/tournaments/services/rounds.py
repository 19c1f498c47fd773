"""Drawing and publishing rounds, and their clock."""

from collections.abc import Callable, Set
from datetime import timedelta
from functools import partial

from django.utils import timezone

from referee.fault_codes import Code
from referee.faults import refuse
from referee.tournaments import draws, records
from referee.tournaments.best_of import leg_in_play, with_legs
from referee.tournaments.standings import by_lots, tie_at_the_cut
from scoring.matches import services as matches
from scoring.matches.models import Entry, Match
from scoring.tournaments import logbook
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Round, Table, Tournament
from scoring.tournaments.services import groups, tables
from scoring.tournaments.services.changes import (
    drop_round,
    locked,
    log,
    matches_of,
    opened,
    prepared,
)
from scoring.tournaments.services.confirming import check_redraw
from scoring.tournaments.tables import legs_of
from scoring.web.locking import in_turns


def draw(tournament: Tournament, number: int) -> None:
    """Asking twice for round `number` draws it once."""
    draw_after = _drawer()

    def work(book: TournamentBook) -> records.Round | None:
        if number > book.current + 1:
            raise refuse(Code.ROUND_TOO_EARLY, number=book.current + 1)
        return None if book.draft or number <= book.current else draw_after(book, book.current)

    with prepared(tournament, work) as (now, book, round_):
        if round_:
            _store_draw(now, book.current + 1, round_)


def draw_again(
    tournament: Tournament, number: int, revision: int | None, confirmed: int | None = None
) -> None:
    """The latest round, as long as no card has been played in it."""
    draw_after = _drawer()

    def work(book: TournamentBook) -> records.Round | None:
        if number != book.current + bool(book.draft):
            raise refuse(Code.TOURNAMENT_CHANGED)
        if any(leg.totals() for table in book.round(number).tables for leg in (table, *table.legs)):
            raise refuse(Code.ROUND_BEGUN)
        earlier = book.record.until(number - 1)
        tied = book.round(number).knockout and tie_at_the_cut(earlier)
        return None if tied or draws.is_over(earlier) else draw_after(book, number - 1)

    with prepared(tournament, work) as (now, book, round_):
        if book.draft and not _same_draw(now, revision):
            return  # a double click
        found = matches_of(now).filter(leg__table__round__number=number)
        held = list(found.select_for_update(of=["self"]).values_list("pk", flat=True))
        if Entry.objects.filter(match__in=held, number__isnull=False).exists():
            raise refuse(Code.ROUND_BEGUN)
        check_redraw(book, number, confirmed)
        logbook.keep_changes(now, held)
        matches.delete_matches(held)
        drop_round(now, number)
        if round_:
            _store_draw(now, number, round_)


def swap(tournament: Tournament, revision: int | None, one: int, other: int) -> None:
    with opened(tournament) as (now, book):
        drawn = {e for table in book.draft.tables for e in table.entrants} if book.draft else set()
        if not _same_draw(now, revision) or not drawn >= {one, other}:
            raise refuse(Code.TOURNAMENT_CHANGED)
        apart = book.record.by_id[one].group != book.record.by_id[other].group
        if apart and book.draft and not book.draft.knockout:
            raise refuse(Code.ACROSS_GROUPS)
        for table in Table.objects.filter(round__tournament=now, round__published=False):
            if {one, other} & set(table.entrants):
                table.entrants = list(draws.swapped(table.entrants, one, other))
                table.save()
        if book.draft and not book.current:  # later, the rounds played have fixed their places
            now.rounds.update(plan=draws.swapped(book.draft.plan, one, other))
        now.rounds.filter(published=False).update(swapped=True)
        log(
            now,
            "swapped",
            round=book.current + 1,
            name=book.line_ups.mention(one),
            other=book.line_ups.mention(other),
        )


def publish(tournament: Tournament, number: int, revision: int | None = None) -> bool:
    """False if it was already. `revision` is the one that the organiser saw the draw at."""

    def work(book: TournamentBook) -> list[tables.Laid] | None:
        if number <= book.current:
            return None
        seen = revision is None or _same_draw(book.tournament, revision)
        row = book.tournament.rounds.filter(number=number).first()
        if book.draft is None or row is None or not seen:
            raise refuse(Code.TOURNAMENT_CHANGED)
        _check_settled(book, book.current)
        round_ = with_legs(book.draft, book.settings)
        return list(tables.laid(row, round_, book.record, book.line_ups))

    with prepared(tournament, work) as (now, book, laid):
        if laid is not None:
            # Writing the rows anew is many times quicker than giving each its match.
            Table.objects.filter(round__tournament=now, round__number=number).delete()
            tables.store(laid)
            groups.keep(now, book)
            now.rounds.filter(number=number).update(published=True)
            log(now, "published", round=number)
        return laid is not None


def set_clock(tournament: Tournament, minutes: int | None) -> None:
    """Gives the current round so many minutes from now, or no limit."""
    with opened(tournament) as (now, book):
        if not book.current:
            raise refuse(Code.TOURNAMENT_CHANGED)
        ends_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)
        now.rounds.filter(number=book.current).update(ends_at=ends_at)
        playing = matches_of(now).filter(leg__table__round__number=book.current)
        if ends_at:  # each match of a best of three needs its own time
            playing = playing.exclude(pk__in=_later_legs(book))
        called = matches.set_clocks(playing, ends_at, book.settings.deals)
        if minutes is None:
            log(now, "clock_off", round=book.current)
        else:
            log(now, "clock", round=book.current, minutes=minutes)
    in_turns(called, partial(_play_on, tournament, book.settings.deals))


def _later_legs(book: TournamentBook) -> list[int]:
    """The matches of the current round that come after the one in play at their table."""
    due = {number: leg_in_play(table) for number, table in book.round(book.current).numbered()}
    legs = legs_of(book.tournament).filter(table__round__number=book.current, index__gt=0)
    rows = legs.values_list("match", "table__number", "index")
    return [match for match, table, index in rows if index > due[table or 0]]


def _play_on(tournament: Tournament, max_deals: int | None, match: Match) -> None:
    """By the round's clock as it is now, which may have been set again."""
    with locked(tournament):
        for round_ in Round.objects.filter(tables__legs__match=match):
            matches.play_on(match, round_.ends_at, max_deals)


def settle_tie(tournament: Tournament, revision: int | None, through: Set[int] | None) -> None:
    """At the cut: by the result of a play-off, or without one by lots."""
    with opened(tournament) as (now, book):
        if (tie := book.tie) is None:
            if revision is None or _last_settled_so(book.record, through):
                return  # nothing to settle, or a double click
            raise refuse(Code.TOURNAMENT_CHANGED)
        if revision not in (None, now.revision):
            raise refuse(Code.TOURNAMENT_CHANGED)
        decided = by_lots(tie, book.settings.seed)
        if through is not None:
            decided = records.PlayOff(tie.entrants, tuple(e for e in tie.entrants if e in through))
        if len(decided.through) != tie.places:
            raise refuse(Code.WRONG_NUMBER_THROUGH, count=tie.places)
        now.play_offs = [*now.play_offs, decided]
        names = book.line_ups.mentions(decided.tied)
        going_on = book.line_ups.mentions(decided.through)
        log(now, "lots" if decided.by_lots else "play_off", names=names, through=going_on)


def _last_settled_so(record: records.Tournament, through: Set[int] | None) -> bool:
    if not record.play_offs:
        return False
    last = record.play_offs[-1]
    return last.by_lots if through is None else through == set(last.through)


def unsettle_tie(tournament: Tournament) -> None:
    """For a play-off that was entered wrongly. Only until the knockout is published."""
    with opened(tournament) as (now, book):
        if book.record.knockout_rounds:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if now.play_offs:
            now.play_offs = []
            log(now, "tie_again")


def _drawer() -> Callable[[TournamentBook, int], records.Round]:
    """A call from a table moves the revision, but is no reason to work a long draw out again."""
    known: list[tuple[records.Tournament, records.Round | None]] = []

    def draw_after(book: TournamentBook, rounds: int) -> records.Round:
        _check_settled(book, rounds)
        record = book.record.until(rounds)
        if not known or known[-1][0] != record:
            known.append((record, draws.draw(record)))
        if (round_ := known[-1][1]) is None:
            raise refuse(Code.TOURNAMENT_OVER)
        return round_

    return draw_after


def _check_settled(book: TournamentBook, until: int) -> None:
    for (number, table), disputed in book.unsettled.items():
        if number <= until:
            code = Code.TABLE_UNSETTLED if disputed else Code.RESULTS_MISSING
            raise refuse(code, number=number, tables=[table])


def _same_draw(tournament: Tournament, revision: int | None) -> bool:
    """Whether the draw is still the one that a page showed at `revision`."""
    return revision is not None and tournament.draw_revision <= revision <= tournament.revision


def _store_draw(tournament: Tournament, number: int, round_: records.Round) -> None:
    tables.store_draft(tournament, number, round_)
    tournament.draw_dropped = False
    log(tournament, "drawn", round=number)
