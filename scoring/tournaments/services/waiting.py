"""The end of the list of entrants, and the waiting list behind it."""

from collections.abc import Collection, Sequence

from django.db.models import Max

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_entrants import Wait
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.models import Entrant, Tournament
from scoring.tournaments.services.changes import drop_draft, log


def append(tournament: Tournament, newcomers: Sequence[Side], **fields: object) -> list[Entrant]:
    last = tournament.entrants.aggregate(n=Max("number", default=0), s=Max("seed", default=0))
    return Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            number=last["n"] + place,
            players=players,
            **{"seed": last["s"] + place} | fields,
        )
        for place, players in enumerate(newcomers, 1)
    )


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
    newcomers = [tuple(row.players) for row in rows]
    check_entry(book, newcomers)
    named = told_apart(newcomers, (entrant.players for entrant in book.record.entrants))
    taken = {book.record.by_id[entrant].fixed_table for entrant in book.record.active}
    for row, players in zip(rows, named, strict=True):
        row.players, row.waits = players, ""
        row.fixed_table = None if row.fixed_table in taken else row.fixed_table
        taken.add(row.fixed_table)
    Entrant.objects.bulk_update(rows, ["players", "waits", "fixed_table"])
    log(tournament, "let_in", names=", ".join(map(str, rows)))
    drop_draft(tournament)


def move_up(tournament: Tournament) -> None:
    """After a change that may have made room. Nobody who was left out comes back by itself."""
    if tournament.entrants.filter(waits=Wait.NO_ROOM).exists() and not tournament.rounds.exists():
        book = TournamentBook.of(tournament)
        if not book.check_in_begun:  # on the day, the organiser sees who is there
            size = 1 + book.settings.pairs
            queue = [
                entrant.id
                for entrant, why in book.door.waiting.items()
                if why is Wait.NO_ROOM and len(entrant.players) == size
            ]
            let_in(tournament, book, queue[: book.room])
