import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings

from referee import read_record
from scoring.keys import new_key
from scoring.matches import transactions
from scoring.matches.models import Match
from tests.records import TEN_NIL, claim
from tests.scoring.helpers import book_of, stored, text_of
from tests.strategies import records


def upload(client, content, token="t"):
    return client.post("/import/", {"token": token, "file": SimpleUploadedFile("m.json", content)})


@settings(max_examples=20)
@given(data=records())
def test_export_then_import_is_the_same_match(client, data):
    match = transactions.start_match(read_record(data))
    address = upload(client, client.get(f"/m/{match.key}/record.json").content, new_key()).url
    copy = Match.objects.get(key=address.split("/")[2])
    assert copy != match
    assert book_of(copy).record == book_of(match).record


def test_a_double_tap_imports_once(client):
    content = client.get(f"/m/{stored().key}/record.json").content
    assert upload(client, content).url == upload(client, content).url


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "This is empty"),
        (b"Deal,Dealer\n1,Aino", "line 1, column 1"),
        (b'{"rules": {"game": "kasino"}}', "sides: This field is required."),
        (b" " * 6_000_000, "limit of 5 MB"),
    ],
    ids=["empty", "csv", "no sides", "huge"],
)
def test_a_bad_file_is_refused_with_its_cause(client, content, message):
    assert message in text_of(upload(client, content))
    assert not Match.objects.exists()


def test_the_sheet_opens_in_a_spreadsheet_with_names_as_text(client):
    match = stored(deals=[TEN_NIL, claim(0, 5, 1)], sides=[["=1+1"], ['Ž"ygis']])
    response = client.get(f"/m/{match.key}/sheet.csv")
    assert response["Content-Disposition"].endswith('-11-zygis.csv"')
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["Deal", "Dealer", "'=1+1", "'=1+1: total", 'Ž"ygis', 'Ž"ygis: total', "Note"],
        ["1", "'=1+1", "10", "10", "0", "0", ""],
        ["2", 'Ž"ygis', "0", "10", "0", "0", "not counted"],
    ]


def test_a_formula_stays_text_whichever_separator_a_spreadsheet_assumes(client):
    match = stored(sides=[["x;=1+1;"], ["Ona"]])
    assert "x;'=1+1;" in client.get(f"/m/{match.key}/sheet.csv").text
