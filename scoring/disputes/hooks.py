"""What the referee adds to pages that know nothing of it."""

from collections.abc import Iterator, Mapping

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.games import GAMES
from referee.play.retracing import place_of
from scoring.disputes.following import retraced_in
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.table_rules import TableRules
from scoring.web import queries
from scoring.web.addresses import address
from scoring.web.hooks import KEPT_OFFLINE, Link


@KEPT_OFFLINE.register
def rulebooks() -> Iterator[str]:
    return (address("rulebook", {"game": game}) for game in GAMES)


@hooks.HOME_TILES.register
def home_tiles(rules: Mapping[str, object]) -> Iterator[Link]:
    yield Link(address("ask", rules), _("Referee"), "ask")
    yield Link(address("rulebook", rules), _("Rules"), "book", kept_offline=len(rules) > 1)


@hooks.BESIDE_SCORING.register
def ask(visit: Visit) -> Iterator[Link]:
    yield Link(reverse("match-ask", args=[visit.key]), _("Referee"), "ask")


@hooks.WAYS_TO_ENTER.register
def follow(visit: Visit) -> Iterator[Link]:
    yield Link(reverse("follow", args=[visit.key]), _("Follow a deal move by move"), "pack")


@hooks.BEING_FOLLOWED.register
def followed_deal(match: Match) -> list[int]:
    sql = "SELECT number FROM disputes_followeddeal WHERE match_id = %s"
    return [begun_as for (begun_as,) in queries.rows(sql, match.pk)]


@hooks.BOARD_PANELS.register
def being_followed(visit: Visit) -> Iterator[SafeString]:
    for begun_as in followed_deal(visit.match):
        context = visit.context(number=place_of(begun_as, visit.book.score))
        yield render_to_string("disputes/parts/being_followed.html", context)


@hooks.BOARD_MENU.register
def rulebook(visit: Visit) -> Iterator[Link]:
    table_rules = TableRules.of_match(visit.book.record, visit.match.pk)
    yield Link(table_rules.rulebook(), _("Rulebook"), "book", kept_offline=True)


@hooks.BY_A_DEAL.register
def moves(visit: Visit, number: int) -> Iterator[Link]:
    if retraced_in(visit.book, number):
        yield Link(reverse("moves", args=[visit.key, number]), _("Step through the moves"))


@hooks.BY_A_RULING.register
def saved_ruling(key: str, change: int) -> Iterator[Link]:
    yield Link(reverse("saved-ruling", args=[key, change]), _("Open the ruling"))
