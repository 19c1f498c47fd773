import pytest
from django.test import Client

from tests.records import TEN_NIL
from tests.scoring.helpers import book_of, stored

READS = [
    *("", "more/", "deals/", "deals/1/", "history/", "print/", "record.json", "sheet.csv"),
    "pulse/?show=board",
]
PADS = [
    *("deals/2/enter/", "deals/2/enter/?plain=on", "deals/2/claim/", "deals/1/edit/", "pad/"),
    "deals/2/together/side/?side=0",
]
WRITES = [
    *("deals/2/save/", "deals/2/preview/", "deals/2/points/", "deals/2/change/", "withdraw/"),
    *("deals/1/save/", "deals/1/remove/", "deals/2/together/", "totals/"),
    *("rematch/", "players/", "rules/", "history/1/restore/", "delete/", "rulings/"),
    *("follow/", "follow/opening/", "follow/enter/", "follow/abandon/"),
    *("follow/undo/", "follow/redo/", "follow/mend/", "follow/drop/"),
]


@pytest.fixture
def match():
    return stored(deals=[TEN_NIL])


@pytest.mark.parametrize("path", READS)
def test_a_watcher_reads_without_seeing_the_scoring_key(client, match, path):
    response = client.get(f"/m/{match.watch_key}/{path}")
    assert response.status_code == 200
    assert match.key not in response.text + str(response.headers)


@pytest.mark.parametrize("path", WRITES)
def test_a_watcher_cannot_write(client, match, path):
    assert client.post(f"/m/{match.watch_key}/{path}").status_code == 403
    assert client.get(f"/m/{match.watch_key}/{path}").status_code in (403, 405)
    assert book_of(match).match.revision == 1


@pytest.mark.parametrize("path", PADS)
def test_only_the_scoring_link_opens_a_pad(client, match, path):
    assert client.get(f"/m/{match.key}/{path}").status_code == 200
    assert client.get(f"/m/{match.watch_key}/{path}").status_code == 403


@pytest.mark.parametrize("path", READS + PADS + WRITES)
def test_a_stranger_finds_nothing(client, match, path):
    send = client.post if path in WRITES else client.get
    assert send(f"/m/{'a' * 22}/{path}").status_code == 404


def test_forms_need_their_csrf_token(match):
    assert Client(enforce_csrf_checks=True).post(f"/m/{match.key}/delete/").status_code == 403
