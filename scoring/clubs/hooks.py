"""What clubs add to pages that know nothing of them."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.clubs.members import merges
from scoring.clubs.access import on_phone
from scoring.clubs.forms.paper import TOO_OLD
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import read_played
from scoring.clubs.services.keeping import in_a_club
from scoring.clubs.tonight import Tonight, evening_of
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.people.who import Who
from scoring.tournaments import signals as tournaments
from scoring.tournaments.models import Tournament
from scoring.web import links, queries
from scoring.web.hooks import Link
from scoring.web.phones import Phone
from scoring.wording.clubs import table_name

OFFERED_AFTER = 3
"""So many finished matches between the same people."""


@hooks.HOME_PANELS.register
def own_clubs(phone: Phone) -> Iterator[SafeString]:
    if clubs := on_phone(phone):
        yield render_to_string("clubs/parts/own.html", {"clubs": clubs})


@hooks.HOME_TILES.register
def new(rules: object) -> Iterator[Link]:
    yield Link(reverse("new-club"), _("Club"), "people")


@hooks.ABOVE_BOARD.register
def back_to_the_club(visit: Visit, phone: Phone) -> Iterator[Link]:
    """Only for a phone that has the club's link already."""
    if visit.match.in_tournament:
        return
    sql = 'SELECT club_id, evening, "table" FROM clubs_clubmatch WHERE match_id = %s'
    for club_id, evening, table in queries.rows(sql, visit.match.pk):
        club = Club.objects.filter(pk=club_id).first()
        if club is None or not (key := links.best_key(phone, club)):
            return
        if evening and evening == club.evening.number:
            label = _("Back to the evening")
            if table and Tonight(club).matches().filter(table__gt=1).exists():
                label = f"{table_name(table)} · {label}"
            yield Link(reverse("evening", args=[key]), label, "back")
        else:
            yield Link(reverse("club", args=[key]), club.name, "back")


@hooks.INSTEAD_OF_A_REMATCH.register
def what_is_next(visit: Visit) -> Iterator[Link]:
    if not visit.match.in_tournament and evening_of(visit.match):
        yield Link(reverse("after-match", args=[visit.key]), _("See what is next"))


@hooks.WHY_NOT_DELETED.register
def only_with_the_secret_link(match: Match, phone: Phone) -> Iterator[str]:
    """The members' link leads to scoring links, and must not delete results through them."""
    for row in ClubMatch.objects.filter(pk=match.pk).select_related("club"):
        was_played = row.ended is not None or match.entries.exists()
        if was_played and not phone.has(row.club.key):
            yield _(
                "This match counts for a club. "
                "Only a phone that has opened the club's secret link can delete it."
            )


@hooks.WHY_NOT_DATED.register
def only_within_a_week(match: Match, day: date, phone: Phone) -> Iterator[str]:
    """Or the members' link could move wins into a season that is over, or out of one."""
    for played in read_played(ClubMatch.objects.filter(pk=match.pk)):
        club = played.row.club
        earliest = min(day, played.day(club.zone))
        if not (club.is_recent(earliest) or phone.has(club.key)):
            yield str(TOO_OLD)


@hooks.AFTER_A_WIN.register
def keep_as_a_club(visit: Visit, phone: Phone) -> Iterator[Link]:
    """On one match of a run, so that those who say no are not asked again."""
    match = visit.match
    if not visit.can_score or match.in_tournament:
        return
    finished = Match.objects.filter(series=match.series, result__isnull=False).order_by("pk")
    offering = finished.values_list("pk", flat=True)[OFFERED_AFTER - 1 : OFFERED_AFTER]
    if match.pk in offering and not in_a_club(match):
        yield Link(
            reverse("keep-as-club", args=[visit.key]), _("Keep your results as a club"), "cup"
        )


@hooks.BEING_DELETED.register
def being_deleted(matches: Sequence[Match]) -> list[int]:
    """A tournament's matches stay when its club is deleted."""
    ids = [match.pk for match in matches if not match.in_tournament]
    if not ids:
        return []
    sql = (
        "SELECT match_id FROM clubs_clubmatch JOIN clubs_club c ON c.id = club_id"
        f" WHERE match_id IN ({queries.placeholders(ids)}) AND c.hidden"
    )
    return [match_id for (match_id,) in queries.rows(sql, *ids)]


@hooks.MEMBERS.register
def members_for_a_match(match: Match) -> Iterator[Who]:
    for club in Club.objects.filter(matches=match.pk):
        yield from _known_names(club)


@tournaments.MEMBERS.register
def members_for_a_tournament(tournament: Tournament) -> Iterator[Who]:
    for club in Club.objects.filter(tournaments__tournament=tournament):
        yield from _known_names(club)


@tournaments.WAY_BACK.register
def back_from_a_tournament(tournament: Tournament, phone: Phone) -> Iterator[Link]:
    for club in Club.objects.filter(tournaments__tournament=tournament):
        if key := links.best_key(phone, club):
            yield Link(reverse("club", args=[key]), club.name, "back")


def _known_names(club: Club) -> Iterator[Who]:
    """Each name, with the person whom a match under it would count for.

    Former names are left out, because somebody else may go by one now.
    """
    roster = club.roster_by_person()
    people = {member.id: person for person, member in roster.items()}
    into = merges(roster.values())
    merged_first = sorted(roster.values(), key=lambda member: not member.merged_into)
    for member in merged_first:
        if not member.erased:
            yield Who(people[into.get(member.id, member.id)], member.name)
