"""Finding and deleting what nobody has changed for long."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.clubs.models import Club, ClubMatch, ClubTournament
from scoring.clubs.services import deleting as deleting_clubs
from scoring.matches.models import Match
from scoring.matches.services import delete_matches
from scoring.tournaments.models import Leg, Tournament
from scoring.tournaments.services import deleting
from scoring.tournaments.services.changes import matches_of
from scoring.web.locking import in_turns


def matches(before: datetime) -> QuerySet[Match]:
    """A tournament's or a club's go with it, or not at all."""
    found = Match.objects.filter(changed_at__lt=before, leg=None, in_club=None)
    return found.order_by("changed_at")


def clubs(before: datetime) -> QuerySet[Club]:
    """A change to any of its matches or tournaments counts."""
    played = ClubMatch.objects.filter(club=OuterRef("pk"), match__changed_at__gte=before)
    events = ClubTournament.objects.filter(club=OuterRef("pk")).exclude(
        tournament__in=_idle(before)
    )
    found = Club.objects.filter(~Exists(played), ~Exists(events), changed_at__lt=before)
    return found.order_by("changed_at")


def tournaments(before: datetime) -> QuerySet[Tournament]:
    return _idle(before).filter(Q(in_club=None) | Q(in_club__club__in=clubs(before)))


def _idle(before: datetime) -> QuerySet[Tournament]:
    """A deal at any of its tables counts as a change."""
    legs = Leg.objects.filter(table__round__tournament=OuterRef("pk"))
    in_play = Exists(legs.filter(match__changed_at__gte=before))
    return Tournament.objects.filter(~in_play, changed_at__lt=before).order_by("changed_at")


def delete(listed: list[Club | Tournament | Match], before: datetime) -> int:
    """Each is looked at again under its lock, as play may have gone on. Returns how many went."""
    gone = 0

    def delete_match(match: Match) -> None:
        nonlocal gone
        list(Match.objects.select_for_update().filter(pk=match.pk))
        if matches(before).filter(pk=match.pk).exists():
            delete_matches([match.pk])
            gone += 1

    for club in (one for one in listed if isinstance(one, Club)):
        gone += deleting_clubs.delete(club, only_among=clubs(before))
    for tournament in (one for one in listed if isinstance(one, Tournament)):
        with transaction.atomic():
            list(Tournament.objects.select_for_update().filter(pk=tournament.pk))
            list(matches_of(tournament).select_for_update(of=["self"]).values_list("pk"))
            if idle := tournaments(before).filter(pk=tournament.pk).first():
                deleting.hide(idle)
                gone += 1
        deleting.HIDDEN.clear_away(tournament)
    in_turns((one for one in listed if isinstance(one, Match)), delete_match)
    return gone
