"""What a club does when one of its matches or tournaments changes, in the same transaction."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from scoring.clubs.models import ClubMatch, ClubTournament
from scoring.clubs.services import counting, evenings, matches
from scoring.clubs.services.changes import changing_unless_deleted, log
from scoring.matches import signals
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments import signals as tournament_signals
from scoring.tournaments.models import Tournament


@receiver(signals.result_changed)
def count_result(book: Scorebook, **_: Any) -> None:
    match = book.match
    row = ClubMatch.objects.filter(pk=match.pk, club__hidden=False).first()
    if row is None and match.in_tournament and counting.counts(book, at_a_table=True):
        events = ClubTournament.objects.filter(tournament__rounds__tables__legs__match=match)
        if event := events.first():
            row = ClubMatch(club_id=event.club_id, match_id=match.pk, tournament=event)
    if row:
        counting.recount(row, book)


@receiver(signals.results_confirmed)
def count_confirmed_results(match_ids: Collection[int], **_: Any) -> None:
    of_a_club = Q(in_club__isnull=False) | Q(leg__table__round__tournament__in_club__isnull=False)
    for match in Match.objects.filter(of_a_club, pk__in=match_ids).order_by("pk"):
        count_result(Scorebook.of(match))


@receiver(signals.rematched)
def keep_rematch(match: Match, rematch: Match, **_: Any) -> None:
    evenings.add_rematch(match, rematch)


@receiver(signals.deleting)
def forget_matches(match_ids: Collection[int], **_: Any) -> None:
    for row in ClubMatch.objects.filter(pk__in=match_ids, club__hidden=False):
        with changing_unless_deleted(row.club_id) as club:
            if club:
                matches.remove(club, row, "deleted")


@receiver(tournament_signals.deleting)
def forget_tournament(tournament: Tournament, **_: Any) -> None:
    for event in ClubTournament.objects.filter(tournament=tournament):
        with changing_unless_deleted(event.club_id) as club:
            if club:
                event.delete()
                club.match_removed_at = club.changed_at
                log(club, "tournament_deleted", name=tournament.name)
