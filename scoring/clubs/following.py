"""Keeping a club's figures right when one of its matches changes, in the same transaction."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from referee.clubs.members import by_name, merges
from scoring.clubs.models import Club, ClubMatch, ClubTournament
from scoring.clubs.services.matches import check_room, names_in, recount
from scoring.clubs.tonight import Tonight
from scoring.matches import signals
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments.models import Table


@receiver(signals.rescored)
def rescored(book: Scorebook, **_: Any) -> None:
    if row := ClubMatch.objects.filter(pk=book.match.pk).first():
        row.match = book.match
        _follow_names(row, {}, respelt=bool(book.entries))
        recount(row, book.record)


@receiver(signals.decided)
def decided(book: Scorebook, **_: Any) -> None:
    """A forfeit counts for nobody, as no cards were played."""
    match = book.match
    ours = ClubTournament.objects.filter(
        club__hidden=False, tournament__rounds__tables__match=match
    )
    if (event := ours.first()) is None:
        return
    stored, table = ClubMatch.objects.filter(pk=match.pk), Table.objects.get(match=match).record
    sides, totals = table.entrants[: len(match.sides)], table.totals()
    if not (match.in_tournament and totals and table.winner in sides):
        stored.delete()
        return
    row = stored.first() or ClubMatch(club_id=event.club_id, players={}, names={})
    row.match, row.result = match, [list(map(totals.get, sides)), sides.index(table.winner)]
    _follow_names(row, event.entered, respelt=True)
    recount(row, book.record)


@receiver(signals.rematched)
def rematched(match: Match, rematch: Match, **_: Any) -> None:
    if row := ClubMatch.objects.filter(pk=match.pk, club__hidden=False).first():
        check_room(row.club)
        tonight = Tonight(row.club).beside(row.members)
        row.club.matches.create(match=rematch, players=row.players, names=row.names, **tonight)


@receiver(post_delete, sender=ClubMatch)
def deleted(instance: ClubMatch, **_: Any) -> None:
    after = F("revision") + 1
    rewritten = {"rewritten": after} if instance.finished else {}
    found = Club.objects.filter(pk=instance.club_id)
    found.update(revision=after, changed_at=timezone.now(), **rewritten)


def _follow_names(row: ClubMatch, entered: Mapping[str, int], respelt: bool) -> None:
    """A new name that is a member's means that member. Any other is `respelt`, or else a guest."""
    names = names_in(row.match)
    changed = {player: name for player, name in names.items() if row.names.get(player) != name}
    if not changed:
        return
    roster, seated = row.club.roster(), set()
    known, into = by_name(roster) | dict(entered), merges(roster)
    for player in sorted(names, key=lambda player: player not in changed):
        member = row.players.get(player)
        if player in changed:
            member = known.get(changed[player].casefold(), member if respelt else None)
        counted = member and into.get(member, member)
        row.players[player] = None if counted in seated else member
        seated.add(counted)
    row.names = names
