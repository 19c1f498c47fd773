"""The club's table and its records, laid out for reading."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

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


def table_lines(sheet: ClubSheet, scope: Scope) -> list[TableLine]:
    return [line_of(sheet, one, n) for n, one in enumerate(sheet.tally(scope).ranked(), 1)]


def share(won: int, played: int) -> int:
    return round(100 * won / (played or 1))


class Scopes:
    """The seasons and games to choose from."""

    def __init__(self, sheet: ClubSheet, scope: Scope) -> None:
        self.sheet, self.scope = sheet, scope
        self.query = urlencode({name: value for name, value in scope._asdict().items() if value})

    def seasons(self) -> list[tuple[int, str]]:
        played = sorted({scope.season or 0 for scope in self.sheet.scopes}, reverse=True)
        return [(season, self.sheet.season_name(season)) for season in played]

    def games(self) -> list[tuple[str, str]]:
        played = {scope.game for scope in self.sheet.scopes}
        return [(game, game_name(game)) for game in GAMES if game in played]

    def title(self) -> str:
        season, game = self.scope
        when = self.sheet.season_name(season) if season else _("All time")
        what = game_name(game) if game else _("All games")
        return f"{when} · {what}"


class FeatLine(NamedTuple):
    title: str
    figure: str
    names: str
    feat: Feat
    query: str
    """For the matches behind it."""


def feat_lines(sheet: ClubSheet, scope: Scope) -> list[FeatLine]:
    feats = sheet.tally(scope).feats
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


def rows(lines: Sequence[TableLine], club: str, query: str) -> SafeString:
    """Written here, because a template would take most of the page's time in a large club."""
    query, written = escape(query), []
    retired, unsure, results = _("retired"), _("unsure"), (_("loss"), _("win"))
    for line in lines:
        own = f'<a href="{club}members/{line.id}/?{query}">'
        matches = f'<a href="{club}matches/?{query}&amp;member={line.id}'
        note = f' <span class="quiet">{retired}</span>' * line.retired
        mark = f'<span role="img" aria-label="{unsure}">?</span>' * line.unsure
        spoken, dots = (
            glue.join(of[won] for won in line.form) for glue, of in ((" ", results), ("", "○●"))
        )
        cells = [
            f"{own}{line.rating}{mark}</a>",
            f'{matches}">{line.played}</a>',
            f'{matches}&amp;won=1">{line.won}</a>',
            f'{matches}">{line.share}%</a>',
            f'{matches}&amp;last={RECENT}" aria-label="{spoken}">{dots}</a>',
        ]
        name = f'<th scope="row">{own}{escape(line.name)}</a>{note}</th>'
        written.append(f"<tr><td>{line.place}</td>{name}<td>{'</td><td>'.join(cells)}</td></tr>")
    return SafeString("\n".join(written))
