"""Every change to a person."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet

from referee.fault_codes import Code
from referee.faults import refuse
from scoring.people.hooks import NameChange, changing_name
from scoring.people.models import Appearance, Mention, Person
from scoring.people.who import Who


def introduce(names: Iterable[str]) -> list[Who]:
    """Makes a new person for each name."""
    people = Person.objects.bulk_create(Person(name=name) for name in names)
    return [Who(person.pk, person.name) for person in people]


@transaction.atomic
def respell(who: Who, name: str) -> None:
    """Writes a person's name another way, wherever they go by it.

    A match that they played under some other name keeps that, so the club can still see it.
    """
    if name == who.name:
        return
    with changing_name(NameChange([who.person], name, was=who.name)):
        check_not_erased(who.person)
        Person.objects.filter(pk=who.person, name=who.name).update(name=name)
        for model in _appearance_models():
            rows = model._base_manager.filter(person=who.person, name=who.name)
            if issubclass(model, Mention):
                rows = rows.exclude(as_spelled=True)
            rows.update(name=name)


def check_not_erased(person: int) -> None:
    if Person.objects.filter(pk=person, erased=True).exists():
        raise refuse(Code.NAME_ERASED)


@transaction.atomic
def split_off(who: Who) -> int:
    """Whoever went by that name was somebody else. Returns the new person, who gets those rows."""
    [other] = introduce([who.name])
    for model in _appearance_models():
        model._base_manager.filter(person=who.person, name=who.name).update(person=other.person)
    if other_names := names_of([who.person]) - {who.name}:
        Person.objects.filter(pk=who.person, name=who.name).update(name=min(other_names))
    return other.person


@transaction.atomic
def erase(people: Collection[int], stand_in: str) -> None:
    """Puts `stand_in` in the place of every name that these people have gone by."""
    with changing_name(NameChange(people, stand_in, was=None)):
        Person.objects.filter(pk__in=people).update(name=stand_in, erased=True)
        for model in _appearance_models():
            model._base_manager.filter(person__in=people).update(name=stand_in)


def merge(person: int, into: int) -> None:
    Person.objects.filter(pk=person).update(merged_into=into)


def separate(person: int, name: str) -> None:
    """Undoes a merge. Their old name may have been given to somebody else meanwhile."""
    Person.objects.filter(pk=person).update(merged_into=None, name=name)


def counted_as(people: Iterable[int]) -> set[int]:
    """These people, and all who are joined to one of them by merges in either direction."""
    found: set[int] = set()
    newest = set(people)
    while newest:
        found |= newest
        above = Person.objects.filter(merged__in=newest).values_list("pk", flat=True)
        below = Person.objects.filter(merged_into__in=newest).values_list("pk", flat=True)
        newest = {*above, *below} - found
    return found


def names_of(people: Collection[int]) -> set[str]:
    """Every name that they are stored under."""
    names = set(Person.objects.filter(pk__in=people).values_list("name", flat=True))
    for model in _appearance_models():
        rows = model._base_manager.filter(person__in=people)
        names.update(rows.values_list("name", flat=True).distinct())
    return names


def only_matches_know(person: int) -> bool:
    """Whether they are no member and no entrant. A line in a log does not count."""
    return not any(
        model._base_manager.filter(person=person).exists()
        for model in _models_with_a_person()
        if model._meta.app_label != "matches" and not issubclass(model, Mention)
    )


def delete_and_forget(rows: QuerySet[Any]) -> None:
    """Deletes rows that each point to a person, and then those of the people who are unused."""
    people = set(rows.values_list("person", flat=True))
    rows.delete()
    forget_unused(people)


def forget_unused(people: Collection[int]) -> None:
    """Deletes those of them to whom nothing points any more."""
    unused = Person.objects.filter(pk__in=people)
    for model in _models_with_a_person():
        unused = unused.exclude(Exists(model._base_manager.filter(person=OuterRef("pk"))))
    unused.delete()


@cache
def _models_with_a_person() -> list[Any]:
    return [model for model in apps.get_models() if _has_person(model)]


def _has_person(model: type[Model]) -> bool:
    fields = model._meta.concrete_fields
    return any(field.name == "person" and field.related_model is Person for field in fields)


def _appearance_models() -> list[Any]:
    return [model for model in _models_with_a_person() if issubclass(model, Appearance)]
