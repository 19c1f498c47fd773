"""Starting a club or a tournament of its own, its settings and its links."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.http import Http404

from referee.tournaments.records import Settings
from scoring.clubs.models import Club
from scoring.clubs.services import members
from scoring.clubs.services.changes import changing
from scoring.keys import new_key
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import entrants, setup


@transaction.atomic
def start(name: str, names: Sequence[str], idempotency_key: str | None = None) -> Club:
    club, new = Club.objects.get_or_create(
        idempotency_key=idempotency_key or new_key(), defaults={"name": name}
    )
    if new:
        members.enrol(club, names)
    return club


def change(club: Club, name: str, season_starts: int) -> None:
    with changing(club) as now:
        if season_starts != now.season_starts:
            now.rewritten = now.revision
        now.name, now.season_starts = name, season_starts


def replace_key(club: Club, phone: str) -> str:
    """Only `phone` keeps the club on its home page, in case the reply is lost."""
    with changing(club) as now:
        if now.key != club.key:  # whoever holds the old link must not learn the new one
            raise Http404
        now.key = new_key()
        now.keepers.exclude(phone=phone).delete()
        now.keepers.get_or_create(phone=phone)
        return now.key


def replace_public_key(club: Club, seen: str) -> None:
    """`seen` is the key that the page showed, so a repeat is harmless."""
    with changing(club) as now:
        if now.public_key == seen:
            now.public_key = new_key()


@transaction.atomic
def start_tournament(
    club: Club, name: str, settings: Settings, names: Mapping[str, int], idempotency_key: str
) -> Tournament:
    tournament = setup.start(name, settings, idempotency_key)
    entered = {"entered": {name.casefold(): member for name, member in names.items()}}
    if club.tournaments.get_or_create(tournament=tournament, defaults=entered)[1] and names:
        entrants.enter(tournament, list(zip(names)))
    return tournament
