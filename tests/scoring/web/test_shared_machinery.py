"""What is written once for all apps holds in each of them."""

import json
import mmap
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.utils import timezone

from scoring.clubs.models import Club
from scoring.clubs.services import deleting as club_deletion
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import results
from scoring.web import downloads, uploads
from scoring.web.hidden import HiddenWork
from tests.records import TEN_NIL, record
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import Hall

ENTRANTS = [{"id": 1, "players": ["Aino"]}, {"id": 2, "players": ["Eero"]}]
CREATED = {
    "matches": (Match, record()),
    "tournaments": (
        Tournament,
        {"name": "Cup", "settings": {"rules": {"game": "kasino"}}, "entrants": ENTRANTS},
    ),
    "clubs": (Club, {"name": "The Ahos", "members": [{"id": 1, "name": "Aino"}]}),
}


@pytest.mark.parametrize("what", CREATED)
def test_an_idempotency_key_makes_one(client, what):
    model, body = CREATED[what]
    first, again = (call(client, "POST", what, body, idempotency_key="a" * 16) for _ in range(2))
    assert (again.status_code, again.json(), model.objects.count()) == (201, first.json(), 1)
    for header in ("b" * 16, "short", "short"):
        call(client, "POST", what, body, idempotency_key=header)
    assert model.objects.count() == 4


def test_a_result_that_arrives_just_before_the_lock_is_not_overwritten(monkeypatch):
    hall = Hall()
    hall.next_round()
    shown = hall.get("rounds/1/tables/1/").context["line"].mark
    enter_plain_results = results.enter_plain_results

    def after_the_other_desk(*args):
        monkeypatch.setattr(results, "enter_plain_results", enter_plain_results)
        hall.type_result(1, 16, 3, shown=shown)
        return enter_plain_results(*args)

    monkeypatch.setattr(results, "enter_plain_results", after_the_other_desk)
    assert "Yours is not saved" in hall.type_result(1, 4, 16, shown=shown)
    assert hall.table(1).record.result.totals == (16, 3)


@pytest.fixture
def crashing(monkeypatch):
    """A deletion gets as far as hiding."""
    monkeypatch.setattr(HiddenWork, "clear_away", lambda *_: None)


def test_a_club_that_is_half_deleted_takes_no_match_and_no_deal(crashing):
    club = Circle()
    won, open_match = club.play(1, 2), club.start(1, 2)
    hall = club.tournament(1, 2)
    hall.next_round()
    club.post("delete/")
    started = club.client.post(club.path + "start/", {"members": [1, 2], "game": "kasino"})
    deal = call(club.client, "PUT", f"matches/{open_match.key}/deals/1", TEN_NIL)
    rematch = club.client.post(f"/m/{won.key}/rematch/")
    assert [reply.status_code for reply in (started, deal, rematch)] == [404] * 3
    assert "/m/" not in club.client.get("/").text
    assert hall.score(1, TEN_NIL, TEN_NIL) == 201
    assert "confirmed" in hall.confirm_at_table(1)


def test_a_tournament_that_is_half_deleted_counts_for_nothing_and_stops_no_erasing(crashing):
    club = Circle()
    hall = club.tournament(1, 2, 3, 4)
    hall.next_round(), hall.type_result(1, 16, 3)
    key = hall.table(2).match.key
    assert len(club.table()) == 2
    hall.post("delete/")
    assert club.table() == {}
    assert call(club.client, "PUT", f"matches/{key}/deals/1", TEN_NIL).status_code == 404
    assert "The name is erased" in club.erase(1)


def test_housekeeping_finishes_a_clubs_deletion(monkeypatch):
    club = Circle()
    club.play(1, 2)
    with monkeypatch.context() as patch:
        patch.setattr(HiddenWork, "clear_away", lambda *_: None)
        club.post("delete/")
    Club.stored.update(changed_at=timezone.now() - timedelta(hours=1))
    club_deletion.HIDDEN.clear_abandoned()
    assert not Club.stored.exists()
    assert not Match.objects.exists()


@pytest.mark.parametrize("played_after", range(4))
def test_a_clubs_table_follows_a_database_that_has_gone_back_in_time(played_after):
    """Rolling back does to a running server's caches what restoring a backup does."""
    club = Circle()
    club.play(1, 2)
    club.table()
    with transaction.atomic():
        club.play(3, 4), club.play(3, 4)
        assert club.table()["Ona"] == (2, 2)
        transaction.set_rollback(True)
    for _ in range(played_after):
        club.play(1, 2)
    played = 1 + played_after
    assert club.table() == {"Aino": (played, played), "Eero": (played, 0)}


@pytest.mark.parametrize("ticked", [True, False])
def test_a_clubs_new_link_offers_to_replace_those_that_it_gave_out(ticked):
    club = Circle()
    match, hall = club.start(1, 2), club.tournament(1, 2)
    settings = club.get("settings/secret-link/").text
    assert all(
        f'name="{name}" checked' in settings for name in ("organisers_links", "scoring_links")
    )
    old = [hall.path, hall.helper().path, f"/m/{match.key}/"]
    club.post(
        "settings/secret-link/",
        **{"organisers_links": "on", "scoring_links": "on"} if ticked else {},
    )
    assert {Client().get(path).status_code for path in old} == {404 if ticked else 200}
    assert hall.tournament.key in club.client.get(f"/c/{club.club.key}/").text


def test_a_club_has_a_log_that_only_its_secret_link_reads():
    club = Circle(["Aino", "Eero"])
    club.post("members/2/retire/")
    club.post(f"matches/{club.play(1, guests='Mary').pk}/take-out/")
    log = club.read("log/")
    for line in ("Added to the roster: Aino, Eero", "Retired: Eero", "club: Aino – Mary"):
        assert line in log
    assert Client().get(club.public + "log/").status_code == 403


def test_typed_text_cannot_pass_for_a_mention():
    hall = Hall(["Aino", "Eero"])
    hall.post("entrants/1/penalty/", points=1, reason="a\x1f0\x1fb \\x1f")
    assert "Aino. a 0 b \\x1f" in text_of(hall.get("log/"))


def test_a_large_export_goes_by_way_of_a_file_and_is_the_same(monkeypatch):
    club = Circle()
    club.play(1, 2)
    small = club.export()
    monkeypatch.setattr(downloads, "IN_MEMORY", 100)
    response = club.get("club.json")
    assert json.loads(b"".join(response.streaming_content)) == small
    assert "the-ahos.json" in response["Content-Disposition"]


def test_a_full_club_with_tournament_results_beyond_its_limit_can_be_imported(monkeypatch):
    club = Circle()
    club.play(1, 2)
    hall = club.tournament(1, 2)
    hall.next_round(), hall.finish_round()
    monkeypatch.setattr("referee.formats.clubs.MAX_MATCHES", 1)
    assert club.survives_export()
    club.play(1, 2)
    errors = call(club.client, "POST", "clubs", club.export()).json()["errors"]
    assert [error["code"] for error in errors] == ["club_full"]


def test_a_log_line_that_names_every_entrant_can_be_imported():
    pairs = [f"{n:A>60} & {n:B>60}" for n in range(1024)]
    assert Hall(pairs, pairs="yes").survives_export()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_too_large_to_hold_in_memory_is_read_like_any_other(client, encoding):
    club = Circle()
    club.play(1, 2)
    padded = json.dumps(club.export()) + "\n" * (6 * 2**20)
    repeat = {"Idempotency-Key": "the same for both requests"}

    def send(text):
        return client.post("/api/v1/clubs", text.encode(encoding), "text/plain", headers=repeat)

    key = send(padded).json()["key"]
    assert send(padded).json()["key"] == key
    assert call(client, "GET", f"clubs/{key}").json() == club.export()
    assert f"{6 * 2**20 + 1}" in re.sub(
        r"\D", "", send(padded + "x").json()["errors"][0]["message"]
    )
    file = SimpleUploadedFile("club.json", padded.encode(encoding))
    assert client.post("/clubs/import/", {"file": file}).status_code == 302


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_a_large_file_in_a_wide_encoding_is_never_in_memory_whole(encoding):
    text = '{"name": "Žygimantas"}' + " " * 6 * 2**20
    sent = text.encode(encoding)
    chunks = (sent[start : start + 65_537] for start in range(0, len(sent), 65_537))
    content = uploads.content_of(chunks, len(sent))
    assert isinstance(content, mmap.mmap)
    assert content[:] == text.encode()


def test_a_large_file_that_is_not_unicode_is_refused_as_that(client):
    sent = ('{"name": "Väinö"}' + " " * 6 * 2**20).encode("latin-1")
    reply = client.post("/api/v1/clubs", sent, "text/plain")
    assert (reply.status_code, reply.json()["errors"][0]["code"]) == (400, "not_unicode")
    page = client.post("/clubs/import/", {"file": SimpleUploadedFile("club.json", sent)})
    assert "This is not UTF-8 text." in page.text
