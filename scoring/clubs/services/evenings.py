"""Who is here tonight, and starting the tables that are proposed for them."""

from collections.abc import Mapping, Set

from referee.clubs.evenings import PRESENT, Evening, Way
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.clubs import HouseRules
from referee.games.options import Value
from referee.score.matches import Record
from scoring.clubs.models import Club
from scoring.clubs.services import matches
from scoring.clubs.services.changes import changing
from scoring.clubs.tonight import Tonight, table_rules
from scoring.matches.models import Match


def come_and_go(
    club: Club, coming: Set[int], going: Set[int], house_rules: HouseRules, way: Way
) -> None:
    """The first to come begin a new evening.

    A club that has chosen no `house_rules` or `way` takes these, so that every phone sees the same.
    """
    with changing(club) as now:
        now.house_rules = now.house_rules or house_rules
        if not now.tonight:
            _keep(now, Evening(way=way))
        tonight = Tonight(now)
        present = [member for member in tonight.present if member not in {*coming, *going}]
        present += [
            m.id for m in tonight.roster if m.id in coming and not (m.retired or m.merged_into)
        ]
        if len(present) > PRESENT[-1]:
            raise refuse(Code.TOO_MANY_PRESENT, limit=PRESENT[-1])
        number = now.evening.number + bool(present and tonight.is_over)
        now.gathered_at = now.changed_at
        _keep(now, now.evening._replace(number=number, present=tuple(present)))


def arrange(
    club: Club, way: Way, tables: int | None, game: str, chosen: Mapping[str, Value]
) -> None:
    with changing(club) as now:
        matches.remember_rules(now, game, chosen)
        _keep(now, now.evening._replace(way=way, tables=tables, present=Tonight(now).present))


def end(club: Club) -> None:
    with changing(club) as now:
        _keep(now, now.evening._replace(present=()))


def start(club: Club, mark: str, house_rules: HouseRules) -> list[Match]:
    """The proposal that was shown with `mark`. Whoever else taps gets the same matches.

    `house_rules` are for a club that has chosen none.
    """
    with changing(club) as now:
        if started := list(
            Match.objects.filter(idempotency_key__in=_marks(mark), in_club__club=now)
        ):
            return started
        tonight = Tonight(now)
        if not tonight.still_proposes(mark):
            raise refuse(Code.CLUB_CHANGED)
        game, chosen = table_rules(now.house_rules or house_rules)
        names = {member.id: member.name for member in tonight.roster}
        aside = tonight.proposal.aside
        for line_up, idempotency_key in zip(tonight.proposal.tables, _marks(mark), strict=False):
            sides = tuple(tuple(map(names.__getitem__, side)) for side in line_up)
            record = Record(game.rules(chosen, len(sides)), sides)
            fields = {"evening": now.evening.number, "aside": () if started else aside}
            started.append(matches.start(now, record, line_up, idempotency_key, **fields))
        return started


def _marks(mark: str) -> list[str]:
    return [f"{mark[:28]}-{table}" for table in range(PRESENT[-1])]


def _keep(club: Club, evening: Evening) -> None:
    club.tonight = evening._asdict()
