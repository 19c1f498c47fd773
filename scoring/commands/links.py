"""Print the secret links of recent matches, for when one is lost."""

import argparse

from django.urls import reverse

from scoring.commands.site import DEFAULT_PORT, open_site, port
from scoring.network import local_addresses
from scoring.wording.names import game_name

RECENT_MATCHES = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, default=DEFAULT_PORT, metavar="N", help="the port that `serve` uses"
    )
    parser.add_argument("--lan", action="store_true", help="print the address that phones use")


def run(arguments: argparse.Namespace) -> None:
    open_site()
    from scoring.matches.models import Match  # models can be imported only now

    host = next(iter(local_addresses() if arguments.lan else ()), "127.0.0.1")
    origin = f"http://{host}:{arguments.port}"
    matches = Match.objects.order_by("-changed_at")[:RECENT_MATCHES]
    for match in matches:
        totals = "–".join(map(str, match.totals))
        print(f"{match.changed_at:%Y-%m-%d %H:%M} UTC  {game_name(match.game)}: {match}, {totals}")
        print(f"  score: {origin}{reverse('match', args=[match.key])}")
        print(f"  watch: {origin}{reverse('match', args=[match.watch_key])}")
    if not matches:
        print("No matches are stored.")
