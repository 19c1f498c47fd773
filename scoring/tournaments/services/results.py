"""Results and their corrections. Each match of a best of three has a result of its own."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Refused, refuse
from referee.formats.tournament_changes import Entered
from referee.formats.tournament_tables import Call
from referee.tournaments import records
from referee.tournaments.best_of import counted_legs, leg_in_play
from referee.tournaments.paper import Typed
from referee.tournaments.records import Result
from referee.tournaments.results import with_result
from scoring.matches import services as matches
from scoring.matches.results import Status
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Leg, Tournament, table_record
from scoring.tournaments.presenters.upsets import Upsets
from scoring.tournaments.services import seating
from scoring.tournaments.services.changes import locked
from scoring.tournaments.services.held import Held, holding
from scoring.tournaments.services.storing_results import Decision, store
from scoring.tournaments.services.upsets import mend_knockout
from scoring.tournaments.tables import legs_of
from scoring.web.locking import in_turns


class Overtaken(Exception):
    """Somebody else changed the table after the page that sent a result was drawn."""


class Sent(NamedTuple):
    """A result for one table of a round."""

    table: int
    shown: str
    """The leg's mark on the sender's page."""
    typed: Typed


def confirm(
    leg: Leg,
    revision: int | None,
    phone: str = "",
    upset_agreed_at: int | None = None,
    shown: str = "",
) -> None:
    """Takes the result from the scored match, as it stood at `revision`.

    `phone` is the one that confirms at the table. The desk gives the mark that it was `shown`.
    """
    with holding(leg, with_book=_may_upset(leg)) as held:
        book, leg = held.scorebook, held.leg
        if book.is_confirmed:
            return
        if phone and (leg.record.result or leg.call == Call.DISPUTE or _may_upset(leg)):
            raise refuse(Code.ORGANISER_ONLY)
        if book.score.winner is None or revision != book.revision:
            raise refuse(Code.MATCH_CHANGED)
        held.check_dispute_seen(shown)
        result = Result(held.table.entrants[book.score.winner], book.score.totals)
        table = leg.record._replace(result=result, absent=leg.never_sat())
        _decide_if_agreed(held, table, "agreed" if phone else "confirmed", upset_agreed_at)
        # With several phones scoring, the one that entered the deciding deal is what matters.
        if phone and book.match.receipts.filter(phone=phone, entry=book.entries[-1].pk).exists():
            Leg.objects.filter(pk=leg.pk).update(same_phone=True)


def confirm_finished(tournament: Tournament) -> None:
    """But for a leg that is not needed, or that needs the organiser to decide something."""
    waiting = legs_of(tournament).filter(call="", match__result__status=Status.OPEN)

    def confirm_one(pk: int) -> None:
        with suppress(Refused, Upsets), locked(tournament) as now:
            for leg in waiting.filter(pk=pk).select_related("table__round", "match__result"):
                leg.table.round.tournament = now
                with matches.locked(leg.match) as scorebook:
                    confirm(leg, scorebook.revision)

    in_turns(waiting.order_by("pk").values_list("pk", flat=True), confirm_one)


def enter_result(leg: Leg, shown: str, typed: Typed) -> None:
    """From paper, or a forfeit. `shown` is the leg's mark on the sender's page.

    With no totals, those who are left at a large table play on.
    The same result again ends a dispute, or closes a match that was reopened.
    The caller must `mend_knockout` once it has entered all the results of this table.
    """
    with holding(leg) as held:
        table = held.leg.record
        if held.leg.mark != shown:
            raise Overtaken
        if seating.lets_the_rest_play_on(held, typed.totals, typed.absent):
            return
        decided = _with_result(table, *typed, whole=held.leg.decides_table)
        is_in_doubt = held.leg.call == Call.DISPUTE or not held.scorebook.is_confirmed
        if decided != table or is_in_doubt:
            _decide(held, decided, "typed")


def enter_plain_results(tournament: Tournament, number: int, sent: Sequence[Sent]) -> set[int]:
    """Stores together those results of round `number` that concern nothing but their own table.

    It returns their tables. The others need `enter_result`, which takes many times as long.
    """
    with locked(tournament) as now:
        if now.rounds.filter(number__gt=number, knockout=True).exists():
            return set()
        by_table = {one.table: one for one in sent}
        found = legs_of(now).filter(table__round__number=number, table__number__in=by_table)
        decisions = {}
        for leg in found.filter(table__best_of=1).select_related("table__round", "match__result"):
            one = by_table[leg.table.number or 0]
            if decided := _plain_result(leg, one):
                decisions[one.table] = Decision(leg, decided)
        store(now, [decisions[table] for table in sorted(decisions)], "typed")
        return set(decisions)


def _plain_result(leg: Leg, sent: Sent) -> records.Table | None:
    """A new result with a total for every side, at a table where everyone has a seat."""
    table = leg.record
    has_all_totals = len(sent.typed.totals) == len(table.sides)
    if leg.mark != sent.shown or leg.never_sat() or not has_all_totals:
        return None
    decided = with_result(table, *sent.typed)
    return decided if decided != table else None


def put_result(any_leg: Leg, entered: Entered) -> None:
    """From a program, whose same result again may be only a repeat, and so changes nothing.

    Totals that name no match of a best of three are for the whole table.
    """
    with holding(any_leg, with_book=_may_upset(any_leg)) as first:
        if set(first.table.entrants) != set(any_leg.table.entrants):
            raise refuse(Code.TOURNAMENT_CHANGED)
        legs = first.table.all_legs()
        table = table_record(legs)
        is_for_all = entered.leg is None and bool(table.legs and entered.totals)
        if is_for_all:
            if entered.totals == table.totals() and entered.winner in (None, table.winner):
                return
            if any(leg.result and not leg.result.whole for leg in table.legs):
                raise refuse(Code.WHICH_MATCH)
            leg = legs[0]
        else:
            leg = legs[leg_in_play(table) if entered.leg is None else entered.leg]
        _put_leg_result(leg, entered, is_for_all)


def _put_leg_result(leg: Leg, entered: Entered, whole: bool) -> None:
    with holding(leg) as held:
        if seating.lets_the_rest_play_on(held, entered.totals, entered.absent):
            return
        table = held.leg.record
        decided = _with_result(table, entered.totals, entered.absent, entered.winner, whole)
        if decided != table:
            _decide_if_agreed(held, decided, "typed", None)


def reopen(leg: Leg) -> None:
    """Lets the table's link change deals again. The old result stands until the next is in."""
    with holding(leg) as held:
        result = held.scorebook.result
        if result and result.is_confirmed:
            matches.reopen_result(held.scorebook, result)
            held.log("reopened")


def take_back(leg: Leg, shown: str) -> None:
    """For a result that was entered too soon or at the wrong table. Only in the latest round."""
    with holding(leg) as held:
        leg = held.leg
        if held.tournament.rounds.filter(number__gt=held.round_number, published=True).exists():
            raise refuse(Code.TOURNAMENT_CHANGED)
        if leg.record.result is None:
            return
        if leg.mark != shown:
            raise refuse(Code.TOURNAMENT_CHANGED)
        before = held.as_text(leg.record)
        leg.absent = list(leg.never_sat())
        leg.same_phone = leg.decides_table = False
        leg.save()
        matches.take_result_back(held.scorebook)
        held.touch_other_legs()
        held.log("taken_back", before=before)


def _with_result(
    table: records.Table,
    totals: Mapping[int, int],
    absent: Set[int],
    winner: int | None,
    whole: bool,
) -> records.Table:
    decided = with_result(table, totals, absent, winner)
    return decided._replace(result=decided.result and decided.result._replace(whole=whole))


def _may_upset(leg: Leg) -> bool:
    """A leg may be open under a later round, after a correction has made its table level."""
    if leg.record.result is None and leg.table.best_of == 1:
        return False
    round_ = leg.table.round
    later = round_.tournament.rounds.filter(number__gt=round_.number, published=True)
    return later.filter(knockout=True).exists()


def _decide_if_agreed(
    held: Held, decided: records.Table, kind: str, upset_agreed_at: int | None
) -> None:
    before = recent_book(held.tournament) if _may_upset(held.leg) else None
    _decide(held, decided, kind)
    upsets = before and mend_knockout(before, held.table)
    if upsets and upset_agreed_at != upsets.revision:
        raise upsets


def _decide(held: Held, decided: records.Table, kind: str) -> None:
    leg, table = held.leg, held.table
    was = leg.record
    whole_was = table_record(table.all_legs()) if table.best_of > 1 else was
    if whole_was.legs and leg.index >= len(counted_legs(whole_was)) and not was.result:
        raise refuse(Code.MATCH_NOT_NEEDED)
    seating.seat_latecomers(held, decided)
    store(held.tournament, [Decision(leg, decided)], kind)
    held.touch_other_legs()
