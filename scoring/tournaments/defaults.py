"""The tables that a new tournament is offered."""

from referee.tournaments.records import Settings
from scoring.matches.table_rules import TableRules

LARGEST_TABLE = 4


def settings_like(table: TableRules) -> Settings:
    """As near to one match's line-up as a tournament allows: pairs meet only two at a table."""
    size = 2 if table.in_pairs else min(table.sides, LARGEST_TABLE)
    return Settings(
        rules=table.game.rules(table.chosen, size), pairs=table.in_pairs, table_size=size
    )
