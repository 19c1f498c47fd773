"""Entering, withdrawing and penalising."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F

from referee.fault_codes import Code
from referee.faults import refuse
from referee.seating import Side
from referee.tournaments.records import System
from scoring.people.namesakes import identity, told_apart
from scoring.tournaments.book import read_line_ups
from scoring.tournaments.models import Entrant, Penalty, Tournament
from scoring.tournaments.services import waiting
from scoring.tournaments.services.changes import locked, log, opened
from scoring.tournaments.services.players import check_free_to_return


def enter(tournament: Tournament, newcomers: Sequence[Side], already: int | None = None) -> None:
    """`already` is how many were on the list when the preview was drawn."""
    with opened(tournament) as (now, book):
        listed = [entrant.players for entrant in book.record.entrants]
        if already not in (None, len(listed)):
            sent = told_apart(newcomers, listed[:already])
            if len(listed[already:]) == len(sent) and {*map(identity, listed)} >= {
                *map(identity, sent)
            }:
                return  # a double click
            raise refuse(Code.TOURNAMENT_CHANGED)
        waiting.check_entry(book, newcomers)
        named = told_apart(newcomers, listed)
        queued = book.waiting_as(named)
        numbers = {identity(e.players): e.id for e in book.door.waiting if e.id in queued}
        new = [players for players in named if identity(players) not in numbers]
        # Once check-in has begun, a name that is typed in is somebody at the desk.
        added = waiting.append(now, new, arrived=book.check_in_begun)
        now.entrants.filter(number__in=queued).update(arrived=book.check_in_begun)
        waiting.let_in(now, book, queued)

        numbers |= {identity(players): row.number for players, row in zip(new, added, strict=True)}
        entered = [numbers[identity(players)] for players in named]
        log(now, "entered", names=read_line_ups(now).mentions(entered))


@transaction.atomic
def set_withdrawn(entrant: Entrant, withdrawn: bool) -> None:
    """Whoever comes back has their matches count again."""
    with locked(entrant.tournament) as now:
        found = now.entrants.filter(pk=entrant.pk, withdrawn=not withdrawn)
        if not withdrawn and found.exists():
            check_free_to_return(entrant)
        if found.update(withdrawn=withdrawn, struck_out=False):
            log(now, "withdrew" if withdrawn else "returned", name=entrant.mention())
            if not withdrawn and _others_at(now, entrant, entrant.fixed_table):
                _set_fixed_table(now, entrant, None)  # it was given to another meanwhile
    waiting.move_up(entrant.tournament)


@transaction.atomic
def remove(tournament: Tournament, numbers: Collection[int]) -> None:
    """Only those who were never drawn can be taken off the list, or off the waiting list."""
    with opened(tournament) as (now, book):
        if not book.record.drawn.isdisjoint(numbers):
            raise refuse(Code.TOURNAMENT_CHANGED)
        found = now.entrants.filter(number__in=numbers).order_by("seed")
        if names := book.line_ups.mentions(found.values_list("number", flat=True)):
            found.delete()
            now.play_offs = [one for one in book.record.play_offs if not {*one.tied} & {*numbers}]
            log(now, "removed", name=names)
    if not book.stored_names.keys().isdisjoint(numbers):
        waiting.move_up(tournament)


def set_struck_out(entrant: Entrant, struck: bool) -> None:
    with opened(entrant.tournament) as (now, book):
        if not book.may_strike:
            raise refuse(Code.TOURNAMENT_CHANGED)
        found = now.entrants.filter(pk=entrant.pk, withdrawn=True, struck_out=not struck)
        if found.update(struck_out=struck):
            log(now, "struck_out" if struck else "struck_in", name=entrant.mention())


def set_sitting_out(entrant: Entrant, rounds: Collection[int]) -> None:
    """Of those that are not published yet."""
    with opened(entrant.tournament) as (now, book):
        if (listed := book.record.by_id.get(entrant.number)) is None:
            raise refuse(Code.TOURNAMENT_CHANGED)
        coming = {number for number in rounds if number > book.current}
        if coming and (book.settings.system is System.KNOCKOUT or book.record.knockout_rounds):
            raise refuse(Code.SITS_OUT_KNOCKOUT)
        if changed := coming ^ {number for number in listed.sits_out if number > book.current}:
            now.entrants.filter(pk=entrant.pk).update(sits_out=sorted(changed ^ {*listed.sits_out}))
            log(
                now,
                "sits_out",
                name=entrant.mention(),
                rounds=", ".join(map(str, sorted(coming))) or "–",
            )


def fix_table(entrant: Entrant, number: int | None) -> None:
    """From the next round that is published."""
    with locked(entrant.tournament) as now:
        for other in _others_at(now, entrant, number):
            names = [who.name for who in other.people()]
            raise refuse(Code.TABLE_TAKEN, number=number, side=names)
        _set_fixed_table(now, entrant, number)


def _set_fixed_table(tournament: Tournament, entrant: Entrant, number: int | None) -> None:
    elsewhere = tournament.entrants.filter(pk=entrant.pk).exclude(fixed_table=number)
    if elsewhere.update(fixed_table=number):
        log(tournament, "fixed_table", name=entrant.mention(), table=number or "–")


def _others_at(tournament: Tournament, entrant: Entrant, table: int | None) -> list[Entrant]:
    others = tournament.entrants.exclude(pk=entrant.pk).filter(withdrawn=False, waits="")
    return list(others.filter(fixed_table=table)) if table else []


def move_to(entrant: Entrant, place: int) -> None:
    """In the list, which seeds a knockout."""
    with opened(entrant.tournament) as (now, book):
        if book.record.rounds:
            raise refuse(Code.TOURNAMENT_CHANGED)
        others = now.entrants.exclude(pk=entrant.pk)
        seeds = list(others.filter(waits="").order_by("seed").values_list("seed", flat=True))
        place = min(place, len(seeds) + 1)
        seed = [0, *seeds][place - 1] + 1
        others.filter(seed__gte=seed).update(seed=F("seed") + 1)
        now.entrants.filter(pk=entrant.pk).update(seed=seed)
        log(now, "seeded", name=entrant.mention(), place=place)


def penalise(entrant: Entrant, points: int, reason: str, idempotency_key: str) -> None:
    with opened(entrant.tournament) as (now, book):
        if entrant.number not in book.stored_names:
            raise refuse(Code.TOURNAMENT_CHANGED)
        _, created = Penalty.objects.get_or_create(
            idempotency_key=idempotency_key,
            defaults={"entrant": entrant, "points": points, "reason": reason},
        )
        if created:
            log(now, "penalty", name=entrant.mention(), points=points, reason=reason)


def pardon(entrant: Entrant, penalty_id: int) -> None:
    with locked(entrant.tournament) as now:
        for penalty in entrant.penalties.filter(pk=penalty_id):
            penalty.delete()
            log(now, "pardon", name=entrant.mention(), points=penalty.points, reason=penalty.reason)
