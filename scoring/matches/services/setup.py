"""Starting a match, and changing what is not a deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F

from referee import amendments
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.positions import write_dispute
from referee.formats.rules import write_rules
from referee.games import GAMES
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Position
from referee.score.matches import Record
from scoring.keys import new_key
from scoring.matches import hooks, series, signals
from scoring.matches.history import Kind
from scoring.matches.models import Change, EarlierWin, Match
from scoring.matches.services.changes import (
    OutOfDate,
    check_open,
    check_revision,
    locked,
    log,
    replace_entry,
    save,
    setup_of,
    touch,
)
from scoring.matches.services.storing import delete_matches, store_matches, unstored_match
from scoring.people.mentions import mention, mentions_by_side
from scoring.web import links
from scoring.web.creating import create_once
from scoring.web.models import Role
from scoring.wording.names import stored_name


def start_match(
    record: Record,
    idempotency_key: str = "",
    people: Sequence[int | None] = (),
    target_by_hand: bool = False,
    **fields: Any,
) -> Match:
    """`people` are by seat. Without them, each name in the record is a new person."""
    idempotency_key = idempotency_key or new_key()
    game = GAMES[record.rules.game]
    house_rules = game.house_rules(record.rules, len(record.sides), record.max_deals)

    def create() -> Match:
        unstored = unstored_match(
            record,
            people or [None] * record.players,
            idempotency_key=idempotency_key,
            target_by_hand=target_by_hand or "target" in house_rules,
            **fields,
        )
        store_matches([unstored])
        return unstored.match

    return create_once(Match, idempotency_key, create)


@transaction.atomic
def start_from_pocket(record: Record, idempotency_key: str, wins: Sequence[Sequence[int]]) -> Match:
    """`wins` has the winners' seats for each earlier match of its run."""
    match = start_match(record, idempotency_key)
    with locked(match) as book:
        is_repeat = book.revision > 1 or match.earlier_wins.exists()
        if not is_repeat:
            EarlierWin.objects.bulk_create(
                EarlierWin(match=match, number=number, person_id=book.people[seat].person)
                for number, seats in enumerate(wins, 1)
                for seat in seats
            )
    return match


def start_sequel(
    earlier: Match, record: Record, idempotency_key: str = "", by_hand: bool = False
) -> Match:
    """Goes on with the series of `earlier`, which has the same names in any seats."""
    with locked(earlier) as book:
        people = series.same_people(record.sides, book)
        if people is None:
            return start_match(record, idempotency_key, target_by_hand=by_hand)
        side_ids = series.side_ids(record.sides, book)
        return start_match(
            record, idempotency_key, people, by_hand, series=earlier.series, side_ids=side_ids
        )


def start_rematch(finished: Match) -> Match:
    """Everyone who asks gets the same one."""
    with locked(finished) as book:
        match = book.match
        touch(match)  # so that the other phones offer it
        if rematch := series.rematch(match):
            return rematch
        record = amendments.rematch_of(book.record, book.score)
        rematch = start_sequel(match, record, series.rematch_key(match), match.target_by_hand)
        signals.rematched.send(Match, match=match, rematch=rematch)
        return rematch


def change_rules(
    match: Match,
    rules: Rules,
    target_by_hand: bool,
    last_captures: Mapping[int, int],
    seen: int | None = None,
    max_deals: int | None = None,
) -> None:
    """`last_captures` gives, by entry, the side id for deals that were entered without one."""
    with locked(match) as book:
        is_so_already = (rules, max_deals) == (book.rules, book.record.max_deals)
        if not is_so_already and book.meanwhile(seen).has_other_rules:
            raise OutOfDate(Code.MATCH_CHANGED)
        answers = {
            index: book.at(entry.number).side_ids.index(last_captures[entry.pk])
            for index, entry in enumerate(book.entries)
            if entry.pk in last_captures
        }
        record = replace(amendments.under_rules(book.record, rules, answers), max_deals=max_deals)
        for entry, was, deal in zip(book.entries, book.record.deals, record.deals, strict=True):
            if deal != was:
                replace_entry(book, entry, replace(deal, id=None))
        book.match.setup, book.match.target_by_hand = setup_of(record), target_by_hand
        if is_so_already:
            save(book.match)
        else:
            details = {
                "before": write_rules(book.rules),
                "after": write_rules(rules),
                "deals": [book.record.max_deals, max_deals],
            }
            log(book, Kind.RULES, details=details)


def change_start_totals(
    match: Match, by_id: Mapping[int, int], seen: int | None = None, stint: int = 0
) -> bool:
    """Those that the sides of a stint began on. False means that they were so already."""
    with locked(match) as book:
        check_open(book)
        then = book.during(stint)
        before = list(then.record.totals_at_start)
        after = [by_id.get(side.id, before[side.number]) for side in then.sides]
        if after == before:
            return False
        meanwhile = then.meanwhile(seen)
        if meanwhile.of_kind(Kind.TOTALS) or meanwhile.other_sides or then.stint != stint:
            raise OutOfDate(Code.MATCH_CHANGED)
        record = amendments.with_start_totals_in(book.record, len(then.earlier), after)
        book.match.setup = setup_of(record)
        mentions = mentions_by_side(then.people, len(then.sides))
        names = [stored_name(side) for side in mentions]
        log(book, Kind.TOTALS, details={"sides": names, "before": before, "after": after})
        return True


def set_dealer(match: Match, person: int, number: int) -> None:
    """For deal `number`, which must be the next. A person is the same whoever has moved since."""
    with locked(match) as book:
        check_open(book)
        people = [who.person for who in book.people]
        if person not in people or number != book.next_number or not book.is_in_play:
            raise OutOfDate(Code.MATCH_CHANGED)
        seat = people.index(person)
        if seat != book.score.dealer:
            if hooks.BEING_FOLLOWED(book.match):  # its moves would become other players'
                raise refuse(Code.DEAL_BEING_FOLLOWED)
            book.match.setup = setup_of(amendments.with_dealer(book.record, seat))
            log(book, Kind.DEALER, number=number, details={"name": mention(book.people[seat])})


def set_date(match: Match, day: date) -> None:
    with locked(match) as book:
        if day != book.record.date:
            book.match.setup = setup_of(replace(book.record, date=day))
            log(book, Kind.DATE, details={"date": day.isoformat()})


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
        check_revision(book, seen)
        delete_matches([match.pk])


def replace_key(match: Match, phone: str = "") -> str:
    """Other phones keep the match on their list, to watch. Returns the new key."""
    with locked(match) as book:
        links.replace_owners_link(book.match, match.key, phone)
        touch(book.match)
        book.match.changes.create(kind=Kind.LINK)
        return book.match.key


def replace_keys(match_ids: Sequence[int]) -> None:
    """Of many matches at once, in the caller's transaction."""
    matches = list(Match.objects.filter(pk__in=match_ids).select_for_update().order_by("pk"))
    links.replace_links(matches, Role.OWNER)
    Match.objects.bulk_update(matches, ["key", "link_replaced"])
    Match.objects.filter(pk__in=match_ids).update(pulse=F("pulse") + 1)
    Change.objects.bulk_create(Change(match=match, kind=Kind.LINK) for match in matches)
