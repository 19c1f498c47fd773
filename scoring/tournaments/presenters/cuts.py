"""The line in a list of standings above which entrants go on to the knockout."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.tournaments.records import Settings, System
from scoring.tournaments.presenters.standings import Section
from scoring.tournaments.sheet import TournamentSheet


class Cut(NamedTuple):
    going_on: set[int]
    """As things stand, or as the knockout was drawn."""
    after: int
    """The entrant below whom the line is drawn."""
    name: str


def cut_of(book: TournamentSheet, section: Section) -> Cut | None:
    settings = book.settings
    is_a_round_in = book.current > int(book.under_way)
    if not (settings.cut and is_a_round_in) or settings.system is System.KNOCKOUT:
        return None
    if book.record.knockout_rounds:
        drawn = [line.entrant for line in section.lines if line.reached]
        return Cut(set(drawn), drawn[-1], _("The cut for the knockout")) if drawn else None

    room = settings.cut // (settings.groups or 1)
    staying = [line for line in section.lines if not book.record.by_id[line.entrant].withdrawn]
    if len(staying) <= room:
        return None
    last = staying[:room][-1]
    level = [line for line in staying if section.place(line) == section.place(last)]
    if level[-1] is last:
        return Cut({line.entrant for line in staying[:room]}, last.entrant, _name(settings, room))
    # The order of those who are level means nothing, so the line must not part them.
    clear = {line.entrant for line in staying if section.place(line) < section.place(last)}
    name = _("Level at the cut: %(level)s. Places for them: %(count)s.")
    return Cut(clear, level[-1].entrant, name % {"level": len(level), "count": room - len(clear)})


def _name(settings: Settings, room: int) -> str:
    if room == 1:
        return _("The first goes on")
    stages = {
        2: _("Top %(count)s reach the final"),
        4: _("Top %(count)s reach the semi-finals"),
        8: _("Top %(count)s reach the quarter-finals"),
    }
    sentence = _("Top %(count)s reach the knockout")
    if settings.table_size == 2:
        sentence = stages.get(settings.cut or 0, sentence)
    return sentence % {"count": room}
