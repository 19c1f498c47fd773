import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.http import urlencode

from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from tests.records import TEN_NIL, record
from tests.scoring.helpers import call, stored, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall

PHRASE = "Žąsis hyvää yötä"
START = {"game": "kasino", "line_up": "2", "name1": "Aino <3", "name2": "Jonas"}


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.KASINO_PASSPHRASE = PHRASE


def send(client, path, fields=()):
    form = "application/x-www-form-urlencoded"
    return client.post(path, urlencode(fields), form, follow=True)


def answer(client, page, typed):
    hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
    fields = [(name, html.unescape(value)) for name, value in hidden]
    return send(client, "/passphrase/", [*fields, ("passphrase", typed)])


def bearer(typed=PHRASE):
    return {"authorization": "Bearer " + typed.encode().decode("latin-1")}


def test_nothing_starts_without_it(client):
    finished = stored(deals=[TEN_NIL, TEN_NIL])
    file = {"file": SimpleUploadedFile("a.json", json.dumps(record()).encode())}
    starts = {"/": START, "/import/": file, f"/m/{finished.key}/rematch/": {}}
    for path, fields in (
        starts | {"/tournaments/new/": SETTINGS, "/tournaments/import/": {}}
    ).items():
        response = client.post(path, fields)
        assert (response.status_code, "need its passphrase" in response.text) == (403, True), path
    refused = call(client, "POST", "matches", record())
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")
    assert (Match.objects.count(), Tournament.objects.count()) == (1, 0)


def test_the_form_outlasts_a_wrong_try_and_a_phone_is_asked_once(client, settings):
    wrong = answer(client, send(client, "/", START), "hyvää yötä")
    assert "That is not the passphrase." in wrong.text
    assert "Aino <3" in text_of(answer(client, wrong, " žąsis  HYVÄÄ yo\u0308tä "))
    assert client.post("/tournaments/new/", SETTINGS).status_code == 302
    settings.KASINO_PASSPHRASE = "a new one"
    assert client.get("/tournaments/new/").status_code == 403


def test_a_page_that_only_starts_something_asks_first(client):
    assert "Choose a JSON record" in answer(client, client.get("/import/"), PHRASE).text


@pytest.mark.parametrize("address", ["https://elsewhere.test/", "//elsewhere.test/", "match", ""])
def test_it_leads_nowhere_but_here(client, address):
    fields = {"passphrase": PHRASE, "after_passphrase": address}
    assert client.post("/passphrase/", fields).url == "/"


def test_a_program_bears_it_and_a_cookie_will_not_do(client):
    client.post("/passphrase/", {"passphrase": PHRASE})
    sent = ({}, bearer("wrong"), bearer())
    statuses = [call(client, "POST", "matches", record(), **h).status_code for h in sent]
    assert statuses == [401, 401, 201]


def test_links_work_as_before(client, settings):
    settings.KASINO_PASSPHRASE = ""
    hall, match = Hall(), stored(deals=[TEN_NIL])
    settings.KASINO_PASSPHRASE = PHRASE
    hall.next_round()
    assert hall.score(1, TEN_NIL) == 201
    assert call(client, "PUT", f"matches/{match.key}/deals/2", TEN_NIL).status_code == 201
    rematch = Client().post(f"/m/{match.key}/rematch/", headers=bearer()).url
    assert client.post(f"/m/{match.key}/rematch/").url == rematch


def test_guessing_is_cut_short_and_admitted_phones_go_on(client):
    for _ in range(31):  # right ones are not counted
        assert client.post("/passphrase/", {"passphrase": PHRASE}).status_code == 302
    statuses = [Client().post("/passphrase/", {"passphrase": n}).status_code for n in range(31)]
    assert statuses == [403] * 30 + [429]
    assert call(Client(), "POST", "matches", record(), **bearer()).status_code == 429
    assert client.post("/", START).status_code == 302


def test_its_address_leads_home_when_opened(client):
    assert client.get("/passphrase/").url == "/"
