"""The tournament export."""

import datetime
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain, repeat
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.reading import Node, read
from referee.formats.records import is_format
from referee.formats.times import date_at
from referee.formats.tournament_entrants import Door, entrants_at, write_door, write_entrant
from referee.formats.tournament_rounds import NOTHING, Played, round_at, stream_round, write_round
from referee.formats.tournament_settings import settings_at, write_settings
from referee.formats.tournament_tables import MAX_REASON_LENGTH, given, id_at, optional_list
from referee.score.matches import MAX_NAME_LENGTH
from referee.tournaments import records
from referee.tournaments.groups import with_groups
from referee.tournaments.knockout import is_final
from referee.tournaments.records import Penalty, PlayOff, Round, Settings, Tournament
from referee.tournaments.standings import standings

FORMAT = "kasino-referee/tournament"
VERSION = 1
MAX_PLACE_LENGTH, MAX_NOTE_LENGTH = 100, 300

_LONGEST_NOTE = 10**6
"""A line of the log may name every entrant."""
_FIELDS = ("format", "version", "name", "settings", "entrants", "rounds", "penalties", "standings")


class LogLine(NamedTuple):
    at: str
    kind: str
    details: Mapping[str, str]


class Occasion(NamedTuple):
    date: datetime.date | None = None
    place: str = ""
    note: str = ""


class Export(NamedTuple):
    name: str
    tournament: Tournament
    played: Iterable[Played]
    """For each round in turn."""
    log: Iterable[LogLine] = ()
    draft: Round | None = None
    occasion: Occasion = Occasion()
    door: Door = Door()


def read_export(data: object) -> Export:
    """The standings in it are not read: they follow from the rest."""
    return read(data, _export_at)


def _export_at(node: Node) -> Export:
    if is_format(node, FORMAT, VERSION):
        node.fields(
            (*_FIELDS, "log", "draft", "play_offs", "sign_up", "waiting", *Occasion._fields)
        )
    refuse_any(node.faults)
    settings, name = settings_at(node["settings"]), node["name"].name(MAX_NAME_LENGTH)
    entrants, door = entrants_at(node, settings)
    refuse_any(node.faults)  # the rounds can be read only against these

    entrants = with_groups(Tournament(settings, entrants)).entrants
    ids, groups = {e.id for e in entrants}, {e.id: e.group for e in entrants}
    rounds: list[Round] = []
    played: list[Played] = []
    drawn = [node["draft"]] if node["draft"].given else []
    for item in chain(optional_list(node["rounds"], records.MAX_ROUNDS), drawn):
        round_, its = round_at(item, ids, settings)
        if not _may_follow(round_, rounds[-1] if rounds else None, settings):
            item.refuse(Code.BAD_ROUND)
        if not round_.knockout and any(
            len({*map(groups.get, t.entrants)}) > 1 for t in round_.tables
        ):
            item.refuse(Code.ACROSS_GROUPS)
        rounds.append(round_)
        played.append(its)
    draft = rounds.pop() if drawn else None
    if draft and not _may_wait(draft, Tournament(settings, entrants, tuple(rounds))):
        node["draft"].refuse(Code.BAD_ROUND)
    known = ids | {entrant.id for entrant in door.waiting}
    everyones = [_penalty_at(item, known) for item in optional_list(node["penalties"])]
    penalties = tuple(penalty for penalty in everyones if penalty.entrant in ids)
    door = door._replace(penalties=tuple(one for one in everyones if one.entrant not in ids))
    decided = optional_list(node["play_offs"], records.MAX_ENTRANTS)
    play_offs = tuple(_play_off_at(item, ids) for item in decided)
    log = tuple(map(_log_line_at, optional_list(node["log"])))
    tournament = Tournament(settings, entrants, tuple(rounds), penalties, play_offs)
    return Export(name, tournament, played[: len(rounds)], log, draft, _occasion_at(node), door)


def _occasion_at(node: Node) -> Occasion:
    return Occasion(
        date_at(node["date"]),
        node["place"].name(MAX_PLACE_LENGTH) if node["place"].given else "",
        node["note"].name(MAX_NOTE_LENGTH) if node["note"].given else "",
    )


def _may_wait(draft: Round, tournament: Tournament) -> bool:
    """Whether it could be published as it is."""
    active = set(tournament.active)
    unplayed = all(
        not (t.result or t.absent or t.legs) and active >= {*t.entrants} for t in draft.tables
    )
    return unplayed and not any(round_.open_tables() for round_ in tournament.rounds)


def _play_off_at(node: Node, ids: set[int]) -> PlayOff:
    node.fields(PlayOff._fields)
    tied = tuple(id_at(item, ids) for item in node["tied"].items(records.MAX_ENTRANTS))
    through = tuple(id_at(item, set(tied)) for item in node["through"].items(len(tied)))
    return PlayOff(tied, through, node["by_lots"].flag())


def _may_follow(round_: Round, last: Round | None, settings: Settings) -> bool:
    """What drawing the round after it relies on."""
    slots = sum(not table.third_place for table in round_.tables)
    if not any(table.entrants for table in round_.tables) or (last and is_final(last)):
        return False
    if any(table.third_place for table in round_.tables) and not is_final(round_):
        return False
    if not round_.knockout:
        after_knockout = settings.system is records.System.KNOCKOUT or (last and last.knockout)
        return not after_knockout and all(t.entrants and not t.legs for t in round_.tables)
    return settings.has_knockout and (settings.table_size > 2 or slots.bit_count() == 1)


def _penalty_at(node: Node, ids: set[int]) -> Penalty:
    node.fields(Penalty._fields)
    points, reason = node["points"].number(records.PENALTIES), node["reason"]
    return Penalty(id_at(node["entrant"], ids), points, reason.name(MAX_REASON_LENGTH))


def _log_line_at(node: Node) -> LogLine:
    node.fields(LogLine._fields)
    details = node["details"]
    names = list(details.value)[:20] if isinstance(details.value, dict) else []
    details.fields([name for name in names if name.isascii() and name.isidentifier()])
    noted = {name: details[name].text(_LONGEST_NOTE) for name in names}
    return LogLine(node["at"].text(40), node["kind"].text(40), noted)


def write_export(export: Export) -> dict[str, Any]:
    written = stream_export(export)
    rounds = [round_ | {"tables": list(round_["tables"])} for round_ in written["rounds"]]
    return written | {"rounds": rounds, "log": list(written["log"])}


def stream_export(export: Export) -> dict[str, Any]:
    """The rounds, their tables and the log are iterators, so that memory holds one at a time."""
    tournament, (day, place, note) = export.tournament, export.occasion
    play_offs = [
        {"tied": [*tied], "through": [*through], "by_lots": by_lots}
        for tied, through, by_lots in tournament.play_offs
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": export.name,
        **given({"date": day and day.isoformat(), "place": place, "note": note}),
        "settings": write_settings(tournament.settings),
        "entrants": [write_entrant(entrant, export.door) for entrant in tournament.entrants],
        **write_door(export.door),
        "rounds": map(stream_round, tournament.rounds, chain(export.played, repeat(NOTHING))),
        "penalties": [
            penalty._asdict() for penalty in (*tournament.penalties, *export.door.penalties)
        ],
        "standings": [
            {"entrant": line.entrant, "place": line.place, "wins": line.wins}
            | {"score": plain_score(line.score), **given({"group_place": line.group_place})}
            for line in standings(tournament)
        ],
        "log": (line._asdict() for line in export.log),
        **given(
            {"play_offs": play_offs, "draft": export.draft and write_round(export.draft, NOTHING)}
        ),
    }


def plain_score(score: int | Fraction) -> int | float:
    return int(score) if score.denominator == 1 else round(float(score), 2)
