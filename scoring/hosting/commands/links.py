"""Print the secret links of clubs, tournaments and recent matches, for when one is lost."""

import argparse
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse

from scoring.hosting.commands.site import open_site, served_origin
from scoring.wording.games import game_name
from scoring.wording.names import score_line

if TYPE_CHECKING:
    from scoring.clubs.models import Club
    from scoring.tournaments.models import Tournament

RECENT_MATCHES = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> None:
    open_site()
    from scoring.clubs.models import Club  # models can be imported only now
    from scoring.matches.models import Match
    from scoring.tournaments.models import Tournament

    origin = served_origin()
    tournaments = Tournament.objects.order_by("-changed_at")
    shown = Match.objects.exclude(leg__table__round__tournament__hidden=True)
    shown = shown.exclude(in_club__club__hidden=True)
    matches = shown.unconfirmed().order_by("-changed_at")[:RECENT_MATCHES]
    for club in (clubs := Club.objects.order_by("-changed_at")):
        print_club(club, origin)
    for tournament in tournaments:
        print_tournament(tournament, origin)
    for match in matches:
        totals = score_line(match.totals)
        print(f"{match.changed_at:%Y-%m-%d %H:%M} UTC  {game_name(match.game)}: {match}, {totals}")
        print(f"  score: {origin}{reverse('match', args=[match.key])}")
        print(f"  watch: {origin}{reverse('match', args=[match.watch_key])}")
    if not (matches or tournaments or clubs):
        print(f"Nothing is stored in {settings.DATABASES['default']['NAME']}.")


def print_tournament(tournament: "Tournament", origin: str) -> None:
    print(f"{tournament.changed_at:%Y-%m-%d %H:%M} UTC  Tournament: {tournament}")
    print(f"  organiser: {origin}{reverse('tournament', args=[tournament.key])}")
    if tournament.helper_key:
        print(f"  helper:    {origin}{reverse('tournament', args=[tournament.helper_key])}")
    print(f"  public:    {origin}{reverse('tournament', args=[tournament.public_key])}")


def print_club(club: "Club", origin: str) -> None:
    print(f"{club.changed_at:%Y-%m-%d %H:%M} UTC  Club: {club}")
    print(f"  play and manage: {origin}{reverse('club', args=[club.key])}")
    print(f"  read:            {origin}{reverse('club', args=[club.public_key])}")
