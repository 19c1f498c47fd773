"""Asking again for what was already made must not give away a link that has been replaced."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scoring.matches import bookmarks, services
from scoring.web import links
from scoring.web.models import Role
from scoring.web.phones import Phone
from tests.records import TEN_NIL, record
from tests.scoring.helpers import stored, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall


def importing(path, content):
    return lambda phone: phone.post(
        path, {"token": "one", "file": SimpleUploadedFile("export.json", content)}
    )


def rematch():
    key = stored(deals=[TEN_NIL] * 2).key
    return lambda phone: phone.post(f"/m/{key}/rematch/")


def start_form():
    form = {"token": "one", "game": "kasino", "line_up": "2", "name1": "Aino", "name2": "Eero"}
    return lambda phone: phone.post("/", form)


def match_import():
    return importing("/import/", json.dumps(record()).encode())


def tournament_form():
    return lambda phone: phone.post("/tournaments/new/", SETTINGS | {"token": "one"})


def tournament_import():
    hall = Hall()  # its log tells of a replaced link, which is nothing to the copy
    path = hall.client.post(hall.path + "links/replace/").url.replace("links/", "tournament.json")
    return importing("/tournaments/import/", hall.client.get(path).content)


@pytest.mark.parametrize(
    "way", [rematch, start_form, match_import, tournament_form, tournament_import]
)
def test_only_those_who_have_the_new_link_get_it_again(way):
    ask, owner, outcast, friend = way(), Client(), Client(), Client()
    old = ask(outcast).url
    assert ask(owner).url == ask(friend).url == old
    outcast.get(old)
    page = "share/" if old.startswith("/m/") else "links/"
    new = owner.post(f"{old}{page}replace/", follow=True).redirect_chain[0][0].removesuffix(page)
    new_key = new.split("/")[2]

    for phone in (outcast, outcast, Client()):  # also without its cookies
        led_to = ask(phone).url
        shown = phone.get(led_to)
        assert "so you can only watch" in text_of(shown)
        assert new_key not in led_to + shown.text + phone.get("/").text

    friend.get(new)
    assert ask(owner).url == ask(friend).url == new


def test_a_page_that_was_loading_while_the_link_was_replaced_earns_no_scoring_link():
    match = stored()
    services.replace_key(match)
    slow = Phone("slow", is_new=False, opened=[])
    links.remember(slow, match, Role.OWNER)
    assert bookmarks.opened_match(slow, match.pk).key == match.watch_key
