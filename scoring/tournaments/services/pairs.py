"""Drawing fixed pairs from a list of single players, and undoing that."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_entrants import CAPS, Wait
from referee.formats.tournament_settings import write_settings
from referee.tournaments.partners import drawn_pairs
from referee.tournaments.records import MAX_ENTRANTS
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.models import Entrant, Penalty, Tournament
from scoring.tournaments.services import waiting
from scoring.tournaments.services.changes import drop_draft, log, opened

KEPT = ("seed", "sits_out", "fixed_table")


def draw(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if book.settings.pairs:
            return  # a double click
        if not book.may_pair_up:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if len(book.record.active) % 2:
            raise refuse(Code.ODD_FOR_PAIRS, count=len(book.record.active))
        now.entrants.filter(withdrawn=True).update(waits=Wait.LEFT_OUT, withdrawn=False)
        pairs = join(now, drawn_pairs(book.record.active, book.settings.seed))
        _set_pairs(now, book, True)
        log(now, "paired", names=", ".join(map(str, pairs)))
        drop_draft(now)


def join(tournament: Tournament, players: Sequence[tuple[int, int]]) -> list[Entrant]:
    """A pair has the rounds off, the fixed table and the penalties of either player."""
    rows, given = {row.number: row for row in tournament.entrants.all()}, defaultdict(list)
    for penalty in Penalty.objects.filter(entrant__tournament=tournament):
        given[penalty.entrant_id].append(penalty.pk)
    for one, other in ((rows[first], rows[second]) for first, second in players):
        one.singles = [{name: getattr(row, name) for name in KEPT} for row in (one, other)]
        one.singles[1] |= {"pk": other.pk, "penalties": given[other.pk]}
        one.players, one.arrived = one.players + other.players, one.arrived and other.arrived
        one.sits_out = sorted({*one.sits_out, *other.sits_out})
        one.fixed_table = one.fixed_table or other.fixed_table
        one.save()
        Penalty.objects.filter(pk__in=given[other.pk]).update(entrant=one)
    tournament.entrants.filter(number__in=[second for _, second in players]).delete()
    return [rows[first] for first, _ in players]


def split(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if not book.settings.pairs:
            return
        if book.current or not were_drawn(now) or 2 * len(book.names) > MAX_ENTRANTS:
            raise refuse(Code.TOURNAMENT_CHANGED)
        rows = [row for row in now.entrants.order_by("seed") if row.players[1:]]
        alone = iter(told_apart([(name,) for row in rows for name in row.players], []))
        for row in rows:
            singles: list[dict[str, Any]] = row.singles or [{}, {}]  # if it was typed in since
            first, second = singles
            shared = {"arrived": row.arrived, "withdrawn": row.withdrawn, "waits": row.waits}
            now.entrants.filter(pk=row.pk).update(players=next(alone), singles=[], **first)
            penalties = second.pop("penalties", [])
            [other] = waiting.append(now, [next(alone)], **shared, **second)
            Penalty.objects.filter(pk__in=penalties).update(entrant=other)
        _set_pairs(now, book, False)
        log(now, "unpaired")
        drop_draft(now)


def were_drawn(tournament: Tournament) -> bool:
    return tournament.entrants.exclude(singles=[]).exists()


def _set_pairs(tournament: Tournament, book: TournamentBook, pairs: bool) -> None:
    tournament.settings = write_settings(replace(book.settings, pairs=pairs))
    if cap := tournament.cap:
        tournament.cap = max(CAPS[0], cap // 2) if pairs else min(CAPS[-1], cap * 2)
    tournament.entrants.update(group=None)
