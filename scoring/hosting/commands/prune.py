"""List the matches, tournaments and clubs that nobody has changed for long, to delete them."""

import argparse
from datetime import timedelta

from django.utils import timezone

from scoring.hosting.commands.site import number_in, open_site
from scoring.wording.games import game_name
from scoring.wording.names import score_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--older-than", type=number_in(range(1, 36501)), required=True, metavar="DAYS"
    )
    parser.add_argument("--yes", action="store_true", help="delete without asking")


def run(arguments: argparse.Namespace) -> None:
    open_site()
    from scoring.hosting import pruning  # models can be imported only now

    before = timezone.now() - timedelta(days=arguments.older_than)
    tournaments, matches = list(pruning.tournaments(before)), list(pruning.matches(before))
    clubs = list(pruning.clubs(before))
    for club in clubs:
        print(f"{club.changed_at:%Y-%m-%d}  Club: {club}, with its matches")
    for tournament in tournaments:
        print(f"{tournament.changed_at:%Y-%m-%d}  Tournament: {tournament}, with its matches")
    for match in matches:
        totals = score_line(match.totals)
        print(f"{match.changed_at:%Y-%m-%d}  {game_name(match.game)}: {match}, {totals}")
    if not (count := len(clubs) + len(tournaments) + len(matches)):
        print(f"Nothing was last changed before {before:%Y-%m-%d}.")
    elif arguments.yes or _agrees(f"Delete the {count} above for good? Type yes: "):
        gone = pruning.delete([*clubs, *tournaments, *matches], before)
        print(f"Deleted {gone}." + (" The rest changed meanwhile." if gone < count else ""))
    else:
        print("Nothing was deleted.")


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False
