"""Removing a deal, and putting it back."""

from collections.abc import Iterable
from dataclasses import replace

from referee.amendments import comes_before_last_deal, with_stop_moved
from referee.fault_codes import Code
from referee.faults import Fault, Refused, refuse_any
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.matches import Record
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import Slot
from scoring.matches.services.changes import (
    check_open,
    check_revision,
    locked,
    log,
    pin_turn_orders,
    replace_entry,
    store_setup,
)
from scoring.matches.services.deals import check_room, renumber, standing, successor


def remove_deal(match: Match, entry_id: int, revision: int | None = None) -> int | None:
    """Returns the number that it had, or None if it was removed already."""
    with locked(match) as book:
        check_open(book)
        check_revision(book, revision)
        if successor(book, entry_id) is None and match.entries.filter(pk=entry_id).exists():
            return None
        entry = standing(book, entry_id)
        pin_turn_orders(book)
        match.entries.filter(pk=entry.pk).update(number=None)
        renumber(match, entry.number + 1, by=-1)
        record = _dealer_handed_back(book, entry.number)
        details = {}
        if comes_before_last_deal(record, book.score, entry.number):
            record = with_stop_moved(record, book.deal(entry.number), by=-1)
        elif record.stop_after is not None:
            details["stop_stayed"] = True  # so restoring this deal must not move it either
        store_setup(book, record)
        log(book, Kind.REMOVED, number=entry.number, before_id=entry.pk, details=details)
        return entry.number


def _dealer_handed_back(book: Scorebook, number: int) -> Record:
    """The latest deal may be entered again, so a dealer who was set for it stays set."""
    is_latest = bool(book.own_entries) and number == len(book.entries)
    if is_latest and book.record.next_dealer is None:
        return replace(book.record, next_dealer=book.deal(number).dealer)
    return book.record


def restore_deal(match: Match, removal: Change, last_capture: int | None = None) -> None:
    """Puts a removed deal back among the others, in the order that they were first entered.

    `last_capture` is a side id, for a deal that was removed before the last capture scored.
    """
    with locked(match) as book:
        if removal not in restorable(match.changes.order_by("pk")):
            raise Refused([Fault(Code.RESTORED_SINCE)])
        check_open(book)
        entry = match.entries.get(pk=removal.before_id or 0)
        stint = book.during(entry.stint)
        deal = removed = book.deal_of(entry)
        if deal.piles and deal.last_capture is None and last_capture in stint.side_ids:
            deal = replace(deal, last_capture=stint.side_ids.index(last_capture), id=None)
        refuse_any(deal_faults(deal, stint.rules, stint.record.sides))
        check_room(book)
        first = _first_entries(book)
        entered_before = sum(first[other.pk] < first[entry.pk] for other in stint.own_entries)
        number = stint.record.deals_before + entered_before + 1
        for since in match.changes.filter(pk__gt=removal.pk, kind=Kind.ENTERED):
            again = successor(book, since.after_id or 0)
            # Two typed deals often have the same points, so only one in its very place is a repeat.
            elsewhere = deal.points and since.number != removal.number
            if again and not elsewhere and stint.holds(again.number, deal):
                raise Refused([Fault(Code.ALREADY_IN_MATCH, (), {"number": again.number})])
        pin_turn_orders(book)
        renumber(match, number, by=1)
        _setup_after_restoring(book, removal, deal, number)
        entry.number = number
        entry.save()
        log(book, Kind.RESTORED, number=number, after=entry)
        if deal != removed:  # as a correction, so that earlier lines of the history stay true
            replace_entry(Scorebook.of(book.match), Slot(entry.pk, number), deal)


def _setup_after_restoring(book: Scorebook, removal: Change, deal: Deal, number: int) -> None:
    """The deal takes its dealer back, and a stop moves on to make room for it."""
    record = book.record
    if number == book.next_number and deal.dealer == record.next_dealer:
        record = replace(record, next_dealer=None)
    stops_since = book.match.changes.filter(pk__gt=removal.pk, kind=Kind.STOP)
    its_place_is_kept = removal.details.get("stop_stayed") and not stops_since.exists()
    store_setup(book, record if its_place_is_kept else with_stop_moved(record, deal, by=1))


def restorable(changes: Iterable[Change]) -> list[Change]:
    """The removals among `changes`, oldest first, that are the last word on their deal."""
    last_word = {
        entry: change for change in changes for entry in (change.before_id, change.after_id)
    }
    return [c for entry, c in last_word.items() if entry and c.kind == Kind.REMOVED]


def _first_entries(book: Scorebook) -> dict[int, int]:
    """For each entry, the one that it goes back to through corrections."""
    first: dict[int, int] = {}
    for entry, corrects in book.match.entries.order_by("pk").values_list("pk", "corrects"):
        first[entry] = first[corrects] if corrects else entry
    return first
