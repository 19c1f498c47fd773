"""Entering, renaming, withdrawing and penalising."""

from collections.abc import Sequence

from referee.seating import Side
from referee.tournaments.events import MAX_ENTRANTS
from scoring.matches import transactions as matches
from scoring.tournaments.eventbook import EventBook, recent_eventbook
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.models import Entrant, Penalty, Table, Tournament
from scoring.tournaments.transactions.ledger import drop_draft, locked, log, refuse
from scoring.wording.names import side_name


def enter(tournament: Tournament, newcomers: Sequence[Side], already: int | None = None) -> None:
    """`already` is how many were on the list when the preview was drawn."""
    with locked(tournament) as now:
        event = recent_eventbook(now).event
        listed = [entrant.players for entrant in event.entrants]
        if already not in (None, len(listed)):
            if listed[already:] == told_apart(newcomers, listed[:already]):
                return  # a double click
            raise refuse("tournament_changed")
        if event.knockout_rounds:
            raise refuse("knockout_begun")
        if len(listed) + len(newcomers) > MAX_ENTRANTS:
            raise refuse("too_many_entrants", limit=MAX_ENTRANTS)
        if any(len(players) != 1 + event.plan.pairs for players in newcomers):
            raise refuse("players_per_entrant", count=1 + event.plan.pairs)
        named = told_apart(newcomers, listed)
        Entrant.objects.bulk_create(
            Entrant(tournament=now, number=number, seed=number, players=players)
            for number, players in enumerate(named, max(event.by_id, default=0) + 1)
        )
        log(now, "entered", names=", ".join(map(side_name, named)))
        drop_draft(now)


def rename(entrant: Entrant, players: Side) -> None:
    with locked(entrant.tournament) as now:
        book = recent_eventbook(now)
        if (before := book.names.get(entrant.number)) in (None, side_name(players)):
            return
        others = [e.players for e in book.event.entrants if e.id != entrant.number]
        if told_apart([players], others) != [players]:
            raise refuse("name_taken")
        now.entrants.filter(pk=entrant.pk).update(players=players)
        log(now, "renamed", before=before, name=side_name(players))
        event = EventBook.of(now).event
        tables = Table.objects.filter(round__tournament=now, match__isnull=False)
        for pk, seats in tables.values_list("pk", "entrants"):
            if entrant.number in seats and (match := tables.get(pk=pk).match):
                matches.reseat(match, event.record_for(seats[: len(match.sides)]), renaming=True)


def set_withdrawn(entrant: Entrant, withdrawn: bool) -> None:
    """Someone who was never drawn is simply taken off the list."""
    with locked(entrant.tournament) as now:
        event = recent_eventbook(now).event
        found = now.entrants.filter(pk=entrant.pk, withdrawn=not withdrawn)
        if not found.exists():
            return
        drawn = any(entrant.number in t.entrants for round_ in event.rounds for t in round_.tables)
        if withdrawn and not drawn:
            found.delete()
            log(now, "removed", name=entrant)
        else:
            found.update(withdrawn=withdrawn)
            log(now, "withdrew" if withdrawn else "returned", name=entrant)
        drop_draft(now)


def move_to(entrant: Entrant, place: int) -> None:
    """In the list, which seeds a knockout."""
    with locked(entrant.tournament) as now:
        if recent_eventbook(now).event.rounds:
            raise refuse("tournament_changed")
        order = list(now.entrants.exclude(pk=entrant.pk).order_by("seed"))
        order.insert(place - 1, entrant)
        for seed, other in enumerate(order, 1):
            other.seed = seed
        Entrant.objects.bulk_update(order, ["seed"])
        log(now, "seeded", name=entrant, place=order.index(entrant) + 1)
        drop_draft(now)


def penalise(entrant: Entrant, points: int, reason: str, given_by: str) -> None:
    with locked(entrant.tournament) as now:
        if entrant.number not in recent_eventbook(now).names:
            raise refuse("tournament_changed")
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
