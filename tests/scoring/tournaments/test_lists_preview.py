"""The grid, as a browser without scripts sends it."""

import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import Hall
from tests.scoring.tournaments.test_lists import LISTS
from tests.scoring.tournaments.workbooks import cells_of, ods


class Page(HTMLParser):
    """The preview's form, with the values that it would send."""

    def __init__(self, hall, response):
        super().__init__()
        self.hall, self.text = hall, text_of(response)
        self.fields, self.open, self.add_at = {"row": []}, None, None
        self.feed(response.text.partition("<footer>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.add_at = given.get("formaction", self.add_at)
        if tag in ("select", "textarea"):
            self.open = given["name"]
        elif "selected" in given:
            self.fields[self.open] = given["value"]
        elif "checked" in given:
            self.fields["row"].append(int(given["value"]))
        elif given.get("type") == "hidden":
            self.fields[given["name"]] = given["value"]

    def handle_data(self, data):
        if self.open == "text":
            self.fields["text"], self.open = re.sub(r"\r?\n", "\r\n", data.removeprefix("\n")), None

    def send(self, path=None, **changes):
        path = path or self.hall.path + "entrants/"
        return Page(self.hall, self.hall.client.post(path, self.fields | changes, follow=True))

    def add(self, **changes):
        assert self.add_at, self.text
        return self.send(self.add_at, **changes)


def brought(hall, content):
    typed = isinstance(content, str)
    fields = {"text": content} if typed else {"file": SimpleUploadedFile("list", content)}
    return Page(hall, hall.client.post(hall.path + "entrants/", fields))


def names(hall):
    return list(hall.book.names.values())


def test_the_preview_stores_nothing_and_tells_namesakes_apart():
    hall = Hall(["Jonas"])
    page = brought(hall, "Vardas\njonas\nEglė\nJonas".encode("cp1257"))
    assert "jonas (2) same name Eglė Jonas (3) same name" in page.text
    assert "Eglė Windows-1257 Eglë Windows-1252" in page.text
    page = page.send(confirm="")
    assert names(hall) == ["Jonas"]
    page.add()
    assert names(hall) == ["Jonas", "jonas (2)", "Eglė", "Jonas (3)"]


def test_a_plain_list_takes_one_tap_and_a_second_adds_nothing():
    page = brought(hall := Hall(0), "\nName\nAino\nEero\n")
    assert "Left out Name" in page.text
    assert "2 entrants added" in page.add().text
    page.add()
    assert names(hall) == ["Aino", "Eero"]


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        ("name nothing", ["Aino", "Ona"]),
        ("first_name surname", ["Aino Aho", "Ona Šimkutė"]),
        ("surname first_name", ["Aho Aino", "Šimkutė Ona"]),
        ("nothing name", ["Aho", "Šimkutė"]),
    ],
)
def test_columns_without_a_heading_are_asked_about(roles, expected):
    page = brought(hall := Hall(0), "Aino,Aho\nOna,Šimkutė")
    assert ("Which columns hold the names?" in page.text, page.add_at) == (True, None)
    page.send(confirm="", **{f"column{n}": role for n, role in enumerate(roles.split())}).add()
    assert names(hall) == expected


@pytest.mark.parametrize(
    "roles", ["name surname partner partners_surname", "first_name surname " * 2]
)
def test_pairs_in_four_columns(roles):
    page = brought(hall := Hall(0, pairs="yes"), "Aino;Aho;Eero;Mäki\nOna;Aho;Jonas;Žukas")
    page.send(confirm="", **{f"column{n}": role for n, role in enumerate(roles.split())}).add()
    assert names(hall) == ["Aino Aho & Eero Mäki", "Ona Aho & Jonas Žukas"]


@pytest.mark.parametrize(
    ("change", "expected"), [({"row": [0, 2]}, ["Name", "Eero"]), ({"text": "Ona"}, ["Ona"])]
)
def test_a_change_is_shown_before_it_is_added(change, expected):
    page = brought(hall := Hall(0), "Name\nAino\nEero").add(**change)
    assert ("Check it, and add it again" in page.text, names(hall)) == (True, [])
    page.add()
    assert names(hall) == expected


def test_a_refusal_to_add_keeps_the_grid():
    page = brought(hall := Hall(0), "Aino\nEero\nOna").send(row=[0, 2])
    hall.enter("Jonas")
    page.add().add()
    assert names(hall) == ["Jonas", "Aino", "Ona"]


def test_the_other_encoding_keeps_the_ticks():
    page = brought(hall := Hall(0), (LISTS / "baltic-excel.csv").read_bytes())
    assert ("Letters read as Windows-1252" in page.text, page.add_at) == (True, None)
    assert "Add these 5" in page.send(sheet=1).text
    page.send(row=[0, 2], sheet=1).send(confirm="").add()
    assert names(hall) == ["Aino Mäkinen", "Rūta Šimkutė"]


def test_the_sheet_can_be_chosen():
    sheets = {"2025": cells_of(["Aino"], ["Eero"]), "2026": cells_of(["Nr", "Nimi"], [1, "Ona"])}
    page = brought(hall := Hall(0), ods(sheets))
    assert "Which sheet holds the list?" in page.text
    page.send(sheet=1).add()
    assert names(hall) == ["Ona"]


def test_a_row_that_cannot_be_entered_names_the_line_and_stays_in_the_box():
    page = brought(Hall(0, pairs="yes"), "Aino & Eero\n\nOna")
    assert (page.fields["text"], page.add_at) == ("Aino & Eero\r\n\r\nOna", None)
    for shown in (page, page.send(confirm="")):
        assert 'Line 3 is not two names: "Ona"' in shown.text


def test_a_refused_list_stays_in_the_box():
    page = brought(Hall(0), "Aino\n" * 3000)
    assert ("at most 1024" in page.text, page.fields["text"].count("Aino")) == (True, 3000)


def test_text_stays_text():
    page = brought(hall := Hall(0), '<b>Aino</b>\n</textarea>\n=1+1\n"a""b"')
    page.send(confirm="").add()
    assert names(hall) == ["<b>Aino</b>", "</textarea>", "=1+1", 'a"b']


def test_the_longest_list_with_many_columns():
    rows = [f"{n};Player {n};p{n}@example.org;Club;{'word ' * 40}" for n in range(1025)]
    page = brought(hall := Hall(0), "\n".join(["Nr;Name;Email;Club;Notes", *rows]).encode())
    assert ("at most 1024" in page.text, page.add_at) == (True, None)
    page = page.send(start=500)
    page.send(row=page.fields["row"][1:], start=1000).send(confirm="").add()
    assert names(hall) == [f"Player {n}" for n in range(1025) if n != 499]


@pytest.mark.parametrize("field", ["grid", "row", "column0", "sheet", "start", "text"])
def test_a_spoiled_grid_is_no_crash(field):
    page = brought(Hall(0), "Aino\nEero")
    for value in ("", "-1", "7", "9" * 30, "\0", "partner"):
        page.send(**{field: value})


def test_a_player_in_two_pairs_is_remarked_on():
    hall = Hall(["Aino & Eero"], pairs="yes")
    page = brought(hall, "Ona & aino\nJonas & Rūta\nRūta & Päivi")
    assert "In more than one pair: aino and Rūta." in page.text
    assert "more than one pair" not in brought(hall, "Ona & Jonas").text


@pytest.mark.parametrize(
    ("system", "remark"), [("swiss", "nothing left to play"), ("round-robin", "would go on")]
)
def test_entry_after_the_end_is_remarked_on(system, remark):
    hall = Hall(2, system=system)
    assert "is over" not in brought(hall, "Ona").text
    hall.next_round()
    hall.finish_round()
    assert remark in brought(hall, "Ona").text
