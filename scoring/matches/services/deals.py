"""Entering, correcting, removing and restoring deals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db.models import F
from django.utils import timezone

from referee.amendments import stop_after_insertion, stop_after_removal
from referee.fault_codes import Code
from referee.faults import Fault, Refused, refuse_any
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.matches import MAX_DEALS
from referee.score.own_piles import OwnPile
from scoring.matches.history import Kind
from scoring.matches.models import Change, Entry, Match
from scoring.matches.own_piles import OwnPiles, write_own_pile
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import Slot
from scoring.matches.services.changes import (
    OutOfDate,
    check_open,
    check_revision,
    entry_for,
    locked,
    log,
    pin_turn_orders,
    replace_entry,
    save,
    store_setup,
    touch,
)


def add_deal(match: Match, number: int, deal: Deal, revision: int | None = None) -> bool:
    """Stores the next deal. False means that it was there already."""
    with locked(match) as book:
        if _seen(match, deal):
            return False
        check_open(book)
        check_revision(book, revision)
        if match.stint != book.stint:
            raise OutOfDate(Code.PLAYERS_CHANGED)
        if number < book.next_number:
            note_copy(book.at(number), number, checked(book.at(number), match, deal))
            return False
        deal = checked(book, match, deal)
        if number == book.next_number:
            append_deal(book, deal, book.own_piles())
        else:
            note_copy(book, number, deal)
        return number == book.next_number


def append_deal(book: Scorebook, deal: Deal, own_piles: OwnPiles) -> Entry:
    """Under the caller's lock. Handed-in piles that it does not agree with stay in the history."""
    _check_room(book)
    match, at = book.match, deal.at or timezone.now().replace(microsecond=0)
    if book.record.next_dealer is not None:  # the deal takes the chosen dealer with it
        deal = replace(deal, dealer=book.record.next_dealer if deal.dealer is None else deal.dealer)
        store_setup(book, replace(book.record, next_dealer=None))
    entry = entry_for(match, replace(deal, at=at), book.next_number, book.stint)
    entry.save()
    details = set_aside(book, own_piles, own_piles.against(deal))
    log(book, Kind.ENTERED, number=entry.number, after=entry, details=details)
    return entry


def set_aside(
    book: Scorebook, own_piles: OwnPiles, unused: Mapping[int, OwnPile]
) -> dict[str, object]:
    """Clears the piles that were handed in. Returns the `unused` ones, for the history."""
    if own_piles.handed_in:
        book.match.own_piles.all().delete()
    written = [write_own_pile(side, own_pile, book.side_ids) for side, own_pile in unused.items()]
    return {"set_aside": written} if written else {}


def insert_before_change(book: Scorebook, stint: Scorebook, deal: Deal) -> Entry:
    """Under the caller's lock. A deal that arrives late becomes the last one of its own stint."""
    _check_room(book)
    _make_room(book, stint, stint.next_number, deal)
    entry = entry_for(book.match, deal, stint.next_number, stint.stint)
    entry.save()
    log(book, Kind.ENTERED, number=entry.number, after=entry)
    return entry


def _make_room(book: Scorebook, stint: Scorebook, number: int, deal: Deal) -> None:
    """For a deal that goes in among the others, as deal `number`."""
    pin_turn_orders(book)
    _renumber(book.match, number, by=1)
    stop = stop_after_insertion(book.record, book.score, number, deal, stint.has_ended_stint)
    store_setup(book, replace(book.record, stop_after=stop))


def note_copy(book: Scorebook, number: int, deal: Deal, signed: bool = False) -> None:
    """A deal that is not the next one can only be the same as the one in its place.

    `signed` says that the sender gets a receipt, and so can take its copy back.
    """
    if number > book.next_number:
        raise OutOfDate(Code.SKIPS_AHEAD, next=book.next_number)
    slot = book.entries[number - 1]
    if not book.holds(number, deal):
        raise OutOfDate(Code.OTHER_DEAL_STORED, slot)
    if not signed:  # this copy stays for good, so no slip may withdraw the deal
        book.match.receipts.filter(entry=slot.pk).update(entry=None)
    if deal.id:  # so that a late retry of this copy cannot undo a removal
        entry_for(book.match, deal, None, book.stint).save()


def add_deals(match: Match, deals: Sequence[Deal]) -> None:
    """Deals that were played away from the phones, in one go."""
    with locked(match) as book:
        check_open(book)
        refuse_any(replace(book.record, deals=tuple(deals)).faults())
        numbered = enumerate(deals, book.next_number)
        entries = Entry.objects.bulk_create(
            entry_for(match, deal, number, book.stint) for number, deal in numbered
        )
        Change.objects.bulk_create(
            Change(match=match, kind=Kind.ENTERED, number=entry.number, after=entry)
            for entry in entries
        )
        save(book.match)


def superseded(match: Match, deal_id: str) -> bool:
    """Whether a deal that was accepted has since been changed or removed."""
    entry = match.entries.filter(client_id=deal_id).first()
    if entry is None or entry.number is not None:
        return False
    book = Scorebook.of(match).during(entry.stint)
    return not any(book.holds(number, book.deal_of(entry)) for number in range(1, book.next_number))


def correct_deal(
    match: Match,
    entry_id: int,
    deal: Deal,
    revision: int | None = None,
    unless_same: bool = False,
    stint: int = 0,
) -> bool:
    """`stint` is the one that `deal` was entered for. False means that nothing had to change."""
    with locked(match) as book:
        if _seen(match, deal):
            return False
        check_open(book)
        check_revision(book, revision)
        now = successor(book, entry_id)
        if now and book.at(now.number).stint != stint:
            raise OutOfDate(Code.PLAYERS_CHANGED)
        deal = checked(book.during(stint), match, deal)
        if unless_same and now and _says_no_more(book.during(stint), now, deal):
            if now.sweeps_unasked:  # they have been asked for now
                match.entries.filter(pk=now.pk).update(sweeps_unasked=False)
                touch(book.match)
            return False
        replace_entry(book, _standing(book, entry_id), deal)
        return True


def adjust_deal(match: Match, entry_id: int, by_side_id: Mapping[int, int]) -> None:
    """Sets a deal's penalties and bonuses. All else of it stays, such as its moves."""
    with locked(match) as book:
        check_open(book)
        now = successor(book, entry_id)
        if now is None or by_side_id.keys() != set(book.at(now.number).side_ids):
            raise OutOfDate(Code.MATCH_CHANGED)
        deal = book.deal(now.number)
        adjusted = deal.adjusted([by_side_id[id_] for id_ in book.at(now.number).side_ids])
        if adjusted == deal:
            return  # a double tap, or nothing was changed
        if not deal.piles:
            raise OutOfDate(Code.MATCH_CHANGED)
        replace_entry(book, _standing(book, entry_id), replace(adjusted, id=None))
        if now.sweeps_unasked:  # and this did not ask for them either
            match.entries.filter(number=now.number).update(sweeps_unasked=True)
            touch(book.match)


def _says_no_more(book: Scorebook, slot: Slot, deal: Deal) -> bool:
    old = book.deal(slot.number)
    same_counts = [(p.cards, p.spades) for p in old.tallies(book.rules).values()] == [
        (p.cards, p.spades) for p in deal.tallies(book.rules).values()
    ]
    return book.holds(slot.number, deal) and same_counts and old.sweeps == deal.sweeps


def remove_deal(match: Match, entry_id: int, revision: int | None = None) -> int | None:
    """Returns the number that it had, or None if it was removed already."""
    with locked(match) as book:
        check_open(book)
        check_revision(book, revision)
        if successor(book, entry_id) is None and match.entries.filter(pk=entry_id).exists():
            return None
        entry = _standing(book, entry_id)
        pin_turn_orders(book)
        match.entries.filter(pk=entry.pk).update(number=None)
        _renumber(match, entry.number + 1, by=-1)
        stop = stop_after_removal(book.record, book.score, entry.number)
        store_setup(book, replace(book.record, stop_after=stop))
        log(book, Kind.REMOVED, number=entry.number, before_id=entry.pk)
        return entry.number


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
        _check_room(book)
        first = _first_entries(book)
        entered_before = sum(first[other.pk] < first[entry.pk] for other in stint.own_entries)
        number = stint.record.deals_before + entered_before + 1
        for since in match.changes.filter(pk__gt=removal.pk, kind=Kind.ENTERED):
            again = successor(book, since.after_id or 0)
            # Two typed deals often have the same points, so only one in its very place is a repeat.
            elsewhere = deal.points and since.number != removal.number
            if again and not elsewhere and stint.holds(again.number, deal):
                raise Refused([Fault(Code.ALREADY_IN_MATCH, (), {"number": again.number})])
        _make_room(book, stint, number, deal)
        entry.number = number
        entry.save()
        log(book, Kind.RESTORED, number=number, after=entry)
        if deal != removed:  # as a correction, so that earlier lines of the history stay true
            replace_entry(Scorebook.of(book.match), Slot(entry.pk, number), deal)


def restorable(changes: Iterable[Change]) -> list[Change]:
    """The removals among `changes`, oldest first, that are the last word on their deal."""
    last_word = {
        entry: change for change in changes for entry in (change.before_id, change.after_id)
    }
    return [c for entry, c in last_word.items() if entry and c.kind == Kind.REMOVED]


def _seen(match: Match, deal: Deal) -> bool:
    return bool(deal.id) and match.entries.filter(client_id=deal.id).exists()


def _check_room(book: Scorebook) -> None:
    if len(book.entries) >= MAX_DEALS:
        raise Refused([Fault(Code.TOO_MANY_DEALS, (), {"limit": MAX_DEALS})])


def checked(book: Scorebook, as_read: Match, deal: Deal) -> Deal:
    deal = book.reseated(deal, as_read)
    refuse_any(deal_faults(deal, book.rules, book.record.sides))
    return deal


def _first_entries(book: Scorebook) -> dict[int, int]:
    """For each entry, the one that it goes back to through corrections."""
    first: dict[int, int] = {}
    for entry, corrects in book.match.entries.order_by("pk").values_list("pk", "corrects"):
        first[entry] = first[corrects] if corrects else entry
    return first


def successor(book: Scorebook, entry_id: int) -> Slot | None:
    """What stands for an entry now: itself, its latest correction, or nothing."""
    corrected_to = dict(book.match.entries.exclude(corrects=None).values_list("corrects", "pk"))
    while entry_id in corrected_to:
        entry_id = corrected_to[entry_id]
    return next((entry for entry in book.entries if entry.pk == entry_id), None)


def _standing(book: Scorebook, entry_id: int) -> Slot:
    entry = successor(book, entry_id)
    if entry is None or entry.pk != entry_id:
        raise OutOfDate(Code.MATCH_CHANGED, entry)
    return entry


def _renumber(match: Match, first: int, by: int) -> None:
    # By way of negative numbers, because uniqueness is checked row by row.
    match.entries.filter(number__gte=first).update(number=-(F("number") + by))
    match.entries.filter(number__lt=0).update(number=-F("number"))
