"""What a chat app shows of a link: the product, and nothing of the page."""

import re

from django.core.cache import cache
from django.test import Client

from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import stored
from tests.scoring.tournaments.hall import Hall


def preview_of(path):
    cache.clear()  # or the tags would be those of whichever page was drawn first
    page = Client().get(path).text
    return dict(re.findall(r'<meta (?:property|name)="((?:og|twitter):\w+)" content="(.*?)"', page))


def test_it_shows_the_product(client):
    preview = preview_of("/")
    assert preview["og:title"] == "Kasino Referee"
    assert "We keep the score." in preview["og:description"]
    assert preview["og:image"].startswith("http://testserver/static/")
    assert b"".join(client.get(preview["og:image"])).startswith(b"\x89PNG")


def test_every_link_has_the_home_pages_preview_and_so_no_key_or_name():
    match, hall, circle = stored(), Hall(), Circle()
    links = [
        *(f"/m/{match.key}/", f"/m/{match.watch_key}/"),
        *(hall.path, hall.helper().path, hall.public, hall.public + "standings/"),
        *(circle.path, circle.public),
    ]
    usual = preview_of("/")
    for link in links:
        assert preview_of(link) == usual, link
