"""What a sheet's results would add to a club, and what must be asked before that is known."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.clubs.outcomes import noon_of
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games import GAMES
from referee.seating import by_seat
from scoring.clubs.history import past_results
from scoring.clubs.models import Club
from scoring.clubs.moving_in.names import People, members_by_name, people_of
from scoring.clubs.moving_in.repeats import ClubsOwn
from scoring.keys import fingerprint
from scoring.sheets.grid import Grid
from scoring.sheets.questions import Answers, Inquiry, Question
from scoring.sheets.results.readings import Result
from scoring.web.forms import PastDayField
from scoring.web.locking import one_moment
from scoring.wording.games import game_choices

YEAR = timedelta(days=365)


@dataclass
class Plan:
    made_at: datetime
    digest: str
    """Of all that the sheet says, by which it is known again."""
    inquiry: Inquiry | None = None
    """Until this is answered, the rest is not worked out."""
    given_day: date | None = None
    """For the rows that have none."""
    results: dict[int, Result] = field(default_factory=dict)
    """Those to add, by their places in the sheet. Each has its day and its game."""
    repeats: int = 0
    unfit: dict[int, Fault] = field(default_factory=dict)
    people: People = field(default_factory=lambda: People({}))

    @cached_property
    def newcomers(self) -> list[str]:
        """The new members: those of the unknown people who have a result to add."""
        new = dict.fromkeys(self.people.newcomers.values())
        return [name for name in new if name in self._last_days]

    @cached_property
    def long_gone(self) -> list[str]:
        """The new members who have no result in the sheet's last year. They come as retired."""
        latest = max(self._last_days.values(), default=date.min)
        return [name for name in self.newcomers if latest - self._last_days[name] > YEAR]

    @cached_property
    def _last_days(self) -> dict[str | None, date]:
        """On which each newcomer played. All other players are under None."""
        last_days: dict[str | None, date] = {}
        for result in self.results.values():
            for seat, name in enumerate(by_seat(result.sides)):
                who = None if seat in result.guests else self.people.newcomers.get(name.casefold())
                last_days[who] = max(last_days.get(who, date.min), result.day or date.min)
        return last_days

    @property
    def mark(self) -> str:
        """Changes if the club changes so that the sheet would add something else."""
        return fingerprint(self.digest, [list(self.results), self.newcomers, self.people.guests])


def plan_for(club: Club, grid: Grid[Result], usual_game: str) -> Plan:
    results, answers = grid.reading.found, grid.choice.answers
    digests = _digests(results.values())
    plan = Plan(timezone.now(), digests[-1] if digests else "")
    if any(result.day is None for result in results.values()):
        days_given = dict(club.imports.exclude(given_day=None).values_list("digest", "given_day"))
        results = _with_days_given_before(results, digests, days_given)
        plan.given_day = days_given.get(plan.digest)
    if undated := sum(result.day is None for result in results.values()):
        plan.given_day = _day_answered(answers, club.today())
        if plan.given_day is None:
            plan.inquiry = _about_day(undated, is_refused="day" in answers)
            return plan
        results = {n: one._replace(day=one.day or plan.given_day) for n, one in results.items()}

    with one_moment():
        roster = club.roster()
        own = _own_results(club, results)
    repeats = own.repeats(results, members_by_name(roster))
    fresh = [result for place, result in results.items() if place not in repeats]
    game = answers.get("game")
    if game not in GAMES and any(result.game is None for result in fresh):
        question = Question("game", dict(game_choices()), chosen=usual_game)
        plan.inquiry = Inquiry(_("Which game was played?"), [question])
        return plan

    plan.people = people_of(fresh, roster, answers)
    plan.inquiry = plan.people.inquiry
    if plan.inquiry:
        return plan
    if plan.people.learnt:  # under the right names, more of the rows may be the club's already
        repeats = own.repeats(results, plan.people.members)
    plan.repeats = len(repeats)
    for place, result in results.items():
        if place not in repeats:
            result = result._replace(game=result.game or game or usual_game)
            if fault := _fault_in(result, plan.people, grid.sheet.rows[place].line):
                plan.unfit[place] = fault
            else:
                plan.results[place] = result
    return plan


def _digests(results: Iterable[Result]) -> list[str]:
    """For each result, the digest that the sheet would have if it ended there."""
    so_far = hashlib.sha256()
    digests = []
    for result in results:
        so_far.update(str(result).encode())
        digests.append(so_far.hexdigest()[:24])
    return digests


def _with_days_given_before(
    results: Mapping[int, Result], digests: Sequence[str], days_given: Mapping[str, date | None]
) -> dict[int, Result]:
    """A sheet that has grown begins with one imported before, whose rows keep the day they got."""
    dated = dict(results)
    waiting: list[int] = []
    for (place, result), digest in zip(results.items(), digests, strict=True):
        if result.day is None:
            waiting.append(place)
        if day := days_given.get(digest):
            for earlier in waiting:
                dated[earlier] = results[earlier]._replace(day=day)
            waiting = []
    return dated


def _own_results(club: Club, results: Mapping[int, Result]) -> ClubsOwn:
    days = [result.day for result in results.values() if result.day]
    if not days:
        return ClubsOwn(())
    margin = timedelta(days=2)  # for any time zone
    span = (noon_of(min(days)) - margin, noon_of(max(days)) + margin)
    return ClubsOwn(past_results(club, club.matches.filter(ended__range=span)))


def _day_answered(answers: Answers, today: date) -> date | None:
    with suppress(ValueError):
        day = date.fromisoformat(answers.get("day", ""))
        if PastDayField.EARLIEST <= day <= today:
            return day
    return None


def _about_day(count: int, is_refused: bool) -> Inquiry:
    note = ngettext("%(count)s result has no date.", "%(count)s results have no date.", count)
    error = _("Give the day on which it was played.") if is_refused else ""
    question = Question("day", {}, _("Date"), note % {"count": count}, is_day=True, error=error)
    return Inquiry(_("When were they played?"), [question])


def _fault_in(result: Result, people: People, line: int) -> Fault | None:
    names = by_seat(result.sides)
    if len(names) > GAMES[str(result.game)].most_players:
        return Fault(Code.ROW_TOO_MANY_PLAYERS, (), {"line": line, "game": result.game})
    seated = set()
    for seat, name in enumerate(names):
        who = None if seat in result.guests else people.who(name)
        if who and who in seated:
            return Fault(Code.ROW_SAME_PERSON, (), {"line": line, "value": name})
        seated.add(who)
    return None
