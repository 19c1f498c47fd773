"""Sign-up and check-in."""

from collections.abc import Collection

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_entrants import MAX_WAITING, Wait
from referee.seating import Side
from scoring.people.namesakes import told_apart
from scoring.tournaments.models import Entrant, Tournament
from scoring.tournaments.services import pairs, waiting
from scoring.tournaments.services.changes import locked, log, opened


def set_sign_up(tournament: Tournament, is_open: bool, cap: int | None) -> None:
    """A lower cap turns nobody out."""
    with locked(tournament) as now:
        if (now.sign_up_open, now.cap) != (is_open, cap):
            now.sign_up_open, now.cap = is_open, cap
            log(now, "sign_up_open" if is_open else "sign_up_closed", cap=cap or "–")
            waiting.move_up(now)


def sign_up(tournament: Tournament, players: Side) -> Entrant:
    with opened(tournament) as (now, book):
        if not book.takes_sign_ups:
            raise refuse(Code.SIGN_UP_CLOSED)
        if len(players) != 1 + book.settings.pairs:
            raise refuse(Code.PLAYERS_PER_ENTRANT, count=1 + book.settings.pairs)
        known = [(name,) for e in (*book.record.entrants, *book.door.waiting) for name in e.players]
        if told_apart(alone := list(zip(players)), known) != alone:
            raise refuse(Code.SIGNED_UP_ALREADY)
        queue = sum(why is Wait.NO_ROOM for why in book.door.waiting.values())
        if queue >= MAX_WAITING:
            raise refuse(Code.WAITING_LIST_FULL)
        waits = "" if book.room and not queue else Wait.NO_ROOM
        [entrant] = waiting.append(now, [players], waits=waits)
        log(now, "queued" if waits else "signed_up", name=entrant.mention())
        return entrant


def check_in(entrant: Entrant, arrived: bool) -> None:
    with locked(entrant.tournament) as now:
        if now.entrants.filter(pk=entrant.pk, arrived=not arrived).update(arrived=arrived):
            log(now, "checked_in" if arrived else "checked_out", name=entrant.mention())


def let_in(tournament: Tournament, numbers: Collection[int]) -> None:
    """The organiser may go beyond the cap. Where pairs were drawn, single players come in twos."""
    with opened(tournament) as (now, book):
        alone = [e.id for e in book.door.waiting if e.id in numbers and not e.players[1:]]
        if book.settings.pairs and alone:
            if len(alone) % 2:
                raise refuse(Code.ODD_FOR_PAIRS, count=len(alone))
            pairs.join(now, list(zip(alone[::2], alone[1::2], strict=True)))
        waiting.let_in(now, book, numbers)


def leave_out(tournament: Tournament, numbers: Collection[int]) -> None:
    """Those of them who have still not come go to the waiting list, and so are in no standings."""
    with opened(tournament) as (now, book):
        if absent := [entrant for entrant in book.not_come if entrant in numbers]:
            now.entrants.filter(number__in=absent).update(waits=Wait.LEFT_OUT, group=None)
            log(now, "left_out", names=book.line_ups.mentions(absent))
