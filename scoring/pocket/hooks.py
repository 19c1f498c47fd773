"""What the pocket edition adds to the pages of matches."""

from collections.abc import Iterator, Sequence

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.pocket.versions import other_versions, versions_in_run, versions_of
from scoring.web.hooks import Link
from scoring.web.phones import Phone


@hooks.HOME_PANELS.register
def safety(phone: Phone) -> Iterator[SafeString]:
    context = {"has_matches": Match.objects.exists(), "has_site": bool(settings.POCKET_SITE)}
    yield render_to_string("pocket/parts/safety.html", context)


@hooks.HOME_MENU.register
def backups() -> Iterator[Link]:
    yield Link(reverse("backups"), _("Back up and restore"))
    if Match.objects.exists():
        yield Link(reverse("all-matches"), _("All matches on this phone"))


@hooks.BOARD_MENU.register
def put_online(visit: Visit) -> Iterator[Link]:
    if settings.POCKET_SITE and visit.can_score:
        yield Link(reverse("online", args=[visit.key]), _("Put this match online"))


@hooks.BOARD_PANELS.register
def is_a_copy(visit: Visit) -> Iterator[SafeString]:
    if visit.match.online_key:
        yield render_to_string("pocket/parts/copy.html", {"key": visit.match.key})


@hooks.BOARD_PANELS.register
def has_other_versions(visit: Visit) -> Iterator[SafeString]:
    for versions in versions_of([visit.match]):
        context = {
            "key": visit.match.key,
            "number": versions.index(visit.match) + 1,
            "others": other_versions(visit.match, versions),
        }
        yield render_to_string("pocket/parts/versions.html", context)


@hooks.OTHER_VERSIONS.register
def versions_that_do_not_count(match: Match) -> Iterator[int]:
    """The one that is open counts, and of the run's other matches the first version."""
    for versions in versions_in_run(match.series):
        counted = match if match in versions else versions[0]
        yield from (one.pk for one in versions if one != counted)


@hooks.BADGES.register
def badges(matches: Sequence[Match]) -> Iterator[tuple[int, str]]:
    for versions in versions_of(matches):
        for number, match in enumerate(versions, 1):
            yield match.pk, _("Version %(number)s") % {"number": number}
    yield from ((match.pk, _("Online")) for match in matches if match.online_key)
