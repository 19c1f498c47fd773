"""Keeping a club's figures right when one of its matches changes, in the same transaction."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from referee.clubs.members import by_name, merges
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.tonight import Tonight
from scoring.clubs.transactions.matches import check_room, names_in, recount
from scoring.matches import signals
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments.models import Table


@receiver(signals.rescored)
def rescored(book: Scorebook, **_: Any) -> None:
    for row in ClubMatch.objects.filter(pk=book.match.pk):
        row.match = book.match
        _follow_names(row)
        recount(row, book.record)


@receiver(signals.decided)
def decided(book: Scorebook, **_: Any) -> None:
    """A forfeit counts for nobody, as no cards were played."""
    match, ours = book.match, Table.objects.filter(round__tournament__in_club__club__hidden=False)
    for table in ours.filter(match=match).annotate(club=F("round__tournament__in_club__club")):
        stored, result = ClubMatch.objects.filter(pk=match.pk), table.record
        sides, totals = result.entrants[: len(match.sides)], result.totals()
        if not (match.refereed and totals and result.winner in sides):
            stored.delete()
            return
        row = stored.first() or ClubMatch(club_id=table.club, players={}, names={})
        row.match, row.result = match, [list(map(totals.get, sides)), sides.index(result.winner)]
        _follow_names(row)
        recount(row, book.record)


@receiver(signals.rematched)
def rematched(match: Match, rematch: Match, **_: Any) -> None:
    first_time = rematch.revision == 1 and not ClubMatch.objects.filter(pk=rematch.pk).exists()
    for row in ClubMatch.objects.filter(pk=match.pk, club__hidden=False) if first_time else ():
        check_room(row.club)
        tonight = Tonight(row.club)
        evening = row.evening if row.evening == tonight.evening.number and tonight.present else None
        aside = [member for member in tonight.free if member not in row.players.values()]
        ClubMatch.objects.create(
            **{"club": row.club, "match": rematch, "players": row.players, "names": row.names},
            **{"evening": evening, "aside": aside if evening else []},
        )


@receiver(post_delete, sender=ClubMatch)
def deleted(instance: ClubMatch, **_: Any) -> None:
    after = F("revision") + 1
    rewritten = {"rewritten": after} if instance.outcome else {}
    found = Club.objects.filter(pk=instance.club_id)
    found.update(revision=after, changed_at=timezone.now(), **rewritten)


def _follow_names(row: ClubMatch) -> None:
    """A new name that is a member's means that member. Any other is a respelling."""
    names = names_in(row.match)
    changed = {player: name for player, name in names.items() if row.names.get(player) != name}
    if changed:
        roster = row.club.roster()
        known, into, seated = by_name(roster), merges(roster), set()
        for player in sorted(names, key=lambda player: player not in changed):
            member = row.players.get(player)
            member = known.get(changed[player].casefold(), member) if player in changed else member
            counted = member and into.get(member, member)
            row.players[player] = None if counted in seated else member
            seated.add(counted)
        row.names = names
