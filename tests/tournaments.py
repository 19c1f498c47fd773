"""Short ways to write and to play tournaments in tests."""

import json
from dataclasses import replace
from random import Random

from referee import read_record
from referee.formats.tournament_rounds import Played
from referee.formats.tournament_tables import Leg
from referee.formats.tournaments import Export, write_export
from referee.games import GAMES
from referee.tournaments.draws import draw, main_stage_over
from referee.tournaments.history import History
from referee.tournaments.records import Entrant, Round, Settings, System, Table, Tournament
from referee.tournaments.results import with_result
from referee.tournaments.standings import by_lots, tie_at_the_cut
from tests.records import CARDS_TIED, record


def tournament_of(entrants, system="swiss", *played, target=16, **settings):
    rules = GAMES["kasino"].rules({"target": target}, settings.get("table_size", 2))
    field = tuple(Entrant(number, (f"Player {number}",)) for number in range(1, entrants + 1))
    return Tournament(Settings(rules=rules, system=System(system), **settings), field, played)


def round_of(*tables, knockout=False):
    """`{1: 16, 2: 9}` is a result, `{1: 0, 2: None}` a forfeit by 2, and `3` a bye."""

    def table(totals):
        if isinstance(totals, int):
            return Table((totals,))
        absent = {entrant for entrant, total in totals.items() if total is None}
        return with_result(Table(tuple(totals)), totals, absent)

    return Round(tuple(map(table, tables)), knockout)


def decided(round_, random, forfeits=0.0):
    def result(table):
        totals = {side: random.randrange(12) for side in table.present}
        totals[random.choice(table.present)] = 16
        absent = {entrant for entrant in table.entrants if random.random() < forfeits}
        winner = max(
            set(table._replace(absent=tuple(absent)).present), key=totals.get, default=None
        )
        return with_result(table, totals, absent, winner)

    return round_._replace(tables=tuple(result(t) if t.is_match else t for t in round_.tables))


def with_round(tournament, round_):
    return replace(tournament, rounds=(*tournament.rounds, round_))


def with_latecomer(tournament):
    number = len(tournament.entrants) + 1
    return replace(
        tournament, entrants=(*tournament.entrants, Entrant(number, (f"Player {number}",)))
    )


def with_withdrawal(tournament, entrant, withdrawn=True):
    return with_entrant(tournament, entrant, withdrawn=withdrawn)


def played_out(tournament, random, rounds=2000):
    for _ in range(rounds):
        if (round_ := draw(tournament)) is None:
            break
        tournament = with_round(tournament, decided(round_, random))
    return tournament


def played_export(entrants, rounds, deals, system="swiss"):
    """The file, with so many deals at every table, and a Swiss has one more round to come."""
    settings = {"rounds": rounds + 1} if system == "swiss" else {}
    tournament = played_out(tournament_of(entrants, system, **settings), Random(entrants), rounds)
    played = read_record(record(deals=[CARDS_TIED] * deals, target=1000)).deals
    matches = [
        Played(
            {
                slot: [Leg(replace(tournament.record_for(table.seated), deals=played))]
                for slot, table in enumerate(round_.tables)
                if table.is_match
            }
        )
        for round_ in tournament.rounds
    ]
    return json.dumps(write_export(Export("Cup", tournament, matches))).encode()


def with_entrant(tournament, entrant, **changes):
    field = [e._replace(**changes) if e.id == entrant else e for e in tournament.entrants]
    return replace(tournament, entrants=tuple(field))


def with_lots(tournament):
    """Settles a tie at the cut, if the knockout is next."""
    due = main_stage_over(tournament, History(tournament.rounds))
    if not (due and (tie := tie_at_the_cut(tournament))):
        return tournament
    return replace(tournament, play_offs=(*tournament.play_offs, by_lots(tie, 0)))
