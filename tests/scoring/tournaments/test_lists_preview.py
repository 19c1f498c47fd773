"""The questions about a list and its preview, as a browser without scripts answers them."""

import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.scoring.helpers import text_of
from tests.scoring.sheets.test_names import LISTS
from tests.scoring.sheets.workbooks import Hidden, cells_of, ods, xlsx
from tests.scoring.tournaments.hall import Hall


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
        elif "checked" in given or (given.get("name"), given.get("type")) == ("row", "hidden"):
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


def columns(roles):
    return {f"column{n}": role for n, role in enumerate(roles.split())}


def names(hall):
    return list(hall.book.names.values())


def test_the_preview_stores_nothing_and_tells_namesakes_apart():
    hall = Hall(["Jonas"])
    page = brought(hall, "Vardas\njonas\nEglė\nJonas".encode("cp1257"))
    assert "Eglė Windows-1257 Eglë Windows-1252" in page.text
    page = page.send(sheet=0)
    assert "jonas (2) same name Eglė Jonas (3) same name" in page.text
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
    page = page.send(confirm="", **columns(roles))
    assert "Row 1 · May be a heading" in page.text
    page.send(confirm="").add()
    assert names(hall) == expected


@pytest.mark.parametrize(
    "roles", ["name surname partner partners_surname", "first_name surname " * 2]
)
def test_pairs_in_four_columns(roles):
    page = brought(hall := Hall(0, pairs="yes"), "Aino;Aho;Eero;Mäki\nOna;Aho;Jonas;Žukas")
    page = page.send(confirm="", **columns(roles))
    assert "Row 1 · May be a heading" in page.text
    page.send(confirm="").add()
    assert names(hall) == ["Aino Aho & Eero Mäki", "Ona Aho & Jonas Žukas"]


def test_a_change_is_shown_before_it_is_added():
    page = brought(hall := Hall(0), "Name\nAino\nEero").add(text="Ona")
    assert ("Check it, and add it again" in page.text, names(hall)) == (True, [])
    page.add()
    assert names(hall) == ["Ona"]


def test_a_list_that_raised_no_question_can_still_be_ticked():
    page = brought(hall := Hall(0), "Name\nAino\nEero").send(columns="")
    assert page.add_at is None
    page.send(row=[0, 2], confirm="").add()
    assert names(hall) == ["Name", "Eero"]


TEAMS = "Lag Namn;Spelare\nBig Aces;Aino Aho\nTeam 7 (new);Ona Lee\nNew Brooms;Jo Ray"


def test_the_rows_are_judged_again_when_the_columns_are_corrected():
    page = brought(hall := Hall(0), TEAMS)
    assert (page.fields["column0"], page.fields["row"]) == ("name", [0, 1, 2, 3])
    page = page.send(**columns("nothing name"))
    assert page.fields["row"] == [1, 2, 3]
    page = page.send(confirm="")
    assert re.findall(r"Row \d", page.text) == ["Row 1"]
    page.send(confirm="").add()
    assert names(hall) == ["Aino Aho", "Ona Lee", "Jo Ray"]


def test_a_tick_of_the_organisers_outlasts_a_change_of_columns():
    page = brought(hall := Hall(0), TEAMS).send(row=[1, 3])
    page = page.send(**columns("name name")).send(**columns("nothing name"))
    page.send(confirm="").add()
    assert names(hall) == ["Aino Aho", "Jo Ray"]


def test_full_names_beside_first_names_are_one_question_and_not_one_a_row():
    page = brought(hall := Hall(0, pairs="yes"), "Aino Aho;Eero\nOna Lee;Jonas")
    assert "Which columns hold the names?" in page.text
    page.send(confirm="").add()
    assert names(hall) == ["Aino Aho & Eero", "Ona Lee & Jonas"]


def test_a_header_under_a_title_is_asked_about_too():
    text = "Pikkujoulut;12.12.\nNorth;South\nAino Aho;Eero Aho\nOna Lee;Jo Ray"
    page = brought(hall := Hall(0, pairs="yes"), text)
    assert "North · South Row 2 · May be a heading" in page.text
    page.send(row=[], confirm="").add()
    assert names(hall) == ["Aino Aho & Eero Aho", "Ona Lee & Jo Ray"]


def test_hidden_rows_come_in_only_when_they_are_ticked():
    cells = cells_of(["Name"], ["Aino"], ["Eero"], ["Ona"], ["Jonas"])
    page = brought(hall := Hall(0), xlsx({"List": cells}, Hidden(rows=(2, 3))))
    assert "Eero Row 3 · Hidden in the file Ona Row 4 · Hidden in the file" in page.text
    assert (page.fields["row"], page.fields["text"].split()) == ([], ["Name", "Aino", "Jonas"])
    page.send(row=[3], confirm="").add()
    assert names(hall) == ["Aino", "Ona", "Jonas"]


def test_more_rows_in_doubt_than_a_page_holds_are_all_asked_about():
    cells = cells_of(*([f"Player {n}"] for n in range(504)))
    page = brought(hall := Hall(0), xlsx({"List": cells}, Hidden(rows=range(2, 504))))
    page = page.send(confirm="")
    assert re.findall(r"Row \d+", page.text) == ["Row 503", "Row 504"]
    page.send(row=[503], confirm="").add()
    assert names(hall) == ["Player 0", "Player 1", "Player 503"]


def test_a_hidden_sheet_and_a_hidden_column_are_named_as_such():
    cells = cells_of(["Name", "Player"], ["Aino", "Eero"])
    page = brought(hall := Hall(0), xlsx({"Old": cells}, Hidden(columns=(0,), sheets=("Old",))))
    assert re.search("Which sheet holds the list.* Old .* Hidden in the file", page.text)
    page = page.send(sheet=0)
    assert "Column A Hidden in the file" in page.text
    page.send(confirm="", **columns("name nothing")).add()
    assert names(hall) == ["Aino"]


def test_a_refusal_to_add_keeps_the_grid():
    page = brought(hall := Hall(0), "Aino\nEero\nOna").send(columns="")
    page = page.send(row=[0, 2], confirm="")
    hall.enter("Jonas")
    page.add().add()
    assert names(hall) == ["Jonas", "Aino", "Ona"]


def test_the_other_encoding_keeps_the_ticks():
    page = brought(hall := Hall(0), (LISTS / "baltic-excel.csv").read_bytes())
    assert ("Which is spelt right?" in page.text, page.add_at) == (True, None)
    assert "Add these 5" in page.send(sheet=1).text
    page = page.send(sheet=0).send(columns="")
    assert "Letters read as Windows-1252" in page.text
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
    page = page.send(columns="").send(start=500)
    page.send(row=page.fields["row"][1:], start=1000).send(confirm="").add()
    assert names(hall) == [f"Player {n}" for n in range(1025) if n != 499]


@pytest.mark.parametrize("field", ["grid", "row", "column0", "sheet", "start", "text", "confirm"])
def test_a_spoiled_grid_is_no_crash(field):
    page = brought(Hall(0), "Aino\nEero").send(columns="")
    for value in ("", "-1", "7", "9" * 30, "\0", "partner"):
        assert "Check the list" in page.send(**{field: value}).text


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
