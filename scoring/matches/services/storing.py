"""Making the rows of new matches, and deleting matches with all that only they used."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from referee import score_match
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.matches import signals
from scoring.matches.history import Kind
from scoring.matches.models import (
    Change,
    ChangeMention,
    EarlierSeat,
    EarlierWin,
    Entry,
    Match,
    Result,
    Seat,
)
from scoring.matches.results import MatchResult
from scoring.matches.services.changes import entry_for, setup_of
from scoring.matches.stints import StintPlayers, side_ids_after
from scoring.people import services as persons
from scoring.people.who import Who
from scoring.web import links, queries

Seating = Sequence[tuple[int | None, str]]
"""Each seat's person and name. A seat without a person gets a new one."""


class UnstoredStint(NamedTuple):
    stint: int
    side_ids: Sequence[int]
    seats: Seating


class Unstored(NamedTuple):
    """A match that is worked out but not written yet, so that the write lock is held briefly."""

    match: Match
    seats: Seating
    earlier: Sequence[UnstoredStint]
    entries: list[Entry]
    result: MatchResult | None

    def weight(self) -> int:
        """About how many rows it will write."""
        return 4 + len(self.entries)


def unstored_match(
    record: Record,
    people: Sequence[int | None],
    result: MatchResult | None = None,
    score: MatchScore | None = None,
    earlier_people: Sequence[Sequence[int | None]] = (),
    **fields: object,
) -> Unstored:
    """`people` are by seat, with None for a new person. A caller who has the `score` gives it.

    Without a `result`, the match has whichever its deals give.
    """
    score = score or score_match(record)
    times = (deal.at for deal in record.deals if deal.at)
    *earlier, last = _stints_of(record, earlier_people)
    fields.setdefault("side_ids", last.side_ids)
    match = Match(
        setup=setup_of(record),
        started_at=record.started or min(times, default=timezone.now()),
        totals=list(score.totals),
        played_out=score.winner is not None,
        **fields,
    )
    entries = [
        entry_for(match, deal, index + 1, stint)
        for stint, then in enumerate(record.stints(), -len(earlier))
        for index, deal in then.own_deals()
    ]
    seats = list(zip(people, by_seat(record.sides), strict=True))
    return Unstored(match, seats, earlier, entries, result or MatchResult.of_deals(score))


def _stints_of(record: Record, people: Sequence[Sequence[int | None]]) -> list[UnstoredStint]:
    stints: list[UnstoredStint] = []
    for index, then in enumerate(record.stints()):
        if then.earlier:
            side_ids = side_ids_after([one.side_ids for one in stints], then.earlier[-1].carried)
        else:
            side_ids = list(range(len(then.sides)))
        known = people[index] if index < len(people) else [None] * then.players
        seats = list(zip(known, by_seat(then.sides), strict=True))
        stints.append(UnstoredStint(index - len(record.earlier), side_ids, seats))
    return stints


def store_matches(unstored: Sequence[Unstored]) -> None:
    """Takes the same few queries for a whole round as for one match."""
    Match.objects.bulk_create(one.match for one in unstored)
    store_seats([(one.match, one.seats) for one in unstored])
    for one in unstored:
        if one.earlier:
            _store_earlier_seats(one.match, one.earlier)
    Entry.objects.bulk_create(entry for one in unstored for entry in one.entries)
    Result.objects.bulk_create(
        Result(match_id=one.match.pk, **one.result._asdict()) for one in unstored if one.result
    )
    Change.objects.bulk_create(
        Change(match=one.match, kind=Kind.STARTED, number=len(one.entries)) for one in unstored
    )


def _store_earlier_seats(match: Match, stints: Sequence[UnstoredStint]) -> None:
    """A record has only names, so one name in several stints is taken for one person."""
    known = [seat.who for seat in match.seats.order_by("number")]
    for stint, side_ids, seats in stints:
        people: list[Who] = []
        for person, name in seats:
            namesake = next((who for who in known if who.name == name and who not in people), None)
            people.append(Who(person, name) if person else namesake or persons.introduce([name])[0])
        known += people
        players = StintPlayers(stint, tuple(side_ids), tuple(people))
        EarlierSeat.objects.bulk_create(earlier_seats(match, players))


def earlier_seats(match: Match, players: StintPlayers) -> list[EarlierSeat]:
    stint, side_ids, people = players
    return [
        EarlierSeat(
            match=match,
            stint=stint,
            number=number,
            side_id=side_ids[number % len(side_ids)],
            person_id=who.person,
            name=who.name,
        )
        for number, who in enumerate(people)
    ]


def store_seats(seatings: Sequence[tuple[Match, Seating]]) -> None:
    unknown = [name for _match, seats in seatings for person, name in seats if person is None]
    newcomers = (who.person for who in persons.introduce(unknown))
    rows = [
        (match.pk, number, number % len(match.side_ids), person or next(newcomers), name)
        for match, seats in seatings
        for number, (person, name) in enumerate(seats)
    ]
    queries.insert(Seat, ("match_id", "number", "side", "person_id", "name"), rows)


@transaction.atomic
def delete_matches(match_ids: Collection[int]) -> None:
    if not match_ids:
        return
    matches = Match.objects.filter(pk__in=match_ids)
    # Locked first, because a deal may be arriving.
    keys = list(matches.select_for_update().order_by("pk").values_list("key", "watch_key"))
    signals.deleting.send(Match, match_ids=match_ids)
    _hand_on_earlier_wins(match_ids)
    seats = Seat.objects.filter(match__in=match_ids)
    mentions = ChangeMention.objects.filter(line__match__in=match_ids)
    people = {*seats.values_list("person", flat=True), *mentions.values_list("person", flat=True)}
    for model in (EarlierSeat, EarlierWin):
        people.update(model.objects.filter(match__in=match_ids).values_list("person", flat=True))
    mentions.delete()
    # The ORM would load every line of the histories, to look for mentions once more.
    with connection.cursor() as cursor:
        among = queries.placeholders(match_ids)
        cursor.execute(f"DELETE FROM matches_change WHERE match_id IN ({among})", list(match_ids))
    matches.only("pk").delete()
    links.forget_keys(key for pair in keys for key in pair)
    persons.forget_unused(people)


def _hand_on_earlier_wins(match_ids: Collection[int]) -> None:
    """They belong to the run, so another of its matches carries them from now on."""
    wins = EarlierWin.objects.filter(match__in=match_ids)
    for series in set(wins.values_list("match__series", flat=True)):
        staying = Match.objects.filter(series=series).exclude(pk__in=match_ids)
        if heir := staying.select_for_update().order_by("pk").first():
            wins.filter(match__series=series).update(match=heir)
