"""Taking a member's name out of the club, its matches and its tournaments, for good.

Wherever a row points to the person, erasing the person is enough. Typed text has no such link,
and a guest of the same name is another person, so those are shown and the club is asked.
"""

from collections.abc import Iterator, Set
from functools import cached_property
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from scoring.clubs.models import Club
from scoring.clubs.services import guests
from scoring.clubs.services.changes import changing
from scoring.keys import fingerprint
from scoring.people import services as persons
from scoring.people.free_text import NameFinder, Sighting
from scoring.people.typed_texts import Rewrite, TypedField, TypedInLog, TypedTexts
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import changes as tournaments
from scoring.tournaments.services.free_text import typed_texts
from scoring.web.journal import empty_the_journal
from scoring.wording.clubs import erased_name


class Question(NamedTuple):
    """Whether some words mean the member. They stand between `before` and `after`."""

    id: str
    before: str
    words: str
    after: str
    certain: bool
    is_a_player: bool = False


class PeopleErasure:
    """`people` are the rows that stand for one human. `stand_in` takes the place of their names."""

    def __init__(self, club: Club, people: set[int], stand_in: str) -> None:
        self.club = club
        self.people = people
        self.stand_in = stand_in
        self.labels = {stand_in}

    @cached_property
    def names(self) -> set[str]:
        """Every name that they have gone by."""
        names = persons.names_of(self.people)
        for member in self.club.members.filter(person__in=self.people):
            names.update(member.aliases)
        return names - self.labels

    @cached_property
    def finder(self) -> NameFinder:
        others = self.club.members.exclude(person__in=self.people)
        roster = set(others.values_list("person__name", flat=True))
        return NameFinder(self.names, roster, self.played_by_others)

    @cached_property
    def played_by_others(self) -> set[str]:
        return guests.names_off_the_roster(self.club, but_for=self.people)

    def questions(self) -> list[Question]:
        """Those that need an answer come first."""
        found = {question.id: question for question in self._namesakes()}
        for place in typed_by_place(self.club).values():
            for text in sorted(place.texts()):
                for sighting in self.finder.sightings(text):
                    question = _question(text, sighting)
                    found.setdefault(question.id, question)
        return sorted(found.values(), key=lambda question: question.certain)

    def erase(self, agreed: Set[str]) -> None:
        """`agreed` holds the ids of the questions whose words mean the member.

        The person comes last, so that after a crash their name is still known for a second try.
        """

        def without_name(text: str) -> str:
            def is_agreed(sighting: Sighting) -> bool:
                return _question(text, sighting).id in agreed

            return self.finder.replaced(text, self.stand_in, is_agreed)

        namesakes = [question.words for question in self._namesakes() if question.id in agreed]
        for tournament in _tournaments(self.club):
            with tournaments.locked(tournament) as now:
                tournaments.touch(now)
                _rewrite(typed_texts(now), without_name)
        with changing(self.club) as club:
            _rewrite(_own_places(club), without_name)
            club.refresh_from_db(fields=["name"])  # or saving it would put the old one back

        people = set(self.people)
        for name in namesakes:
            people |= guests.set_apart_all_called(self.club, name, but_for=self.people)
        persons.erase(people, self.stand_in)
        empty_the_journal()

    def _namesakes(self) -> Iterator[Question]:
        for name in sorted(self.played_by_others):
            if self.finder.resembles(name):
                yield Question(fingerprint("player", name), "", name, "", False, is_a_player=True)


class Erasure(PeopleErasure):
    """Of a member, with everybody who is merged with them."""

    def __init__(self, club: Club, number: int) -> None:
        member = get_object_or_404(club.members, number=number, person__merged_into=None)
        super().__init__(club, persons.counted_as([member.person_id]), erased_name(number))
        self.name = member.person.name
        if member.person.erased:
            self.labels.add(self.name)


def typed_by_place(club: Club) -> dict[tuple[str, int], TypedTexts]:
    """Every place for typed text in the club and its tournaments, named alike in every backup."""
    owners = {"": _own_places(club)}
    owners |= {tournament.public_key: typed_texts(tournament) for tournament in _tournaments(club)}
    return {
        (owner, number): place
        for owner, places in owners.items()
        for number, place in enumerate(places)
    }


def lingers(club: Club, number: int) -> bool:
    """Whether an erased member still has a name somewhere, as in a club that was imported so."""
    people = club.members.filter(number=number).values_list("person", flat=True)
    return len(persons.names_of(persons.counted_as(people))) > 1


def _own_places(club: Club) -> list[TypedTexts]:
    itself = Club.objects.filter(pk=club.pk)
    return [TypedField(itself, "name"), TypedInLog(club.log.all())]


def _tournaments(club: Club) -> list[Tournament]:
    return list(Tournament.objects.filter(in_club__club=club).order_by("pk"))


def _question(text: str, sighting: Sighting) -> Question:
    start, end, certain = sighting
    words = text[start:end]
    return Question(fingerprint(words, text), text[:start], words, text[end:], certain)


def _rewrite(places: list[TypedTexts], change: Rewrite) -> None:
    for place in places:
        place.rewrite(change)
