"""Entering, renaming, withdrawing and penalising."""

from collections.abc import Collection, Sequence

from django.db.models import F, Max

from referee.fault_codes import Code
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS, System
from scoring.matches import transactions as matches
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.models import Entrant, Penalty, Table, Tournament
from scoring.tournaments.transactions.changes import drop_draft, locked, log, opened, refuse
from scoring.web.locking import in_turns
from scoring.wording.names import side_name


def enter(tournament: Tournament, newcomers: Sequence[Side], already: int | None = None) -> None:
    """`already` is how many were on the list when the preview was drawn."""
    with opened(tournament) as (now, book):
        record = book.record
        listed = [entrant.players for entrant in record.entrants]
        if already not in (None, len(listed)):
            if listed[already:] == told_apart(newcomers, listed[:already]):
                return  # a double click
            raise refuse(Code.TOURNAMENT_CHANGED)
        if record.knockout_rounds:
            raise refuse(Code.KNOCKOUT_BEGUN)
        if len(listed) + len(newcomers) > MAX_ENTRANTS:
            raise refuse(Code.TOO_MANY_ENTRANTS, limit=MAX_ENTRANTS)
        if any(len(players) != 1 + record.settings.pairs for players in newcomers):
            raise refuse(Code.PLAYERS_PER_ENTRANT, count=1 + record.settings.pairs)
        named = told_apart(newcomers, listed)
        first = max(record.by_id, default=0) + 1
        seed = now.entrants.aggregate(last=Max("seed", default=0))["last"] + 1
        Entrant.objects.bulk_create(
            Entrant(tournament=now, number=first + n, seed=seed + n, players=players)
            for n, players in enumerate(named)
        )
        log(now, "entered", names=", ".join(map(side_name, named)))
        drop_draft(now)


def rename(entrant: Entrant, players: Side) -> None:
    with opened(entrant.tournament) as (now, book):
        if (before := book.names.get(entrant.number)) is None:
            return
        if before != side_name(players):
            others = [e.players for e in book.record.entrants if e.id != entrant.number]
            if told_apart([players], others) != [players]:
                raise refuse(Code.NAME_TAKEN)
            now.entrants.filter(pk=entrant.pk).update(players=players)
            log(now, "renamed", before=before, name=side_name(players))
    places = [
        (number, slot)
        for number, round_ in enumerate(book.record.rounds, 1)
        for slot, table in enumerate(round_.tables)
        if entrant.number in table.entrants
    ]
    in_turns(reversed(places), lambda place: _show_names(now, *place))


def _show_names(tournament: Tournament, number: int, slot: int) -> None:
    """Gives a table's match the names that its entrants have now."""
    with locked(tournament) as now:
        found = Table.objects.filter(round__tournament=now, round__number=number, slot=slot)
        if (row := found.first()) and row.match:
            seats = row.entrants[: len(row.match.sides)]
            named = dict(now.entrants.filter(number__in=seats).values_list("number", "players"))
            matches.rename_sides(row.match, tuple(tuple(named[seat]) for seat in seats))


def set_withdrawn(entrant: Entrant, withdrawn: bool) -> None:
    """Whoever comes back has their matches count again."""
    with locked(entrant.tournament) as now:
        found = now.entrants.filter(pk=entrant.pk, withdrawn=not withdrawn)
        if found.update(withdrawn=withdrawn, struck_out=False):
            log(now, "withdrew" if withdrawn else "returned", name=entrant)
            if not withdrawn and _others_at(now, entrant, entrant.fixed_table):
                fix_table(entrant, None)  # it was given to another meanwhile
            drop_draft(now)


def remove(entrant: Entrant) -> None:
    """Only someone who was never drawn can be taken off the list."""
    with opened(entrant.tournament) as (now, book):
        if any(
            entrant.number in t.entrants for round_ in book.record.rounds for t in round_.tables
        ):
            raise refuse(Code.TOURNAMENT_CHANGED)
        if now.entrants.filter(pk=entrant.pk).delete()[0]:
            now.play_offs = [one for one in book.record.play_offs if entrant.number not in one.tied]
            log(now, "removed", name=entrant)
            drop_draft(now)


def set_struck_out(entrant: Entrant, struck: bool) -> None:
    with opened(entrant.tournament) as (now, book):
        if book.settings.system is not System.ROUND_ROBIN or book.record.knockout_rounds:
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
    others = tournament.entrants.exclude(pk=entrant.pk).filter(withdrawn=False)
    return list(others.filter(fixed_table=table)) if table else []


def move_to(entrant: Entrant, place: int) -> None:
    """In the list, which seeds a knockout."""
    with opened(entrant.tournament) as (now, book):
        if book.record.rounds:
            raise refuse(Code.TOURNAMENT_CHANGED)
        others = now.entrants.exclude(pk=entrant.pk)
        seeds = list(others.order_by("seed").values_list("seed", flat=True))
        place = min(place, len(seeds) + 1)
        seed = [0, *seeds][place - 1] + 1
        others.filter(seed__gte=seed).update(seed=F("seed") + 1)
        now.entrants.filter(pk=entrant.pk).update(seed=seed)
        log(now, "seeded", name=entrant, place=place)
        drop_draft(now)


def penalise(entrant: Entrant, points: int, reason: str, given_by: str) -> None:
    with opened(entrant.tournament) as (now, book):
        if entrant.number not in book.names:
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
