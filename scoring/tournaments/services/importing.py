"""Bringing an export in as a new tournament, with new links."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import chain, repeat

from django.utils import timezone

from referee.formats.tournament_rounds import NOTHING
from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import Export
from referee.tournaments import records
from scoring.people import services as persons
from scoring.tournaments.book import read_line_ups
from scoring.tournaments.models import Entrant, LogLine, Penalty, Player, Tournament
from scoring.tournaments.services import tables
from scoring.tournaments.services.changes import log
from scoring.tournaments.services.deleting import HIDDEN
from scoring.web.hidden import ROWS_AT_ONCE, Step, insert_steps
from scoring.web.locking import batches


def restore(export: Export, idempotency_key: str = "") -> Tournament:
    tournament = Tournament(
        name=export.name,
        settings=write_settings(export.tournament.settings),
        play_offs=export.tournament.play_offs,
        sign_up_open=export.door.open,
        cap=export.door.cap,
        **export.occasion._asdict(),
    )
    return HIDDEN.import_row(tournament, _steps(tournament, export), idempotency_key)


def _steps(tournament: Tournament, export: Export) -> Iterator[Step]:
    """Each is taken before the next is worked out, so a later one can use what is stored."""
    record = export.tournament
    everyone = (*record.entrants, *export.door.waiting)
    rows = {
        entrant.id: _entrant_row(tournament, entrant, seed, export)
        for seed, entrant in enumerate(everyone, 1)
    }
    yield from insert_steps(rows.values())
    for entrants in batches(everyone, ROWS_AT_ONCE):
        yield partial(_store_players, entrants, rows)
    yield from insert_steps(
        Penalty(entrant=rows[entrant], points=points, reason=reason)
        for entrant, points, reason in (*record.penalties, *export.door.penalties)
    )

    line_ups = read_line_ups(tournament)
    with_matches = zip(record.rounds, chain(export.played, repeat(NOTHING)), strict=False)
    for number, (round_, played) in enumerate(with_matches, 1):
        row = tables.round_row(tournament, number, round_)
        row.published = True
        row.ends_at = played.ends_at
        yield row.save
        laid = tables.laid(row, round_, record, line_ups, played)
        for batch in batches(laid, ROWS_AT_ONCE, tables.Laid.weight):
            yield partial(tables.store, batch)
    if export.draft:
        yield partial(tables.store_draft, tournament, len(record.rounds) + 1, export.draft)
    if _was_swapped(export):
        latest = len(record.rounds) + bool(export.draft)
        yield partial(tournament.rounds.filter(number=latest).update, swapped=True)

    yield from insert_steps(
        LogLine(tournament=tournament, at=_moment(at), kind=kind, details=details)
        for at, kind, details in export.log
    )
    yield partial(log, tournament, "imported")


def _entrant_row(
    tournament: Tournament, entrant: records.Entrant, seed: int, export: Export
) -> Entrant:
    return Entrant(
        tournament=tournament,
        number=entrant.id,
        seed=seed,
        withdrawn=entrant.withdrawn,
        sits_out=entrant.sits_out,
        fixed_table=entrant.fixed_table,
        struck_out=entrant.struck_out,
        group=entrant.group,
        arrived=entrant.id in export.door.arrived,
        waits=export.door.waiting.get(entrant, ""),
    )


def _store_players(entrants: Sequence[records.Entrant], rows: dict[int, Entrant]) -> None:
    players = [player for one in entrants for player in _players_of(one, rows[one.id])]
    # One who comes back after a substitute is the same person.
    names = list(dict.fromkeys((p.entrant_id, p.position, p.name) for p in players))
    people = dict(zip(names, persons.introduce(name for *_, name in names), strict=True))
    for player in players:
        player.person_id = people[player.entrant_id, player.position, player.name].person
    Player.objects.bulk_create(players)


def _players_of(entrant: records.Entrant, row: Entrant) -> Iterator[Player]:
    for position, name in enumerate(entrant.players):
        yield Player(entrant=row, position=position, name=name)
        for earlier in entrant.earlier:
            then = earlier.players[position]
            if then != entrant.players_in(earlier.until + 1)[position]:
                yield Player(entrant=row, position=position, name=then, until=earlier.until)


def _was_swapped(export: Export) -> bool:
    """A file tells only in its log whether the latest draw was changed by hand."""
    kinds = [line.kind for line in export.log if line.kind in ("drawn", "swapped")]
    return kinds[-1:] == ["swapped"]


def _moment(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return timezone.now()
