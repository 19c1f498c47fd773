"""Adding a sheet of past results to a club, and taking it out again.

Both are written in short turns, so that no deal waits. An import that a crash cuts short stays
on the list with what it had added: it can be undone, and the same file adds the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import lru_cache, partial

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from referee.clubs.outcomes import noon_of
from referee.fault_codes import Code
from referee.faults import refuse
from referee.games import GAMES
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.clubs.models import Club, ClubMatch, LogMention, Member, ResultImport
from scoring.clubs.moving_in.plans import Plan
from scoring.clubs.services import members as roster
from scoring.clubs.services.changes import changing, log
from scoring.clubs.services.matches import check_room
from scoring.matches import services as matches
from scoring.matches.models import ChangeMention, EarlierSeat, Match, Seat
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.people.who import Who
from scoring.tournaments.models import Player
from scoring.web import queries
from scoring.web.locking import batches, in_turns

ADDED_AT_ONCE = 250
REMOVED_AT_ONCE = 150
"""Each takes about one turn. After longer ones, a waiting deal can miss the pause."""
CUT_SHORT = timedelta(minutes=1)
"""Work that has written nothing for so long has died with its process."""


def add(club: Club, plan: Plan) -> None:
    with changing(club) as locked:
        _check_alone(locked, since=plan.made_at)
        check_room(locked, len(plan.results))
        job = locked.imports.create(digest=plan.digest, given_day=plan.given_day)
        people = _enrol(locked, plan)
    with _working(job):
        in_turns(batches(_paper_results(locked, plan, people), ADDED_AT_ONCE), partial(_store, job))
        with changing(club) as locked:
            log(locked, "results_imported", count=len(plan.results), members=len(plan.newcomers))


def undo(club: Club, number: int) -> int:
    """Returns how many matches were removed, which is none if it was undone before."""
    with changing(club) as locked:
        job = locked.imports.filter(pk=number).first()
        if job is None:
            return 0
        _check_alone(locked, since=timezone.now())
        _touch(job)
    with _working(job):
        ids = list(job.matches.values_list("pk", flat=True))
        other_names = _other_names(job)
        in_turns(batches(ids, REMOVED_AT_ONCE), partial(_remove, job))
        with changing(club) as locked:
            _forget_names(locked, other_names)
            _remove_idle_members(locked)
            locked.imports.filter(pk=number).delete()
            log(locked, "import_undone", count=len(ids))
    return len(ids)


def _check_alone(club: Club, since: datetime) -> None:
    """Two at once would each find the same rows new. So would one planned before another ended."""
    at_work = Q(at_work=True, changed_at__gt=timezone.now() - CUT_SHORT)
    if club.imports.filter(at_work | Q(changed_at__gt=since)).exists():
        raise refuse(Code.IMPORT_UNDER_WAY)


@contextmanager
def _working(job: ResultImport) -> Iterator[None]:
    try:
        yield
    finally:
        _touch(job, at_work=False)


def _touch(job: ResultImport, at_work: bool = True) -> None:
    ResultImport.objects.filter(pk=job.pk).update(at_work=at_work, changed_at=timezone.now())


def _enrol(club: Club, plan: Plan) -> dict[str, Who]:
    """Returns the person for each name in lower case, with the name that their seats will have.

    A spelling that this import has learnt stays on its seats, so that undoing it can forget that.
    """
    added = roster.put_on_roster(club, plan.newcomers)
    club.members.filter(person__in=[who.person for who in added]).update(from_sheet=True)
    long_gone = [who.person for who in added if who.name in plan.long_gone]
    club.members.filter(person__in=long_gone).update(retired=True)
    listed = club.members.filter(person__merged_into=None, person__erased=False)
    members: dict[int | str | None, Member] = {}
    for row in listed.select_related("person"):
        members[row.number] = members[row.person.name] = row
    if not members.keys() >= {*plan.people.members.values(), *plan.newcomers}:
        raise refuse(Code.CLUB_CHANGED)

    people = {}
    for name in (*plan.people.members, *plan.people.newcomers):
        if member := members.get(plan.people.who(name)):
            people[name] = member.who
            if spelling := plan.people.learnt.get(name):
                people[name] = Who(member.person_id, spelling)
                roster.known_as(club, spelling, member.number)
    return people


def _paper_results(
    club: Club, plan: Plan, people: Mapping[str, Who]
) -> Iterator[matches.PaperResult]:
    """In the order of their days, and within a day in that of the sheet."""
    house_rules = {rules["game"]: rules for rules in club.house_rules}

    @lru_cache(maxsize=64)
    def example(game: str, day: date, sides: int) -> Match:
        """What the matches of one game and day have in common, which is slow to work out."""
        record = Record(
            GAMES[game].rules(house_rules.get(game, {}), sides),
            (("",),) * sides,
            started=min(timezone.now().replace(microsecond=0), noon_of(day)),
            date=day,
        )
        return matches.unstored_match(record, [None] * sides).match

    for result in sorted(plan.results.values(), key=lambda result: str(result.day)):
        seats: list[tuple[int | None, str]] = []
        for seat, name in enumerate(by_seat(result.sides)):
            who = None if seat in result.guests else people.get(name.casefold())
            seats.append(who or (None, name))
        count = len(result.sides)
        totals = result.totals or (None,) * count
        yield matches.PaperResult(
            example(result.game, result.day, count), seats, totals, result.winner
        )


def _store(job: ResultImport, batch: Sequence[matches.PaperResult]) -> None:
    with changing(job.club) as club:
        _check_still_named(batch)
        stored = zip(matches.store_paper_results(batch), batch, strict=True)
        counted = ClubMatch(
            club=club,
            imported=job,
            finished=True,
            revision=club.revision,
            counted_at=club.changed_at,
        )
        rows = [{"match": match, "ended": result.example.started_at} for match, result in stored]
        queries.insert_like(counted, rows)
        _touch(job)


def _check_still_named(batch: Sequence[matches.PaperResult]) -> None:
    """A name that has been erased since the import began must not come back."""
    people = {person for one in batch for person, _name in one.seats if person}
    if Person.objects.filter(pk__in=people, erased=True).exists():
        raise refuse(Code.CLUB_CHANGED)


def _remove(job: ResultImport, ids: Sequence[int]) -> None:
    """They leave the club first, or each would get a line in its log."""
    # Matches are locked before their club, in the same order as when a deal is saved.
    list(Match.objects.filter(pk__in=ids).select_for_update().order_by("pk").values("pk"))
    with changing(job.club) as club:
        ClubMatch.objects.filter(pk__in=ids).delete()
        club.match_removed_at = club.changed_at
        matches.delete_matches(ids)
        _touch(job)


def _other_names(job: ResultImport) -> list[tuple[int, str]]:
    seats = Seat.objects.filter(match__in_club__imported=job).exclude(name=F("person__name"))
    return list(seats.values_list("person", "name").distinct())


def _forget_names(club: Club, other_names: Sequence[tuple[int, str]]) -> None:
    """A wrong answer about a spelling may be the very reason for undoing the import."""
    for person, name in other_names:
        if not Seat.objects.filter(person=person, name=name).exists():
            for member in club.members.filter(person=person):
                member.aliases = [alias for alias in member.aliases if alias != name]
                member.save(update_fields=["aliases"])


def _remove_idle_members(club: Club) -> None:
    """Those whom a sheet brought, and of whom the club now knows nothing."""
    idle = club.members.filter(from_sheet=True, person__merged_into=None, person__merged=None)
    idle = idle.exclude(number__in=[*club.evening.present, *club.evening.left])
    for model in (Seat, EarlierSeat, Player, ChangeMention, LogMention):
        idle = idle.exclude(Exists(model._base_manager.filter(person=OuterRef("person"))))
    persons.delete_and_forget(idle)
