import sys

import pytest

from scoring.tournaments.lists import workbooks
from tests.scoring.tournaments.test_lists import codes, reply
from tests.scoring.tournaments.workbooks import (
    cells_of,
    ods,
    ods_cell,
    ods_of_rows,
    ods_row,
    xls,
    xlsx,
)

NAMES = cells_of(["Aino"], ["Eero"], ["Ona"])


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_each_kind_is_read_and_calamine_stays_out_of_the_server(save):
    rows = [[], [None, "Nr", "Vardas"], [None, 1, "Eglė"], [None, 2, "Väinö"], [None, 3]]
    assert reply(save({"Empty": {}, "List": cells_of(*rows)})) == {
        "entrants": [["Eglė"], ["Väinö"]],
        "left_out": ["Nr Vardas", "3"],
        "unsure": False,
    }
    assert "python_calamine" not in sys.modules


def test_two_sheets_with_names_are_asked_about():
    found = reply(ods({"Late": cells_of(["Jonas"]), "Early": NAMES}))
    assert (len(found["entrants"]), found["unsure"]) == (3, True)


@pytest.mark.parametrize(
    ("save", "far"), [(xlsx, (999_999, 0)), (xlsx, (999_999, 78)), (xls, (65_535, 0))]
)
def test_a_far_cell_is_found_and_asked_about(save, far):
    found = reply(save({"List": NAMES | {far: "Jonas"}}))
    assert found["unsure"]
    assert ["Jonas"] in found["entrants"] or "Jonas" in found["left_out"]


@pytest.mark.parametrize(
    "content",
    [
        ods({"List": NAMES | {(999_999, 78): "Jonas"}}),
        xls({"List": NAMES | {(65_535, 255): "Jonas"}}),
        ods_of_rows({"List": ods_row(ods_cell("Aino", 80), 1_000_000)}),
    ],
    ids=range(3),
)
def test_a_small_file_that_asks_for_gigabytes_is_refused(content):
    assert len(content) < 20_000
    assert codes(reply(content)) == ["workbook_too_heavy"]


def test_repeated_cells_and_sheets_count_against_the_limits():
    rows, columns = ods_row(ods_cell("Aino"), 5000), ods_row(ods_cell("Aino", 61), 2)
    assert codes(reply(ods_of_rows({"List": rows}))) == ["too_many_entrants"]
    assert codes(reply(ods_of_rows({"List": columns}))) == ["too_many_columns"]
    assert codes(reply(ods({f"S{n}": NAMES for n in range(51)}))) == ["too_many_sheets"]
    long = ods_row(ods_cell("A" * 2000), 1000)
    assert codes(reply(ods_of_rows({"List": long}))) == ["list_too_large"]


def test_a_slow_reader_is_stopped(monkeypatch):
    monkeypatch.setattr(workbooks, "SECONDS", 0)
    assert codes(reply(xlsx({"List": NAMES}))) == ["workbook_too_heavy"]


def test_an_empty_workbook_has_no_names():
    assert codes(reply(xls({"List": {}}))) == ["no_names"]
