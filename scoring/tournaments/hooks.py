"""What tournaments add to pages that know nothing of them."""

from collections.abc import Iterator, Sequence

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournament_tables import Call
from referee.seating import Side
from referee.tournaments.best_of import leg_in_play
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.tournaments.book import read_line_ups
from scoring.tournaments.models import Leg, Tournament, table_record
from scoring.tournaments.table_panel import panel_context
from scoring.web import links, queries
from scoring.web.hooks import Link
from scoring.web.phones import Phone
from scoring.wording.tournaments import leg_name

MOST_LISTED = 10

# These are plain SQL, because every scoreboard of a hall asks after each deal.
_LEGS_WITH_TOURNAMENTS = """
    tournaments_leg l
    JOIN tournaments_table tb ON tb.id = l.table_id
    JOIN tournaments_round r ON r.id = tb.round_id
    JOIN tournaments_tournament t ON t.id = r.tournament_id
"""


@hooks.HOME_PANELS.register
def own_tournaments(phone: Phone) -> Iterator[SafeString]:
    desks = Tournament.objects.filter(phone.has_key_in("key") | phone.has_key_in("helper_key"))
    latest = desks.order_by("-changed_at")[:MOST_LISTED]
    listed = [(tournament.name, links.best_key(phone, tournament)) for tournament in latest]
    if listed:
        yield render_to_string("tournaments/parts/own.html", {"tournaments": listed})


@hooks.HOME_TILES.register
def new(rules: object) -> Iterator[Link]:
    yield Link(reverse("new-tournament"), _("Tournament"), "cup")


@hooks.HOME_MENU.register
def importing() -> Iterator[Link]:
    yield Link(reverse("import-tournament"), _("Import a tournament"))


@hooks.BOARD_PANELS.register
def table_panel(visit: Visit) -> Iterator[SafeString]:
    if visit.match.in_tournament and (context := panel_context(visit)):
        yield render_to_string("tournaments/parts/table_panel.html", context)


@hooks.CALL_FOR_HELP.register
def call_the_organiser(visit: Visit) -> Iterator[Link]:
    if visit.match.in_tournament and visit.can_score:
        yield Link(reverse("call", args=[visit.key]), _("Call the organiser"))


@hooks.ABOVE_BOARD.register
def back_to_the_desk(visit: Visit, phone: Phone) -> Iterator[Link]:
    if not visit.match.in_tournament:
        return
    sql = f"SELECT t.key FROM {_LEGS_WITH_TOURNAMENTS} WHERE l.match_id = %s"
    for (key,) in queries.rows(sql, visit.match.pk):
        if phone.has(key):
            yield Link(reverse("tournament", args=[key]), _("Back to the desk"), "back")


@hooks.DISPUTED.register
def disputed(matches: Sequence[Match]) -> list[int]:
    return _ids_where(matches, "tournaments_leg l", 'l."call" = %s', Call.DISPUTE.value)


@hooks.PART_OF_A_SERIES.register
def part_of_a_best_of_three(match: Match) -> Iterator[str]:
    if not _ids_where([match], _LEGS_WITH_TOURNAMENTS, "tb.best_of > 1"):
        return
    for leg in Leg.objects.filter(match=match):
        legs = leg.table.all_legs()
        whole = table_record(legs)
        is_settled = not whole.is_open and all(one.call != Call.DISPUTE for one in legs)
        if not (is_settled and leg.index == leg_in_play(whole)):
            yield leg_name(leg.index)


@hooks.LATECOMERS.register
def latecomers(match: Match) -> Iterator[Side]:
    for leg in Leg.objects.filter(match=match).select_related("table__round__tournament"):
        round_, late = leg.table.round, leg.never_sat()
        line_ups = read_line_ups(round_.tournament, late)
        for entrant in late:
            yield line_ups.names(entrant, round_.number)


@hooks.BEING_DELETED.register
def being_deleted(matches: Sequence[Match]) -> list[int]:
    return _ids_where(matches, _LEGS_WITH_TOURNAMENTS, "t.hidden")


def _ids_where(matches: Sequence[Match], tables: str, condition: str, *values: str) -> list[int]:
    ids = [match.pk for match in matches if match.in_tournament]
    if not ids:
        return []
    among = queries.placeholders(ids)
    sql = f"SELECT l.match_id FROM {tables} WHERE l.match_id IN ({among}) AND {condition}"
    return [match_id for (match_id,) in queries.rows(sql, *ids, *values)]
