"""Bringing an export in as a new club, with new links."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from referee import score_match
from referee.clubs.members import Member
from referee.clubs.outcomes import ended_at
from referee.formats import clubs
from referee.formats.packed_records import unpacked
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.services.changes import log
from scoring.clubs.services.counting import work_out
from scoring.clubs.services.deleting import HIDDEN
from scoring.matches import services as matches
from scoring.matches.results import MatchResult, Source, Status
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.web.hidden import ROWS_AT_ONCE, Step
from scoring.web.locking import batches

Laid = tuple[matches.Unstored, ClubMatch]


def restore(export: clubs.Export, idempotency_key: str = "") -> Club:
    played = list(export.matches)
    last_evening = max([export.evening.number, *(match.evening or 0 for match in played)])
    club = Club(
        name=export.name,
        house_rules=export.house_rules,
        season_starts=export.season_starts,
        time_zone=export.time_zone,
        tonight=export.evening._replace(number=last_evening)._asdict(),
    )
    club.evenings_counted = export.best_evenings
    return HIDDEN.import_row(club, _steps(club, export.members, played), idempotency_key)


def _steps(
    club: Club, members: Sequence[Member], played: Sequence[clubs.ClubMatch]
) -> Iterator[Step]:
    """Each is taken before the next is worked out, so a later one can use what is stored."""
    yield partial(_store_members, club, members)
    people = dict(club.members.values_list("number", "person"))
    laid = (_laid(club, match, people) for match in played)
    for batch in batches(laid, ROWS_AT_ONCE, lambda one: one[0].weight()):
        yield partial(_store_matches, batch)
    yield partial(log, club, "imported")


def _store_members(club: Club, members: Sequence[Member]) -> None:
    rows = Person.objects.bulk_create(Person(name=one.name, erased=one.erased) for one in members)
    people = {member.id: person.pk for member, person in zip(members, rows, strict=True)}
    club.members.bulk_create(
        club.members.model(
            club=club,
            person_id=people[member.id],
            number=member.id,
            retired=member.retired,
            aliases=member.aliases,
        )
        for member in members
    )
    for member in members:
        if member.merged_into:
            persons.merge(people[member.id], people[member.merged_into])


def _laid(club: Club, played: clubs.ClubMatch, people: Mapping[int, int]) -> Laid:
    record = unpacked(played.record)
    score = score_match(record)
    *earlier, seated = (
        [people[member] if member else None for member in by_seat(members)]
        for members in (*played.earlier, played.members)
    )
    unstored = matches.unstored_match(
        record, seated, _result(played, record, score), score, earlier
    )
    row = ClubMatch(
        club=club,
        match=unstored.match,
        evening=played.evening,
        table=played.table,
        aside=played.aside,
        former_tournament=played.tournament,
        ended=played.ended,
    )
    if unstored.result:
        row.ended = row.ended or ended_at(record, score) or record.started
    work_out(row, club, record, score, unstored.result)
    return unstored, row


def _result(played: clubs.ClubMatch, record: Record, score: MatchScore) -> MatchResult | None:
    """One from paper or from a tournament stays agreed, though no tournament comes along."""
    if played.result is None:
        return None
    result = MatchResult(*played.result, Source.DEALS, Status.CONFIRMED)
    if played.evening or not record.deals:
        return result._replace(source=Source.PAPER)
    return result._replace(source=Source.ORGANISER) if result.overrules(score) else result


def _store_matches(laid: Sequence[Laid]) -> None:
    matches.store_matches([unstored for unstored, _row in laid])
    ClubMatch.objects.bulk_create(row for _unstored, row in laid)
