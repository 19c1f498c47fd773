"""The club export."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from referee.clubs import evenings
from referee.clubs.evenings import Evening, Way
from referee.clubs.leagues import BEST_EVENINGS
from referee.clubs.members import MAX_ALIASES, MAX_MATCHES, MAX_MEMBERS, MONTHS, Member, merges
from referee.clubs.outcomes import Members, TableResult, merged
from referee.clubs.tallies import Tally
from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.packed_records import PackedRecord, pack, unpacked
from referee.formats.reading import Node, read
from referee.formats.records import is_format, record_at, write_record
from referee.formats.rules import chosen_at, rules_at, write_chosen
from referee.formats.times import YEARS, time_at, time_zone_at, write_time
from referee.formats.tournament_tables import IDS, given, optional_list
from referee.games import GAMES
from referee.games.options import Value
from referee.score.matches import MAX_CHANGES, MAX_NAME_LENGTH, Record
from referee.seating import MOST_PLAYERS, Sides, by_seat
from referee.tournaments.records import TABLE_NUMBERS, TOTALS

FORMAT = "kasino-referee/club"
VERSION = 1

HouseRules = Sequence[Mapping[str, Value]]
"""Each is a `game` and the options that were chosen for it. The latest played comes first."""

_FIELDS = ("format", "version", "name", "members", "matches", "table")
_SETTINGS = ("house_rules", "season_starts", "time_zone", "best_evenings", "evening")
_SEASONS = range(YEARS.start - 1, YEARS.stop)


class ClubMatch(NamedTuple):
    members: Members
    record: Record | PackedRecord
    ended: datetime | None = None
    result: TableResult | None = None
    evening: int | None = None
    aside: tuple[int, ...] = ()
    earlier: tuple[Members, ...] = ()
    """The members in each of the record's earlier stints. Empty where the export does not say."""
    table: int | None = None
    tournament: int | None = None
    """A number that the matches of one tournament share."""


class Export(NamedTuple):
    name: str
    members: Sequence[Member]
    matches: Iterable[ClubMatch]
    house_rules: HouseRules = ()
    season_starts: int = 1
    evening: Evening = Evening()
    time_zone: str = ""
    best_evenings: Mapping[int, int | None] = {}
    """How many count in the league, by the season from which that holds."""


def read_club(data: object) -> Export:
    """The table in it is not read: it follows from the rest."""
    return read(data, _club_at)


def _club_at(node: Node) -> Export:
    if is_format(node, FORMAT, VERSION):
        node.fields((*_FIELDS, *_SETTINGS))
    refuse_any(node.faults)
    name = node["name"].name(MAX_NAME_LENGTH)
    listed = node["members"].items(MAX_MEMBERS, Code.TOO_MANY_MEMBERS)
    members = list(map(_member_at, listed))
    ids, into = {member.id for member in members}, merges(members)
    if len(ids) < len(members):
        [(twice, _count)] = Counter(member.id for member in members).most_common(1)
        names_of_it = ", ".join(member.name for member in members if member.id == twice)
        node["members"].refuse(Code.MEMBER_TWICE, name=names_of_it)
    named = [member for member in members if not (member.merged_into or member.erased)]
    names = Counter(member.name.casefold() for member in named)
    for item, member in zip(listed, members, strict=True):
        if not (member.merged_into or member.erased) and names.pop(member.name.casefold(), 0) > 1:
            item["name"].refuse(Code.MEMBER_NAME_TAKEN, name=member.name)
        if member.merged_into and into[member.id] not in ids - into.keys():
            item["merged_into"].refuse(Code.UNKNOWN_MEMBER)
    refuse_any(node.faults)  # the matches can be read only against these
    played = _matches_in(node["matches"])
    return Export(
        name,
        members,
        [_match_at(item, ids, into) for item in played],
        list(map(_house_rules_at, optional_list(node["house_rules"], len(GAMES)))),
        node["season_starts"].number(MONTHS) if node["season_starts"].given else 1,
        _evening_at(node["evening"], ids) if node["evening"].given else Evening(),
        time_zone_at(node["time_zone"]),
        dict(map(_best_evenings_at, optional_list(node["best_evenings"], len(_SEASONS)))),
    )


def _best_evenings_at(node: Node) -> tuple[int, int | None]:
    node.fields(("from", "count"))
    count = node["count"].number(BEST_EVENINGS) if node["count"].given else None
    return node["from"].number(_SEASONS), count


def _matches_in(node: Node) -> Sequence[Node]:
    """A tournament's results are never refused, so a full club may hold some beyond the limit."""
    if not node.given:
        return ()
    is_over_limit = isinstance(node.value, list) and len(node.value) > MAX_MATCHES
    items = optional_list(node)
    if is_over_limit and sum(not item["result"].given for item in items) > MAX_MATCHES:
        node.refuse(Code.CLUB_FULL, limit=MAX_MATCHES)
        return ()
    return items


def _member_at(node: Node) -> Member:
    node.fields(Member._fields)
    return Member(
        node["id"].number(IDS),
        node["name"].name(MAX_NAME_LENGTH),
        node["retired"].flag(),
        node["merged_into"].number(IDS) if node["merged_into"].given else None,
        tuple(item.name(MAX_NAME_LENGTH) for item in optional_list(node["aliases"], MAX_ALIASES)),
        node["erased"].flag(),
    )


def _id_at(node: Node, ids: set[int]) -> int:
    earlier = len(node.faults)
    if (member := node.number(IDS)) not in ids and len(node.faults) == earlier:
        node.refuse(Code.UNKNOWN_MEMBER)
    return member


def _ids_at(node: Node, ids: set[int]) -> tuple[int, ...]:
    listed = optional_list(node, evenings.PRESENT[-1])
    return tuple(dict.fromkeys(_id_at(item, ids) for item in listed))


def _match_at(node: Node, ids: set[int], into: Mapping[int, int]) -> ClubMatch:
    node.fields(ClubMatch._fields)
    faults_before = len(node.faults)
    record = record_at(node["record"])
    is_sound = len(node.faults) == faults_before
    members = _members_at(node["members"], record.sides if is_sound else None, ids, into)
    stints = optional_list(node["earlier"], MAX_CHANGES)
    if stints and is_sound and len(stints) != len(record.earlier):
        node["earlier"].refuse(Code.MEMBERS_UNLIKE_SIDES)
    return ClubMatch(
        members,
        pack(record),
        time_at(node["ended"]),
        _result_at(node["result"], len(record.sides)) if node["result"].given else None,
        node["evening"].number(IDS) if node["evening"].given else None,
        _ids_at(node["aside"], ids),
        tuple(
            _members_at(item, stint.sides if is_sound else None, ids, into)
            for item, stint in zip(stints, record.earlier, strict=False)
        ),
        node["table"].number(TABLE_NUMBERS) if node["table"].given else None,
        node["tournament"].number(IDS) if node["tournament"].given else None,
    )


def _members_at(node: Node, sides: Sides | None, ids: set[int], into: Mapping[int, int]) -> Members:
    """`sides` is None where the record could not be read."""
    faults_before = len(node.faults)
    members = tuple(
        tuple(_id_at(item, ids) if item.given else None for item in side.items(2))
        for side in node.items(MOST_PLAYERS)
    )
    if sides is None or len(node.faults) > faults_before:
        return members
    seated = [member for side in merged(members, into) for member in side if member]
    if [*map(len, members)] != [*map(len, sides)]:
        node.refuse(Code.MEMBERS_UNLIKE_SIDES)
    elif len(set(seated)) < len(seated):
        twice = max(seated, key=seated.count)
        seats = zip(by_seat(sides), by_seat(merged(members, into)), strict=True)
        names = dict.fromkeys(name for name, member in seats if member == twice)
        node.refuse(Code.MEMBER_TWICE, name=", ".join(names))
    return members


def _result_at(node: Node, sides: int) -> TableResult:
    node.fields(TableResult._fields)
    winner = node["winner"].number(range(sides or 1))
    if not node["totals"].given:
        return TableResult((None,) * sides, winner)
    totals = [item.number(TOTALS) if item.given else None for item in node["totals"].items(sides)]
    if len(totals) != sides or sides - totals.count(None) < 2 or totals[winner] is None:
        node["totals"].refuse(Code.TOTAL_PER_PLAYER, count=sides)
    return TableResult(tuple(totals), winner)


def _house_rules_at(node: Node) -> Mapping[str, Value]:
    earlier, game = len(node.faults), GAMES[rules_at(node, 2).game]
    return {"game": game.name} | (chosen_at(node, game) if len(node.faults) == earlier else {})


def _evening_at(node: Node, ids: set[int]) -> Evening:
    node.fields(("number", "present", "way", "tables"))
    return Evening(
        node["number"].number(range(IDS.stop)),
        _ids_at(node["present"], ids),
        Way(node["way"].one_of([way.value for way in Way])) if node["way"].given else Way.PAIRS,
        node["tables"].number(evenings.TABLES) if node["tables"].given else None,
    )


def stream_club(export: Export, tally: Tally) -> dict[str, Any]:
    """The matches are an iterator, so that they need not be in memory all at once."""
    best_evenings = sorted(export.best_evenings.items())
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": export.name,
        "members": [given(m._asdict() | {"aliases": [*m.aliases]}) for m in export.members],
        "matches": map(_write_match, export.matches),
        "table": [
            {"member": c.member, "played": c.played, "won": c.won, "rating": c.rating.points}
            for c in tally.ranked()
        ],
        "house_rules": list(map(write_chosen, export.house_rules)),
        "season_starts": export.season_starts,
        **given(
            {
                "time_zone": export.time_zone,
                "best_evenings": [{"from": first, "count": best} for first, best in best_evenings],
                "evening": export.evening != Evening() and _write_evening(export.evening),
            }
        ),
    }


def _write_evening(evening: Evening) -> dict[str, Any]:
    return {
        "number": evening.number,
        "present": _without_guests(evening.present),
        "way": evening.way,
        "tables": evening.tables,
    }


def _without_guests(people: Iterable[int]) -> list[int]:
    return [number for number in people if number > 0]


def _write_result(result: TableResult) -> dict[str, Any]:
    if result.totals[result.winner] is None:
        return {"winner": result.winner}
    return {"totals": list(result.totals), "winner": result.winner}


def _write_match(match: ClubMatch) -> dict[str, Any]:
    result = match.result and _write_result(match.result)
    return {
        "members": list(map(list, match.members)),
        "record": write_record(unpacked(match.record)),
        **given({"ended": write_time(match.ended), "result": result}),
        **given({"evening": match.evening, "table": match.table}),
        **given({"aside": _without_guests(match.aside), "tournament": match.tournament}),
        **given({"earlier": [list(map(list, members)) for members in match.earlier]}),
    }
