"""What this app adds to the home page."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.matches import hooks
from scoring.web.hooks import Link


@hooks.HOME_MENU.register
def your_links() -> Iterator[Link]:
    yield Link(reverse("your-links"), _("Your links"))
    yield Link(reverse("bring-links"), _("Open a link or a code"))


@hooks.ON_AN_EMPTY_HOME.register
def offer() -> Iterator[SafeString]:
    yield render_to_string("your_links/parts/offer.html")
