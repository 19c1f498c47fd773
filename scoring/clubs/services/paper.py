"""Results from paper: a match that is added afterwards, or the end of one that was started."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from referee.clubs.outcomes import Members, TableResult
from referee.fault_codes import Code
from referee.faults import refuse
from referee.score.matches import Record
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import result_mark
from scoring.clubs.services.changes import changing, log, mentions_of
from scoring.clubs.services.counting import recount, work_out
from scoring.clubs.services.matches import new_match
from scoring.clubs.tonight import Tonight
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.matches.results import MatchResult, Source, Status
from scoring.matches.scorebook import Scorebook
from scoring.wording.names import figure


def add(
    club: Club, record: Record, members: Members, result: TableResult, idempotency_key: str
) -> None:
    """A match with no deals, which ended when its record says that it started."""
    with changing(club) as now:
        if Match.objects.filter(idempotency_key=idempotency_key).exists():
            return
        tonight = Tonight(now)
        people = tonight.with_guests(members, record.sides)
        is_tonights = record.date in (now.today(), tonight.day) and tonight.has_any_of(people)
        if is_tonights and (table := tonight.open_table_of(people)):
            raise refuse(Code.TABLE_STILL_OPEN, number=table.number)
        agreed = MatchResult(*result, Source.PAPER, Status.CONFIRMED)
        guests = tonight.guests_by_name if is_tonights else {}
        if is_tonights:  # a date of its own would part it from the evening after midnight
            record = replace(record, date=None, started=now.changed_at.replace(microsecond=0))
        book = Scorebook.of(new_match(now, record, members, idempotency_key, guests, agreed))
        evening = now.evening.number if is_tonights else None
        row = ClubMatch(club=now, match=book.match, ended=record.started, evening=evening)
        work_out(row, now, book.record, book.score, book.result)
        row.save()
        log(now, "from_paper", names=mentions_of(book.match))


def redate(club: Club, match: Match, was: date, day: date) -> None:
    with matches.locked(match) as book:
        if day in (was, book.record.date):
            return
        matches.set_date(match, day)
        for row in club.matches.filter(pk=match.pk):
            recount(row, Scorebook.of(Match.objects.get(pk=match.pk)))
        with changing(club) as now:
            log(now, "redated", names=mentions_of(match), before=was, result=day)


def enter(club: Club, match: Match, mark: str, result: TableResult | None) -> None:
    """`mark` is the match as the page showed it. With no `result`, its deals count again."""
    with matches.locked(match) as book:
        if mark != result_mark(book.match, book.result):
            raise refuse(Code.CLUB_CHANGED)
        before = book.result
        if result is None:
            matches.take_result_back(book)
        else:
            matches.confirm_results({match.pk: MatchResult(*result, Source.PAPER)})
        if before:
            was = _as_text(before.totals, before.winner)
            typed = _as_text(*result) if result else "–"
            with changing(club) as now:
                log(now, "result_changed", names=mentions_of(match), before=was, result=typed)


def _as_text(totals: Sequence[int | None], winner: int | None) -> str:
    """As in `9 : 17★`, which reads the same in every language."""
    figures = ["?" if total is None else figure(total) for total in totals]
    return " : ".join(text + "★" * (side == winner) for side, text in enumerate(figures))
