import sys
from threading import Timer

import psutil
import pytest

from scoring.sheets import workbooks
from tests.scoring.sheets.test_names import codes, guessed, reply, sure
from tests.scoring.sheets.workbooks import (
    Hidden,
    cells_of,
    ods,
    ods_cell,
    ods_of_rows,
    ods_row,
    rewritten,
    strict,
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
    monkeypatch.setattr(workbooks, "PROCESSOR_SECONDS", 0)
    assert codes(reply(xlsx({"List": NAMES}))) == ["workbook_too_heavy"]


def test_a_reader_that_waits_for_a_busy_machine_is_not_stopped(monkeypatch):
    watch = workbooks._watch

    def watch_while_it_waits(reader, seconds):
        waiting = psutil.Process(reader.pid)
        waiting.suspend()
        Timer(workbooks.PROCESSOR_SECONDS + 0.5, waiting.resume).start()
        watch(reader, seconds)

    monkeypatch.setattr(workbooks, "PROCESSOR_SECONDS", 2)
    monkeypatch.setattr(workbooks, "_watch", watch_while_it_waits)
    assert sure(xlsx({"List": NAMES})) == ["Aino", "Eero", "Ona"]


def strict_xlsx(sheets, hidden):
    return strict(xlsx(sheets, hidden))


EVERY_KIND = pytest.mark.parametrize("save", [xlsx, strict_xlsx, xls, ods])


@EVERY_KIND
def test_hidden_rows_are_left_out_and_asked_about(save):
    rows = cells_of([], [None, "Name"], [], [None, "Aino"], [None, "Eero"], [None, "Ona"])
    assert reply(save({"List": rows}, Hidden(rows=(4,)))) == {
        "entrants": [["Aino"], ["Ona"]],
        "left_out": ["Name", "Eero"],
        "unsure": True,
    }
    assert sure(save({"List": rows}, Hidden(rows=(0, 2, 9)))) == ["Aino", "Eero", "Ona"]


@EVERY_KIND
def test_a_hidden_column_is_not_read_unasked(save):
    rows = cells_of([None, "Name", "Player", "Email"], [None, "Aino", "Eero", "eero@example.org"])
    content = save({"List": rows}, Hidden(columns=(1,)))
    assert (guessed(content), sure(content)) == (["Eero"], None)


@EVERY_KIND
def test_a_hidden_sheet_counts_only_when_no_other_has_anything(save):
    hidden = Hidden(sheets=("Old",))
    assert sure(save({"New": cells_of(["Jonas"]), "Old": NAMES}, hidden)) == ["Jonas"]
    found = reply(save({"New": {}, "Old": NAMES}, hidden))
    assert (len(found["entrants"]), found["unsure"]) == (3, True)


@pytest.mark.parametrize("hidden", [Hidden(rows=(0, 1, 2)), Hidden(columns=(0,))])
def test_a_list_that_is_all_hidden_is_asked_about(hidden):
    found = reply(xlsx({"List": NAMES}, hidden))
    assert (found["entrants"], found["unsure"]) == ([["Aino"], ["Eero"], ["Ona"]], True)


@pytest.mark.parametrize("spelling", ['hidden="true"', 'ht="0" customHeight="1"'])
def test_other_ways_to_hide_a_row(spelling):
    content = rewritten(xlsx({"List": NAMES}, Hidden(rows=(1,))), {'hidden="1"': spelling})
    assert guessed(content) == ["Aino", "Ona"]


def test_repeated_rows_are_hidden_together():
    rows = ods_row(ods_cell("Aino")) + ods_row(ods_cell("Eero"), 2, "collapse")
    assert guessed(ods_of_rows({"List": rows + ods_row(ods_cell("Ona"))})) == ["Aino", "Ona"]


@pytest.mark.parametrize(
    "replacements",
    [
        {"<fill><patternFill ?/></fill>": "<fill/>"},
        {'Target="/xl/': 'Target="'},
        {r'<(row|c) r="\w+"': r"<\1"},
        {'<dimension ref="A1:A3"': '<dimension ref="A1"'},
    ],
    ids=["empty fill", "relative links", "unnumbered cells", "understated size"],
)
def test_an_xlsx_as_other_programs_write_it(replacements):
    content = rewritten(xlsx({"List": NAMES}, Hidden(rows=(1,))), replacements)
    assert guessed(content) == ["Aino", "Ona"]


@pytest.mark.parametrize("far", [{}, {(999_999, 78): 1}], ids=["calamine", "openpyxl"])
def test_escaped_characters_are_read(far):
    cells = cells_of(["Aino_x000D_\nAho"], ["Egl_x0117_ Aho_x0009_"], ["Eero_x000a_Aho"])
    content = xlsx({"List": cells | {(3, 0): "Ona Aho"} | far}, Hidden(rows=(3,)))
    assert guessed(content) == ["Aino Aho", "Eglė Aho", "Eero Aho"]


def test_a_far_cell_is_named_as_the_cause_where_neither_library_can_read_the_file():
    content = strict(xlsx({"List": NAMES | {(999_999, 78): "Jonas"}}))
    assert codes(reply(content)) == ["workbook_too_heavy"]


def test_an_empty_workbook_has_no_names():
    assert codes(reply(xls({"List": {}}))) == ["no_names"]
