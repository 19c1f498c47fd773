"""Who sits where. Respelling a name and seating another person are different changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from referee import amendments
from referee.fault_codes import Code
from referee.formats.deals import write_deal
from referee.seating import side_order
from scoring.matches import hooks, signals
from scoring.matches.history import Kind
from scoring.matches.models import ChangeMention, EarlierSeat, Entry, Match, Seat
from scoring.matches.scorebook import Scorebook
from scoring.matches.services.changes import OutOfDate, locked, log, setup_of
from scoring.matches.services.storing import store_seats
from scoring.people import services as persons
from scoring.people.hooks import LockOrder, NameChange, around_name_change
from scoring.people.mentions import mention
from scoring.people.roster import Roster
from scoring.people.who import Who
from scoring.web.locking import in_turns


def correct_players(
    match: Match,
    seating_id: str,
    seats: Sequence[str],
    came_from: Sequence[int],
    first_dealer: int,
    replaced: Collection[int] = (),
) -> None:
    """Puts the stint's seats right: `seats[n]` is the name of whoever sat in seat `came_from[n]`.

    `replaced` holds the former seats that somebody else takes. Any other new name is a respelling.
    """
    with locked(match) as book:
        is_so_already = (book.seats, book.record.first_dealer) == (tuple(seats), first_dealer)
        if seating_id != book.seating_id:
            if is_so_already:
                return  # a double tap
            raise OutOfDate(Code.MATCH_CHANGED)
        if is_so_already and list(came_from) == sorted(came_from):
            return

        roster = Roster(hooks.MEMBERS(book.match))
        people = _people_after(book, roster, seats, came_from, replaced)
        respelled = {
            book.people[seat]: name
            for name, seat in zip(seats, came_from, strict=True)
            if seat not in replaced and name != book.people[seat].name
        }
        _move_deals(book, came_from)
        after = amendments.reseated(book.record, seats, came_from, first_dealer)
        order = side_order(came_from, len(after.sides))
        book.match.side_ids = [book.match.side_ids[side] for side in order]
        book.match.setup = setup_of(after)
        set_people(book.match, people)

        details = {
            "before": _seating(book.people, book.record.first_dealer),
            "after": _seating(people, first_dealer),
            "came_from": list(came_from),
            "stint": book.stint,
        }
        for who, seat in zip(people, came_from, strict=True):
            if who != book.people[seat]:
                _correct_earlier_seats(book.match, book.people[seat], who)
        log(book, Kind.PLAYERS, details=details)
        for who, name in respelled.items():
            _respell(book.match, roster, who, name)


def _correct_earlier_seats(match: Match, was: Who, really: Who) -> None:
    """In every earlier stint, but for any in which another seat has that person or that name."""
    seats = match.earlier_seats
    is_alike = Q(person__in=persons.counted_as([really.person])) | Q(name=really.name)
    taken = seats.exclude(person=was.person).filter(is_alike)
    own = seats.filter(person=was.person, name=was.name)
    own.exclude(stint__in=list(taken.values_list("stint", flat=True))).update(
        person=really.person, name=really.name
    )


def give_earlier_seats(match: Match, leaver: int, person: int, only_as: str = "") -> None:
    """Somebody who left the match was really that person, unless the two sat there together."""
    with locked(match) as book:
        if persons.counted_as([person]).isdisjoint(book.at_table_with(leaver)):
            correct_people(match, {}, only_as, gone={leaver: person})


def _respell(match: Match, roster: Roster, who: Who, name: str) -> None:
    """The match has the new spelling already. This takes it to the other matches of its run."""
    persons.check_not_erased(who.person)
    if not persons.only_matches_know(who.person):
        return  # a match's link gives no way into a club or a tournament, which keep their spelling
    persons.respell(who, name)
    if member := roster.called(name):
        give_seats(Seat.objects.filter(person=who.person, match__series=match.series), member)


def give_seats(seats: QuerySet[Seat], person: int) -> None:
    """That person really sat in these seats, but for any in a match where they have another."""
    themselves = persons.counted_as([person])

    def give(seat: Seat) -> None:
        with locked(seat.match) as book:
            is_still_there = book.people[seat.number] == seat.who
            if is_still_there and themselves.isdisjoint(book.at_table_with(seat.person_id)):
                correct_people(seat.match, {seat.number: person})

    in_turns(list(seats.select_related("match").order_by("match")), give)


def set_people(match: Match, people: Sequence[Who]) -> None:
    """Under the match's lock. The caller saves the match afterwards."""
    match.seats.all().delete()
    store_seats([(match, people)])


def correct_people(
    match: Match, by_seat: Mapping[int, int], only_as: str = "", gone: Mapping[int, int] = {}
) -> None:
    """Says which persons were really in some seats. The names that they played under stay.

    The history and earlier stints follow, but with `only_as` only where they have that name.
    `gone` says who people without a seat really were.
    """
    with locked(match) as book:
        really = {book.people[number].person: person for number, person in by_seat.items()}
        really.update(gone)
        in_the_past: list[QuerySet[Any]] = [
            ChangeMention.objects.filter(line__match=match),
            match.earlier_seats.all(),
        ]
        for rows in in_the_past:
            for row in list(rows.filter(person__in=really)):
                if only_as in ("", row.name):
                    rows.filter(pk=row.pk).update(person=really[row.person_id])
        for win in list(match.earlier_wins.filter(person__in=really)):
            match.earlier_wins.filter(pk=win.pk).update(person=really[win.person_id])
        for number, person in by_seat.items():
            match.seats.filter(number=number).update(person=person)
        mark_people_changed(Match.objects.filter(pk=match.pk))
        after = Scorebook.of(Match.objects.get(pk=match.pk))
        signals.result_changed.send(Match, book=after)
        persons.forget_unused(list(really))


def mark_people_changed(matches: QuerySet[Match], **more: object) -> None:
    matches.update(pulse=F("pulse") + 1, people_changed_at=timezone.now(), **more)


@around_name_change(LockOrder.MATCHES)
@contextmanager
def _show_new_name_in_matches(change: NameChange) -> Iterator[None]:
    seats = Seat.objects.filter(person__in=change.people)
    earlier_seats = EarlierSeat.objects.filter(person__in=change.people)
    matches = Match.objects.filter(
        pk__in=seats.values("match").union(earlier_seats.values("match"))
    )
    list(matches.select_for_update().order_by("pk").values_list("pk"))
    # Two players of one match cannot have the same name, so there the old spelling stays.
    namesakes = Seat.objects.filter(match__in=matches, name=change.name)
    beside_namesakes = seats.filter(name=change.was or "", match__in=namesakes.values("match"))
    kept = list(beside_namesakes.values_list("pk", flat=True))
    in_same_stint = EarlierSeat.objects.filter(match=OuterRef("match"), stint=OuterRef("stint"))
    earlier = earlier_seats.filter(Exists(in_same_stint.filter(name=change.name)))
    kept_earlier = list(earlier.filter(name=change.was or "").values_list("pk", flat=True))
    yield
    Seat.objects.filter(pk__in=kept).update(name=change.was)
    EarlierSeat.objects.filter(pk__in=kept_earlier).update(name=change.was)
    mark_people_changed(matches, revision=F("revision") + 1)


def _people_after(
    book: Scorebook,
    roster: Roster,
    seats: Sequence[str],
    came_from: Sequence[int],
    replaced: Collection[int],
) -> list[Who]:
    """In the new order of seats. `came_from` and `replaced` go by the former one."""
    staying = [who.person for seat, who in enumerate(book.people) if seat not in replaced]
    seated = persons.counted_as(staying)
    people = []
    for name, seat in zip(seats, came_from, strict=True):
        person = book.people[seat].person
        if seat in replaced:
            leaving = persons.counted_as([person])
            person = newcomer(book.match, roster, name, cannot_be=seated | leaving)
            seated |= persons.counted_as([person])
        people.append(Who(person, name))
    return people


def newcomer(match: Match, roster: Roster, name: str, cannot_be: Collection[int]) -> int:
    """The member of that name, or else an earlier player of the run, or else a new person."""
    for person in (roster.called(name), *_called_in_the_run(match, name)):
        if person and person not in cannot_be:
            return person
    [stranger] = persons.introduce([name])
    return stranger.person


def _called_in_the_run(match: Match, name: str) -> list[int]:
    """Somebody who comes back after a match away keeps their wins in the running tally."""
    seats = Seat.objects.filter(match__series=match.series).order_by("-match")
    earlier_seats = EarlierSeat.objects.filter(match__series=match.series).order_by("-pk")
    rows = [*seats.values_list("person", "name"), *earlier_seats.values_list("person", "name")]
    return [person for person, played_as in rows if played_as.casefold() == name.casefold()]


def _move_deals(book: Scorebook, came_from: Sequence[int]) -> None:
    """Piles and moves follow their players, in removed and corrected deals too."""
    entries = list(book.match.entries.filter(stint=book.stint))
    for entry in entries:
        dealer = book.score.deals[entry.number - 1].dealer if entry.number else 0
        deal = amendments.deal_reseated(book.deal_of(entry), book.record, dealer, came_from)
        entry.deal = write_deal(deal)
    Entry.objects.bulk_update(entries, ["deal"])


def _seating(people: Sequence[Who], first_dealer: int) -> dict[str, object]:
    """The history shows each seating with the names of its time."""
    seats = [mention(who, as_spelled=True) for who in people]
    return {"seats": seats, "first_dealer": first_dealer}
