"""Starting a match, and changing what is not a deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.http import Http404

from referee import amendments
from referee.fault_codes import Code
from referee.formats.deals import write_deal
from referee.formats.positions import write_dispute
from referee.formats.rules import write_rules
from referee.games import GAMES
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Position
from referee.score.matches import Record
from referee.seating import side_order
from scoring.keys import new_key
from scoring.matches import series, signals
from scoring.matches.history import Kind
from scoring.matches.models import Entry, Match
from scoring.matches.scorebook import Scorebook
from scoring.matches.services.changes import (
    Conflict,
    check_open,
    entry_for,
    fields_of,
    locked,
    log,
    replace_entry,
    save,
    setup_of,
    touch,
)
from scoring.wording.names import stored_name


@transaction.atomic
def start_match(
    record: Record,
    idempotency_key: str | None = None,
    sequel_to: Match | None = None,
    target_by_hand: bool = False,
) -> Match:
    """A repeat of the same `idempotency_key` gets the match that the first one made."""
    house_rules = GAMES[record.rules.game].house_rules(record.rules, len(record.sides))
    match, created = Match.objects.get_or_create(
        idempotency_key=idempotency_key or new_key(),
        defaults={
            **fields_of(record),
            "series": sequel_to.series if sequel_to else new_key(),
            "target_by_hand": target_by_hand or "target" in house_rules,
            "side_ids": series.side_ids(record.sides, sequel_to),
            "player_ids": series.player_ids(record.sides, sequel_to),
        },
    )
    if created:
        Entry.objects.bulk_create(
            entry_for(match, deal, number) for number, deal in enumerate(record.deals, 1)
        )
        match.changes.create(kind=Kind.STARTED, number=len(record.deals))
    return match


def start_rematch(book: Scorebook) -> Match:
    """Everyone who asks gets the same one."""
    record = amendments.rematch_of(book.record, book.score)
    with locked(book.match) as now:
        match = now.match
        touch(match)  # so that the other phones offer it
        if rematch := series.rematch(match):
            return rematch
        rematch = start_match(record, series.rematch_mark(match), match, match.target_by_hand)
        signals.rematched.send(Match, match=match, rematch=rematch)
        return rematch


def change_rules(
    match: Match,
    rules: Rules,
    target_by_hand: bool,
    last_captures: Mapping[int, int],
    seen: int | None = None,
) -> None:
    """`last_captures` gives, by entry, the side id for deals that were entered without one."""
    with locked(match) as book:
        if book.rules not in (rules, book.meanwhile(seen).rules):
            raise Conflict(Code.MATCH_CHANGED)
        answers = {
            index: book.match.side_ids.index(last_captures[entry.pk])
            for index, entry in enumerate(book.entries)
            if entry.pk in last_captures
        }
        record = amendments.under_rules(book.record, rules, answers)
        for entry, was, deal in zip(book.entries, book.record.deals, record.deals, strict=True):
            if deal != was:
                replace_entry(book, entry, replace(deal, id=None))
        book.match.setup, book.match.target_by_hand = setup_of(record), target_by_hand
        if rules == book.rules:
            save(book.match)
        else:
            details = {"before": write_rules(book.rules), "after": write_rules(rules)}
            log(book, Kind.RULES, details=details)


def change_start_totals(match: Match, by_id: Mapping[int, int], seen: int | None = None) -> bool:
    """False means that they were so already."""
    with locked(match) as book:
        check_open(book)
        before = list(book.record.totals_at_start)
        after = [by_id.get(side.id, 0) for side in book.sides]
        if after == before:
            return False
        meanwhile = book.meanwhile(seen)
        if meanwhile.of_kind(Kind.TOTALS) or meanwhile.other_sides:
            raise Conflict(Code.MATCH_CHANGED)
        book.match.setup = setup_of(book.record.with_start_totals(after))
        names = [stored_name(side.players) for side in book.sides]
        log(book, Kind.TOTALS, details={"sides": names, "before": before, "after": after})
        return True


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
            raise Conflict(Code.MATCH_CHANGED)
        after = amendments.reseated(before, seats, came_from, first_dealer)
        sides = after.sides
        order = side_order(came_from, len(sides))
        moved = list(came_from) != sorted(came_from)
        if not moved and (sides, first_dealer) == (before.sides, before.first_dealer):
            return
        entries = list(match.entries.all())
        for entry in entries:
            dealer = book.score.deals[entry.number - 1].dealer if entry.number else 0
            deal = amendments.deal_reseated(book.deal_of(entry), before, dealer, came_from)
            entry.deal = write_deal(deal)
        Entry.objects.bulk_update(entries, ["deal"])
        players = series.players(book.match)
        book.match.player_ids = [players[seat] for seat in came_from]
        book.match.side_ids = [book.match.side_ids[side] for side in order]
        book.match.setup = setup_of(after)
        details = {
            "before": {"seats": now, "first_dealer": before.first_dealer},
            "after": {"seats": list(seats), "first_dealer": first_dealer},
            "came_from": list(came_from),
        }
        log(book, Kind.PLAYERS, details=details)


def save_ruling(match: Match, position: Position, move: Move) -> None:
    """The score is as it was, so the revision stays."""
    details = write_dispute(position, move)
    with locked(match) as book:
        last = match.changes.latest("pk")
        if (last.kind, last.details) != (Kind.RULING, details):
            match.changes.create(kind=Kind.RULING, details=details)
            touch(book.match)


def delete_match(match: Match, seen: int | None = None) -> None:
    with locked(match) as book:
        if seen not in (None, book.match.revision):
            raise Conflict(Code.MATCH_CHANGED)
        book.match.delete()


def replace_key(match: Match, phone: str = "") -> str:
    """Other phones keep the match on their list, to watch. `phone` can find the new link there."""
    with locked(match) as book:
        if book.match.key != match.key:  # whoever holds the old link must not learn the new one
            raise Http404
        book.match.key = new_key()
        book.match.bookmarks.exclude(phone=phone).update(can_score=False)
        if phone:
            book.match.bookmarks.update_or_create(phone=phone, defaults={"can_score": True})
        touch(book.match)
        book.match.changes.create(kind=Kind.LINK)
        return book.match.key
