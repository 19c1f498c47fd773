"""People coming and going between deals. The earlier deals keep who played them."""

from collections.abc import Mapping

from referee import player_changes
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.rules import write_rules
from referee.player_changes import PlayerChange
from referee.score.matches import Record
from scoring.matches import hooks
from scoring.matches.history import Kind
from scoring.matches.models import EarlierSeat, Match
from scoring.matches.scorebook import Scorebook
from scoring.matches.services.changes import OutOfDate, check_revision, locked, log, setup_of
from scoring.matches.services.deals import set_aside
from scoring.matches.services.seats import newcomer, set_people
from scoring.matches.services.storing import earlier_seats
from scoring.matches.stints import StintPlayers
from scoring.people import services as persons
from scoring.people.mentions import mentions_by_side
from scoring.people.roster import Roster
from scoring.people.who import Who


def change_players(
    match: Match, change: PlayerChange, agreed: Mapping[int, int], seen: int
) -> None:
    """`agreed` has totals by new side. `seen` is the revision that the table looked at."""
    with locked(match) as book:
        check_revision(book, seen)
        if not book.is_in_play:
            raise OutOfDate(Code.MATCH_CHANGED)
        if hooks.BEING_FOLLOWED(book.match):
            raise refuse(Code.DEAL_BEING_FOLLOWED)
        after = change.applied(book.record, book.score, agreed)
        players = StintPlayers(
            stint=book.revision + 1,
            side_ids=tuple(book.side_ids_after(change)),
            people=_people_after(book, change),
        )
        ending = StintPlayers(book.stint, tuple(book.side_ids), tuple(book.people))
        EarlierSeat.objects.bulk_create(earlier_seats(book.match, ending))
        own_piles = book.own_piles()
        unused_piles = set_aside(book, own_piles, own_piles.handed_in)
        _seat(book, players, after, Kind.NEW_PLAYERS, unused_piles)


def can_undo_change(book: Scorebook) -> bool:
    """Only until a deal is begun with the new players. Even a removed one must stay readable."""
    if not (book.earlier and book.is_in_play) or book.own_entries:
        return False
    match = book.match
    is_begun = match.own_piles.exists() or hooks.BEING_FOLLOWED(match)
    return not (is_begun or match.entries.filter(stint=book.stint).exists())


def undo_change(match: Match, stint: int) -> None:
    """`stint` is the one that the page showed, so that a double tap undoes only one change."""
    with locked(match) as book:
        if all(one.stint != stint for one in book.stints):
            return  # it is undone already
        if stint != book.stint or not can_undo_change(book):
            raise OutOfDate(Code.MATCH_CHANGED)
        players = book.earlier[-1]
        book.match.earlier_seats.filter(stint=players.stint).delete()
        _seat(book, players, player_changes.undone(book.record), Kind.PLAYERS_BACK, {})


def _seat(
    book: Scorebook, players: StintPlayers, after: Record, kind: Kind, more: dict[str, object]
) -> None:
    match = book.match
    match.stint, match.side_ids = players.stint, list(players.side_ids)
    match.setup = setup_of(after)
    set_people(match, players.people)
    details = {
        "before": mentions_by_side(book.people, len(book.sides)),
        "after": mentions_by_side(players.people, len(players.side_ids)),
        "stint": book.stint,
        "side_ids": list(book.side_ids),
        "rules": write_rules(book.rules),
    }
    log(book, kind, number=book.next_number, details=details | more)


def _people_after(book: Scorebook, change: PlayerChange) -> tuple[Who, ...]:
    roster = Roster(hooks.MEMBERS(book.match))
    seated = persons.counted_as(who.person for who in book.people)
    people = []
    for seat_before, name in change.sitters:
        if seat_before is None or name:
            people.append(Who(newcomer(book.match, roster, name, cannot_be=seated), name))
        else:
            people.append(book.people[seat_before])
    return tuple(people)
