"""Entering and correcting deals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import F
from django.utils import timezone

from referee.amendments import with_stop_moved, without_next_dealer_in
from referee.fault_codes import Code
from referee.faults import Fault, Refused, refuse_any
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.match_scores import score_next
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
    check_room(book)
    match, at = book.match, deal.at or timezone.now().replace(microsecond=0)
    if book.record.next_dealer is not None:  # the deal takes the chosen dealer with it
        deal = replace(deal, dealer=book.record.next_dealer if deal.dealer is None else deal.dealer)
        is_counted = score_next(book.record, book.score, deal).deals[-1].counted
        if is_counted:  # after a false claim, the same deal is still to be entered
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
    check_room(book)
    pin_turn_orders(book)
    renumber(book.match, stint.next_number, by=1)
    record = without_next_dealer_in(book.record, len(stint.record.earlier))
    store_setup(book, with_stop_moved(record, deal, by=1))
    deal = replace(deal, dealer=stint.record.next_dealer)
    entry = entry_for(book.match, deal, stint.next_number, stint.stint)
    entry.save()
    log(book, Kind.ENTERED, number=entry.number, after=entry)
    return entry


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
        replace_entry(book, standing(book, entry_id), deal)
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
        replace_entry(book, standing(book, entry_id), replace(adjusted, id=None))
        if now.sweeps_unasked:  # and this did not ask for them either
            match.entries.filter(number=now.number).update(sweeps_unasked=True)
            touch(book.match)


def _says_no_more(book: Scorebook, slot: Slot, deal: Deal) -> bool:
    old = book.deal(slot.number)
    same_counts = [(p.cards, p.spades) for p in old.tallies(book.rules).values()] == [
        (p.cards, p.spades) for p in deal.tallies(book.rules).values()
    ]
    return book.holds(slot.number, deal) and same_counts and old.sweeps == deal.sweeps


def _seen(match: Match, deal: Deal) -> bool:
    return bool(deal.id) and match.entries.filter(client_id=deal.id).exists()


def check_room(book: Scorebook) -> None:
    if len(book.entries) >= MAX_DEALS:
        raise Refused([Fault(Code.TOO_MANY_DEALS, (), {"limit": MAX_DEALS})])


def checked(book: Scorebook, as_read: Match, deal: Deal) -> Deal:
    deal = book.reseated(deal, as_read)
    refuse_any(deal_faults(deal, book.rules, book.record.sides))
    return deal


def successor(book: Scorebook, entry_id: int) -> Slot | None:
    """What stands for an entry now: itself, its latest correction, or nothing."""
    corrected_to = dict(book.match.entries.exclude(corrects=None).values_list("corrects", "pk"))
    while entry_id in corrected_to:
        entry_id = corrected_to[entry_id]
    return next((entry for entry in book.entries if entry.pk == entry_id), None)


def standing(book: Scorebook, entry_id: int) -> Slot:
    entry = successor(book, entry_id)
    if entry is None or entry.pk != entry_id:
        raise OutOfDate(Code.MATCH_CHANGED, entry)
    return entry


def renumber(match: Match, first: int, by: int) -> None:
    # By way of negative numbers, because uniqueness is checked row by row.
    match.entries.filter(number__gte=first).update(number=-(F("number") + by))
    match.entries.filter(number__lt=0).update(number=-F("number"))
