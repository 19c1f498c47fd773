"""A round's results on one page."""

import re

from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import Hall


def fields_of(page):
    form = page.text.partition('id="results"')[2]
    return dict(
        re.findall(r'<input type="(?:hidden|text)"[^>]*name="(t[\d-]+)" value="(.*?)"', form)
    )


def send(hall, rows, page=None, number=1, **more):
    """`rows` is by table, or by table and match."""
    path = f"rounds/{number}/results/"
    fields = fields_of(page or hall.get(path))
    for row, cells in rows.items():
        table, match = row if isinstance(row, tuple) else (row, 1)
        fields |= {f"t{table}-{match - 1}-{n}": cell for n, cell in enumerate(cells)}
    return hall.client.post(hall.path + path, fields | more, follow=True)


def begun(entrants, **settings):
    hall = Hall(entrants, **settings)
    hall.next_round()
    return hall


def totals(hall):
    return [table.result and table.result.totals for _, table in hall.book.round(1).numbered()]


def test_good_rows_are_saved_and_each_fault_stays_beside_its_row_with_what_was_typed():
    hall = begun(14).helper()
    rows = {1: (16, 9), 2: (16, 16), 3: ("1o", 16), 4: (16, ""), 5: (1600, 2), 6: (" X", "")}
    page = send(hall, rows)
    assert totals(hall) == [(16, 9), None, None, None, None, (), None]
    shown = page.text.split('class="grid__row')
    for row, words in {
        2: "name who won",
        3: "whole number",
        4: "whole number",
        5: "far beyond",
    }.items():
        assert words in shown[row]
    assert "Results saved: 2." in shown[0]
    assert "not saved: 4." in shown[0]
    assert fields_of(page)["t3-0-0"] == "1o"

    sure = re.search(r'name="t5-0-sure" value="(\w+)"', page.text)[1]
    more = {"t2-0-winner": hall.table(2).table.entrants[1], "t5-0-sure": sure}
    page = send(hall, {3: (10, 16), 4: (16, "−2"), 7: (3, 16)}, page, **more)
    assert totals(hall) == [(16, 9), (16, 16), (10, 16), (16, -2), (1600, 2), (), (3, 16)]
    assert "All results are in" in text_of(page)


def test_a_stale_page_undoes_nothing_and_asks_before_it_replaces():
    hall = begun(6)
    hall.type_result(1, 16, 1)
    page = hall.get("rounds/1/results/")
    hall.type_result(1, 16, 2), hall.type_result(2, 16, 3)
    again = send(hall, {2: (4, 16), 3: (16, 5)}, page)
    assert "changed to 16 – 3 meanwhile" in text_of(again)
    assert totals(hall) == [(16, 2), (16, 3), (16, 5)]
    send(hall, {}, again)
    assert totals(hall)[1] == (4, 16)


def test_the_same_page_sent_twice_is_saved_once():
    hall = begun(4)
    page = hall.get("rounds/1/results/")
    send(hall, {1: (16, 9)}, page)
    revision = hall.tournament.revision
    assert send(hall, {1: (16, 9)}, page).status_code == 200
    assert hall.tournament.revision == revision


def test_a_row_that_would_change_the_knockout_is_sent_to_its_tables_page():
    hall = begun(4, system="knockout")
    send(hall, {1: (16, 9), 2: (16, 9)})
    hall.next_round()
    assert "on the table's page" in text_of(send(hall, {1: (9, 16), 2: (16, 8)}))
    assert totals(hall) == [(16, 9), (16, 8)]


def test_partners_large_tables_and_a_best_of_three():
    hall = begun(8, system="partners")
    send(hall, {1: (9, 16), 2: (16, 3)})
    assert [len(table.winners) for table in hall.book.round(1).tables] == [2, 2]
    hall = begun(7, table_size=4)
    send(hall, {1: (16, 9, "x", 3), 2: (1, 2, 16)})
    assert totals(hall) == [(16, 9, 3), (1, 2, 16)]
    hall = begun(4, system="knockout", best_of="all")
    rows = {(1, 1): (16, 9), (1, 2): (9, 16), (1, 3): (2, 16), (2, 1): (16, 1), (2, 2): (16, 1)}
    assert "has decided this table" in text_of(send(hall, rows | {(2, 3): (1, 16)}))
    assert totals(hall) == [(1, 2), (2, 0)]


def test_the_largest_round_fits_in_one_form():
    hall = begun(1024)
    send(hall, {512: (16, 9)})
    assert totals(hall)[-1] == (16, 9)


def test_a_pairs_forfeit_asks_which_player_it_is():
    hall = begun(4, system="partners")
    page = send(hall, {1: ("x", "")})
    assert "Tick who forfeits" in page.text
    absent = hall.table(1).table.entrants[2]
    send(hall, {}, page, **{f"t1-0-away{absent}": "on"})
    assert hall.table(1).absent == [absent]


def test_a_short_total_is_asked_about_until_the_clock_has_run_out():
    hall = begun(4)
    hall.post("clock/", minutes=25)
    assert "Nobody reached 16" in send(hall, {1: (1, 7)}).text
    assert "Nobody reached 16" in hall.type_result(1, 1, 7)
    hall.post("clock/", minutes=0)
    send(hall, {1: (1, 7)})
    assert totals(hall)[0] == (1, 7)


def test_a_page_from_before_other_players_sat_down_says_so():
    hall = begun(4, system="knockout")
    hall.finish_round()
    hall.next_round()
    page = hall.get("rounds/2/results/")
    hall.type_result(1, 3, 16, round_number=1, insist=True)
    assert "Other players sit" in send(hall, {1: (16, 5)}, page, number=2).text
    assert hall.book.under_way
