"""Entering, renaming, withdrawing and penalising."""

from collections.abc import Collection, Sequence

from django.db.models import F

from referee.fault_codes import Code
from referee.faults import refuse
from referee.seating import Side
from referee.tournaments.records import System
from scoring.matches import services as matches
from scoring.tournaments.lists.namesakes import identity, told_apart
from scoring.tournaments.models import Entrant, Penalty, Table, Tournament
from scoring.tournaments.services import waiting
from scoring.tournaments.services.changes import drop_draft, locked, log, opened
from scoring.web.locking import in_turns
from scoring.wording.names import stored_name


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
        known = {identity(e.players) for e in book.door.waiting if e.id in queued}
        # Once check-in has begun, a name that is typed in is somebody at the desk.
        waiting.append(
            now, [n for n in named if identity(n) not in known], arrived=book.check_in_begun
        )
        now.entrants.filter(number__in=queued).update(arrived=book.check_in_begun)
        waiting.let_in(now, book, queued)
        log(now, "entered", names=", ".join(map(stored_name, named)))
        drop_draft(now)


def rename(entrant: Entrant, players: Side) -> None:
    with opened(entrant.tournament) as (now, book):
        if (before := book.stored_names.get(entrant.number)) is None:
            return
        if before != stored_name(players):
            others = [e.players for e in book.record.entrants if e.id != entrant.number]
            if told_apart([players], others) != [players]:
                raise refuse(Code.NAME_TAKEN)
            now.entrants.filter(pk=entrant.pk).update(players=players)
            log(now, "renamed", before=before, name=stored_name(players))
    places = [
        (number, slot)
        for number, round_ in enumerate(book.record.rounds, 1)
        for slot, table in enumerate(round_.tables)
        if entrant.number in table.entrants
    ]
    in_turns(reversed(places), lambda place: _show_names(now, *place))


def _show_names(tournament: Tournament, number: int, slot: int) -> None:
    """Gives a table's matches the names that its entrants have now."""
    with locked(tournament) as now:
        for row in Table.objects.filter(round__tournament=now, round__number=number, slot=slot):
            if row.match:
                found = now.entrants.filter(number__in=row.entrants)
                named = dict(found.values_list("number", "players"))
                sides = row.record.sides[: len(row.match.sides)]
                players = (tuple(name for e in side for name in named[e]) for side in sides)
                matches.rename_sides(row.match, tuple(players))


def set_withdrawn(entrant: Entrant, withdrawn: bool) -> None:
    """Whoever comes back has their matches count again."""
    with locked(entrant.tournament) as now:
        found = now.entrants.filter(pk=entrant.pk, withdrawn=not withdrawn)
        if found.update(withdrawn=withdrawn, struck_out=False):
            log(now, "withdrew" if withdrawn else "returned", name=entrant)
            if not withdrawn and _others_at(now, entrant, entrant.fixed_table):
                fix_table(entrant, None)  # it was given to another meanwhile
            drop_draft(now)
            waiting.move_up(now)


def remove(tournament: Tournament, numbers: Collection[int]) -> None:
    """Only those who were never drawn can be taken off the list, or off the waiting list."""
    with opened(tournament) as (now, book):
        if not book.record.drawn.isdisjoint(numbers):
            raise refuse(Code.TOURNAMENT_CHANGED)
        found = now.entrants.filter(number__in=numbers).order_by("seed")
        if names := ", ".join(map(str, found)):
            found.delete()
            now.play_offs = [one for one in book.record.play_offs if not {*one.tied} & {*numbers}]
            log(now, "removed", name=names)
            if not book.stored_names.keys().isdisjoint(numbers):
                drop_draft(now)
                waiting.move_up(now)


def set_struck_out(entrant: Entrant, struck: bool) -> None:
    with opened(entrant.tournament) as (now, book):
        if not book.may_strike:
            raise refuse(Code.TOURNAMENT_CHANGED)
        found = now.entrants.filter(pk=entrant.pk, withdrawn=True, struck_out=not struck)
        if found.update(struck_out=struck):
            log(now, "struck_out" if struck else "struck_in", name=entrant)
            drop_draft(now)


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
            log(now, "sits_out", name=entrant, rounds=", ".join(map(str, sorted(coming))) or "–")
            if book.current + 1 in changed:
                drop_draft(now)


def fix_table(entrant: Entrant, number: int | None) -> None:
    """From the next round that is published."""
    with locked(entrant.tournament) as now:
        for other in _others_at(now, entrant, number):
            raise refuse(Code.TABLE_TAKEN, number=number, side=other.players)
        if (
            now.entrants.filter(pk=entrant.pk)
            .exclude(fixed_table=number)
            .update(fixed_table=number)
        ):
            log(now, "fixed_table", name=entrant, table=number or "–")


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
        log(now, "seeded", name=entrant, place=place)
        drop_draft(now)


def penalise(entrant: Entrant, points: int, reason: str, given_by: str) -> None:
    with opened(entrant.tournament) as (now, book):
        if entrant.number not in book.stored_names:
            raise refuse(Code.TOURNAMENT_CHANGED)
        _, created = Penalty.objects.get_or_create(
            given_by=given_by, defaults={"entrant": entrant, "points": points, "reason": reason}
        )
        if created:
            log(now, "penalty", name=entrant, points=points, reason=reason)
            drop_draft(now)


def pardon(entrant: Entrant, penalty_id: int) -> None:
    with locked(entrant.tournament) as now:
        for penalty in entrant.penalties.filter(pk=penalty_id):
            penalty.delete()
            log(now, "pardon", name=entrant, points=penalty.points, reason=penalty.reason)
            drop_draft(now)
