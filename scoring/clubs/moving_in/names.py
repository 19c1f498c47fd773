"""Who each name in a sheet is. A name that is only like a member's is asked about."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from referee.clubs.members import MAX_MEMBERS, Member, by_name, merges
from referee.seating import by_seat
from scoring.clubs.moving_in.spellings import Spellings
from scoring.keys import fingerprint
from scoring.sheets.questions import QUESTIONS_AT_ONCE, Answers, Inquiry, Question
from scoring.sheets.results.readings import Result
from scoring.wording.name_order import alphabetical
from scoring.wording.sentences import Sentence

NEW, GUEST = "new", "guest"
REVIEW = "names"
"""The key of the answer by which the user asks to go through every new name."""

_MOST_OFFERED = 3
_REVIEWED_AT_ONCE = 12


@dataclass
class People:
    """Every key is a name in lower case. A name that is in none of these is a guest's."""

    members: dict[str, int]
    newcomers: dict[str, str] = field(default_factory=dict)
    """Those who will become members, each with the name that they will have."""
    learnt: dict[str, str] = field(default_factory=dict)
    """Spellings that the user has said are somebody's, as the sheet has them."""
    guests: list[str] = field(default_factory=list)
    is_full: bool = False
    """Some are guests only because the roster has no room."""
    may_be_reviewed: bool = False
    inquiry: Inquiry | None = None

    @property
    def has_strangers(self) -> bool:
        return bool(self.newcomers or self.guests or self.learnt)

    def who(self, name: str) -> int | str | None:
        """A member's number, a newcomer's name, or None for a guest."""
        return self.members.get(name.casefold()) or self.newcomers.get(name.casefold())


def members_by_name(roster: Collection[Member]) -> dict[str, int]:
    into = merges(roster)
    erased = {member.id for member in roster if member.erased}
    counted = {name: into.get(number, number) for name, number in by_name(roster).items()}
    return {name: number for name, number in counted.items() if number not in erased}


def people_of(results: Iterable[Result], roster: Collection[Member], answers: Answers) -> People:
    return _Matching(results, roster, answers).people


class _Matching:
    def __init__(
        self, results: Iterable[Result], roster: Collection[Member], answers: Answers
    ) -> None:
        self.answers = answers
        self.people = People(members_by_name(roster))
        self.room = MAX_MEMBERS - len(roster)
        listed = (one for one in roster if not one.merged_into and not one.erased)
        self.listed = {
            one.id: one.name for one in sorted(listed, key=lambda m: alphabetical(m.name))
        }
        self.always_offered: dict[str, int | str | None] = {NEW: None, GUEST: None}
        self.always_offered |= {_value(number): number for number in self.listed}
        self.spellings = Spellings()
        for name in self.people.members:
            self.spellings.add(name)
        self.in_doubt: list[Question] = []
        self.to_review: dict[str, str] = {}

        strangers, self.met = _strangers(results, self.people.members)
        for name in strangers:
            self._settle(name)
        self.people.may_be_reviewed = bool(self.to_review)
        self.people.inquiry = self._about_doubts() or self._review()

    def _settle(self, name: str) -> None:
        """The most frequent names come first, so a slip is offered the usual spelling."""
        people, key = self.people, name.casefold()
        near = self._near(key)
        choices = ChainMap[str, int | str | None](
            {_value(who): who for who in near}, self.always_offered
        )
        reviewed = self.answers.get(_key("pick", name), "")
        answer = reviewed if reviewed in choices else self.answers.get(_key("name", name), "")
        if answer not in choices:
            answer = NEW
            if near and self.answers.get("spellings") != NEW:
                options = {_value(who): self._name(who) for who in near}
                options[NEW] = _("Somebody else")
                self.in_doubt.append(Question(_key("name", name), options, name))
        if reviewed not in choices:
            self.to_review[name] = answer

        who = choices[answer]
        if isinstance(who, int):
            people.members[key] = who
            people.learnt[key] = name
        elif who is not None:
            people.newcomers[key] = who
            people.learnt[key] = name
        elif answer == NEW and self.room > 0:
            people.newcomers[key] = name
            self.room -= 1
            self.spellings.add(key)
        else:
            people.guests.append(name)
            people.is_full |= answer == NEW

    def _near(self, key: str) -> list[int | str]:
        """Somebody who sat at the same table is another person."""
        alike = dict.fromkeys(map(self.people.who, self.spellings.near(key)))
        if not alike:
            return []
        at_table = set(map(self.people.who, self.met[key]))
        return [who for who in alike if who and who not in at_table][:_MOST_OFFERED]

    def _name(self, who: int | str) -> str:
        return self.listed[who] if isinstance(who, int) else who

    def _about_doubts(self) -> Inquiry | None:
        if not self.in_doubt:
            return None
        asked = self.in_doubt[:QUESTIONS_AT_ONCE]
        waiting = len(self.in_doubt) - len(asked)
        for_all = Question("spellings", {NEW: _("All the rest are other people")})
        return Inquiry(_("Who is this?"), asked, waiting, for_all if waiting else None)

    def _review(self) -> Inquiry | None:
        if self.answers.get(REVIEW) != "all" or not self.to_review:
            return None
        questions = []
        for name, answer in islice(self.to_review.items(), _REVIEWED_AT_ONCE):
            options: dict[str, Sentence] = {NEW: _("A new member"), GUEST: _("A guest")}
            near = [who for who in self._near(name.casefold()) if who != name]
            options |= {_value(who): self._name(who) for who in (*near, *self.listed)}
            questions.append(
                Question(_key("pick", name), options, name, chosen=answer, is_menu=True)
            )
        waiting = len(self.to_review) - len(questions)
        for_all = Question(REVIEW, {"done": _("Leave the rest as they are")})
        return Inquiry(_("Who is who?"), questions, waiting, for_all if waiting else None)


def _strangers(
    results: Iterable[Result], members: Mapping[str, int]
) -> tuple[Sequence[str], Mapping[str, set[str]]]:
    """The names that are no member's, the most frequent first, and whom each has sat with."""
    spelt, met = Counter[str](), defaultdict[str, set[str]](set)
    for result in results:
        names = [name for n, name in enumerate(by_seat(result.sides)) if n not in result.guests]
        for name in names:
            if name.casefold() not in members:
                spelt[name] += 1
                met[name.casefold()].update(names)
    usual: dict[str, str] = {}
    for name, _count in spelt.most_common():
        usual.setdefault(name.casefold(), name)
    return list(usual.values()), met


def _key(kind: str, name: str) -> str:
    return f"{kind}-{fingerprint('', name.casefold())}"


def _value(who: int | str) -> str:
    return str(who) if isinstance(who, int) else _key("as", who)
