"""The club's table and its records, laid out for reading."""

from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from referee.clubs.places import with_places
from referee.clubs.tallies import Career, Feat, Kind
from referee.games import GAMES
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.wording.games import game_name

RECENT = 5
FEAT_NAMES = {
    Kind.BEST_DEAL: gettext_lazy("Best deal"),
    Kind.COMEBACK: gettext_lazy("Biggest comeback"),
    Kind.RUN: gettext_lazy("Longest run of wins"),
    Kind.SWEEPS: gettext_lazy("Most sweeps in a match"),
}


class Order(StrEnum):
    WINS = "wins"
    SHARE = "share"
    RATING = "rating"


ORDER_NAMES = {
    Order.WINS: gettext_lazy("Won"),
    Order.SHARE: pgettext_lazy("of matches won, above a narrow column", "Share"),
    Order.RATING: gettext_lazy("Rating"),
}
RANKED_BY = {
    Order.WINS: gettext_lazy("Ranked by the number of matches won."),
    Order.SHARE: gettext_lazy("Ranked by the share of their matches that each has won."),
    Order.RATING: gettext_lazy("Ranked by rating: a win over stronger players counts for more."),
}


class TableLine(NamedTuple):
    place: int
    id: int
    name: str
    played: int
    won: int
    share: int
    form: list[bool]
    """The latest last."""
    rating: int
    unsure: bool
    retired: bool


def line_of(sheet: ClubSheet, career: Career, place: int = 0) -> TableLine:
    member, form = sheet.members[career.member], [step.won for step in career.steps[-RECENT:]]
    figures = career.played, career.won, share(career.won, career.played)
    rating = career.rating.points, career.is_unsure
    return TableLine(place, member.id, member.name, *figures, form, *rating, member.retired)


def order_of(sheet: ClubSheet, scope: Scope, asked_for: str | None) -> Order:
    """Unless one is asked for, it is by wins until some rating rests on enough matches."""
    if asked_for in ORDER_NAMES:
        return Order(asked_for)
    careers = sheet.tally(scope).careers.values()
    return Order.WINS if all(career.is_unsure for career in careers) else Order.RATING


def table_lines(sheet: ClubSheet, scope: Scope, order: Order = Order.RATING) -> list[TableLine]:
    """Those who are level in what it is ranked by share a place."""
    rank = partial(_rank, order=order)
    best_first = sorted(sheet.tally(scope).ranked(), key=rank)
    return [line_of(sheet, career, place) for place, career in with_places(best_first, rank)]


def _rank(career: Career, order: Order) -> tuple[bool, Fraction | int]:
    """A newcomer's luck must not lead the table, but wins can only be gathered."""
    if order is Order.WINS:
        return False, -career.won
    if order is Order.SHARE:
        return career.is_unsure, -Fraction(career.won, career.played)
    return career.is_unsure, -career.rating.points


def first_newcomer(lines: list[TableLine], order: Order) -> int | None:
    """The member above whom the table says why the rest come last."""
    if order is Order.WINS or not lines or lines[0].unsure:
        return None
    return next((line.id for line in lines if line.unsure), None)


def share(won: int, played: int) -> int:
    return round(100 * won / (played or 1))


class Scopes:
    """The seasons and games to choose from."""

    def __init__(self, sheet: ClubSheet, scope: Scope) -> None:
        self.sheet, self.scope = sheet, scope
        self.query = urlencode({name: value for name, value in scope._asdict().items() if value})

    def seasons(self) -> list[tuple[int, str]]:
        return [(season, self.sheet.season_name(season)) for season in self.sheet.years]

    def games(self) -> list[tuple[str, str]]:
        played = {scope.game for scope in self.sheet.scopes}
        return [(game, game_name(game)) for game in GAMES if game in played]

    def has_a_choice(self) -> bool:
        return len(self.sheet.scopes) > 1 or any(self.scope)

    def title(self) -> str:
        season, game = self.scope
        when = self.sheet.season_name(season) if season else _("All time")
        what = game_name(game) if game else _("All games")
        return f"{when} · {what}" if game or len(self.games()) > 1 else when


class FeatLine(NamedTuple):
    title: str
    figure: str
    names: str
    feat: Feat
    query: str
    """For the matches behind it."""


def feat_lines(sheet: ClubSheet, scope: Scope) -> list[FeatLine]:
    feats = dict(sheet.tally(scope).feats)
    if Kind.RUN in feats and feats[Kind.RUN].figure == 1:  # one win is no run
        del feats[Kind.RUN]
    return [_feat_line(sheet, kind, feats[kind]) for kind in Kind if kind in feats]


def _feat_line(sheet: ClubSheet, kind: Kind, feat: Feat) -> FeatLine:
    count = feat.figure
    figures = {
        Kind.BEST_DEAL: ngettext("%(count)s point", "%(count)s points", count),
        Kind.COMEBACK: ngettext(
            "from %(count)s point behind", "from %(count)s points behind", count
        ),
        Kind.RUN: ngettext("%(count)s win", "%(count)s wins", count),
        Kind.SWEEPS: ngettext("%(count)s sweep", "%(count)s sweeps", count),
    }
    run = {"member": feat.members[0], "last": count} if kind is Kind.RUN else {"last": 1}
    query = urlencode({"until": feat.outcome.match, **run})
    figure = figures[kind] % {"count": count}
    return FeatLine(str(FEAT_NAMES[kind]), figure, sheet.names(feat.members), feat, query)
