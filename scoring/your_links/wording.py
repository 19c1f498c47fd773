"""What a link is called, on the page, on paper and in the file."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.matches.models import Match
from scoring.web.models import Role
from scoring.wording.games import game_name
from scoring.wording.names import listed, score_line
from scoring.your_links.access import LiveLink, LiveLinks


class NamedLink(NamedTuple):
    name: str
    detail: str
    address: str


def counted(found: LiveLinks) -> str:
    """As in "1 club and 12 matches"."""
    clubs, tournaments, matches = len(found.clubs), len(found.tournaments), len(found.matches)
    parts = [
        (ngettext("%(count)s club", "%(count)s clubs", clubs), clubs),
        (ngettext("%(count)s tournament", "%(count)s tournaments", tournaments), tournaments),
        (ngettext("%(count)s match", "%(count)s matches", matches), matches),
    ]
    return listed(words % {"count": count} for words, count in parts if count)


def named_events(found: LiveLinks, origin: str) -> list[NamedLink]:
    """The clubs, and then the tournaments."""
    of_a_club = {
        Role.OWNER: _("A club's secret link"),
        Role.HELPER: _("A club's link for members"),
        Role.READER: _("A club's public link"),
    }
    of_a_tournament = {
        Role.OWNER: _("A tournament's link for the organiser"),
        Role.HELPER: _("A tournament's link for helpers"),
        Role.READER: _("A tournament's public link"),
    }
    return [
        *(NamedLink(c.row.name, of_a_club[c.role], origin + c.path) for c in found.clubs),
        *(
            NamedLink(one.row.name, of_a_tournament[one.role], origin + one.path)
            for one in found.tournaments
        ),
    ]


def named_match(link: LiveLink[Match], origin: str) -> NamedLink:
    match = link.row
    details = [game_name(match.game), date_format(match.day or match.started_at)]
    if any(match.totals):  # so that matches of one evening can be told apart
        details.append(score_line(match.totals))
    if link.role is Role.READER:
        details.append(_("Only watch"))
    return NamedLink(str(match), " · ".join(details), origin + link.path)
