import csv
import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from scoring.matches.models import Match
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Tournament
from scoring.wording.name_order import alphabetical
from tests.records import TEN_NIL
from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import Hall

ODD_NAMES = ["=1+1", "<b>Šarūnas</b>", "#N/A", 'Väinö "V", Jr', "@x"]


@pytest.fixture
def hall():
    hall = Hall(ODD_NAMES, name='Cup "<i>\\ä', rounds=2, cut=3)
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.confirm_at_table(1)
    hall.type_result(2, None, "")
    hall.next_round()
    hall.finish_round()
    hall.post("entrants/2/penalty/", points=1, reason="Late")
    hall.post("entrants/3/withdraw/")
    hall.next_round()
    hall.score(1, TEN_NIL)
    return hall


def imported(client, data):
    file = SimpleUploadedFile("cup.json", json.dumps(data).encode())
    return client.post("/tournaments/import/", {"file": file})


def test_the_export_imports_back_to_the_same_tournament(hall, client):
    exported = json.loads(hall.get("tournament.json").content)
    assert hall.tournament.key not in str(exported)
    address = imported(client, exported).url
    copy = TournamentBook.of(Tournament.objects.get(key=address.split("/")[2]))
    assert (copy.record, copy.standings) == (hall.book.record, hall.book.standings)
    again = json.loads(client.get(address + "tournament.json").content)
    assert again == exported | {"log": [*exported["log"], again["log"][-1]]}
    assert "Results in: 0 of 1" in text_of(client.get(address))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(version=2), "Upgrade Kasino Referee"),
        (lambda d: d.update(format="kasino-referee/match"), "was expected"),
        (lambda d: d["rounds"][0]["byes"].append(99), "rounds[0].byes[1]: Entrant 99 is not on"),
        (lambda d: d["rounds"][0]["byes"].append(d["rounds"][0]["byes"][0]), "here twice"),
        (lambda d: d["rounds"][0]["tables"][0].update(totals=[1]), "do not fit together"),
        (lambda d: d["rounds"].reverse(), "does not fit the system"),
    ],
)
def test_a_broken_export_is_refused_whole(hall, client, change, message):
    exported = json.loads(hall.get("tournament.json").content)
    change(exported)
    assert message in text_of(imported(client, exported))
    assert Tournament.objects.count() == 1


def test_names_stay_text_in_a_workbook(hall):
    workbook = openpyxl.load_workbook(io.BytesIO(hall.get("tournament.xlsx").content))
    names = [row[1] for row in workbook["Standings"].iter_rows(min_row=2)]
    assert {(cell.value, cell.data_type) for cell in names} == {(name, "s") for name in ODD_NAMES}
    assert workbook["Results"].max_row == 1 + 5 + 5 + 3


def test_the_csv_suits_the_readers_excel(hall, client):
    response = client.get(hall.public + "standings.csv", headers={"Accept-Language": "fi"})
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"].startswith('attachment; filename="cup-ia-')
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))
    assert {row[1] for row in rows[1:]} == {"'=1+1", "'@x", *ODD_NAMES[1:4]}
    assert all("," in row[3] for row in rows[1:])


def test_names_stay_text_on_every_page(hall):
    paths = ("", "standings/", "cross-table/", "bracket/", "entrants/", "entrants/2/", "log/")
    for path in (*paths, "rounds/1/cards/", "rounds/1/sheets/", "rounds/1/seating/"):
        page = hall.get(path).text
        assert "<b>Šarūnas" not in page, path
        assert '"<i>' not in page, path


def test_a_player_finds_their_table_without_typing_accents(hall, client):
    found = client.get(hall.public, {"name": "sarun"}).context["found"]()
    assert [place.name for place in found] == ["&lt;b&gt;Šarūnas&lt;/b&gt;"]


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "Äijä Ąžuolas Birutė Örn Otto Šarūnas Simas Tomas Yrjö Zita"),
        ("lt", "Äijä Ąžuolas Birutė Yrjö Örn Otto Simas Šarūnas Tomas Zita"),
        ("fi", "Ąžuolas Birutė Otto Šarūnas Simas Tomas Yrjö Zita Äijä Örn"),
    ],
)
def test_names_sort_as_the_reader_expects(language, order):
    order = order.split()
    with translation.override(language):
        assert sorted(sorted(order), key=alphabetical) == order


@pytest.mark.parametrize("path", ["", "standings/", "cross-table/", "rounds/1/", "rounds/1/cards/"])
def test_queries_do_not_grow_with_the_field(path):
    counts = []
    for entrants in (4, 24):
        hall = Hall(entrants)
        hall.next_round()
        hall.post("entrants/1/penalty/", points=0, reason="Late")
        with CaptureQueriesContext(connection) as queries:
            assert hall.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_forfeits_at_large_tables_import_with_their_matches_in_order(client):
    hall = Hall(6, table_size=3)
    hall.next_round()
    hall.type_result(1, None, 16, 9)
    hall.type_result(2, None, "", "")
    hall.score(2, TEN_NIL)
    hall.type_result(2, 16, 9, 3)
    address = imported(client, json.loads(hall.get("tournament.json").content)).url
    for number in (1, 2):
        line = client.get(f"{address}rounds/1/tables/{number}/").context["line"]
        assert line.table == hall.book.round(1).tables[number - 1]
        assert Match.objects.get(key=line.match.key).sides == hall.table(number).match.sides
