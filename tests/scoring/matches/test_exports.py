import csv
import io
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from openpyxl import load_workbook

from referee import read_record
from scoring.keys import new_key
from scoring.matches import services
from scoring.matches.models import Match
from tests.records import TEN_NIL, claim, record
from tests.scoring.helpers import book_of, stored, text_of
from tests.strategies import records


def upload(client, content, token="t"):
    return client.post("/import/", {"token": token, "file": SimpleUploadedFile("m.json", content)})


@settings(max_examples=20)
@given(data=records())
def test_export_then_import_is_the_same_match(client, data):
    match = services.start_match(read_record(data))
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
        [
            "Deal",
            "Dealer",
            "'=1+1",
            "'=1+1: total",
            'Ž"ygis',
            'Ž"ygis: total',
            "Note",
            "Time (UTC)",
        ],
        ["1", "'=1+1", "10", "10", "0", "0", "", ""],
        ["2", 'Ž"ygis', "0", "10", "0", "0", "not counted", ""],
    ]


def test_a_formula_stays_text_whichever_separator_a_spreadsheet_assumes(client):
    match = stored(sides=[["x;=1+1;"], ["Ona"]])
    assert "x;'=1+1;" in client.get(f"/m/{match.key}/sheet.csv").text


def test_the_workbook_holds_numbers_times_and_names_as_what_they_are(client):
    entered = record(
        deals=[{"points": [-2, 7], "at": "2026-12-24T18:20:00Z"}], sides=[["=1+1"], ["B"]]
    )
    entered |= {"start_totals": [5, 0], "started": "2026-12-24T18:05:00Z"}
    match = services.start_match(read_record(entered))
    content = client.get(f"/m/{match.key}/sheet.xlsx", {"zone": "Europe/Vilnius"}).content
    sheet = load_workbook(io.BytesIO(content)).active
    assert (sheet["C1"].value, sheet["C1"].data_type) == ("=1+1", "s")
    assert list(sheet.values)[1:] == [
        (None, None, None, 5, None, 0, "Starting totals", datetime(2026, 12, 24, 20, 5)),
        (1, "=1+1", -2, 3, 7, 7, "typed", datetime(2026, 12, 24, 20, 20)),
    ]


def test_a_rematch_starts_from_nothing_and_now(client):
    entered = record(deals=[TEN_NIL]) | {"start_totals": [9, 0], "started": "2020-01-01T00:00:00Z"}
    match = services.start_match(read_record(entered))
    rematch = Match.objects.get(key=client.post(f"/m/{match.key}/rematch/").url.split("/")[2])
    assert (rematch.totals, book_of(rematch).record.started.year > 2020) == ([0, 0], True)
