"""The evening's tables: how they play, starting them, and a seat that somebody has left."""

from collections.abc import Mapping

from referee.clubs.evenings import LineUp, Way
from referee.clubs.outcomes import Members
from referee.clubs.rooms import players_of
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.clubs import HouseRules
from referee.games.options import Value
from referee.player_changes import PlayerChange
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import Played, read_played
from scoring.clubs.services import matches
from scoring.clubs.services.changes import changing
from scoring.clubs.tonight import Tonight, table_rules
from scoring.matches import services as match_services
from scoring.matches.models import Match
from scoring.wording.names import listed

LONGEST_MARK = 28
"""With a table's number, it must fit a match's idempotency key."""


def arrange(
    club: Club, way: Way, tables: int | None, game: str, chosen: Mapping[str, Value]
) -> None:
    with changing(club) as now:
        matches.remember_rules(now, game, chosen)
        now.evening = now.evening._replace(way=way, tables=tables)


def start(club: Club, mark: str, house_rules: HouseRules) -> dict[int, Match]:
    """The proposal that was shown with `mark`, by table. Whoever else taps gets the same matches.

    `house_rules` are for a club that has chosen none.
    """
    key_start = f"{mark[:LONGEST_MARK]}-"
    with changing(club) as now:
        tonight = Tonight(now)
        earlier = tonight.matches().filter(match__idempotency_key__startswith=key_start)
        if repeated := {row.table or 0: row.match for row in earlier.select_related("match")}:
            return repeated
        if not tonight.still_proposes(mark):
            raise refuse(Code.CLUB_CHANGED)
        game, chosen = table_rules(now.house_rules or house_rules)
        guests = tonight.guests_by_name
        started: dict[int, Match] = {}
        for table, line_up in tonight.room.next_tables.items():
            sides = tuple(tuple(tonight.names[person] for person in side) for side in line_up)
            record = Record(game.rules(chosen, len(sides)), sides)
            match = matches.new_match(now, record, _members(line_up), f"{key_start}{table}", guests)
            aside = () if started else tonight.room.proposal.aside
            now.matches.create(match=match, evening=now.evening.number, table=table, aside=aside)
            started[table] = match
        return started


def substitute(club: Club, match: Match, leaver: int, newcomer: int) -> None:
    """Somebody who is free takes the leaver's seat, and its total."""
    with match_services.locked(match) as book, changing(club) as now:
        tonight = Tonight(now)
        table = tonight.room.table_of(match.pk)
        if table and newcomer in table.players and leaver not in table.players:
            return  # a double tap
        if not (table and (leaver, table) in tonight.room.leavers()):
            raise refuse(Code.CLUB_CHANGED)
        if newcomer not in tonight.room.free:
            raise refuse(Code.PLAYERS_NOT_FREE, names=tonight.names.get(newcomer, ""))
        seat = by_seat(table.sitting.members).index(leaver)
        change = PlayerChange.substitute(book.record, seat, tonight.names[newcomer])
        match_services.change_players(match, change, {}, book.revision)
        for guest in tonight.guests:
            if guest.number == newcomer:  # the match knew only a name, and made a new person
                match_services.correct_people(match, {seat: guest.person_id})


def add_rematch(match: Match, rematch: Match) -> None:
    """It counts for the club too. During an evening, its players must be here and free."""
    for played in read_played(ClubMatch.objects.filter(pk=match.pk)):
        with changing(played.row.club) as club:
            matches.check_room(club)
            tonight = Tonight(club)
            _check_free(tonight, played)
            place = tonight.place_for(tonight.people_in(played))
            table = tonight.room.table_of(match.pk)
            if place and table and table.number and not tonight.room.now_at(table.number):
                place["table"] = table.number
            club.matches.create(match=rematch, **place)


def _check_free(tonight: Tonight, played: Played) -> None:
    room = tonight.room
    if tonight.is_over:
        return
    players = players_of(tonight.people_in(played))
    if away := [one for one in players if one in room.seated or one in room.evening.left]:
        raise refuse(Code.PLAYERS_NOT_FREE, names=listed(tonight.names[one] for one in away))


def _members(line_up: LineUp) -> Members:
    """With None for each guest."""
    return tuple(tuple(person if person > 0 else None for person in side) for side in line_up)
