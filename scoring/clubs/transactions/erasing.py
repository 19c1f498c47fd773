"""Taking a member's name out of the club, its matches and its tournaments, for good."""

import re
from collections.abc import Set
from functools import partial

from django.db.models import Q

from referee.clubs.members import merges
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.transactions.changes import changing
from scoring.matches import series
from scoring.matches import transactions as matches
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.tournaments.transactions import entrants
from scoring.tournaments.transactions.changes import locked, log
from scoring.web.locking import in_turns


def erase(club: Club, number: int) -> None:
    """Their results stay, under a number. The roster comes last, so that it can be run again."""
    roster = club.roster()
    counted, instead = merges(roster), f"#{number}"
    same = [member for member in roster if counted.get(member.id, member.id) == number]
    ids, names = {m.id for m in same}, {name for m in same for name in (m.name, *m.aliases)}
    seated = club.matches.values_list("pk", "players")
    in_turns(
        [pk for pk, players in seated if not ids.isdisjoint(players.values())],
        lambda pk: names.update(_from_match(pk, ids, instead)),
    )
    names -= {member.name for member in roster if member.id not in ids}
    of_ours = Q(in_club__club=club) | Q(table__round__tournament__in_club__club=club)
    matches.erase_from_history(Match.objects.filter(of_ours), names, instead)
    in_turns(Tournament.objects.filter(in_club__club=club), partial(_from_event, names, instead))
    with changing(club) as now:
        for event in now.tournaments.all():
            event.entered = {
                name: member for name, member in event.entered.items() if member not in ids
            }
            event.save()
        now.members.filter(number__in=ids).update(
            name=instead, aliases=[], retired=True, erased=True
        )


def _from_match(pk: int, members: Set[int], instead: str) -> set[str]:
    names = set()
    for match in Match.objects.filter(pk=pk):
        with matches.locked(match) as book:
            for row in ClubMatch.objects.filter(pk=pk):
                for seat, player in enumerate(map(str, series.players(book.match))):
                    if row.players.get(player) in members:
                        row.names[player] = instead  # so that it is not taken for another player
                        row.save()
                        names |= matches.erase_seat(match, seat, instead)
    return names


def _from_event(names: Set[str], instead: str, tournament: Tournament) -> None:
    folded, others = {name.casefold() for name in names}, set()
    for entrant in tournament.entrants.all():
        players = [instead if name.casefold() in folded else name for name in entrant.players]
        others |= set(players)
        if players != entrant.players:
            entrants.rename(entrant, tuple(players))
            tournament.entrants.filter(pk=entrant.pk).update(players=players)  # if they only wait
    # The longest comes first, so that Aino Aho is not touched by the erasing of Aino.
    known = "|".join(map(re.escape, sorted({*names, *others}, key=len, reverse=True)))
    anywhere = re.compile(rf"(?<!\w)(?:{known})(?!\w)", re.IGNORECASE)

    def without(text: str) -> str:
        return anywhere.sub(
            lambda found: instead if found[0].casefold() in folded else found[0], text
        )

    with locked(tournament) as now:
        for line in now.log.all():
            details = {name: without(text) for name, text in line.details.items()}
            if details != line.details:
                now.log.filter(pk=line.pk).update(details=details)
        log(now, "erased")
