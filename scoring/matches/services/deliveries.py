"""Slips arriving from phones: once each, in any order, and never over something unseen."""

from dataclasses import replace
from typing import NamedTuple, cast

from django.db.models import QuerySet

from referee.fault_codes import Code
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.own_piles import OwnPile, agrees
from scoring.matches.models import Entry, Match, Receipt
from scoring.matches.own_piles import OwnPiles
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import Slot
from scoring.matches.services.changes import OutOfDate, check_open, locked, replace_entry, touch
from scoring.matches.services.deals import (
    append_deal,
    checked,
    correct_deal,
    insert_before_change,
    note_copy,
    successor,
)
from scoring.matches.services.own_piles import store_own_pile
from scoring.matches.services.removals import remove_deal
from scoring.matches.slips import Slip
from scoring.web import queries


def delivered(match: Match, slip: Slip) -> bool:
    """Whether this version has arrived before, or a later one has overtaken it."""
    receipt = _receipt(match, slip)
    if receipt and (receipt.slip_id == slip.id or receipt.version > (slip.version or 0)):
        return True
    sql = "SELECT 1 FROM matches_entry WHERE match_id = %s AND client_id = %s"
    return bool(queries.rows(sql, match.pk, slip.id))


def check_still_fits(book: Scorebook, slip: Slip) -> None:
    """A deal is never credited to other players, or scored otherwise, without a question."""
    stint = book.during(slip.stint)
    meanwhile = stint.meanwhile(slip.seen)
    if meanwhile.other_sides or stint.stint != slip.stint:
        raise OutOfDate(Code.PLAYERS_CHANGED)
    if meanwhile.deals_score_otherwise:
        raise OutOfDate(Code.RULES_CHANGED)


def deliver_deal(match: Match, slip: Slip, deal: Deal) -> int | None:
    """Returns the number of the deal that it corrected, if any."""
    with locked(match) as book:
        if delivered(match, slip):
            return None
        check_open(book)
        check_still_fits(book, slip)
        receipt, deal = _receipt(match, slip), replace(deal, id=slip.id)
        mended = _own_slot(book, receipt) if _mends(slip, receipt) else None
        replaces = mended.pk if mended else slip.replaces
        if replaces is None:
            deal = checked(book.during(slip.stint), match, replace(deal, at=slip.at))
            entry, changed = _enter(book, slip, deal)
        else:
            slot = successor(book, replaces)
            changed = correct_deal(match, replaces, deal, unless_same=True, stint=slip.stint)
            entry = match.entries.get(number=cast(Slot, slot).number)  # or that was a conflict
        if changed and slip.sweeps_stopped:  # a correction may have overtaken it
            match.entries.filter(pk=entry.pk).update(sweeps_unasked=True)
        if mended:
            _sign(match, slip, entry=entry)
        else:
            if _mends(slip, receipt):
                _hand_on(receipt)
            # If nothing changed, another phone has saved this deal already. Record that, so that
            # withdrawing this slip leaves the deal in place.
            _sign(match, slip, entry=entry, replaced_id=replaces if changed else entry.pk)
        return entry.number if changed and replaces else None


def _enter(book: Scorebook, slip: Slip, deal: Deal) -> tuple[Entry, bool]:
    """The entry that holds a new deal, and whether this made it."""
    stint = book.during(slip.stint)
    if not stint.holds(slip.number, deal) and (twin := _twin(stint, slip, deal)):
        raise OutOfDate(Code.ALREADY_IN_MATCH, twin, number=twin.number)
    if _comes_after_change(stint, slip):
        if not slip.played_before:
            raise _who_played(book, slip)
        return insert_before_change(book, stint, deal), True
    if slip.number != stint.next_number:
        note_copy(stint, slip.number, deal, signed=bool(slip.version))
        return book.match.entries.get(number=slip.number), False
    own_piles = book.own_piles()
    if own_piles.against(deal) and slip.over != own_piles.fingerprint:
        raise OutOfDate(Code.PILES_HANDED_IN)
    return append_deal(book, deal, own_piles), True


def _comes_after_change(stint: Scorebook, slip: Slip) -> bool:
    """Its players have changed, and it is none of the deals that they had saved by then."""
    return stint.has_ended_stint and slip.number >= stint.next_number


def _who_played(book: Scorebook, slip: Slip) -> OutOfDate:
    """Only the table knows whether it was played before the change, or tapped on a stale pad."""
    in_its_place = book.entries[slip.number - 1] if slip.number < book.next_number else None
    return OutOfDate(Code.PLAYERS_CHANGED, in_its_place)


def deliver_pile(match: Match, slip: Slip, side_id: int, own_pile: OwnPile) -> None:
    """`own_pile` numbers the sides as `match` does, whose seats may have been swapped since."""
    with locked(match) as book:
        if delivered(match, slip):
            return
        check_open(book)
        check_still_fits(book, slip)
        if _comes_after_change(book.during(slip.stint), slip):
            raise _who_played(book, slip)
        book = book.during(slip.stint)
        side = book.side_ids.index(side_id)
        as_read = enumerate(book.side_ids_as_read(match))
        own_pile = own_pile.renumbered({was: book.side_ids.index(id_) for was, id_ in as_read})
        if slip.number > book.next_number:
            raise OutOfDate(Code.SKIPS_AHEAD, next=book.next_number)
        own_piles = book.own_piles()
        if slip.number < book.next_number:
            is_theirs = slip.number > book.record.deals_before
            if not (is_theirs and agrees(own_pile, side, book.deal(slip.number), book.rules)):
                raise OutOfDate(Code.DEAL_SAVED_MEANWHILE, book.entries[slip.number - 1])
            _sign(match, slip)
        elif side in own_piles.handed_in and own_piles.handed_in[side].says_the_same(own_pile):
            # It is now this phone's pile too, and no longer the first one's to take back.
            twins = match.receipts.filter(own_pile=own_piles.rows_by_side[side])
            twins.exclude(token=slip.token).update(own_pile=None)
            _sign(match, slip)
        else:
            _check_not_over_another(match, own_piles, slip, side)
            _sign(match, slip, own_pile=store_own_pile(book, side, own_pile))


def _check_not_over_another(match: Match, own_piles: OwnPiles, slip: Slip, side: int) -> None:
    receipt = _receipt(match, slip)
    own = str(receipt.own_pile_id) if receipt and _mends(slip, receipt) else ""
    if own_piles.fingerprint_of(side) not in ("", slip.over, own):
        raise OutOfDate(Code.PILE_HANDED_IN)


class Withdrawal(NamedTuple):
    undone: int | None = None
    """The number of the deal that it changed."""
    too_late: bool = False
    """The slip had arrived, and what it stored must stay."""


def withdraw(match: Match, slip: Slip, is_pile: bool = False) -> Withdrawal:
    """Undoes a slip that did arrive, and stops one that is still on its way.

    What others have corrected since, or saved too, is theirs.
    """
    with locked(match) as book:
        check_open(book)
        receipt, outcome = _receipt(match, slip), Withdrawal()
        if receipt and not _mends(slip, receipt):
            return outcome
        if receipt and is_pile:
            outcome = _take_pile_back(book, slip, receipt)
        elif receipt:
            outcome = _take_deal_back(book, receipt)
        _sign(match, slip, entry=None, replaced=None, own_pile=None)
        return outcome


def _take_pile_back(book: Scorebook, slip: Slip, receipt: Receipt) -> Withdrawal:
    if receipt.own_pile is None:  # it is in a deal by now, or another phone's too
        return Withdrawal(too_late=True)
    if slip.over:  # the pile that it replaced is gone, so the side would be left with none
        return Withdrawal(too_late=True)
    receipt.own_pile.delete()
    touch(book.match)
    return Withdrawal()


def _take_deal_back(book: Scorebook, receipt: Receipt) -> Withdrawal:
    if (own := _own_slot(book, receipt)) is None:
        _hand_on(receipt)
        return Withdrawal()
    if receipt.replaced is None:
        return Withdrawal(remove_deal(book.match, own.pk))
    stint = book.at(own.number)
    if any(deal_faults(book.deal_of(receipt.replaced), stint.rules, stint.record.sides)):
        return Withdrawal(too_late=True)  # the rules have changed since
    _put_back(book, own, receipt.replaced)
    return Withdrawal(own.number)


def _put_back(book: Scorebook, slot: Slot, old: Entry) -> None:
    """It comes back as a new entry, which the slip that stored it can still mend or withdraw."""
    replace_entry(book, slot, replace(book.deal_of(old), id=None))
    receipts, new = book.match.receipts, book.match.entries.get(number=slot.number)
    receipts.filter(entry=old).update(entry=new)
    receipts.filter(replaced=old).update(replaced=new)


def _hand_on(receipt: Receipt | None) -> None:
    """A slip gives up an entry that others have saved too, or have corrected.

    If they take theirs back as well, what stood before this slip must return, and not this.
    """
    if receipt is None or receipt.entry_id in (None, receipt.replaced_id):
        return
    heir = _copies(receipt).first() or receipt.match.receipts.filter(replaced=receipt.entry).first()
    if heir:
        heir.replaced_id = receipt.replaced_id
        heir.save()


def _copies(receipt: Receipt) -> QuerySet[Receipt]:
    """Of slips that found this entry in their place, and said the same."""
    return receipt.match.receipts.filter(entry=receipt.entry_id, replaced=receipt.entry_id)


def _twin(book: Scorebook, slip: Slip, deal: Deal) -> Slot | None:
    """The same deal, stored under another number by someone else after the pad was opened."""
    unseen = {change.after for change in book.meanwhile(slip.seen).changes}
    twins = [slot for slot in book.entries if slot.pk in unseen and book.holds(slot.number, deal)]
    if twins and slip.phone:
        own = set(book.match.receipts.filter(phone=slip.phone).values_list("entry_id", flat=True))
        twins = [slot for slot in twins if slot.pk not in own]
    return twins[-1] if twins else None


def receipt_for(match: Match, token: str) -> Receipt | None:
    return next(iter(queries.where(Receipt, "match_id = %s AND token = %s", match.pk, token)), None)


def _receipt(match: Match, slip: Slip) -> Receipt | None:
    return receipt_for(match, slip.token) if slip.version else None


def _mends(slip: Slip, receipt: Receipt | None) -> bool:
    return receipt is not None and receipt.version < (slip.version or 0)


def _own_slot(book: Scorebook, receipt: Receipt | None) -> Slot | None:
    """Where the slip's deal stands, if nobody else has saved it too."""
    if receipt is None or receipt.entry_id is None or _copies(receipt).exists():
        return None
    return next((slot for slot in book.entries if slot.pk == receipt.entry_id), None)


def _sign(match: Match, slip: Slip, **stored: object) -> None:
    if slip.version:
        fields = {"version": slip.version, "slip_id": slip.id, "phone": slip.phone, **stored}
        receipt = _receipt(match, slip) or Receipt(match=match, token=slip.token)
        for name, value in fields.items():
            setattr(receipt, name, value)
        receipt.save()
