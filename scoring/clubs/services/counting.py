"""Telling a club's readers that one of its matches must be counted, or counted again."""

from datetime import UTC, datetime

from django.utils import timezone

from referee.clubs.outcomes import Highlights, ended_at, highlights_of, noon_of
from referee.formats.times import YEARS
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.services.changes import changing_unless_deleted, log, mentions_of
from scoring.clubs.tonight import LONGEST_PAUSE
from scoring.matches.results import MatchResult
from scoring.matches.scorebook import Scorebook


def counts(book: Scorebook, at_a_table: bool) -> bool:
    """At a tournament's table, a result counts once it is agreed, and if cards were played."""
    result = book.result
    if result is None or not at_a_table:
        return result is not None
    sides = len(book.record.sides)
    played = [total for total in result.totals[:sides] if total is not None]
    has_its_winner = result.winner in range(sides) and len(played) > 1
    return book.match.in_tournament and result.is_agreed and has_its_winner


def recount(row: ClubMatch, book: Scorebook) -> None:
    """Under the match's lock."""
    at_a_table = row.tournament_id is not None
    with changing_unless_deleted(row.club_id) as club:
        if club is None:
            return
        if at_a_table and not counts(book, at_a_table):
            row.delete()
            club.match_removed_at = club.changed_at
        else:
            if row.finished and book.result is None:
                log(club, "reopened", names=mentions_of(book.match))
            if book.result and not (row.ended or book.entries):
                row.ended = _if_typed_late(row, club, book)
            work_out(row, club, book.record, book.score, book.result)
            row.save()


def _if_typed_late(row: ClubMatch, club: Club, book: Scorebook) -> datetime | None:
    """A result from paper belongs to the day of its evening or tournament."""
    if row.tournament:
        day = row.tournament.tournament.date
        return noon_of(day) if day and day.year in YEARS and day < club.today() else None
    started = book.match.started
    return started if row.evening and timezone.now() - started > LONGEST_PAUSE else None


def work_out(
    row: ClubMatch, club: Club, record: Record, score: MatchScore, result: MatchResult | None
) -> None:
    row.revision = club.revision
    row.counted_at = club.changed_at
    row.finished = result is not None
    if result is None:
        return
    if record.date and row.ended:
        days = {row.ended.astimezone(zone).date() for zone in (club.zone, UTC)}
        if record.date not in days:
            row.ended = None  # the table has given the match another date
    row.ended = row.ended or ended_at(record, score) or timezone.now()
    row.highlights = Highlights() if result.overrules(score) else highlights_of(record, score)
