"""Drawing fixed pairs from a list of single players, and undoing that."""

from dataclasses import replace

from referee.fault_codes import Code
from referee.formats.tournament_entrants import Wait
from referee.formats.tournament_settings import write_settings
from referee.tournaments.partners import drawn_pairs
from referee.tournaments.records import MAX_ENTRANTS
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.models import Entrant, Penalty, Tournament
from scoring.tournaments.transactions import waiting
from scoring.tournaments.transactions.changes import drop_draft, log, opened, refuse


def draw(tournament: Tournament) -> None:
    """A pair has the rounds off, the fixed table and the penalties of either player."""
    with opened(tournament) as (now, book):
        if book.settings.pairs:
            return  # a double click
        if not book.may_pair_up:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if len(book.record.active) % 2:
            raise refuse(Code.ODD_FOR_PAIRS, count=len(book.record.active))
        now.entrants.filter(withdrawn=True).update(waits=Wait.LEFT_OUT, withdrawn=False)
        rows = {row.number: row for row in now.entrants.filter(waits="")}
        drawn = [(rows[a], rows[b]) for a, b in drawn_pairs(book.record.active, book.settings.seed)]
        penalised = {penalty.entrant for penalty in book.record.penalties}
        for one, other in drawn:
            one.players, one.arrived = one.players + other.players, one.arrived and other.arrived
            one.sits_out = sorted({*one.sits_out, *other.sits_out})
            one.fixed_table = one.fixed_table or other.fixed_table
            if other.number in penalised:
                Penalty.objects.filter(entrant=other).update(entrant=one)
        pairs = [one for one, _ in drawn]
        Entrant.objects.bulk_update(pairs, ["players", "arrived", "sits_out", "fixed_table"])
        now.entrants.filter(number__in=[other.number for _, other in drawn]).delete()
        _set_pairs(now, book, True)
        log(now, "paired", names=", ".join(map(str, pairs)))
        drop_draft(now)


def split(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if not book.settings.pairs:
            return
        if book.current or not were_drawn(now) or 2 * len(book.names) > MAX_ENTRANTS:
            raise refuse(Code.TOURNAMENT_CHANGED)
        rows = list(now.entrants.filter(waits="").order_by("seed"))
        alone = told_apart([(row.players[n],) for n in (0, 1) for row in rows], [])
        for row, first, second in zip(rows, alone, alone[len(rows) :], strict=False):
            row.players = first
            row.save()
            waiting.append(now, [second], arrived=row.arrived, withdrawn=row.withdrawn)
        _set_pairs(now, book, False)
        log(now, "unpaired")
        drop_draft(now)


def were_drawn(tournament: Tournament) -> bool:
    lines = tournament.log.filter(kind__in=("paired", "unpaired")).order_by("pk")
    return lines.values_list("kind", flat=True).last() == "paired"


def _set_pairs(tournament: Tournament, book: TournamentBook, pairs: bool) -> None:
    tournament.settings = write_settings(replace(book.settings, pairs=pairs))
    tournament.entrants.update(group=None)
