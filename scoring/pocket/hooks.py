"""What the pocket edition adds to the pages of matches."""

from collections.abc import Iterator

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.web.hooks import Link
from scoring.web.phones import Phone


@hooks.HOME_PANELS.register
def safety(phone: Phone) -> Iterator[SafeString]:
    yield render_to_string("pocket/parts/safety.html", {"has_matches": Match.objects.exists()})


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
