"""A round's tables as rows. They are worked out first, so that storing them is quick."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.formats import tournament_tables
from referee.formats.packed_records import unpacked
from referee.formats.tournament_rounds import NOTHING, Played
from referee.score.matches import Record
from referee.tournaments import records
from referee.tournaments.best_of import leg_in_play
from scoring.matches import services as matches
from scoring.matches.results import Status
from scoring.tournaments.line_ups import LineUps
from scoring.tournaments.models import Leg, Round, Table, Tournament
from scoring.tournaments.table_results import match_result


class Laid(NamedTuple):
    """A table that is not stored yet, with its legs and their matches."""

    table: Table
    legs: Sequence[tuple[Leg, matches.Unstored]]

    def weight(self) -> int:
        return 1 + sum(match.weight() for _leg, match in self.legs)


def round_row(tournament: Tournament, number: int, round_: records.Round) -> Round:
    return Round(tournament=tournament, number=number, knockout=round_.knockout, plan=round_.plan)


def store_draft(tournament: Tournament, number: int, round_: records.Round) -> None:
    row = round_row(tournament, number, round_)
    row.save()
    Table.objects.bulk_create(_drawn(row, round_))


def _drawn(row: Round, round_: records.Round) -> list[Table]:
    numbers = round_.numbers()
    return [
        Table(
            round=row,
            slot=slot,
            number=numbers.get(table.entrants),
            entrants=list(table.entrants),
            third_place=table.third_place,
            rests=table.rests,
            partners=table.partners,
            best_of=len(table.legs) or 1,
        )
        for slot, table in enumerate(round_.tables)
    ]


def laid(
    row: Round,
    round_: records.Round,
    tournament: records.Tournament,
    line_ups: LineUps,
    played: Played = NOTHING,
) -> Iterator[Laid]:
    """Gives each table its matches: those that an import says were `played`, or new ones."""
    tournament = tournament.as_in_round(row.number)
    for stored, table in zip(_drawn(row, round_), round_.tables, strict=True):
        given = dict(enumerate(played.legs.get(stored.slot, ())))
        legs = []
        for index, one in enumerate(table.legs or [table]) if table.is_match else ():
            imported, state = given.get(index, tournament_tables.Leg())
            record = unpacked(imported) if imported else tournament.record_for(one.seated, index)
            is_in_play = one.result is None and index == leg_in_play(table)
            status = Status.REOPENED if state.reopened else Status.CONFIRMED
            match = matches.unstored_match(
                record,
                _people_in(record, one, line_ups, row.number),
                match_result(one, status) if one.result else None,
                in_tournament=True,
                ends_at=played.ends_at if is_in_play else None,
            )
            leg = Leg(
                table=stored,
                index=index,
                match=match.match,
                absent=list(one.absent),
                decides_table=bool(one.result and one.result.whole),
                same_phone=state.same_phone,
                call=state.call,
                call_note=state.call_note,
            )
            legs.append((leg, match))
        yield Laid(stored, legs)


def _people_in(
    record: Record, table: records.Table, line_ups: LineUps, round_number: int
) -> Sequence[int | None]:
    """An imported record keeps its own names, though they are the entrants' people."""
    seated = table.entrants if table.partners else table.entrants[: len(record.sides)]
    people = [who.person for who in line_ups.by_seat(seated, round_number)]
    if len(people) != record.players:  # as when a file has pairs where the entrants are single
        return [None] * record.players
    return people


def store(tables: Sequence[Laid]) -> None:
    legs = [leg_and_match for table in tables for leg_and_match in table.legs]
    matches.store_matches([match for _leg, match in legs])
    Table.objects.bulk_create(table for table, _legs in tables)
    Leg.objects.bulk_create(leg for leg, _match in legs)
