"""Play a whole tournament or a club's season with simulated deals, to look around first."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from django.core.management import CommandError

from referee.clubs.members import MAX_MEMBERS
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games import GAMES
from referee.tournaments import records
from referee.tournaments.clashes import clashes
from referee.tournaments.draws import too_few_for
from referee.tournaments.records import Settings, System
from scoring.hosting.commands.links import print_club, print_tournament
from scoring.hosting.commands.site import number_in, open_site, served_origin
from scoring.wording.faults import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--club", action="store_true", help="a club's season instead")
    parser.add_argument("--game", choices=list(GAMES), default=next(iter(GAMES)))
    parser.add_argument("--format", choices=[system.value for system in System])
    entrants = number_in(range(2, records.MAX_ENTRANTS + 1))
    parser.add_argument("--entrants", type=entrants, default=12, metavar="N")
    parser.add_argument("--table-size", type=int, choices=records.TABLE_SIZES, default=2)
    parser.add_argument(
        "--rounds", type=number_in(records.SWISS_ROUNDS), metavar="N", help="of a Swiss"
    )
    parser.add_argument("--drawn-partners", action="store_true", help="a new one in each round")
    parser.add_argument("--groups", type=number_in(records.GROUPS), metavar="N")
    parser.add_argument(
        "--cut", type=number_in(records.CUTS), metavar="N", help="go on to a knockout"
    )
    parser.add_argument("--best-of", type=int, choices=records.BEST_OF, default=1)
    parser.add_argument("--final-only", action="store_true", help="for --best-of")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--export", type=Path, metavar="FILE", help="also write it as JSON")


def run(arguments: argparse.Namespace) -> None:
    if arguments.export and (arguments.export.is_dir() or not arguments.export.parent.is_dir()):
        raise CommandError(f"Cannot write {arguments.export}: name a file in a folder that exists.")
    open_site()
    export = _club(arguments) if arguments.club else _tournament(arguments)
    print("The links open while `kasino-referee serve` is running.")
    if arguments.export:
        try:
            with arguments.export.open("wb") as file:
                file.writelines(export())
        except OSError as error:
            raise CommandError(f"Cannot write {arguments.export}: {error.strerror}.") from error


def _club(arguments: argparse.Namespace) -> Callable[[], Iterable[bytes]]:
    from scoring.clubs import demo, exports  # models can be imported only now

    if arguments.entrants > MAX_MEMBERS:
        raise CommandError(explain(Fault(Code.TOO_MANY_MEMBERS, (), {"limit": MAX_MEMBERS})))
    club = demo.play(GAMES[arguments.game], arguments.entrants, arguments.seed)
    print_club(club, served_origin())
    return lambda: exports.export_of(club)


def _tournament(arguments: argparse.Namespace) -> Callable[[], Iterable[bytes]]:
    from scoring.tournaments import demo, exports

    settings = _settings(arguments)
    faults = [*(code for _, code in clashes(settings)), too_few_for(settings, arguments.entrants)]
    if any(faults):
        raise CommandError(" ".join(explain(Fault(code)) for code in faults if code))
    tournament = demo.play(settings, arguments.entrants)
    print_tournament(tournament, served_origin())
    return lambda: exports.export_of(tournament)


def _settings(arguments: argparse.Namespace) -> Settings:
    groups, partners = arguments.groups, arguments.drawn_partners
    size = 2 if partners and arguments.table_size == 4 else arguments.table_size
    return Settings(
        rules=GAMES[arguments.game].rules({}, size),
        system=System(arguments.format or (System.ROUND_ROBIN if groups else System.SWISS)),
        table_size=size,
        rounds=arguments.rounds,
        cut=arguments.cut or (groups and 2 * groups),
        seed=arguments.seed % records.SEEDS.stop,
        drawn_partners=partners,
        groups=groups,
        best_of=arguments.best_of,
        final_only=arguments.final_only,
    )
