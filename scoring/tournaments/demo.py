"""A tournament that plays itself, through the same changes as a real one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from tqdm import tqdm

from referee.score.deals import Deal
from referee.simulation import simulate_match
from referee.tournaments.records import Settings
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import entrants, results, rounds, setup
from scoring.tournaments.services.changes import matches_of

WITH_MOVES = 64
"""In a larger field, the moves would make the export many times larger."""


def play(settings: Settings, field: int) -> Tournament:
    tournament = setup.start("Demo with simulated players", settings)
    entrants.enter(tournament, [(f"Player {number}",) for number in range(1, field + 1)])
    while not (book := TournamentBook.of(tournament)).over:
        number = book.current + 1
        rounds.settle_tie(tournament, None, through=None)
        rounds.draw(tournament, number)
        rounds.publish(tournament, number)
        for leg in range(settings.best_of):
            for slot, match in enumerate(_waiting(tournament, number, leg)):
                random = Random(f"{settings.seed}/{number}/{slot}" + "/again" * leg)
                deals = simulate_match(Scorebook.of(match).record, random).deals
                matches.add_deals(match, deals if field <= WITH_MOVES else _bare(deals))
            results.confirm_finished(tournament)
    return book.tournament


def _waiting(tournament: Tournament, number: int, leg: int) -> Iterable[Match]:
    still_open = TournamentBook.of(tournament).round(number).open_tables()
    found = matches_of(tournament).filter(
        leg__table__round__number=number, leg__table__number__in=still_open, leg__index=leg
    )
    in_order = found.order_by("leg__table__slot")
    return tqdm(in_order, f"Round {number}", unit=" tables") if in_order else ()


def _bare(deals: Sequence[Deal]) -> list[Deal]:
    return [replace(deal, table=(), moves=()) for deal in deals]
