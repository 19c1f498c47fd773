"""Starting a club or a tournament of its own, its settings and its links."""

from collections.abc import Collection, Sequence

from django.db import transaction

from referee.clubs.leagues import best_evenings_in
from referee.fault_codes import Code
from referee.faults import refuse
from referee.tournaments.records import Settings
from scoring.clubs.models import Club
from scoring.clubs.services import members
from scoring.clubs.services.changes import changing, log
from scoring.clubs.services.matches import check_room
from scoring.keys import new_key
from scoring.matches import services as matches
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import entrants, setup
from scoring.web import links
from scoring.web.creating import create_once
from scoring.web.locking import batches, in_turns
from scoring.web.models import Role

MATCHES_AT_ONCE = 100


def start(name: str, names: Sequence[str], idempotency_key: str = "") -> Club:
    idempotency_key = idempotency_key or new_key()

    def create() -> Club:
        club = Club.objects.create(idempotency_key=idempotency_key, name=name)
        log(club, "created")
        members.enrol(club, names)
        return club

    return create_once(Club, idempotency_key, create)


def change(club: Club, name: str, season_starts: int, time_zone: str) -> None:
    """An empty `time_zone` leaves it as it is."""
    with changing(club) as now:
        wanted = (name, season_starts, time_zone or now.time_zone)
        if (now.name, now.season_starts, now.time_zone) != wanted:
            now.name, now.season_starts, now.time_zone = wanted
            log(now, "settings")


def adopt_time_zone(club: Club, time_zone: str) -> None:
    """Only the first is taken, so the seasons stay put when the secretary travels."""
    with changing(club) as now:
        now.time_zone = now.time_zone or time_zone


def count_best_evenings(club: Club, season: int, best: int | None) -> None:
    """It holds for the seasons to come too, but one that has begun since keeps its own number."""
    with changing(club) as now:
        counted = now.evenings_counted
        if best_evenings_in(season, counted) == best:
            return
        if season < now.this_season():
            counted[season + 1] = best_evenings_in(season + 1, counted)
        counted[season] = best
        now.evenings_counted = counted
        log(now, "best_evenings", season=season)


def replace_key(club: Club, phone: str, members_too: bool) -> str:
    """Returns the new key."""
    with changing(club) as now:
        links.replace_owners_link(now, club.key, phone)
        log(now, "secret_link")
        if members_too:
            links.replace_links([now], Role.HELPER)
            log(now, "member_link")
        return now.key


def replace_organisers_links(club: Club, phone: str) -> None:
    """The club's secret link shows these to whoever holds it."""
    for tournament in Tournament.objects.filter(in_club__club=club):
        setup.replace_key(tournament, phone)


def replace_scoring_links(club: Club) -> None:
    """The club's links show these too. A tournament's tables keep their printed cards."""
    match_ids = list(club.matches.filter(tournament=None).values_list("pk", flat=True))
    in_turns(batches(reversed(match_ids), MATCHES_AT_ONCE), matches.replace_keys)


def replace_shared_key(club: Club, role: Role, seen: str) -> bool:
    """`seen` is the key that the page showed, so a repeat is harmless. It then returns False."""
    with changing(club) as now:
        if now.key_for(role) != seen:
            return False
        links.replace_links([now], role)
        log(now, "member_link" if role is Role.HELPER else "public_link")
        return True


@transaction.atomic
def start_tournament(
    club: Club,
    name: str,
    settings: Settings,
    tapped: Collection[tuple[int, ...]],
    idempotency_key: str,
) -> Tournament:
    """`tapped` has each entrant's members. No other transaction can know the new tournament yet."""
    with changing(club) as now:
        if earlier := Tournament.objects.filter(idempotency_key=idempotency_key).first():
            return earlier
        check_room(now)
        tournament = setup.start(name, settings, idempotency_key)
        now.tournaments.create(tournament=tournament)
        log(now, "tournament", name=name)
        names = {member.id: member.name for member in now.roster() if not member.erased}
        if any(number not in names for members in tapped for number in members):
            raise refuse(Code.CLUB_CHANGED)
        if tapped:
            entrants.enter(tournament, [tuple(names[n] for n in members) for members in tapped])
        return tournament
