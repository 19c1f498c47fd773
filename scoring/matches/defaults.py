"""The game, line-up and house rules that a phone is offered, from how it played last."""

from collections.abc import Sequence
from dataclasses import replace

from referee.games import GAMES
from scoring.matches.bookmarks import OpenedMatch
from scoring.matches.line_ups import line_up_of
from scoring.matches.models import Match
from scoring.matches.table_rules import TableRules
from scoring.wording.games import usual_in_language


def last_played(opened: Sequence[OpenedMatch]) -> Match | None:
    """A match that the phone only watches is somebody else's."""
    own = [one.match for one in opened if one.can_score]
    return max(own, key=lambda match: match.changed_at, default=None)


def remembered_rules(own: Sequence[Match]) -> dict[str, TableRules]:
    """By game: the rules of the phone's latest match of it. `own` has none of a tournament.

    A number of deals is left out, as it depends on how much time there was that day.
    """
    latest = {match.game: match for match in sorted(own, key=lambda match: match.changed_at)}
    played = (TableRules.as_played(match.record_without_deals()) for match in latest.values())
    return {table.game.name: replace(table, deals=None) for table in played}


def usual_table(last: Match | None) -> TableRules:
    """With no house rules. Before any match, the reader's language decides."""
    if last is None:
        game, line_up = usual_in_language()
    else:
        game, line_up = last.game, line_up_of(last.sides)
    return TableRules(GAMES[game], line_up=line_up)
