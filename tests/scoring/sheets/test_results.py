"""How sheets of past results are read, through the `results` call."""

import csv
import io
import json
import re
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random

import pytest
from django.test import Client

from tests.scoring.helpers import call
from tests.scoring.sheets.test_names import codes
from tests.scoring.sheets.workbooks import Hidden, cells_of, workbook, xlsx

SHEETS = Path(__file__).parents[2] / "results"
CASES = [json.loads(line) for line in (SHEETS / "expected.jsonl").read_text("utf-8").splitlines()]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
HEADINGS = "Date;Player 1;Player 2;Score 1;Score 2|"


def reply(content, query=""):
    """In a text, | ends a line."""
    content = content if isinstance(content, bytes) else content.replace("|", "\n").encode()
    response = call(Client(), "POST", f"results?{query}", content)
    assert response.status_code == (400 if "errors" in response.json() else 200)
    return response.json()


def brief(result):
    """Such as "2024-03-02 *Aino+Eero 16, Ona+Jonas 9", where the star marks the winner."""
    totals = result["totals"] or [""] * len(result["sides"])
    sides = [
        f"{'*' * (n == result['winner'])}{'+'.join(side)} {total}".strip()
        for n, (side, total) in enumerate(zip(result["sides"], totals, strict=True))
    ]
    return f"{result['date'] or ''} {', '.join(sides)}".strip()


def sure(content):
    """The results, or None if the user would be asked."""
    found = reply(content)
    return None if found["unsure"] else "|".join(map(brief, found["results"]))


def is_as_expected(found, case):
    return found["unsure"] == case["unsure"] and (
        case["unsure"] or found["results"] == case["results"]
    )


def rows_of(case):
    text = (SHEETS / case["file"]).read_text("utf-8")
    return list(csv.reader(text.splitlines(), delimiter=";" if ";" in text else ","))


@each_case
def test_sheets_as_people_bring_them(case):
    assert is_as_expected(reply((SHEETS / case["file"]).read_bytes()), case)


@each_case
def test_with_other_separators_encodings_titles_and_empty_rows(case):
    random = Random(case["file"])
    titles = [["Results"], ["Kerhon kausi", "2024"], ["Printed 5.1.2025"], ["Klubas, rezultatai"]]
    for _ in range(60):
        rows = random.sample(titles, random.randrange(3)) + rows_of(case)
        for _ in range(random.randrange(3)):
            rows.insert(random.randrange(len(rows) + 1), random.choice([[], [""] * 4]))
        margin = [""] * random.randrange(2)
        text = io.StringIO()
        quoting = random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        writer = csv.writer(text, delimiter=random.choice(",;\t|"), quoting=quoting)
        writer.writerows(margin + row for row in rows)
        windows = "cp1257" if "ū" in text.getvalue() else "cp1252"
        content = text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", windows]))
        assert is_as_expected(reply(content), case), content


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case["file"])
def test_as_xlsx_with_real_dates_and_numbers(case):
    days = iter(dict.fromkeys(result["date"] for result in case["results"]))
    real = {}

    def typed(cell):
        if re.fullmatch(r"\d+\D\d+\D\d+", cell):
            real[cell] = real.get(cell) or datetime.fromisoformat(next(days))
            return real[cell]
        return int(cell) if cell.isdecimal() else cell or None

    rows = [[typed(cell) for cell in row] for row in rows_of(case)]
    assert is_as_expected(reply(workbook(*rows)), case)


SINGLES = "2024-03-02 *Aino 16, Eero 9|2024-03-09 Ona 12, *Aino 17"
PAIRS = "2024-03-02 *Aino+Eero 16, Ona+Jonas 9|2024-03-09 Ona+Eero 12, *Jonas+Aino 17"
ROWS = "|2.3.2024;Aino;Eero;16;9|9.3.2024;Ona;Aino;12;17"
PAIR_ROWS = "|2.3.2024;Aino;Eero;Ona;Jonas;16;9|9.3.2024;Ona;Eero;Jonas;Aino;12;17"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "Päivämäärä;Pelaaja 1;Pelaaja 2;Pisteet 1;Pisteet 2" + ROWS,
        "Data;1 žaidėjas;2 žaidėjas;1 taškai;2 taškai" + ROWS,
        "Datum;Spieler;Gegner;Punkte;Gegenpunkte" + ROWS,
        "Datum;Spelare;Motståndare;Poäng;Poäng" + ROWS,
        "Omgång;Bord;Datum;Hemma;Borta;Resultat"
        "|1;2;2.3.2024;Aino;Eero;16-9|2;1;9.3.2024;Ona;Aino;12-17",
        "Datum;Match;Resultat|2.3.2024;Aino mot Eero;16 to 9|9.3.2024;Ona mot Aino;12 v 17",
        "Date;Player 1;Player 2;Score;Pts 1;Pts 2"
        "|2.3.2024;Aino;Eero;16-9;2;0|9.3.2024;Ona;Aino;12-17;0;2",
        "Date;Player;Opponent;Result;For;Against"
        "|2.3.2024;Aino;Eero;W;16;9|9.3.2024;Ona;Aino;L;12;17",
        "Date;Name;Points;;Name;Points|2.3.2024;Aino;16*;;Eero;9|9.3.2024;Ona;12;;Aino;17*",
        "When;Home;Away;Home score;Away score" + ROWS,
        "Date;Player;Opponent;For;Against" + ROWS,
        "Date;A;B;Score;" + ROWS,
        "Pvm;Koti;Vieras;Koti;Vieras" + ROWS,
        "Name;Points;Name;Points;Day|Aino;16;Eero;9;2.3.2024|Ona;12;Aino;17;9.3.2024",
        "Aino;16;9;Eero;2.3.2024|Ona;12;17;Aino;9.3.2024",
        "Score 2;Score 1;Player 1;Player 2;Date|9;16;Aino;Eero;2.3.2024|17;12;Ona;Aino;9.3.2024",
        "#;Date;Table;Round;Player 1;Player 2;Score 1;Score 2;Notes;Game"
        "|1;2.3.2024;4;1;Aino;Eero;16;9;;Kasino|2;9.3.2024;2;3;Ona;Aino;12;17;Close one;Karuselė",
        "1;2.3.2024;Aino;Eero;16;9;|2;9.3.2024;Ona;Aino;12;17;a close one",
        "Eil. Nr.;Data;Stalas;Žaidėjas;Varžovas;Rezultatas;Pastabos"
        "|1;2024 03 02;3;Aino;Eero;16:9;|2;2024 03 09;1;Ona;Aino;12:17;Ona dalijo",
        "Date;Time;Player 1;Player 2;Result"
        "|2.3.2024;18:30;Aino;Eero;16-9|9.3.2024;19:05;Ona;Aino;12-17",
        "Date;Match;Result|2.3.2024;Aino - Eero;16-9|9.3.2024;Ona vs Aino;12-17",
        "2.3.2024;Aino;vs;Eero;16;-;9|9.3.2024;Ona;vs;Aino;12;-;17",
        HEADINGS[:-1] + ";Winner|2.3.2024;Aino;Eero;16;9;aino|9.3.2024;Ona;Aino;12;17;",
        HEADINGS[:-1] + ";Winner|2.3.2024;Aino;Eero;16;9;1|9.3.2024;Ona;Aino;12;17;2",
        HEADINGS[:-1] + ";Sieger|2.3.2024;Aino;Eero;16;9;Aino|9.3.2024;Ona;Aino;12;17;Aino",
        HEADINGS[:-1] + ";Total|2.3.2024;Aino;Eero;16;9;25|9.3.2024;Ona;Aino;12;17;29",
        HEADINGS[:-1] + ROWS + "|Total;;;28;26",
        HEADINGS[:-1] + ROWS + "|;;;28;26|Kept by Aino",
        HEADINGS + "2.3.2024;Aino;Eero;16;9|" + HEADINGS + "9.3.2024;Ona;Aino;12;17|16.3.2024;;;;",
        "Player 1;Player 2;Score|2.3.2024|Aino;Eero;16-9|la 9.3.2024|Ona;Aino;12-17",
        "Date;Aino;Eero;Ona|2.3.2024;16;9;-|Date;Ona;Aino;Jonas|9.3.2024;12;17;",
        "Nr;Date;Aino;Eero;Ona;Total|1;2.3.2024;16;9;;25|Nr;Date;Ona;Aino;Jonas;Total"
        "|2;9.3.2024;12;17;;29",
        HEADINGS + "2.3.2024;Aino;Eero;16,0;9 p|9.3.;Ona;Aino;12;17",
    ],
)
def test_one_against_one_in_many_shapes(text):
    assert sure(text) == SINGLES


@pytest.mark.parametrize(
    "text",
    [
        "Date;Player 1;Partner 1;Player 2;Partner 2;Score 1;Score 2" + PAIR_ROWS,
        "Date;Player;Partner;Opponent 1;Opponent 2;Us;Them" + PAIR_ROWS,
        "Date;Team A player 1;Team A player 2;Team B player 1;Team B player 2;A;B" + PAIR_ROWS,
        "Date;A1;A2;B1;B2;Score A;Score B" + PAIR_ROWS,
        "Pvm;Pari 1;;Pari 2;;Pisteet;" + PAIR_ROWS,
        "Pvm;Nimi;Nimi;Pisteet;Nimi;Nimi;Pisteet"
        "|2.3.2024;Aino;Eero;16;Ona;Jonas;9|9.3.2024;Ona;Eero;12;Jonas;Aino;17"
        "|Yhteensä;;;28;;;26",
        "2.3.2024;Aino/Eero;Ona + Jonas;16-9|9.3.2024;Ona ir Eero;Jonas and Aino;12-17",
        "Date;Team 1;Team 2;Score;Winner|2.3.2024;Aino & Eero;Ona & Jonas;16-9;Eero ja Aino"
        "|9.3.2024;Ona & Eero;Jonas & Aino;12-17;Team 2",
    ],
)
def test_pairs_in_many_shapes(text):
    assert sure(text) == PAIRS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Voittaja;Häviäjä|Aino;Eero", "*Aino, Eero"),
        ("Pralaimėtojas;Laimėtojas|Aino;Eero", "Aino, *Eero"),
        ("Winner;Loser 1;Loser 2|Aino;Eero;Ona|Ona;Eero;", "*Aino, Eero, Ona|*Ona, Eero"),
        ("Loser;Winner;Winner's score;Loser's score|Aino;Eero;16;9", "Aino 9, *Eero 16"),
        ("Winner;Opponent;Score|Aino;Eero;16-9", "*Aino 16, Eero 9"),
        ("Player 1;Player 2;Winner|Aino;Eero;Eero", "Aino, *Eero"),
        ("Player 1;Player 2;Result|Aino;Eero;Eero|Ona;Eero;Ona", "Aino, *Eero|*Ona, Eero"),
        ("Player 2;Player 1;Winner|Aino;Eero;1", "Aino, *Eero"),
        ("Player 1;Player 2;Score;Winner|Aino;Eero;17-16;Eero", "Aino 17, *Eero 16"),
        ("Player 1;Player 2;Score;Winner|Aino;Eero;16-16;A", "*Aino 16, Eero 16"),
        ("Aino;Eero;−3 : 16|Ona;Eero;16 - -2", "Aino -3, *Eero 16|*Ona 16, Eero -2"),
        (
            "Aino;Eero;Ona;16-9-12|Ona;Aino;Eero;1-2-16",
            "*Aino 16, Eero 9, Ona 12|Ona 1, Aino 2, *Eero 16",
        ),
        ("Winner;Partner;Loser;Partner|Aino;Eero;Ona;Jonas", "*Aino+Eero, Ona+Jonas"),
        (
            "Date;Aino;Eero;Notes|2.3.2024;16;9;|2.3.2024;16;9;Total points",
            "2024-03-02 *Aino 16, Eero 9",
        ),
        ("Event;Aino;Eero|Games night;16;9|Cup;3;17", "*Aino 16, Eero 9|Aino 3, *Eero 17"),
        ("Crown;Aino;Eero;16;9|Crown;Ona;Aino;12;17", "*Aino 16, Eero 9|Ona 12, *Aino 17"),
        ("Vinnare;Förlorare|Aino;Eero", "*Aino, Eero"),
        ("Winner;Runner-up;Score|Aino;Eero;16-9", "*Aino 16, Eero 9"),
        ("Player;Opponent;W/L|Aino;Eero;W|Ona;Aino;L", "*Aino, Eero|Ona, *Aino"),
        ("Pelaaja;Vastustaja;Tulos|Aino;Eero;V|Ona;Aino;H", "*Aino, Eero|Ona, *Aino"),
        ("Player;Opponent;Won?|Aino;Eero;Yes|Ona;Aino;No", "*Aino, Eero|Ona, *Aino"),
        ("Player 1;Won;Player 2;Won|Aino;x;Eero;|Ona;;Aino;x", "*Aino, Eero|Ona, *Aino"),
        ("Home;Away;Winner|Aino;Eero;H|Ona;Aino;A", "*Aino, Eero|Ona, *Aino"),
        ("Koti;Vieras;Voittaja|Aino;Eero;K|Ona;Aino;V", "*Aino, Eero|Ona, *Aino"),
        ("Pelaaja 1;Pelaaja 2;Voittaja|Aino;Voitto;Voitto", "Aino, *Voitto"),
        (
            "Date;Aino;Eero;Ona;Jonas|2.3.2024;W;L;;|;L;W;L;|;L;W;L;W",
            "2024-03-02 *Aino, Eero|2024-03-02 Aino, *Eero, Ona|2024-03-02 Aino+Ona, *Eero+Jonas",
        ),
        (
            "No;Aino;Eero;Notes|1;16;9;Total disaster|2;3;17;Kaikki paikalla|Games;2;2;",
            "*Aino 16, Eero 9|Aino 3, *Eero 17",
        ),
        ("Printed 5.1.2025|Player 1;Player 2;Score|Aino;Eero;16-9", "*Aino 16, Eero 9"),
        ("Voitto;Turo|16;9|3;17", "*Voitto 16, Turo 9|Voitto 3, *Turo 17"),
        ("Aino & Eero;Ona & Jonas|16;9", "*Aino+Eero 16, Ona+Jonas 9"),
        (
            "Player 1;Player 2;Score|Anna-Liisa;Total Eclipse;16-9",
            "*Anna-Liisa 16, Total Eclipse 9",
        ),
        (
            "Player 1;Player 2;Player 3;Score 1;Score 2;Score 3"
            "|Aino;Eero;;16;9;|Ona;Aino;Eero;1;2;16",
            "*Aino 16, Eero 9|Ona 1, Aino 2, *Eero 16",
        ),
    ],
)
def test_who_played_and_who_won(text, expected):
    assert sure(text) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("2.3.24", "02.03.2024", "2. 3. 2024", "2024 03 02", "2024.03.02", "2024/3/2", "20240302"),
        *("2 March 2024", "March 2nd, 2024", "Sat 2 Mar 24", "02-Mar-2024", "2.III.2024", "45353"),
        *("2. maaliskuuta 2024", "la 2.3.2024", "lauantaina 2.3.2024 klo 18.30", "2.3.2024 18.30"),
        *("2024 m. kovo 2 d.", "2024 m. kovo mėn. 2 d., šeštadienis", "2024-03-02 18:30"),
        *("2024-03-02T18:30:00+02:00", "March 2, 2024 at 6:30 PM", "2.3.2024, 18:30:05"),
        *("2 mars 2024", "lördag den 2 mars 2024 kl. 18.30", "lör 2 mars 2024 kl 18.30"),
    ],
)
def test_dates_as_people_write_them(cell):
    expected = "2024-03-02 *Aino 16, Eero 9|2024-03-02 Ona 12, *Aino 17"
    assert sure(f"{HEADINGS}{cell};Aino;Eero;16;9|;Ona;Aino;12;17") == expected


def days(*cells):
    found = reply(HEADINGS + "|".join(f"{cell};Aino;Eero;16;9" for cell in cells))
    return None if found["unsure"] else [result["date"] for result in found["results"]]


def test_one_date_settles_the_order_of_them_all():
    assert days("3/2/2024", "16/2/2024") == ["2024-02-03", "2024-02-16"]
    assert days("3/2/24", "3/16/24") == ["2024-03-02", "2024-03-16"]
    assert days("3/3/2024", '-"-') == ["2024-03-03", "2024-03-03"]
    assert days("", "2.11.1998") == [None, "1998-11-02"]


@pytest.mark.parametrize(
    "cells",
    [
        ("03-02-2024", "04-02-2024"),
        ("3/16/2024", "16/3/2024"),
        ("24-03-02", "24-03-09"),
        ("24.03.02", "24.03.09"),
        ("3.2.2024", "3.16.2024"),
        ("2024-02-03", "16/3/2024"),  # a spreadsheet has converted the dates that it could
        ("2024.03.02", "03.09"),
        ("240302", "240309"),
        ("2.3.", "9.3."),
        ("2 March", "9 March"),
        ("28.12.2023", "4.1."),
        ("2.3.2024", "31.2.2024"),
        ("2.3.2024", "Easter"),
        ("2.3.2024", "2.3.2204"),
    ],
)
def test_dates_that_cannot_be_known_are_asked_about(cells):
    assert days(*cells) is None


def test_an_empty_date_does_not_repeat_past_one_that_cannot_be_read():
    found = reply(HEADINGS + "2.3.2024;Aino;Eero;16;9|31.2.2024;Ona;Eero;16;9|;Ona;Aino;16;9")
    assert list(map(brief, found["results"])) == ["2024-03-02 *Aino 16, Eero 9"]


@pytest.mark.parametrize(
    "row",
    [
        *("Aino;Eero;16;16", "Aino;Eero;;", "Aino;Eero;16;", "Aino;aino;16;9", "Aino;;16;9"),
        *(
            "Aino & Ona;Eero;16;9",
            "Aino;Eero;16;nine",
            "?;Eero;16;9",
            "Aino;Eero;16,5;9",
            "A" * 61 + ";Eero;16;9",
        ),
    ],
)
def test_a_row_that_gives_no_result_is_left_out_and_asked_about(row):
    found = reply(f"{HEADINGS[:-1]}{ROWS}|;{row}")
    assert found["unsure"]
    assert "|".join(map(brief, found["results"])) == SINGLES
    assert found["left_out"][1:] == [" ".join(filter(None, row.split(";")))]


@pytest.mark.parametrize(
    "text",
    [
        "Date;Player 1;Player 2;Player 3;Player 4;Score 1;Score 2" + PAIR_ROWS,
        "2.3.2024;Aino;Aho;16;Eero;Esko;9|9.3.2024;Ona;Ozol;12;Aino;Aho;17",
        "Datum;Gewinner;Verlierer|2.3.2024;Aino;Eero",
        "2.3.2024;Aino;Eero;16;9;3|9.3.2024;Ona;Aino;12;17;5",
        "Date;Team 1;Team 2;Score|2.3.2024;Aino, Eero;Ona, Jonas;16-9",
        "Date;Aino;Eero;Ona;Jonas|2.3.2024;16;16;9;9",
        "Date;Aino;Eero;Ona|2.3.2024;16;9;0|9.3.2024;0;17;12",
        "Date;Aino;Eero|2.3.2024;16;9|9.3.2024;12;17|;28;26",
        "Date;Aino;Eero;Summe|2.3.2024;16;9;25|9.3.2024;12;17;29",
        "Date;Aino;Eero;Ona|2.3.2024;1;16;9|9.3.2024;1;12;17",
        ";Aino;Eero;Ona|Aino;;16;12|Eero;9;;16|Ona;17;3;",
        "Date;Aino;Eero;Ona|2.3.2024;1;2;3|9.3.2024;3;1;2|9.3.2024;2;1;3",
        "Date;Player;Opponent;Result;Score|2.3.2024;Aino;Ona;Lost;16-9",
        HEADINGS + "2.3.2024;Aino;Eero;16;9|April 2024|;Ona;Aino;12;17",
        "Date;Winner;Loser;Score|2.3.2024;Aino;Eero;9-16",
        "Date;Player 1;Player 2;Score;Winner|2.3.2024;Aino;Eero;16-9;Ona",
        HEADINGS[:-1] + ";Sieger|2.3.2024;Aino;Eero;16;9;Eero|9.3.2024;Ona;Aino;12;17;Aino",
        HEADINGS[:-1] + ROWS + "|Date;Player 1;Player 2;Score 2;Score 1" + ROWS,
        HEADINGS + "2.3.2024;Aino;Eero;16;9|Evening of 9.3.2024|;Ona;Aino;12;17|;Ona;Eero;1;17",
        HEADINGS[:-1] + ";Game|2.3.2024;Aino;Eero;16;9;Kasino|9.3.2024;Ona;Aino;12;17;Bridge",
        "2. März 2024;Aino;Eero;16;9|9. März 2024;Ona;Aino;12;17",
        "2.3.2024;Aino;Eero;18:30|9.3.2024;Ona;Aino;19:15",
        "Date;Player 1;Score;Player 2;Score;;Player;Points|2.3.2024;Aino;16;Eero;9;;Jonas;33",
        "Winner;Loser;;Winner;Loser|Aino;Eero;;Ona;Jonas|Ona;Eero;;Aino;Jonas",
        "Date;Pub;Me;Opponent;Score|2.3.2024;Crown;Aino;Eero;16-9|9.3.2024;Swan;Aino;Ona;12-17",
        "Date;Player 1;Player 2;Score|2.3.2024;Aino;Eero;16-9|;;;3-16",
        "Date;Aino;Eero|2.3.2024;5;6|;11;9|;17;13",
        "Date;Player 1;Player 2;Result|2.3.2024;Aino;Eero;W|;Ona;Aino;L",
        "Date;Player 1;R1;Player 2;R2|2.3.2024;Aino;W;Eero;L|;Ona;L;Aino;W",
        "Date;Player 1;Player 2;Winner|2.3.2024;Aino;Eero;X",
        "Data;Žaidėjas;Varžovas;Laimėjo|2.3.2024;Aino;Eero;L",
        "Date;Player;Opponent;W/L;Score|2.3.2024;Aino;Eero;W;16-9|;Ona;Aino;L;17-12",
        "Date;Aino;Eero;Ona|2.3.2024;W;L;|;W;L;T",
    ],
)
def test_what_could_be_read_in_two_ways_is_asked_about(text):
    assert sure(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aino;Eero;Ona;Jonas;16;9", "*Aino+Eero 16, Ona+Jonas 9"),
        (
            "Aino;Eero;Ona;Jonas;16;9|Aino;Eero;Jonas;Sven;12;17",
            "*Aino+Eero 16, Ona+Jonas 9|Aino+Eero 12, *Jonas+Sven 17",
        ),
        ("Crown;Aino;Eero;16;9|Crown;Aino;Ona;12;17", "*Aino 16, Eero 9|Aino 12, *Ona 17"),
        ("Match;Winner|Aino-Eero;Eero|Ona-Aino;Ona", "Aino, *Eero|*Ona, Aino"),
        ("Winner;Loser;;Name;Wins|Aino;Eero;;Ona;3|Ona;Eero;;Jonas;1", "*Aino, Eero|*Ona, Eero"),
        ("Match;Score|Aino-Eero;16-9", "*Aino 16, Eero 9"),
        ("Players;Scores|Aino, Eero, Ona;16, 9, 12", "*Aino 16, Eero 9, Ona 12"),
        ("Winner;Beaten;Score|Aino;Eero;16-9|Ona;Aino;17-3", "*Aino 16, Eero 9|*Ona 17, Aino 3"),
        (
            "Evening of 2.3.2024|Player 1;Player 2;Score|Aino;Eero;16-9",
            "2024-03-02 *Aino 16, Eero 9",
        ),
    ],
)
def test_the_likeliest_reading_is_offered_where_it_is_not_sure(text, expected):
    found = reply(text)
    assert found["unsure"]
    assert "|".join(map(brief, found["results"])) == expected


def test_scores_that_a_spreadsheet_has_turned_into_dates_and_times():
    scores = ["17-13", date(2024, 9, 16), time(16, 14), timedelta(hours=26, minutes=9), "16-Sep"]
    rows = [[date(2024, 3, 2), "Aino", "Eero", score] for score in scores]
    found = reply(workbook(["Date", "Player 1", "Player 2", "Result"], *rows))
    assert found["unsure"]
    assert [result["totals"] for result in found["results"]] == [[17, 13], [16, 14], [26, 9]]
    assert len(found["left_out"]) == 3
    only_dates = reply("Date;Player 1;Player 2;Result|2.3.2024;Aino;Eero;16.syys")
    assert codes(only_dates) == ["no_results", "row_score_is_date"]


def test_hidden_rows_and_a_second_sheet_of_results_are_asked_about():
    cells = cells_of(*(line.split(";") for line in (HEADINGS[:-1] + ROWS).split("|")))
    table = cells_of(["Name", "Played", "Won"], ["Aino", 2, 2], ["Eero", 1, 0], ["Ona", 1, 0])
    assert sure(xlsx({"Table": table, "Matches": cells})) == SINGLES
    assert sure(xlsx({"2023": cells, "2024": cells})) is None
    assert sure(xlsx({"Matches": cells}, Hidden(rows=(2,)))) is None


def test_a_big_club_has_a_column_for_each_of_its_people():
    names = [f"Member {n}" for n in range(300)]
    rows = [["2.3.2024", *[""] * n, "16", "9", *[""] * (298 - n)] for n in range(299)]
    found = reply("|".join(";".join(row) for row in [["Date", *names], *rows]))
    assert not found["unsure"]
    assert brief(found["results"][-1]) == "2024-03-02 *Member 298 16, Member 299 9"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "no_results"),
        ("Aino|Eero|Ona", "no_results"),
        ("Dear all, the hall is shut.|Yours, Aino", "no_results"),
        (HEADINGS, "no_results"),
        (b"%PDF-1.4", "not_a_list_file"),
        ("a;" * 521, "results_too_wide"),
        ("a|" * 110_001, "results_too_long"),
        ("a;" * 500 + "|a" * 7000, "too_many_cells"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_with_no_reading_is_refused_with_the_cause(content, code):
    assert codes(reply(content))[0] == code


def test_an_encoding_can_be_named():
    content = "Rūta;Ona;16;9".encode("cp1257")
    assert reply(content)["unsure"]
    assert brief(reply(content, "encoding=windows-1257")["results"][0]) == "*Rūta 16, Ona 9"
    assert codes(reply(content, "pairs=true")) == ["unknown_field"]
