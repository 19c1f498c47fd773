"""Striking out the matches of those who left a round robin."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from referee.tournaments.groups import each_group
from referee.tournaments.history import History
from referee.tournaments.records import Round, Table, Tournament
from referee.tournaments.round_robin import gap_of


def struck_out(tournament: Tournament) -> Tournament:
    """With their part in each table marked, and so too the byes that stood in for them."""
    struck = {entrant.id for entrant in tournament.entrants if entrant.struck_out}
    return replace(tournament, rounds=tuple(_marked(tournament, struck))) if struck else tournament


def _marked(tournament: Tournament, struck: set[int]) -> Iterator[Round]:
    owed = {e: n for group in each_group(tournament) for e, n in _byes_owed(group, struck).items()}
    byes = Counter[int]()

    def marked(table: Table) -> Table:
        if table.is_bye and tournament.settings.table_size == 2:
            [entrant] = table.entrants
            byes[entrant] += 1
            if byes[entrant] > owed[entrant]:
                return table._replace(struck=table.entrants)
        return table._replace(struck=tuple(e for e in table.entrants if e in struck))

    for round_ in tournament.rounds:
        yield (
            round_ if round_.knockout else round_._replace(tables=tuple(map(marked, round_.tables)))
        )


def _byes_owed(group: Tournament, struck: set[int]) -> dict[int, int]:
    history = History(group.main_rounds)
    left = {e for e in history.results if group.by_id[e].withdrawn} - struck
    gap = gap_of(group, history)
    return {e: gap + len(left - history.met[e].keys() - {e}) for e in group.by_id}
