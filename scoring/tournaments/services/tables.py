"""A round's tables as rows. They are worked out first, so that storing them is quick."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.formats.tournament_rounds import NOTHING, Played
from referee.formats.tournament_tables import Leg
from referee.tournaments import records
from referee.tournaments.best_of import leg_in_play
from scoring.matches import services as matches
from scoring.tournaments.models import Round, Table, Tournament


class Laid(NamedTuple):
    table: Table
    match: matches.Unstored | None

    def rows(self) -> int:
        return 3 + len(self.match.entries) if self.match else 1


def round_row(tournament: Tournament, number: int, round_: records.Round) -> Round:
    return Round(tournament=tournament, number=number, knockout=round_.knockout, plan=round_.plan)


def store_draft(tournament: Tournament, number: int, round_: records.Round) -> None:
    row = round_row(tournament, number, round_)
    row.save()
    Table.objects.bulk_create(drawn(row, round_))


def drawn(row: Round, round_: records.Round) -> list[Table]:
    numbers = round_.numbers()
    return [
        Table(
            **{"round": row, "slot": slot, "number": numbers.get(table.entrants)},
            **{"leg": leg, "best_of": len(table.legs) or 1, **Table.fields_of(one)},
        )
        for slot, table in enumerate(round_.tables)
        for leg, one in enumerate(table.legs or [table])
    ]


def laid(
    row: Round,
    round_: records.Round,
    tournament: records.Tournament,
    played: Played = NOTHING,
) -> Iterator[Laid]:
    """Gives each table its match: the one `played` in its slot, or a new one."""
    for stored in drawn(row, round_):
        if stored.number is None:
            yield Laid(stored, None)
            continue
        table = stored.record
        record, state = next(iter(played.legs.get(stored.slot, ())[stored.leg :]), Leg())
        record = record or tournament.record_for(table.seated, stored.leg)
        stored.call, stored.call_note, reopened, stored.same_phone = state
        match = matches.for_referee(record, confirmed=bool(table.result) and not reopened)
        in_play = not table.result and stored.leg == leg_in_play(round_.tables[stored.slot])
        match.match.ends_at = played.ends_at if in_play else None
        yield Laid(stored, match)


def store(tables: Sequence[Laid]) -> None:
    matches.start_in_tournament([match for _, match in tables if match])
    for table, unstored in tables:
        table.match = unstored.match if unstored else None
    Table.objects.bulk_create(table for table, _ in tables)
