"""Which matches are a club's: starting them, bringing them in, and taking them out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from referee.clubs.members import MAX_MATCHES, merges
from referee.clubs.outcomes import Members, ended_at
from referee.fault_codes import Code
from referee.faults import refuse
from referee.games import GAMES
from referee.games.options import Value
from referee.score.matches import Record
from referee.seating import by_seat, sides_of
from scoring.clubs.models import Club, ClubMatch, Member
from scoring.clubs.services import members as roster
from scoring.clubs.services.changes import changing, log, mentions_of
from scoring.clubs.services.counting import work_out
from scoring.clubs.tonight import Tonight
from scoring.matches import services as matches
from scoring.matches.models import ChangeMention, Match, Seat
from scoring.matches.results import MatchResult, Source
from scoring.matches.scorebook import Scorebook
from scoring.people import services as persons
from scoring.people.who import Who

Seated = Sequence[int | None]
"""The member in each seat, with None for a guest."""


def check_room(club: Club, more: int = 1) -> None:
    if club.matches.count() + more > MAX_MATCHES:
        raise refuse(Code.CLUB_FULL, limit=MAX_MATCHES)


def start_chosen(
    club: Club, record: Record, members: Members, chosen: Mapping[str, Value], idempotency_key: str
) -> Match:
    """A repeat gets the match that the first one made. An evening under way keeps its own game."""
    with changing(club) as now:
        tonight = Tonight(now)
        if tonight.is_over:
            remember_rules(now, record.rules.game, chosen)
        if earlier := Match.objects.filter(idempotency_key=idempotency_key).first():
            return earlier
        place = tonight.place_for(tonight.with_guests(members, record.sides))
        guests = tonight.guests_by_name if place else {}
        match = new_match(now, record, members, idempotency_key, guests)
        now.matches.create(match=match, **place)
        return match


def new_match(
    club: Club,
    record: Record,
    members: Members,
    idempotency_key: str,
    guests: Mapping[str, int] = {},
    result: MatchResult | None = None,
) -> Match:
    """Under the club's lock. `guests` has persons by name, and any other guest is a new person."""
    check_room(club)
    seated = by_seat(members)
    known = _check_seated(club, seated)
    # A member may have been respelled since the page was drawn.
    typed = by_seat(record.sides)
    names = [known[n].person.name if n else name for n, name in zip(seated, typed, strict=True)]
    record = replace(record, sides=sides_of(names, len(record.sides)))
    both = zip(seated, names, strict=True)
    people = [known[number].person_id if number else guests.get(name) for number, name in both]
    return matches.start_match(record, idempotency_key, people, result=result)


def remember_rules(club: Club, game: str, chosen: Mapping[str, Value]) -> None:
    others = [rules for rules in club.house_rules if rules["game"] != game]
    club.house_rules = [{"game": game, **chosen}, *others]


def remember_game_of(club: Club, record: Record) -> None:
    """With the record's house rules, unless the club has its own for that game."""
    game = GAMES[record.rules.game]
    own = [rules for rules in club.house_rules if rules["game"] == game.name]
    played = game.house_rules(record.rules, len(record.sides), record.max_deals)
    remember_rules(club, game.name, own[0] if own else played)


def lock_all(some: Iterable[Match]) -> list[Scorebook]:
    """Until the caller's transaction ends. The oldest comes first."""
    books = []
    for match in sorted(some, key=lambda match: match.pk):
        with matches.locked(match) as book:
            books.append(book)
    return books


@transaction.atomic
def bring_in(club: Club, brought: Sequence[Match], answers: Mapping[str, int | None]) -> int:
    """`answers` are by name in lower case: a member, None for a guest, or `NEW_MEMBER`."""
    books = [b for b in lock_all(brought) if not ClubMatch.objects.filter(match=b.match).exists()]
    everyone = (who for book in books for who in (*book.people, *book.leavers))
    names = {who.name.casefold(): who.name for who in everyone}
    if not answers.keys() >= names.keys():
        raise refuse(Code.CLUB_CHANGED)
    with changing(club) as now:
        check_room(now, len(books))
        known = {key: roster.known_as(now, name, answers[key]) for key, name in names.items()}
        if books and _sets_the_game(now, books[-1].match):
            remember_game_of(now, books[-1].record)
        adopt(now, books, lambda who: known[who.name.casefold()])
    return len(books)


def _sets_the_game(club: Club, brought: Match) -> bool:
    """An older match does not, and none changes the game of an evening that is under way."""
    return not club.matches.filter(pk__gt=brought.pk).exists() and Tonight(club).is_over


def adopt(club: Club, brought: Sequence[Scorebook], member_of: Callable[[Who], int | None]) -> None:
    """Makes matches that were started elsewhere the club's. It and they must be locked."""
    really: dict[int, int] = {}
    for book in brought:
        people = _people_in(club, book.people, list(map(member_of, book.people)))
        really |= {who.person: person for who, person in zip(book.people, people, strict=True)}
        gone = _people_gone(club, book, member_of)
        matches.correct_people(book.match, dict(enumerate(people)), gone=gone)
        _check_earlier_seats(book)
        row = ClubMatch(club=club, match=book.match)
        if book.result:
            row.ended = ended_at(book.record, book.score) or book.match.started_at
        work_out(row, club, book.record, book.score, book.result)
        row.save()
    if brought:
        _correct_rest_of_runs({book.match.series for book in brought}, really)
        log(club, "brought_in", count=len(brought))


def _people_gone(
    club: Club, book: Scorebook, member_of: Callable[[Who], int | None]
) -> dict[int, int]:
    """Who those really were that have left the match, or that only its history knows.

    Another club's member becomes a guest, or this club could not erase the name.
    """
    gone = {who.person: _people_in(club, [who], [member_of(who)])[0] for who in book.leavers}
    mentions = ChangeMention.objects.filter(line__match=book.match, person__erased=False)
    of_other_clubs = mentions.exclude(person__member=None).exclude(person__member__club=club)
    unseated = of_other_clubs.exclude(person__in=[*gone, *(who.person for who in book.people)])
    for person, name in dict(unseated.values_list("person", "name")).items():
        gone[person] = persons.introduce([name])[0].person
    return gone


def _check_earlier_seats(book: Scorebook) -> None:
    """Nobody may have had two seats at once. Members who are merged count as one."""
    for players in book.earlier:
        seated: set[int] = set()
        for seat in book.match.earlier_seats.filter(stint=players.stint):
            if seat.person_id in seated:
                raise refuse(Code.MEMBER_TWICE, name=seat.person.name)
            seated |= persons.counted_as([seat.person_id])


def _people_in(club: Club, players: Sequence[Who], seated: Seated) -> list[int]:
    known = _check_seated(club, seated)
    on_a_roster = Member.objects.filter(person__in=[who.person for who in players])
    members = set(on_a_roster.values_list("person", flat=True))
    people = []
    for who, number in zip(players, seated, strict=True):
        if number:
            people.append(known[number].person_id)
        elif who.person in members:  # the seat was a member's before the match was taken out
            people.append(persons.introduce([who.name])[0].person)
        else:
            people.append(who.person)
    return people


def _correct_rest_of_runs(series: Iterable[str], really: Mapping[int, int]) -> None:
    """Matches that stay outside any club have the same people, so their running tally holds."""
    outside = Seat.objects.filter(match__series__in=series, match__in_club=None)
    for was, person in really.items():
        if was != person:
            matches.give_seats(outside.filter(person=was, person__member=None), person)


def take_out(club: Club, match: int) -> None:
    """It stays as a match of its own, but a mere result from paper is deleted.

    A tournament's goes only with its result.
    """
    for row in club.matches.filter(pk=match, tournament=None):
        with matches.locked(row.match) as book:
            is_from_paper = book.result is not None and book.result.source == Source.PAPER
            if is_from_paper and not (book.entries or any(book.match.totals)):
                matches.delete_matches([match])
            elif club.matches.filter(pk=match).exists():
                with changing(club) as now:
                    remove(now, row, "taken_out")
                if is_from_paper:  # or nobody could ever score or delete it
                    matches.take_result_back(book)


def remove(club: Club, row: ClubMatch, kind: str) -> None:
    """Under the club's lock. `kind` is the line for the log."""
    log(club, kind, names=mentions_of(row.match))
    row.delete()
    club.match_removed_at = club.changed_at


def _check_seated(club: Club, seated: Seated) -> dict[int, Member]:
    """Returns the members by their numbers."""
    numbers = [number for number in seated if number]
    rows = club.members.filter(number__in=numbers, person__erased=False).select_related("person")
    known = {member.number: member for member in rows}
    if not known.keys() >= set(numbers):
        raise refuse(Code.CLUB_CHANGED)
    into = merges(club.roster())
    counted = [into.get(number, number) for number in numbers]
    for number in numbers:
        if counted.count(into.get(number, number)) > 1:
            raise refuse(Code.MEMBER_TWICE, name=known[number].person.name)
    return known
