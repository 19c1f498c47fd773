"""Who is in which group."""

from collections import defaultdict
from collections.abc import Mapping

from referee.fault_codes import Code
from referee.faults import refuse
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Tournament
from scoring.tournaments.services.changes import log, opened
from scoring.wording.tournaments import group_letter


def move(tournament: Tournament, chosen: Mapping[int, int]) -> None:
    """Only those who have not been in a round yet. Everyone else stays where they are."""
    with opened(tournament) as (now, book):
        listed = book.record.by_id
        moved = {
            e: group for e, group in chosen.items() if e in listed and listed[e].group != group
        }
        too_late = not book.record.drawn.isdisjoint(moved)
        if too_late or max(moved.values(), default=0) > (book.settings.groups or 0):
            raise refuse(Code.TOURNAMENT_CHANGED)
        if moved:
            keep(now, book)
            _store(now, moved)
            mention = book.line_ups.mention
            names = (f"{mention(e)} → {group_letter(group)}" for e, group in moved.items())
            log(now, "regrouped", names=", ".join(names))


def seed_again(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if book.current:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if now.entrants.exclude(group=None).update(group=None):
            log(now, "groups_seeded")


def keep(tournament: Tournament, book: TournamentBook) -> None:
    """Stores the groups as they are dealt now, so that later comings and goings move nobody."""
    if book.settings.groups:
        loose = tournament.entrants.filter(group=None, waits="").values_list("number", flat=True)
        _store(tournament, {entrant: book.record.by_id[entrant].group or 1 for entrant in loose})


def _store(tournament: Tournament, groups: Mapping[int, int]) -> None:
    members = defaultdict(list)
    for entrant, group in groups.items():
        members[group].append(entrant)
    for group, numbers in members.items():
        tournament.entrants.filter(number__in=numbers).update(group=group)
