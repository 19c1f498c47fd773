from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.templatetags.static import static
from django.utils import timezone

from scoring.matches import services
from scoring.models import Creation
from scoring.web import rate_limits
from tests.records import TEN_NIL, record
from tests.scoring.helpers import call, stored, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall


@pytest.fixture
def used_up(client):
    def use_up(what):
        source = Creation.objects.get().source
        Creation.objects.bulk_create(Creation(source=source) for _ in range(what - 1))

    return use_up


def test_one_address_starts_600_matches_an_hour_and_may_still_score(client, used_up):
    key = call(client, "POST", "matches", record()).json()["key"]
    used_up(600)
    refused = call(client, "POST", "matches", record(), x_forwarded_for="192.0.2.1")
    assert (refused.status_code, "600 matches an hour" in refused.text) == (429, True)
    assert call(client, "PUT", f"matches/{key}/deals/1", TEN_NIL).status_code == 201
    Creation.objects.update(at=timezone.now() - timedelta(minutes=61))
    assert call(client, "POST", "matches", record()).status_code == 201
    assert Creation.objects.count() == 1


def test_one_address_starts_60_tournaments_an_hour(client, used_up):
    client.post("/tournaments/new/", SETTINGS)
    used_up(60)
    assert "60 tournaments an hour" in text_of(client.post("/tournaments/new/", SETTINGS))


def test_behind_a_proxy_only_the_address_that_it_saw_counts(client, settings, monkeypatch):
    settings.KASINO_PROXIES = 1
    monkeypatch.setitem(rate_limits.PER_HOUR, "matches", 1)
    sent = ["192.0.2.1", "203.0.113.9, 192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]
    statuses = [
        call(client, "POST", "matches", record(), x_forwarded_for=a).status_code for a in sent
    ]
    assert statuses == [201, 429, 201, 201, 429]


def test_each_size_limit_is_named(client):
    uploads = {"/import/": 5, Hall().path + "entrants/": 5, "/": 1}
    for path, megabytes in uploads.items():
        file = SimpleUploadedFile("big", b" " * (megabytes * 2**20 + 1))
        response = client.post(path, {"file": file})
        assert (response.status_code, f"limit of {megabytes} MB" in response.text) == (413, True)


@pytest.mark.parametrize("path", ["/tournaments/import/", "/clubs/import/", "/api/v1/clubs"])
def test_an_import_over_its_limit_is_refused_unread(client, path):
    response = client.generic("POST", path, b"{}", CONTENT_LENGTH=str(500 * 2**20 + 1))
    assert (response.status_code, "limit of 500 MB" in response.text) == (413, True)


def test_the_1025th_entrant_is_refused():
    hall = Hall(1024)
    assert "at most 1024 entrants" in hall.enter("One more")


def test_a_failing_database_gives_a_plain_page(client, monkeypatch):
    def fail(*args):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(services, "delivered", fail)
    response = client.post(f"/m/{stored().key}/deals/1/save/")
    assert (response.status_code, "its disk is full" in text_of(response)) == (503, True)


def test_an_unknown_host_is_refused_by_name(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, "KASINO_URL" in response.text) == (400, True)


def test_links_carry_the_address_that_phones_can_reach(client, settings, monkeypatch):
    monkeypatch.setattr("scoring.web.origins.local_addresses", lambda: ["192.0.2.7"])
    path, here = f"/m/{stored().key}/", {"Host": "localhost:8123"}
    assert f"http://localhost:8123{path}" in client.get(path + "share/", headers=here).text
    settings.KASINO_LAN = True
    assert f"http://192.0.2.7:8123{path}" in client.get(path + "share/", headers=here).text
    settings.KASINO_URL = "https://cards.test"
    assert f"https://cards.test{path}" in client.get(path + "share/", headers=here).text


def test_an_address_that_the_machine_gets_later_is_allowed(client, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["testserver"]
    statuses = []
    for addresses in ([], ["192.0.2.7"]):
        monkeypatch.setattr("scoring.web.middleware.local_addresses", addresses.copy)
        statuses += [
            client.get("/", headers={"Host": f"192.0.2.{n}:80"}).status_code for n in (7, 8)
        ]
    assert statuses == [400, 400, 200, 400]


def test_a_part_of_a_file_is_not_compressed(client):
    path, accepts = static("css/base.css"), {"Accept-Encoding": "gzip"}
    part = client.get(path, headers=accepts | {"Range": "bytes=0-499"})
    assert (part.status_code, len(part.getvalue())) == (206, 500)
    assert client.get(path, headers=accepts)["Content-Encoding"] == "gzip"
