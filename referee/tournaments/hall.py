"""Which table in the hall each match is played at."""

from collections.abc import Iterator
from itertools import count

from referee.tournaments.records import Round, Tournament


def in_the_hall(round_: Round, tournament: Tournament) -> Round:
    """Those who cannot move get their own tables, and the others count up around them."""
    wanted: list[int | None] = []
    for _, table in round_.numbered():
        fixed = (tournament.by_id[entrant].fixed_table for entrant in table.entrants)
        wanted.append(min((n for n in fixed if n and n not in wanted), default=None))
    taken = set(wanted)
    free = (number for number in count(1) if number not in taken)
    return round_.with_numbers([number or next(free) for number in wanted])


def must_move(round_: Round, tournament: Tournament) -> Iterator[int]:
    """Of two who have fixed tables and must meet, one cannot stay."""
    for number, table in round_.numbered():
        yield from (
            e for e in table.entrants if tournament.by_id[e].fixed_table not in (None, number)
        )
