"""Every change to a match. Each is one transaction that also writes the history and the totals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from referee import score_match, write_record
from referee.deal_checks import deal_faults
from referee.deals import Deal
from referee.faults import Fault, Refused, refuse_any
from referee.formats.deals import write_deal
from referee.formats.positions import write_dispute
from referee.formats.rules import write_rules
from referee.games import GAMES
from referee.matches import MAX_DEALS, Record
from referee.moves import Move
from referee.positions import Position
from referee.rules import Rules
from referee.seating import same_partners, side_order, sides_of
from referee.sweeps import order_matters
from scoring.keys import fingerprint, new_key
from scoring.matches import series
from scoring.matches.models import Change, Entry, Match
from scoring.matches.scorebook import Scorebook

Kind = Change.Kind


class Conflict(Exception):
    """The request was made for a state that the match is no longer in."""

    def __init__(self, code: str, rival: Entry | None = None, **values: int) -> None:
        super().__init__(code)
        self.fault = Fault(code, (), values)
        self.rival = rival
        """The stored deal that stands where this one was meant to go."""


@transaction.atomic
def start_match(
    record: Record,
    started_by: str | None = None,
    sequel_to: Match | None = None,
    target_by_hand: bool = False,
) -> Match:
    """A repeat of the same `started_by` gets the match that the first one made."""
    score = score_match(record)
    house_rules = GAMES[record.rules.game].house_rules(record.rules, len(record.sides))
    match, created = Match.objects.get_or_create(
        started_by=started_by or new_key(),
        defaults={
            "series": sequel_to.series if sequel_to else new_key(),
            "setup": _setup(record),
            "target_by_hand": target_by_hand or "target" in house_rules,
            "side_ids": series.side_ids(record.sides, sequel_to),
            "totals": list(score.totals),
            "winner": score.winner,
        },
    )
    if created:
        Entry.objects.bulk_create(
            _entry(match, deal, number) for number, deal in enumerate(record.deals, 1)
        )
        match.changes.create(kind=Kind.STARTED, number=len(record.deals))
    return match


def start_rematch(book: Scorebook) -> Match:
    """Everyone who asks gets the same one. The deal passes on as if play had not stopped."""
    match = book.match
    record = replace(book.record, deals=(), first_dealer=book.score.dealer)
    return start_match(
        record, fingerprint(match.started_by, "rematch"), match, match.target_by_hand
    )


def add_deal(match: Match, number: int, deal: Deal, revision: int | None = None) -> bool:
    """Stores the next deal. False means that it was there already."""
    with locked(match) as book:
        if _seen(match, deal):
            return False
        _check_revision(book, revision)
        deal = _checked(book, match, deal)
        if number > book.next_number:
            raise Conflict("skips_ahead", next=book.next_number)
        if number < book.next_number:
            if not book.holds(number, deal):
                raise Conflict("other_deal_stored", book.entries[number - 1])
            if deal.id:  # so that a late retry of this copy cannot undo a removal
                _entry(match, deal, None).save()
            return False
        _check_room(book)
        entry = _entry(match, deal, number)
        entry.save()
        _log(book, Kind.ENTERED, number=number, after=entry)
        return True


def superseded(match: Match, number: int, deal: Deal) -> bool:
    """Whether a deal that was accepted once has since been corrected or removed."""
    if not match.entries.filter(client_id=deal.id, number=None).exists():
        return False
    return not Scorebook.of(match).holds(number, deal)


def correct_deal(match: Match, entry_id: int, deal: Deal, revision: int | None = None) -> None:
    with locked(match) as book:
        if _seen(match, deal):
            return
        _check_revision(book, revision)
        deal = _checked(book, match, deal)
        old = _standing(book, entry_id)
        _replace(book, old, deal)


def remove_deal(match: Match, entry_id: int, revision: int | None = None) -> None:
    with locked(match) as book:
        _check_revision(book, revision)
        if _successor(book, entry_id) is None and match.entries.filter(pk=entry_id).exists():
            return  # removed already
        entry = _standing(book, entry_id)
        number = book.entries.index(entry) + 1
        match.entries.filter(pk=entry.pk).update(number=None)
        _renumber(match, number + 1, by=-1)
        _log(book, Kind.REMOVED, number=number, before=entry)


def restore_deal(match: Match, removal: Change, last_capture: int | None = None) -> None:
    """Puts a removed deal back among the others, in the order that they were first entered.

    `last_capture` is a side id, for a deal that was removed before the last capture scored.
    """
    with locked(match) as book:
        if removal not in restorable(match.changes.order_by("pk")):
            return
        entry = match.entries.get(pk=removal.before_id or 0)
        deal = book.deal_of(entry)
        if deal.last_capture is None and last_capture in book.match.side_ids:
            deal = replace(deal, last_capture=book.match.side_ids.index(last_capture))
        refuse_any(deal_faults(deal, book.rules, book.record.sides))
        _check_room(book)
        first = _first_entries(book)
        number = 1 + sum(first[other.pk] < first[entry.pk] for other in book.entries)
        for since in match.changes.filter(pk__gt=removal.pk, kind=Kind.ENTERED):
            again = _successor(book, since.after_id or 0)
            if again and again.number and book.holds(again.number, deal):
                raise Refused([Fault("already_in_match", (), {"number": again.number})])
        _renumber(match, number, by=1)
        entry.number, entry.deal = number, write_deal(deal)
        entry.save()
        _log(book, Kind.RESTORED, number=number, after=entry)


def restorable(changes: Iterable[Change]) -> list[Change]:
    """The removals among `changes`, oldest first, that are the last word on their deal."""
    last_word = {
        entry: change for change in changes for entry in (change.before_id, change.after_id)
    }
    return [c for entry, c in last_word.items() if entry and c.kind == Kind.REMOVED]


def change_rules(
    match: Match, rules: Rules, target_by_hand: bool, last_captures: Mapping[int, int]
) -> None:
    """`last_captures` gives, by entry, the side id for deals that were entered without one."""
    with locked(match) as book:
        completed = {
            entry: replace(deal, last_capture=book.match.side_ids.index(last_captures[entry.pk]))
            for entry, deal in zip(book.entries, book.record.deals, strict=True)
            if entry.pk in last_captures
        }
        deals = tuple(map(completed.get, book.entries, book.record.deals))
        record = replace(book.record, rules=rules, deals=deals)
        refuse_any([*record.faults(), *_unordered_sweeps(book, rules)])
        for entry, deal in completed.items():
            _replace(book, entry, replace(deal, id=None))
        book.match.setup, book.match.target_by_hand = _setup(record), target_by_hand
        if rules == book.rules:
            _save(book.match)
        else:
            details = {"before": write_rules(book.rules), "after": write_rules(rules)}
            _log(book, Kind.RULES, details=details)


def change_players(
    match: Match,
    seating_id: str,
    seats: Sequence[str],
    came_from: Sequence[int],
    first_dealer: int,
) -> None:
    """Seats the players anew: `seats[n]` is the name of whoever sat in seat `came_from[n]`."""
    with locked(match) as book:
        now, before = list(book.seats), book.record
        if seating_id != book.seating_id:
            if (now, before.first_dealer) == (list(seats), first_dealer):
                return  # a double tap
            raise Conflict("match_changed")
        sides = sides_of(seats, len(before.sides))
        order = side_order(came_from, len(sides))
        if not same_partners(came_from, len(sides)):
            book.match.series = new_key()
        if order != tuple(sorted(order)):
            entries = list(match.entries.all())
            for entry in entries:
                entry.deal = write_deal(book.deal_of(entry).reordered(order))
            Entry.objects.bulk_update(entries, ["deal"])
            book.match.side_ids = [book.match.side_ids[side] for side in order]
        elif (sides, first_dealer) == (before.sides, before.first_dealer):
            return
        book.match.setup = _setup(replace(before, sides=sides, first_dealer=first_dealer))
        details = {
            "before": {"seats": now, "first_dealer": before.first_dealer},
            "after": {"seats": list(seats), "first_dealer": first_dealer},
            "came_from": list(came_from),
        }
        _log(book, Kind.PLAYERS, details=details)


def save_ruling(match: Match, position: Position, move: Move) -> None:
    """The score is as it was, so the revision stays."""
    details = write_dispute(position, move)
    with locked(match):
        last = match.changes.latest("pk")
        if (last.kind, last.details) != (Kind.RULING, details):
            match.changes.create(kind=Kind.RULING, details=details)


def delete_match(match: Match) -> None:
    with locked(match) as book:
        book.match.delete()


@contextmanager
def locked(match: Match) -> Iterator[Scorebook]:
    """The match as it is now, with every other writer waiting."""
    with transaction.atomic():
        yield Scorebook.of(get_object_or_404(Match.objects.select_for_update(), pk=match.pk))


def _log(book: Scorebook, kind: Change.Kind, **fields: object) -> None:
    _save(book.match)
    book.match.changes.create(kind=kind, at=book.match.changed_at, **fields)


def _save(match: Match) -> None:
    """Readers keep what they have read until the revision moves, so every write ends here."""
    score = Scorebook.of(match).score
    match.totals, match.winner = list(score.totals), score.winner
    match.revision += 1
    match.changed_at = timezone.now()
    match.save()


def _setup(record: Record) -> dict[str, object]:
    return write_record(replace(record, deals=()))


def _entry(match: Match, deal: Deal, number: int | None) -> Entry:
    return Entry(match=match, number=number, client_id=deal.id or "", deal=write_deal(deal))


def _seen(match: Match, deal: Deal) -> bool:
    return bool(deal.id) and match.entries.filter(client_id=deal.id).exists()


def _check_revision(book: Scorebook, revision: int | None) -> None:
    if revision not in (None, book.match.revision):
        raise Conflict("match_changed")


def _check_room(book: Scorebook) -> None:
    if len(book.entries) >= MAX_DEALS:
        raise Refused([Fault("too_many_deals", (), {"limit": MAX_DEALS})])


def _checked(book: Scorebook, as_read: Match, deal: Deal) -> Deal:
    """Seats may have been swapped between the caller's reading of the match and the lock."""
    deal = deal.reordered([as_read.side_ids.index(side.id) for side in book.sides])
    refuse_any(deal_faults(deal, book.rules, book.record.sides))
    return deal


def _unordered_sweeps(book: Scorebook, rules: Rules) -> Iterator[Fault]:
    """Sweeps that were entered as counts do not say who would have knocked whom down."""
    for index, deal in enumerate(book.record.deals):
        known = deal.moves or order_matters(deal.sweeps, book.rules)
        if order_matters(deal.sweeps, rules) and not known:
            yield Fault("several_sweep_holders", ("deals", index))


def _first_entries(book: Scorebook) -> dict[int, int]:
    """For each entry, the one that it goes back to through corrections."""
    first = {pk: pk for pk in book.match.entries.values_list("pk", flat=True)}
    for change in book.match.changes.filter(kind=Kind.CORRECTED).order_by("pk"):
        first[change.after_id or 0] = first[change.before_id or 0]
    return first


def _successor(book: Scorebook, entry_id: int) -> Entry | None:
    """What stands for an entry now: itself, its latest correction, or nothing."""
    corrections = book.match.changes.filter(kind=Kind.CORRECTED)
    corrected_to = dict(corrections.values_list("before_id", "after_id"))
    while entry_id in corrected_to:
        entry_id = corrected_to[entry_id]
    return next((entry for entry in book.entries if entry.pk == entry_id), None)


def _standing(book: Scorebook, entry_id: int) -> Entry:
    entry = _successor(book, entry_id)
    if entry is None or entry.pk != entry_id:
        raise Conflict("match_changed", entry)
    return entry


def _replace(book: Scorebook, old: Entry, deal: Deal) -> None:
    book.match.entries.filter(pk=old.pk).update(number=None)
    new = _entry(book.match, deal, old.number)
    new.save()
    _log(book, Kind.CORRECTED, number=old.number, before=old, after=new)


def _renumber(match: Match, first: int, by: int) -> None:
    # By way of negative numbers, because uniqueness is checked row by row.
    match.entries.filter(number__gte=first).update(number=-(F("number") + by))
    match.entries.filter(number__lt=0).update(number=-F("number"))
