"""Why one entrant stands above another. It asks in the order in which `standings` sorts."""

from enum import Enum, auto

from referee.tournaments.figures import Standing
from referee.tournaments.records import TieBreak, Tournament
from referee.tournaments.standings import WITHIN_A_GROUP


class Cause(Enum):
    LEVEL = auto()
    KNOCKOUT = auto()
    STRUCK_OUT = auto()
    SCORE = auto()
    PLAY_OFF = auto()
    GROUP_PLACE = auto()
    SHARE = auto()


Reason = Cause | TieBreak


def why_above(tournament: Tournament, upper: Standing, lower: Standing) -> Reason:
    """In the standings of the whole tournament."""
    listed = tournament.by_id
    if upper.place == lower.place:
        return Cause.LEVEL
    if upper.progress != lower.progress:
        return Cause.KNOCKOUT
    if is_compared_across_groups(tournament, upper, lower):
        if listed[upper.entrant].struck_out != listed[lower.entrant].struck_out:
            return Cause.STRUCK_OUT
        return _across_groups(tournament, upper, lower)
    return _by_figures(tournament, upper, lower)


def why_above_in_group(tournament: Tournament, upper: Standing, lower: Standing) -> Reason:
    if upper.group_place == lower.group_place:
        return Cause.LEVEL
    return _by_figures(tournament, upper, lower)


def is_compared_across_groups(tournament: Tournament, one: Standing, other: Standing) -> bool:
    """Two who share a place in one group are compared as if they were in different ones."""
    if not tournament.settings.groups:
        return False
    are_apart = tournament.by_id[one.entrant].group != tournament.by_id[other.entrant].group
    return are_apart or one.group_place == other.group_place


def _by_figures(tournament: Tournament, upper: Standing, lower: Standing) -> Reason:
    listed = tournament.by_id
    if listed[upper.entrant].struck_out != listed[lower.entrant].struck_out:
        return Cause.STRUCK_OUT
    if upper.score != lower.score:
        return Cause.SCORE
    for tie_break in tournament.settings.tie_breaks:
        if upper.figures[tie_break] != lower.figures[tie_break]:
            return tie_break
    return Cause.PLAY_OFF


def _across_groups(tournament: Tournament, upper: Standing, lower: Standing) -> Reason:
    if upper.group_place != lower.group_place:
        return Cause.GROUP_PLACE
    if upper.share != lower.share:
        return Cause.SHARE
    for tie_break in tournament.settings.tie_breaks:
        if tie_break is TieBreak.LOTS:
            break
        if tie_break not in WITHIN_A_GROUP and upper.figures[tie_break] != lower.figures[tie_break]:
            return tie_break
    return TieBreak.LOTS
