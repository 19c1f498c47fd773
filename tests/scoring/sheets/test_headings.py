"""Rows of headings in words that the reader does not know."""

import re
from itertools import count

import pytest

from tests.scoring.sheets.test_names import CASES, LISTS, guessed, reply, sure

HEADER_LINES = {
    "sign-up-form.csv": 0,
    "title-with-a-date.csv": 1,
    "roman-numerals.csv": 0,
    "name-surname-partner.csv": 0,
    "chat-message.txt": 0,
    "rank-and-competitor.csv": 0,
    "seats-as-headings.csv": 0,
    "team-names-beside-players.csv": 0,
}
HEADED = [case for case in CASES if case["file"] in HEADER_LINES]
VOCABULARIES = [
    "zork blarg quux frob wibble plugh xyzzy thud grault corge",
    "место участник город север юг команда капитан пол почта время",
    "名次 选手 城市 北方 南方 队伍 队长 性别 邮件 时间",
]


def with_unknown_headings(case, vocabulary, written):
    lines = (LISTS / case["file"]).read_text("utf-8").splitlines()
    words, numbers = vocabulary.split(), count()
    place = HEADER_LINES[case["file"]]
    lines[place] = re.sub(r"[^\W\d_]+", lambda _: written(words[next(numbers)]), lines[place])
    return "\n".join(lines)


@pytest.mark.parametrize("written", [str.lower, str.title, str.upper])
@pytest.mark.parametrize("vocabulary", VOCABULARIES, ids=["latin", "cyrillic", "chinese"])
@pytest.mark.parametrize("case", HEADED, ids=lambda case: case["file"])
def test_no_list_is_misread_silently_under_unknown_headings(case, vocabulary, written):
    found = reply(with_unknown_headings(case, vocabulary, written), case["pairs"])
    assert found["unsure"] or found["entrants"] == case["entrants"]


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Competitor\n1,Aino\n2,Eero",
        "Competitor;#\nAino;1.\nEero;2.",
        "Rank,Competitor\n1.0,Aino\n2.0,Eero",
        "名次,选手\n1,Aino\n2,Eero",
        "Nr,Spelare\n1,Aino\n2,Eero",
        "Pikkujoulut;12.12.\nPlats;Spelare\n1;Aino\n2;Eero",
        "Players\nPlats;Spelare\n1;Aino\n2;Eero",
    ],
)
def test_the_row_above_a_count_is_the_header(text):
    assert sure(text) == ["Aino", "Eero"]


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Competitor\n3,Aino Aho\n7,Ona Lee",
        "Spelare,Poäng\nAino Aho,12\nOna Lee,9",
        "Spelare,E-post\nAino Aho,a@example.org\nOna Lee,o@example.org",
        "Ort,Spelare\nTurku,Aino Aho\nKaunas,Ona Lee",
        ",Spelare\n1,Aino Aho\n2,Ona Lee",
    ],
)
def test_a_likely_header_is_left_out_and_asked_about(text):
    assert (guessed(text), sure(text)) == (["Aino Aho", "Ona Lee"], None)


@pytest.mark.parametrize(
    "header", ["Nimi;Parin etunimi;Parin sukunimi", "Name;Partner first name;Partner last name"]
)
def test_a_partners_surname_stays_with_the_partner(header):
    assert guessed(f"{header}\nAino Aho;Eero;Koski", pairs=True) == ["Aino Aho & Eero Koski"]


def test_where_both_are_headed_partner_each_keeps_their_surname():
    header = "Partner 1 first name,Partner 1 surname,Partner 2 first name,Partner 2 surname"
    assert guessed(f"{header}\nAino,Aho,Eero,Koski", pairs=True) == ["Aino Aho & Eero Koski"]


def test_a_pairs_own_name_that_repeats_is_not_taken_for_a_partner_unasked():
    assert sure("Pari;Nimi\nPata Ässät;Aino Aho\nPata Ässät;Eero Koski", pairs=True) is None


def test_a_row_of_sums_is_no_entrant():
    assert guessed("Name;Fee\nAino Aho;5\nEero Koski;5\nSum;10") == ["Aino Aho", "Eero Koski"]


def test_a_numbered_row_is_no_header():
    assert guessed("1;Aino\n2;Eero Aho\n3;Ona Lee") == ["Aino", "Eero Aho", "Ona Lee"]


def test_a_word_among_the_numbers_does_not_move_the_header():
    assert guessed("Rank,Competitor\nn/a,Aino\n2,Eero\n3,Ona") == ["Aino", "Eero", "Ona"]


@pytest.mark.parametrize(
    "text", ["Aika,Email,Ruoka\n9:00,a@example.org,kasvis", "Name,Town\n,Turku\n,Espoo"]
)
def test_the_only_words_of_a_sheet_need_not_be_its_names(text):
    assert sure(text) is None


@pytest.mark.parametrize(
    "header",
    [
        *("North,South", "North & South", "Spieler 1;Spieler 2", "NORD\tSUD", "joueur,copain"),
        "Players\nNorth,South",
    ],
)
def test_a_likely_header_of_pairs_is_left_out_and_asked_about(header):
    mark = re.search(r"[,;\t]| & ", header)[0]
    text = f"{header}\nAino Aho{mark}Eero Aho\nOna Lee{mark}Jonas Žukas"
    expected = ["Aino Aho & Eero Aho", "Ona Lee & Jonas Žukas"]
    assert (guessed(text, pairs=True), sure(text, pairs=True)) == (expected, None)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("North,South\nAino,Eero\nOna,Jonas", True),
        ("Spieler Eins;Spieler Zwei\nAino Aho;Eero Aho\nOna Lee;Jo Lee", True),
        ("I Spieler;II Spieler\nAino Aho;Eero Aho\nOna Lee;Jo Lee", True),
        ("Erster Spieler;Zweiter Spieler\nAino Aho;Eero Koski\nOna Lee;Jo Ray", True),
        ("Nr;Förnamn;Efternamn\n1;Aino;Aho\n2;Ona;Lee", True),
        ("Competitor Name\nAino Aho\nOna Lee", False),
        ("SPELARE\nAino\nEero", False),
        ("Spelare\nAino Aho\nEero\nOna Lee\nJo Ray", False),
        ("Aino,\nEero,1\nOna,2", False),
        ("Aino;x\nEero;1\nOna;2\nJonas;3", False),
        ("*;Aino\n1;Eero\n2;Ona", False),
        ("Mary McDonald;host\nEero Koski;1\nOna Lee;2", False),
        ("Aino Aho,host\nEero Aho,1\nOna Lee,2", False),
    ],
)
def test_a_first_row_that_may_be_either_is_asked_about(text, pairs):
    assert sure(text, pairs) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aino,12\nEero,3", ["Aino", "Eero"]),
        ("Aino,a@example.org\nEero,\nOna,o@example.org", ["Aino", "Eero", "Ona"]),
        ("1;Aino;Eero\n2;Ona;Jonas", ["Aino & Eero", "Ona & Jonas"]),
        ("1. Aino, Eero\n2. Ona, Jonas", ["Aino & Eero", "Ona & Jonas"]),
        ("a) Aino\nb) Eero", ["Aino", "Eero"]),
        ("Aino Aho;Eero Aho\nOna Lee;Jo Lee", ["Aino Aho & Eero Aho", "Ona Lee & Jo Lee"]),
    ],
)
def test_a_table_that_begins_with_a_person_is_not_asked_about(text, expected):
    assert sure(text, pairs="&" in expected[0]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "team,North,South\nAces,Aino Aho,Eero Aho\nBrooms,Ona Lee,Jo Ray",
        "team,North,South\nSalt & Pepper,Aino Aho,Eero Aho\nRock & Roll,Ona Lee,Jo Ray",
        "Team,Player 1,Player 2\nSalt & Pepper,Aino Aho,Eero Aho\nRock & Roll,Ona Lee,Jo Ray",
        "Team,Members\nAces,Aino Aho ja Eero Aho\nBrooms,Ona Lee / Jo Ray",
        "Team,Name,Mate\nBig Aces,Aino Aho,Eero Aho\nNew Brooms,Ona Lee,Jo Ray",
        "Name,Captain,Mate\nAces,Aino Aho,Eero Aho\nBrooms,Ona Lee,Jo Ray",
        "Pari,Pohjoinen,Etelä\nA,Aino Aho,Eero Aho\nB,Ona Lee,Jo Ray",
        "Name;Players\nAces;Aino Aho & Eero Aho\nBrooms;Ona Lee & Jo Ray",
        "Lag;Medlemmar\nAces;Aino Aho & Eero Aho\nBrooms;Ona Lee & Jo Ray",
    ],
)
def test_what_a_pair_is_called_is_not_taken_for_its_players(text):
    assert guessed(text, pairs=True) == ["Aino Aho & Eero Aho", "Ona Lee & Jo Ray"]
