"""The end of the list of entrants, and the waiting list behind it."""

from collections.abc import Collection, Sequence

from django.db.models import Max

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_entrants import Wait
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.people.namesakes import told_apart
from scoring.tournaments.book import TournamentBook, read_line_ups
from scoring.tournaments.models import Entrant, Player, Tournament
from scoring.tournaments.services.changes import log, opened
from scoring.tournaments.services.players import people_called


def append(tournament: Tournament, newcomers: Sequence[Side], **fields: object) -> list[Entrant]:
    people = iter(people_called(tournament, [name for names in newcomers for name in names]))
    rows = new_rows(tournament, len(newcomers), **fields)
    players = []
    for row, names in zip(rows, newcomers, strict=True):
        for position in range(len(names)):
            who = next(people)
            players.append(
                Player(entrant=row, position=position, person_id=who.person, name=who.name)
            )
    Player.objects.bulk_create(players)
    return rows


def new_rows(tournament: Tournament, count: int, **fields: object) -> list[Entrant]:
    """At the end of the list, and still without players."""
    number = last_number(tournament)
    seed = Entrant.stored.filter(tournament=tournament).aggregate(n=Max("seed", default=0))["n"]
    return Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=number + place, seed=seed + place, **fields)
        for place in range(1, count + 1)
    )


def last_number(tournament: Tournament) -> int:
    rows = Entrant.stored.filter(tournament=tournament)
    return int(rows.aggregate(n=Max("number", default=0))["n"])


def check_entry(book: TournamentBook, newcomers: Sequence[Side]) -> None:
    if book.record.knockout_rounds:
        raise refuse(Code.KNOCKOUT_BEGUN)
    if len(book.names) + len(newcomers) > MAX_ENTRANTS:
        raise refuse(Code.TOO_MANY_ENTRANTS, limit=MAX_ENTRANTS)
    if any(len(players) != 1 + book.settings.pairs for players in newcomers):
        raise refuse(Code.PLAYERS_PER_ENTRANT, count=1 + book.settings.pairs)


def let_in(tournament: Tournament, book: TournamentBook, numbers: Collection[int]) -> None:
    rows = list(tournament.entrants.filter(number__in=numbers).exclude(waits="").order_by("seed"))
    if not rows:
        return
    numbers = [row.number for row in rows]
    line_ups = read_line_ups(tournament, numbers)
    newcomers = [line_ups.names(number) for number in numbers]
    check_entry(book, newcomers)
    named = told_apart(newcomers, (entrant.players for entrant in book.record.entrants))
    taken = {book.record.by_id[entrant].fixed_table for entrant in book.record.active}
    for row, names, unique in zip(rows, newcomers, named, strict=True):
        if unique != names:
            row.players.filter(position=len(names) - 1).update(name=unique[-1])
        row.waits = ""
        row.fixed_table = None if row.fixed_table in taken else row.fixed_table
        taken.add(row.fixed_table)
    Entrant.objects.bulk_update(rows, ["waits", "fixed_table"])
    log(tournament, "let_in", names=read_line_ups(tournament, numbers).mentions(numbers))


def move_up(tournament: Tournament) -> None:
    """After a change that may have made room. Nobody who was left out comes back by itself."""
    if tournament.rounds.exists() or not tournament.entrants.filter(waits=Wait.NO_ROOM).exists():
        return
    with opened(tournament) as (now, book):
        if book.check_in_begun:  # on the day, the organiser sees who is there
            return
        size = 1 + book.settings.pairs
        queue = [
            entrant.id
            for entrant, why in book.door.waiting.items()
            if why is Wait.NO_ROOM and len(entrant.players) == size
        ]
        let_in(now, book, queue[: book.room])
