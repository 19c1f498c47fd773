from dataclasses import replace
from itertools import pairwise
from random import Random

from referee.tournaments.draws import draw
from referee.tournaments.groups import with_groups
from referee.tournaments.reasons import Cause, why_above, why_above_in_group
from referee.tournaments.records import Penalty, TieBreak
from referee.tournaments.standings import standings, tie_at_the_cut
from tests.tournaments import decided, tournament_of, with_lots, with_round

EVENTS = [
    {"system": "swiss", "rounds": 3, "cut": 4, "third_place": True},
    {"system": "swiss", "rounds": 3, "table_size": 4},
    {"system": "swiss", "rounds": 3, "drawn_partners": True},
    {"system": "round-robin", "groups": 2, "cut": 4},
    {"system": "round-robin"},
    {"system": "knockout"},
]
FIGURES = {
    Cause.KNOCKOUT: lambda line: line.progress,
    Cause.SCORE: lambda line: line.score,
    Cause.SHARE: lambda line: line.share,
    Cause.GROUP_PLACE: lambda line: -line.group_place,
    Cause.PLAY_OFF: lambda line: line.entrant in line.play_off.through,
}


def moments(seed):
    """An event after each of its rounds."""
    random = Random(seed)
    tie_breaks = tuple(random.sample(list(TieBreak), random.randint(0, 3)))
    event = tournament_of(
        random.randint(8, 11), tie_breaks=tie_breaks, **EVENTS[seed % len(EVENTS)]
    )
    event = with_groups(replace(event, penalties=(Penalty(3, 1, "Late"),)))
    while round_ := draw(event):
        event = with_round(event, decided(round_, random, forfeits=0.05))
        while tie_at_the_cut(event) and with_lots(event) is not event:
            event = with_lots(event)
        yield event


def check(event, reason, upper, lower, place):
    assert (reason is Cause.LEVEL) == (place(upper) == place(lower))
    if reason in FIGURES:
        assert FIGURES[reason](upper) > FIGURES[reason](lower)
    elif isinstance(reason, TieBreak):
        assert reason in event.settings.tie_breaks
        assert upper.score == lower.score or upper.group_place == lower.group_place > 0
        assert reason is TieBreak.LOTS or upper.figures[reason] > lower.figures[reason]


def test_the_reason_given_always_favours_the_one_who_stands_above():
    seen = set()
    for event in (event for seed in range(90) for event in moments(seed)):
        lines = standings(event)
        for upper, lower in pairwise(lines):
            reason = why_above(event, upper, lower)
            check(event, reason, upper, lower, lambda line: line.place)
            seen.add(reason)
        group = [line for line in lines if event.by_id[line.entrant].group == 1]
        for upper, lower in pairwise(sorted(group, key=lambda line: line.group_place)):
            reason = why_above_in_group(event, upper, lower)
            check(event, reason, upper, lower, lambda line: line.group_place)
    assert seen == {*Cause, *TieBreak} - {Cause.STRUCK_OUT}
