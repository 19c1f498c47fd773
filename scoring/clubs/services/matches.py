"""Which matches are a club's, and keeping their outcomes up to date."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from referee import score_match
from referee.clubs.members import MAX_MATCHES, merges
from referee.clubs.outcomes import Members, ended_at, merged, outcome_of
from referee.fault_codes import Code
from referee.faults import refuse
from referee.games import GAMES
from referee.games.options import Value
from referee.score.matches import Record
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.services import members as roster
from scoring.clubs.services.changes import changing
from scoring.clubs.tonight import Tonight
from scoring.matches import series
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.web.locking import in_turns


def row_for(club: Club, match: Match, members: Members, **fields: object) -> ClubMatch:
    ids = list(map(str, series.players(match)))
    seats = [member for row in zip(*members, strict=True) for member in row]
    players, names = dict(zip(ids, seats, strict=True)), names_in(match)
    return ClubMatch(club=club, match=match, players=players, names=names, **fields)


def names_in(match: Match) -> dict[str, str]:
    return dict(zip(map(str, series.players(match)), series.seats_of(match), strict=True))


def work_out(row: ClubMatch, record: Record) -> None:
    """A match keeps its place in the order of play, however it is mended later."""
    score = score_match(record)
    at = row.ended or ended_at(record, score) or timezone.now()
    outcome = outcome_of(0, at, row.members, record, score, row.table_result)
    row.finished, row.outcome = outcome is not None, {}
    if outcome:
        stored = {n: v for n, v in outcome._asdict().items() if n not in ("match", "at")}
        row.ended, row.outcome = at, json.loads(json.dumps(stored))  # as it will be read back


def recount(row: ClubMatch, record: Record) -> None:
    """Under the match's lock. Most deals leave the outcome as it was, and the club alone."""
    before = row.outcome
    work_out(row, record)
    if row.outcome != before:
        with suppress(Http404), changing(row.club) as now:  # unless it is being deleted
            row.revision = now.revision
            now.rewritten = now.revision if before else now.rewritten
    row.save()


def check_room(club: Club, more: int = 1) -> None:
    if club.matches.count() + more > MAX_MATCHES:
        raise refuse(Code.CLUB_FULL, limit=MAX_MATCHES)


def start(
    club: Club, record: Record, members: Members, idempotency_key: str, **fields: object
) -> Match:
    """Under the club's lock. A repeat gets the match that the first one made."""
    if match := Match.objects.filter(idempotency_key=idempotency_key).first():
        return match
    check_room(club)
    _check_seated(club, members)
    match = matches.start_match(record, idempotency_key)
    row_for(club, match, members, **fields).save()
    return match


def start_chosen(
    club: Club, record: Record, members: Members, chosen: Mapping[str, Value], idempotency_key: str
) -> Match:
    with changing(club) as now:
        remember_rules(now, record.rules.game, chosen)
        return start(now, record, members, idempotency_key, **Tonight(now).beside(members))


def remember_rules(club: Club, game: str, chosen: Mapping[str, Value]) -> None:
    others = [rules for rules in club.house_rules if rules["game"] != game]
    club.house_rules = [{"game": game, **chosen}, *others]


def remember_game_of(club: Club, record: Record) -> None:
    """With the record's house rules, unless the club has its own for that game."""
    game = GAMES[record.rules.game]
    own = [rules for rules in club.house_rules if rules["game"] == game.name]
    played = game.house_rules(record.rules, len(record.sides), record.max_deals)
    remember_rules(club, game.name, own[0] if own else played)


@transaction.atomic
def bring_in(club: Club, brought: Sequence[Match], who: Mapping[str, int | None]) -> int:
    """`who` is by name in lower case: a member, None for a guest, or `NEW_MEMBER`."""
    books = []
    for match in sorted(brought, key=lambda match: match.pk):
        with matches.locked(match) as book:
            if not ClubMatch.objects.filter(match=match).exists():
                books.append(book)
    names = {name.casefold(): name for book in books for name in book.seats}
    if not who.keys() >= names.keys():
        raise refuse(Code.CLUB_CHANGED)
    with changing(club) as now:
        check_room(now, len(books))
        known = {folded: roster.known_as(now, name, who[folded]) for folded, name in names.items()}
        if books and _sets_the_game(now, books[-1].match):
            remember_game_of(now, books[-1].record)
        for book in books:
            members = tuple(tuple(known[n.casefold()] for n in side) for side in book.record.sides)
            adopt(now, book, members)
    return len(books)


def _sets_the_game(club: Club, brought: Match) -> bool:
    """An older match does not, and none changes the game of an evening that is under way."""
    return not club.matches.filter(pk__gt=brought.pk).exists() and Tonight(club).is_over


def adopt(club: Club, book: Scorebook, members: Members) -> None:
    """Makes a match that was started elsewhere the club's. Both must be locked."""
    _check_seated(club, members)
    row = row_for(club, book.match, members, revision=club.revision)
    if book.score.winner is not None:
        row.ended = ended_at(book.record, book.score) or book.match.started_at
    work_out(row, book.record)
    row.save()


def as_a_guest(club: Club, name: str) -> list[int]:
    """The matches with a guest of that name. A tournament's follow their entrants' names."""
    rows = club.matches.filter(match__table=None).values_list("pk", "players", "names")
    return [pk for pk, players, names in rows if _guests_called(name, players, names)]


def claim(club: Club, member: int, name: str) -> int:
    """The guest of that name was this member. Returns in how many matches."""
    into, claimed = merges(club.roster()), []
    member = into.get(member, member)

    def claim_one(match: Match) -> None:
        with matches.locked(match) as book:
            for row in club.matches.filter(pk=match.pk):
                seated = {into.get(other, other) for other in row.players.values()}
                guests = _guests_called(name, row.players, row.names)
                if guests and member not in seated:
                    row.players[guests[0]] = member
                    recount(row, book.record)
                    claimed.append(match)

    in_turns(Match.objects.filter(pk__in=as_a_guest(club, name)), claim_one)
    return len(claimed)


def _guests_called(
    name: str, players: Mapping[str, int | None], names: Mapping[str, str]
) -> list[str]:
    return [
        p for p, member in players.items() if not member and names[p].casefold() == name.casefold()
    ]


def take_out(club: Club, match: int) -> None:
    """It stays as a match of its own. A tournament's goes only with its result."""
    for row in club.matches.filter(pk=match, match__table=None):
        with matches.locked(row.match):
            club.matches.filter(pk=match).delete()  # as it is now, with any outcome


def _check_seated(club: Club, members: Members) -> None:
    listed = club.roster()
    seated = [member for side in merged(members, merges(listed)) for member in side if member]
    if not {member.id for member in listed if not member.erased}.issuperset(seated):
        raise refuse(Code.CLUB_CHANGED)
    if len(set(seated)) < len(seated):
        raise refuse(Code.MEMBER_TWICE)
