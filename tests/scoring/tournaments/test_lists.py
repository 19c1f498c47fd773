import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from referee import Refused
from scoring.tournaments.lists.columns import entrants_in
from scoring.tournaments.lists.files import rows_of_file
from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import Hall

LITHUANIAN = ["Ąžuolas Šimkus", "Eglė Žukauskaitė", "Rūta Čepaitė", "Kęstutis Jonaitis"]
FINNISH = ["Väinö Mäkelä", "Åsa Lindström", "Päivi Öhman", "Eero Virtanen"]


def readings(content, pairs=False):
    content = content if isinstance(content, bytes) else content.encode()
    found = entrants_in(rows_of_file(content)[0], pairs).readings
    return [[" & ".join(players) for players in reading] for reading in found]


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Fill in the next sheet"])
    sheet = book.create_sheet("List")
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", ""])
@pytest.mark.parametrize(("names", "legacy"), [(LITHUANIAN, "cp1257"), (FINNISH, "cp1252")])
def test_any_encoding_and_line_end(names, legacy, encoding, line_end):
    assert readings(line_end.join(names).encode(encoding or legacy)) == [names]


@pytest.mark.parametrize("separator", [",", ";", "\t", " ; "])
@pytest.mark.parametrize(
    "top",
    [
        *("", "Player 1|Player 2\n", "Žaidėjas|Partneris\n", "Pelaaja 1|Pelaaja 2\n"),
        *("Kalėdų turnyras|\n|\n", "Joulukisat 2026\n\nNimi|Nimi\n"),
    ],
)
def test_pairs_in_two_columns_under_any_heading(top, separator):
    text = top + " Aino  Aho |Eero\n\nOna|Jonas\u00a0Šimkus|\n"
    expected = ["Aino Aho & Eero", "Ona & Jonas Šimkus"]
    assert readings(text.replace("|", separator), pairs=True) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAino Aho\nOna Šimkutė",
        "Vardas, pavardė\nAino, Aho\nOna, Šimkutė",
        "Vardas Pavardė\nAino Aho\nOna Šimkutė",
        "Sukunimi;Etunimi;Seura\nAho;Aino;Turku\nŠimkutė;Ona;Kaunas",
        "Nr.,Name,Club,Email\n1,Aino Aho,Turku,a@example.org\n2,Ona Šimkutė,,",
        "Timestamp,Email Address,Your name\n2026/12/01 9 AM,a@example.org,Aino Aho\n,,Ona Šimkutė",
        "1;Aino Aho\n2;Ona Šimkutė",
        "1. Aino Aho\n-----\n2) Ona Šimkutė",
        'sep=;\n"Aino Aho";\n"Ona Šimkutė";',
        "Club championship\nAino Aho\nOna Šimkutė\nTotal 2",
        workbook(
            ["Christmas cup"],
            [],
            [None, "No", "Name"],
            [None, 1, "Aino Aho "],
            [None, 2, "Ona Šimkutė"],
        ),
    ],
    ids=range(11),
)
def test_individuals_as_people_list_them(text):
    assert readings(text) == [["Aino Aho", "Ona Šimkutė"]]


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2"],
        ["Aino"],
        ["=1+1", "Eero"],
        ["Anne-Mari", "Ana Pari"],
        ["1", "2"],
        ["Team A", "Team B", "Team C"],
        ["Aino", '"Big Jo', "Eero"],
    ],
)
def test_no_name_is_taken_for_a_heading(names):
    assert readings("\n".join(names)) == [names]


def test_partners_on_one_line():
    text = "Aino & Eero\nOna ir Jonas\nAnne-Mari / Päivi"
    assert readings(text, pairs=True) == [["Aino & Eero", "Ona & Jonas", "Anne-Mari & Päivi"]]


def test_columns_without_a_heading_are_asked_about():
    assert readings("Aino,Aho\nOna,Šimkutė") == [
        ["Aino", "Ona"],
        ["Aino Aho", "Ona Šimkutė"],
        ["Aho", "Šimkutė"],
    ]


def bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "pairs", "code"),
    [
        (b"", False, "no_names"),
        (b"Name\n", False, "no_names"),
        (b"Aino;Eero\nOna\n", True, "not_a_pair"),
        (b"A" * 61, False, "name_too_long"),
        (b"Aino\n" * 1025, False, "too_many_entrants"),
        (b"\xd0\xcf\x11\xe0old", False, "not_a_list_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, False, "not_a_list_file"),
        (b"PK\x03\x04broken", False, "not_a_list_file"),
        ("Väinö\n".encode() + "Päivi".encode("cp1252"), False, "not_unicode"),
        (bomb(), False, "workbook_too_large"),
    ],
    ids=range(10),
)
def test_an_unfit_list_is_refused_with_its_cause(content, pairs, code):
    with pytest.raises(Refused, match=code):
        readings(content, pairs)


def test_the_preview_stores_nothing_and_tells_namesakes_apart():
    hall = Hall(["Jonas"])
    file = SimpleUploadedFile("list.csv", "Vardas\njonas\nEglė\nJonas".encode("cp1257"))
    response = hall.client.post(hall.path + "entrants/", {"file": file})
    assert "jonas (2) same name Eglė Jonas (3) same name" in text_of(response)
    assert "Wrong letters, or the wrong sheet?" in text_of(response)
    assert len(hall.book.names) == 1
    hall.post("entrants/add/", entrants=response.context["preview"].readings[0].as_json())
    assert list(hall.book.names.values()) == ["Jonas", "jonas (2)", "Eglė", "Jonas (3)"]


def test_a_refused_list_names_the_line_and_stays_in_the_box():
    response = Hall(0, pairs="yes").post("entrants/", text="Aino & Eero\n\nOna")
    assert 'Line 3 is not two names: "Ona"' in response
    assert "Aino & Eero" in response


@pytest.mark.parametrize(
    "text",
    [
        "Team;Players\nAces;Aino & Eero\nBrooms;Ona & Jonas",
        "Aino & Eero;Helsinki\nOna & Jonas;Kaunas",
        "Spring Cup;2026-05-01\nName;Partner\nAino;Eero\nOna;Jonas",
    ],
)
def test_other_columns_are_not_taken_for_partners(text):
    assert readings(text, pairs=True) == [["Aino & Eero", "Ona & Jonas"]]


def test_a_comma_under_a_single_heading_is_asked_about():
    assert ["Aho Aino", "Aho Eero"] in readings("Nimi\nAho, Aino\nAho, Eero")


def test_names_on_one_line():
    assert readings("Jonas, Ona, Rūta") == [["Jonas", "Ona", "Rūta"]]
    assert readings("=1+1 & Bob", pairs=True) == [["=1+1 & Bob"]]
