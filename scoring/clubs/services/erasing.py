"""Taking a member's name out of the club, its matches and its tournaments, for good."""

import re
from collections.abc import Set

from django.db.models import Q

from referee.clubs.members import merges
from scoring.clubs.models import Club, ClubMatch, ClubTournament
from scoring.clubs.services.changes import changing
from scoring.matches import series
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.tournaments.lists.namesakes import told_apart
from scoring.tournaments.services import entrants
from scoring.tournaments.services.changes import locked, log
from scoring.web.locking import in_turns


def erase(club: Club, number: int) -> None:
    """Their results stay, under a number. The roster comes last, so that it can be run again."""
    roster = club.roster()
    counted, instead = merges(roster), f"#{number}"
    same = [member for member in roster if counted.get(member.id, member.id) == number]
    ids, names = {m.id for m in same}, {name for m in same for name in (m.name, *m.aliases)}
    others = {member.name for member in roster if member.id not in ids}
    for event in club.tournaments.all():
        if entered_as := _entered_as(event, ids, names - others):
            _from_event(event, entered_as, instead)
    seated = club.matches.values_list("pk", "players")
    in_turns(
        [pk for pk, players in seated if not ids.isdisjoint(players.values())],
        lambda pk: names.update(_from_match(pk, ids, instead)),
    )
    of_ours = Q(in_club__club=club) | Q(table__round__tournament__in_club__club=club)
    matches.erase_from_history(Match.objects.filter(of_ours), names - others, instead)
    with changing(club) as now:
        gone = now.members.filter(number__in=ids)
        gone.update(name=instead, aliases=[], retired=True, erased=True)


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


def _entered_as(event: ClubTournament, members: Set[int], names: Set[str]) -> set[str]:
    """In lower case. Their `names` count only where the event does not say who somebody is."""
    known = dict(event.entered)
    rows = ClubMatch.objects.filter(match__table__round__tournament=event.tournament_id)
    for players, seen in rows.values_list("players", "names"):
        known |= {seen[player].casefold(): one for player, one in players.items() if one}
    unclaimed = {name.casefold() for name in names} - known.keys()
    return unclaimed | {name for name, member in known.items() if member in members}


def _from_event(event: ClubTournament, names: Set[str], instead: str) -> None:
    tournament = event.tournament
    rows = list(tournament.entrants.all())
    others = {name for row in rows for name in row.players if name.casefold() not in names}
    for row in (row for row in rows if not others.issuperset(row.players)):
        players = [name if name in others else instead for name in row.players]
        [unique] = told_apart([tuple(players)], (tuple(other.players) for other in rows))
        entrants.rename(row, unique)
        row.players = list(unique)
        row.save(update_fields=["players"])  # also if they only wait
    # The longest comes first, so that Aino Aho is not touched by the erasing of Aino.
    known = "|".join(map(re.escape, sorted({*names, *others}, key=len, reverse=True)))
    anywhere = re.compile(rf"(?<!\w)(?:{known})(?!\w)", re.IGNORECASE)

    def without(text: str) -> str:
        return anywhere.sub(
            lambda found: instead if found[0].casefold() in names else found[0], text
        )

    with locked(tournament) as now:
        for line in now.log.all():
            details = {name: without(text) for name, text in line.details.items()}
            if details != line.details:
                now.log.filter(pk=line.pk).update(details=details)
        log(now, "erased")
        event.entered = {name: one for name, one in event.entered.items() if name not in names}
        event.save()
