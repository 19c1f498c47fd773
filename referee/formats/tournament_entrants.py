"""The entrants of a tournament export, and those who would like to be."""

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.formats.tournament_tables import IDS, given, optional_list
from referee.score.matches import MAX_NAME_LENGTH
from referee.tournaments import records
from referee.tournaments.records import EarlierPlayers, Entrant, Penalty, Settings

MAX_WAITING = 200
_MOST_OFF_THE_LIST = 10 * records.MAX_ENTRANTS
"""Those who were left out wait too, and others may have been entered in their places."""
CAPS = range(2, records.MAX_ENTRANTS + 1)

_FIELDS = (
    *("id", "name", "players", "withdrawn", "sits_out", "fixed_table", "struck_out"),
    *("group", "arrived", "left_out", "earlier"),
)


class Wait(StrEnum):
    """Why somebody is on the waiting list."""

    NO_ROOM = "no-room"
    LEFT_OUT = "left-out"


class Door(NamedTuple):
    """Sign-up and check-in. No draw or figure depends on it."""

    open: bool = False
    cap: int | None = None
    waiting: Mapping[Entrant, Wait] = {}
    """The first in line first."""
    arrived: Set[int] = frozenset()
    penalties: tuple[Penalty, ...] = ()
    """Of those who wait. They count once they are let in."""


def entrants_at(node: Node, settings: Settings) -> tuple[tuple[Entrant, ...], Door]:
    """`node` is the whole export."""
    listed = node["entrants"].items(records.MAX_ENTRANTS, Code.TOO_MANY_ENTRANTS)
    queue = optional_list(node["waiting"], _MOST_OFF_THE_LIST)
    for item in (item for item in listed if item["left_out"].given):
        item["left_out"].one_of((False,))
    entrants = tuple(_entrant_at(item, settings, 1 + settings.pairs) for item in listed)
    # Pairs may have been drawn while single players waited.
    waiting = [_entrant_at(item, settings, None) for item in queue]
    ids = [entrant.id for entrant in (*entrants, *waiting)]
    if len(set(ids)) < len(ids):
        node["entrants"].refuse(Code.ENTRANT_TWICE)
    if (sign_up := node["sign_up"]).given:
        sign_up.fields(("open", "cap"))
    why = (Wait.LEFT_OUT if item["left_out"].flag() else Wait.NO_ROOM for item in queue)
    return entrants, Door(
        sign_up["open"].flag(),
        sign_up["cap"].number(CAPS) if sign_up["cap"].given else None,
        dict(zip(waiting, why, strict=True)),
        {id_ for id_, item in zip(ids, [*listed, *queue], strict=True) if item["arrived"].flag()},
    )


def _entrant_at(node: Node, settings: Settings, count: int | None) -> Entrant:
    node.fields(_FIELDS)
    players = tuple(player.name(MAX_NAME_LENGTH) for player in node["players"].items(2))
    if not players or count not in (None, len(players)):
        node["players"].refuse(Code.PLAYERS_PER_ENTRANT, count=1 + settings.pairs)
    withdrawn = node["withdrawn"].flag()
    everyone_meets = settings.system is records.System.ROUND_ROBIN and not settings.drawn_partners
    struck, group = node["struck_out"], node["group"]
    if group.given and not settings.groups:
        group.refuse(Code.GROUPS_ROUND_ROBIN)
    return Entrant(
        node["id"].number(IDS),
        players,
        withdrawn,
        rounds_at(node["sits_out"]),
        fixed_table_at(node["fixed_table"]),
        struck.given and struck.one_of((False, True) if withdrawn and everyone_meets else (False,)),
        group.number(range(1, settings.groups + 1)) if group.given and settings.groups else None,
        _earlier_at(node["earlier"], len(players)),
    )


def _earlier_at(node: Node, count: int) -> tuple[EarlierPlayers, ...]:
    earlier: list[EarlierPlayers] = []
    for item in optional_list(node, records.MAX_ROUNDS):
        item.fields(EarlierPlayers._fields)
        first_round = min(earlier[-1].until + 1, records.MAX_ROUNDS) if earlier else 1
        until = item["until"].number(range(first_round, records.MAX_ROUNDS + 1))
        players = tuple(player.name(MAX_NAME_LENGTH) for player in item["players"].items(2))
        if len(players) != count:
            item["players"].refuse(Code.PLAYERS_PER_ENTRANT, count=count)
        earlier.append(EarlierPlayers(until, players))
    return tuple(earlier)


def rounds_at(node: Node) -> tuple[int, ...]:
    numbers = range(1, records.MAX_ROUNDS + 1)
    return tuple(sorted({item.number(numbers) for item in optional_list(node, len(numbers))}))


def fixed_table_at(node: Node) -> int | None:
    return node.number(records.TABLE_NUMBERS) if node.given else None


def write_entrant(entrant: Entrant, door: Door) -> dict[str, Any]:
    always = {
        "id": entrant.id,
        "name": " & ".join(entrant.players),
        "players": list(entrant.players),
        "withdrawn": entrant.withdrawn,
    }
    where_set = {
        "sits_out": list(entrant.sits_out),
        "fixed_table": entrant.fixed_table,
        "struck_out": entrant.struck_out,
        "group": entrant.group,
        "arrived": entrant.id in door.arrived,
        "earlier": [{"until": one.until, "players": list(one.players)} for one in entrant.earlier],
    }
    return always | given(where_set)


def write_door(door: Door) -> dict[str, Any]:
    waiting = [
        write_entrant(entrant, door) | given({"left_out": why is Wait.LEFT_OUT})
        for entrant, why in door.waiting.items()
    ]
    sign_up = (door.open or door.cap) and {"open": door.open, "cap": door.cap}
    return given({"sign_up": sign_up, "waiting": waiting})
