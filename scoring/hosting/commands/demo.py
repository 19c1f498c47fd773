"""Play a whole tournament with simulated deals, so that an organiser can look around first."""

import argparse
import json
from pathlib import Path

from django.core.management import CommandError

from referee.formats.tournaments import write_export
from referee.games import GAMES
from referee.tournaments import records
from referee.tournaments.records import Settings, System
from scoring.hosting.commands.links import print_tournament
from scoring.hosting.commands.site import number_in, open_site, served_origin


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=list(GAMES), default=next(iter(GAMES)))
    parser.add_argument("--format", choices=[system.value for system in System], default="swiss")
    entrants = number_in(range(2, records.MAX_ENTRANTS + 1))
    parser.add_argument("--entrants", type=entrants, default=12, metavar="N")
    parser.add_argument("--table-size", type=int, choices=records.TABLE_SIZES, default=2)
    parser.add_argument(
        "--rounds", type=number_in(records.SWISS_ROUNDS), metavar="N", help="of a Swiss"
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--export", type=Path, metavar="FILE", help="also write it as JSON")


def run(arguments: argparse.Namespace) -> None:
    if arguments.export and (arguments.export.is_dir() or not arguments.export.parent.is_dir()):
        raise CommandError(f"Cannot write {arguments.export}: name a file in a folder that exists.")
    open_site()
    from scoring.tournaments import demo, exports  # models can be imported only now

    settings = Settings(
        rules=GAMES[arguments.game].rules({}, arguments.table_size),
        system=System(arguments.format),
        table_size=arguments.table_size,
        rounds=arguments.rounds,
        seed=arguments.seed % records.SEEDS.stop,
    )
    tournament = demo.play(settings, arguments.entrants)
    print_tournament(tournament, served_origin())
    print("The links open while `kasino-referee serve` is running.")
    if arguments.export:
        text = json.dumps(write_export(exports.whole(tournament)), ensure_ascii=False)
        try:
            arguments.export.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {arguments.export}: {error.strerror}.") from error
