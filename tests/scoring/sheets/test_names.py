"""How lists are read, through the `entrants` call."""

import csv
import io
import json
from pathlib import Path
from random import Random

import pytest
from django.test import Client

from tests.scoring.helpers import call
from tests.scoring.sheets.workbooks import bomb, workbook

LISTS = Path(__file__).parents[2] / "lists"
CASES = [json.loads(line) for line in (LISTS / "expected.jsonl").read_text("utf-8").splitlines()]
LITHUANIAN = ["Ąžuolas Šimkus", "Eglė Žukauskaitė", "Rūta Čepaitė", "Kęstutis Jonaitis"]
FINNISH = ["Väinö Mäkelä", "Åsa Lindström", "Päivi Öhman", "Eero Virtanen"]


def reply(content, pairs=False, encoding=None):
    content = content if isinstance(content, bytes) else content.encode()
    query = f"pairs={str(pairs).lower()}" + (f"&encoding={encoding}" if encoding else "")
    response = call(Client(), "POST", f"entrants?{query}", content)
    assert response.status_code == (400 if "errors" in response.json() else 200)
    return response.json()


def guessed(content, pairs=False):
    return [" & ".join(players) for players in reply(content, pairs)["entrants"]]


def sure(content, pairs=False):
    """The entrants, or None if the organiser would be asked."""
    return None if reply(content, pairs)["unsure"] else guessed(content, pairs)


def codes(found):
    return [error["code"] for error in found["errors"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_lists_as_people_bring_them(case):
    found = reply((LISTS / case["file"]).read_bytes(), case["pairs"], case.get("chosen_encoding"))
    assert found["entrants"] == case["entrants"]
    assert not found["unsure"] or case.get("may_ask")


TITLES = [
    *(["Joulukisat 2026"], ["Kalėdų turnyras"], ["Friday night cards"], ["Pikkujoulut", "12.12."]),
    *(["Sign up here:"], ["Exported 2026-12-01"], ["Espoo, 12 December"], ["Aces & Brooms 2026"]),
]


def saved_again(case, random):
    text = (LISTS / case["file"]).read_bytes().decode(case.get("chosen_encoding", "utf-8"))
    mark = "," if case["file"].endswith(".csv") and ";" not in text else ";"
    rows = list(csv.reader(text.splitlines(), delimiter=mark))
    width = len(rows[0])
    rows[:0] = random.sample(TITLES, random.choice([0, 0, 1, 2]))
    for _ in range(random.choice([0, 0, 1, 3])):
        rows.insert(random.randrange(len(rows) + 1), [])
    if random.random() < 0.5:  # as a spreadsheet saves them
        rows = [row + [""] * (width - len(row)) for row in rows]
    csv.writer(
        saved := io.StringIO(),
        delimiter=random.choice(",;\t|"),
        lineterminator=random.choice(["\n", "\r\n", "\r"]),
        quoting=random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1257", "cp1252"])
    try:
        return saved.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return saved.getvalue().encode()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_no_list_is_misread_silently_when_it_is_saved_again(case):
    random, right = Random(case["file"]), 0
    for _ in range(60):
        found = reply(content := saved_again(case, random), case["pairs"])
        if "errors" not in found and not found["unsure"]:
            assert found["entrants"] == case["entrants"], content
            right += 1
        elif case.get("may_ask"):
            right += found.get("entrants") == case["entrants"]
    assert right >= 15  # asking every time would pass too


def test_what_is_left_out_is_told():
    assert reply((LISTS / "chat-message.txt").read_bytes())["left_out"] == [
        "Tänään mukana:",
        "5.",
        "6.",
    ]
    assert reply("Nimi;Pari\nAino Aho;Eero Aho\nOna", pairs=True) == {
        "entrants": [["Aino Aho", "Eero Aho"]],
        "left_out": ["Nimi Pari", "Ona"],
        "unsure": True,
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", ""])
@pytest.mark.parametrize(("names", "legacy"), [(LITHUANIAN, "cp1257"), (FINNISH, "cp1252")])
def test_any_encoding_and_line_end(names, legacy, encoding, line_end):
    assert guessed(line_end.join(names).encode(encoding or legacy)) == names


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
    assert sure(text.replace("|", separator), pairs=True) == expected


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
    assert sure(text) == ["Aino Aho", "Ona Šimkutė"]


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2"],
        ["Aino"],
        ["=1+1", "Eero"],
        ["Anne-Mari", "Ana Pari"],
        ["1", "2"],
        ["Anna List", "Gary Player", "Tim Champion"],
        ["Aino", "@eero", "Ona"],
        ["Team A", "Team B", "Team C"],
        ["Aino", '"Big Jo', "Eero"],
    ],
)
def test_no_name_is_taken_for_a_heading(names):
    assert guessed("\n".join(names)) == names


def test_partners_on_one_line():
    text = "Aino & Eero\nOna ir Jonas\nAnne-Mari / Päivi"
    assert sure(text, pairs=True) == ["Aino & Eero", "Ona & Jonas", "Anne-Mari & Päivi"]


@pytest.mark.parametrize(
    "names",
    [
        *(LITHUANIAN, FINNISH, ["Aino"], ["Aino", "Eero Aho", "Ona", "Anna Maria Aho"]),
        *(["aino aho", "eero aho"], ["Jo O'Neil", "Jan van Dijk", "J. Aho"], ["Ona", "Ona (2)"]),
        *(["Aino Aho", "Eero", "Ona"], ["Matti V.", "Matti K.", "Ukki"], ["Олена Коваль", "李明"]),
    ],
)
def test_a_plain_list_is_not_asked_about(names):
    assert sure("\n".join(names)) == names


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Aino,Aho\nOna,Šimkutė", False),
        ("Nimi\nAho, Aino\nAho, Eero", False),
        ("Name;Efternamn\nAino;Aho\nOna;Šimkutė", False),
        ("Team;Captain\nThe Aces;Aino Aho\nThe Brooms;Ona Aho", False),
        ("Name;Partner\nAino;Eero", False),
        ("Aino & Eero\nOna & Jonas", False),
        ("Aino\nEero\nNimi\nOna", False),
        ("Spelare\nAino Aho\nEero Aho", False),
        ("Pikkujoulut 2026\nJonas 1985\nJonas 1992", False),
        ("Pikkujoulut\n\nAino\nEero", False),
        ("Aino\nEero\nVaralla:\nOna", False),
        ("Kasino Night\nTom Lee\nAnn Ray", False),
        ("Pikkujoulut\nAino Aho\nEero Aho", False),
        ("Pikkujoulut;12.12.\nAino\nEero", False),
        ("Miehet\nEero Aho\nMatti Aho\n\nNaiset\nAino Aho\nOna Aho", False),
        ("Aino Aho;\nNimi;Seura\nOna Aho;Vynai", False),
        ("1. Aino\n2. Eero\nTervetuloa", False),
        ("Aino Aho\nEero tulee myöhässä\nOna Aho", False),
        ("Aino;player\nEero;captain", False),
        ("Aino Aho;Espoo\nOna Šimkutė;Kaunas", True),
        ("Aino;Espoo\nOna;Espoo", True),
        ("Aino;Aho;Eero;Aho\nOna;Šimkutė;Jonas;Žukas", True),
        ("Nimi;Pari\nAino;Ässät\nOna;Vynai", True),
        ("Aho;Aino & Mäkinen;Eero\nŠimkutė;Ona & Žukas;Jonas", True),
        ("Aino;Eero\nOna\n", True),
        ("Aino\n" + "A" * 61, False),
        ("Chloë\nEero".encode("cp1252"), False),
        ("Eglė\nEero".encode("cp1257"), False),
        ((LISTS / "baltic-excel.csv").read_bytes(), False),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_guess_that_is_not_safe_is_asked_about(text, pairs):
    assert reply(text, pairs)["unsure"]


def test_a_windows_encoding_is_not_asked_about_where_the_other_is_nonsense():
    assert sure("\n".join(LITHUANIAN).encode("cp1257")) == LITHUANIAN
    assert sure("\n".join(FINNISH).encode("cp1252")) == FINNISH


def test_two_encodings_in_one_file_enter_no_garbled_name():
    found = reply("Väinö\n".encode() + "Päivi".encode("cp1252"))
    assert (found["entrants"], found["unsure"]) == ([["Päivi"]], True)


@pytest.mark.parametrize(
    ("content", "pairs", "code"),
    [
        (b"", False, "no_names"),
        (b"Name\n", False, "no_names"),
        (b"Aino\nOna\n", True, "not_a_pair"),
        (b"A" * 61, False, "name_too_long"),
        (b"Aino\n" * 1025, False, "too_many_entrants"),
        (b"\xd0\xcf\x11\xe0old", False, "not_a_list_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, False, "not_a_list_file"),
        (b"PK\x03\x04broken", False, "not_a_list_file"),
        ("Väinö\nPä".encode()[:-1], False, "wrong_encoding"),
        (b"%PDF-1.7\nAino", False, "not_a_list_file"),
        (b"Aino\n" * 200_000, False, "too_many_entrants"),
        (b"Aino\n" * 900_000, False, "list_too_large"),
        (b"Aino;" * 61 + b"\nEero", False, "too_many_columns"),
        (bomb(), False, "workbook_too_large"),
    ],
    ids=range(14),
)
def test_an_unfit_list_is_refused_with_its_cause(content, pairs, code):
    assert set(codes(reply(content, pairs))) == {code}


@pytest.mark.parametrize(
    "name", ["klingon", "zlib", "hex", "rot13", "punycode", "undefined", "%00"]
)
def test_only_an_encoding_of_text_can_be_named(name):
    assert codes(reply("Aino", encoding=name)) == ["unknown_encoding"]


def test_the_query_is_checked(client):
    assert codes(reply("Eglė".encode("cp1257"), encoding="utf-8")) == ["wrong_encoding"]
    assert codes(call(client, "POST", "entrants?pairs=1", b"Aino").json()) == ["bad_choice"]
    assert codes(call(client, "POST", "entrants?pair=true", b"Aino").json()) == ["unknown_field"]
    assert call(client, "POST", "entrants", b"Aino").json()["entrants"] == [["Aino"]]
    assert call(client, "POST", "entrants", b" " * (5 * 2**20 + 1)).status_code == 413
    assert call(client, "GET", "entrants").status_code == 405


@pytest.mark.parametrize(
    "text",
    [
        "Team;Players\nAces;Aino & Eero\nBrooms;Ona & Jonas",
        "Aino & Eero;Helsinki\nOna & Jonas;Kaunas",
        "Spring Cup;2026-05-01\nName;Partner\nAino;Eero\nOna;Jonas",
    ],
)
def test_other_columns_are_not_taken_for_partners(text):
    assert guessed(text, pairs=True) == ["Aino & Eero", "Ona & Jonas"]


def test_the_headings_say_who_is_the_first_of_a_pair():
    assert sure("II žaidėjas;I žaidėjas\nEero;Aino", pairs=True) == ["Aino & Eero"]


def test_a_control_character_spoils_only_its_row():
    found = reply("Aino\n\x1b[1mEero\nOna", encoding="utf-8")
    assert (found["entrants"], found["unsure"]) == ([["Aino"], ["Ona"]], True)


def test_stray_commas_are_tidied():
    assert sure("Aino,\nEero,\nOna") == ["Aino", "Eero", "Ona"]
    assert sure("Aho , Aino & Aho, Eero", pairs=True) == ["Aho, Aino & Aho, Eero"]


def test_names_on_one_line():
    assert guessed("Jonas, Ona, Rūta") == ["Jonas", "Ona", "Rūta"]
    assert guessed("=1+1 & Bob", pairs=True) == ["=1+1 & Bob"]


def test_first_names_and_surnames_of_pairs():
    text = "Sukunimi;Etunimi;Parin sukunimi;Parin etunimi\nAho;Aino;Mäkinen;Eero"
    assert sure(text, pairs=True) == ["Aino Aho & Eero Mäkinen"]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Aino Aho - Helsinki\nEero Mäkinen - Turku", True),
        ("Name,Partner\nAino Aho,Eero Lahti\nEero Lahti,Aino Aho\nOna Kaz,Jonas Žukas", True),
        ("Name,Partner\nAino Aho,Eero Lahti\nOna Kaz,looking for one", True),
        ("Men\nEero Mäkinen\nJonas Žukas\nWomen\nAino Aho", False),
        ("Name;Coming?\nAino Aho;Yes\nEero Lahti;No", False),
        ("Aino, Helsinki\nEero\nOna", False),
    ],
)
def test_what_may_be_no_entrant_is_asked_about(text, pairs):
    assert sure(text, pairs) is None


def test_a_comma_in_a_greeting_separates_nothing():
    assert guessed("Friday, who's in?\n1. Aino\n2. Eero\n3. Ona")[-3:] == ["Aino", "Eero", "Ona"]


def test_an_encoding_that_gives_half_characters_is_refused():
    assert codes(reply(b"+2AA-a\nEero", encoding="utf-7")) == ["unknown_encoding"]
