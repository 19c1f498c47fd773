"""What a phone or a backup holds, read without the code that restores it."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple


class Followed(NamedTuple):
    version: str
    table: list
    moves: list
    standing: list


@dataclass(frozen=True)
class StoredMatch:
    """Every deal of a walk has points of its own, by which it is known on any phone."""

    name: str
    history: list
    deals: list
    """The points of those that stand. A followed deal has none, and is known by its moves."""
    entered: list
    """Every deal, if only in the history."""
    followed: Followed | None
    slips: list
    """The points of each, and the deal that it corrects or None."""

    def begins_with(self, other):
        return self.name == other.name and self.history[: len(other.history)] == other.history

    def has_moves_of(self, followed):
        own = [(self.followed.table, self.followed.moves)] if self.followed else []
        entered = [(deal["table"], deal["moves"]) for deal in self.entered if "moves" in deal]
        count = len(followed.standing)
        return any(
            sorted(table) == sorted(followed.table) and moves[:count] == followed.standing
            for table, moves in own + entered
        )

    @property
    def unfinished(self):
        """Names each thing that somebody may go on from, or throw away."""
        slips = {points for points, _corrects in self.slips}
        return slips | ({self.followed.version} if self.followed else set())


def stored_matches(database, storage):
    """By key."""
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.deserialize(database)
        matches = sql.execute("SELECT id, key, watch_key FROM matches_match").fetchall()
        return {key: _match(sql, pk, storage, watch_key) for pk, key, watch_key in matches}


def _match(sql, pk, storage, watch_key):
    def rows(columns, table):
        return sql.execute(f"SELECT {columns} FROM {table} WHERE match_id = ? ORDER BY id", [pk])

    entries = {
        id_: (n, json.loads(deal)) for id_, n, deal in rows("id, number, deal", "matches_entry")
    }
    followed = None
    for version, table, moves, made in rows(
        "version, `table`, moves, made", "disputes_followeddeal"
    ):
        moves = json.loads(moves)
        followed = Followed(version, json.loads(table), moves, moves[:made])
    slips = []
    for name, text in sorted(storage.items()):
        if name.startswith(f"{watch_key}/slips/"):
            slip = json.loads(text)
            fields = dict(slip["edits"] or slip["fields"])
            points = (int(fields["typed-0"]), int(fields["typed-1"]))
            corrects = fields.get("replaces") and _mark(entries[int(fields["replaces"])][1])
            slips.append((points, corrects or None))
    return StoredMatch(
        name=rows("name", "matches_seat").fetchone()[0],
        history=rows("at, kind", "matches_change").fetchall(),
        deals=[_mark(deal) for _n, deal in sorted(one for one in entries.values() if one[0])],
        entered=[deal for _n, deal in entries.values()],
        followed=followed,
        slips=sorted(slips, key=str),
    )


def _mark(deal):
    return tuple(deal["points"]) if "points" in deal else json.dumps(deal["moves"])
