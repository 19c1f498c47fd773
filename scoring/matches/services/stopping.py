"""Ending a match before anyone has reached the target, and going on with it after all."""

from dataclasses import replace

from referee import amendments, score_match
from referee.fault_codes import Code
from referee.score.endings import How
from scoring.matches.history import Kind
from scoring.matches.models import Match
from scoring.matches.services.changes import OutOfDate, check_revision, locked, log, setup_of


def stop(match: Match, more_deals: int, seen: int | None) -> None:
    """The leader wins now, or after so many more deals. `seen` is the revision on the screen."""
    with locked(match) as book:
        record = amendments.stopped(book.record, more_deals)
        if record == book.record:
            return  # a double tap, or another phone was quicker
        check_revision(book, seen)
        ending = score_match(record).ending
        was_won_anyway = ending and ending.winner is not None and ending.how is not How.STOPPED
        if was_won_anyway and book.record.stop_after is None:
            raise OutOfDate(Code.MATCH_CHANGED)
        book.match.setup = setup_of(record)
        log(book, Kind.STOP, number=book.next_number - 1 + more_deals)


def put_away(match: Match) -> None:
    with locked(match) as book:
        if book.score.winner is not None:
            raise OutOfDate(Code.MATCH_CHANGED)
        if not book.record.put_away:
            book.match.setup = setup_of(replace(book.record, put_away=True, stop_after=None))
            log(book, Kind.PUT_AWAY)


def resume(match: Match, seen: int | None) -> None:
    """Takes up a match that was put away or stopped, to be played to its end."""
    with locked(match) as book:
        record = replace(book.record, put_away=False, stop_after=None)
        if record != book.record:
            if book.meanwhile(seen).of_kind(Kind.STOP, Kind.PUT_AWAY):  # not the one that was shown
                raise OutOfDate(Code.MATCH_CHANGED)
            book.match.setup = setup_of(record)
            log(book, Kind.PLAY_ON)
