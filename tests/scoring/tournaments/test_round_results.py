"""What the grid adds to the form of one table: many rows, each saved or sent back alone."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.tournaments import book
from scoring.tournaments.services import results
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import text_of
from tests.scoring.tournaments.browsing import OpenForm
from tests.scoring.tournaments.hall import Hall


def begun(entrants, **settings):
    hall = Hall(entrants, **settings)
    hall.next_round()
    return hall


def typed(grid, rows):
    """`rows` is by table, or by table and match."""
    for row, cells in rows.items():
        grid.at(*row if isinstance(row, tuple) else [row]).type(*cells)
    return grid


def send(hall, rows):
    return typed(OpenForm(hall, "grid"), rows).save()


def totals(hall):
    return [table.result and table.result.totals for _, table in hall.book.round(1).numbered()]


def test_good_rows_are_saved_and_each_fault_stays_beside_its_row_with_what_was_typed():
    hall = begun(14).helper()
    grid = send(hall, {1: (16, 9), 2: (16, 16), 3: ("1o", 16), 4: (16, ""), 5: (1600, 2), 6: "x "})
    assert totals(hall) == [(16, 9), None, None, None, None, (), None]
    shown = grid.response.text.split("panel grid__row")
    for row, words in {2: "Who won?", 3: "whole number", 4: "a total", 5: "far beyond"}.items():
        assert words in shown[row]
    assert "Results saved: 2." in shown[0]
    assert "not saved yet: 4." in shown[0]
    assert grid.at(3).totals() == ["1o", "16"]

    typed(grid, {3: (10, 16), 4: (16, "−2"), 7: (3, 16)}).at(2).save(answer=1)
    assert "All results are in" in grid.at(5).save(answer=0).text
    assert totals(hall) == [(16, 9), (16, 16), (10, 16), (16, -2), (1600, 2), (), (3, 16)]


def test_rows_that_were_not_touched_undo_nothing_and_end_no_dispute():
    hall = begun(8)
    hall.type_result(1, 16, 1)
    hall.type_result(2, 16, 16, winner=hall.table(2).table.entrants[1])
    hall.on_phone(2, "call/", dispute="", note="")
    grid = OpenForm(hall, "grid")
    hall.type_result(1, 16, 2), hall.type_result(3, 16, 3)
    assert "not saved" not in typed(grid, {4: (16, 5)}).save().text
    assert (totals(hall), hall.table(2).call) == ([(16, 2), (16, 16), (16, 3), (16, 5)], "disputed")


def test_partners_large_tables_and_a_best_of_three():
    hall = begun(8, system="partners")
    send(hall, {1: (9, 16), 2: (16, 3)})
    assert [len(table.winners) for table in hall.book.round(1).tables] == [2, 2]
    hall = begun(7, table_size=4)
    send(hall, {1: (16, 9, "x", 3), 2: (1, 2, 16)})
    assert totals(hall) == [(16, 9, 3), (1, 2, 16)]
    hall = begun(4, system="knockout", best_of="all")
    rows = {(1, 1): (16, 9), (1, 2): (9, 16), (1, 3): (2, 16), (2, 1): (16, 1), (2, 2): (16, 1)}
    assert "has decided this table" in send(hall, rows | {(2, 3): (1, 16)}).text
    assert totals(hall) == [(1, 2), (2, 0)]


def test_the_rows_of_a_best_of_three_are_judged_together():
    hall = begun(4, system="knockout", best_of="all")
    send(hall, {(1, 1): (16, 9), (1, 2): (9, 16), (1, 3): (16, 9)})
    assert "not saved" not in send(hall, {(1, 1): (9, 16), (1, 2): (16, 9)}).text
    assert totals(hall)[0] == (2, 1)
    grid = send(hall, {(1, 2): (9, 16), (1, 3): (9, 16)})
    assert ("changes: Player 1 → Player 4" in grid.text, totals(hall)[0]) == (True, (2, 1))
    grid.at(1, 2).save(answer=0)
    assert totals(hall)[0] == (0, 2)


def test_a_best_of_three_that_keeps_its_winner_sets_no_later_match_aside():
    hall = begun(4, system="knockout", best_of="all", third_place="on")
    first = {(1, 1): (16, 9), (1, 2): (9, 16), (1, 3): (16, 9)}
    send(hall, first | {(2, 1): (16, 1), (2, 2): (16, 1)})
    hall.next_round()
    hall.type_result(2, 16, 3)
    assert "not saved" not in send(hall.helper(), {(1, 1): (9, 16), (1, 2): (16, 9)}).text
    assert hall.table(2).record.result.totals == (16, 3)


def test_the_rows_of_a_best_of_three_wait_for_each_other_and_share_one_yes():
    hall = begun(2, system="knockout", best_of="all")
    grid = send(hall, {(1, 1): (16, 9), (1, 2): (12, "")})
    assert ("saved together" in grid.text, hall.table(1).record.result) == (True, None)
    assert "Match 2: Nobody reached 16" in grid.at(1, 2).type(12, 9).save().text
    grid.at(1, 2).type(1, 2).at(1, 1).save(answer=0)
    assert hall.table(1).record.result is None
    grid.save(answer=0)
    assert hall.table(1, match=2).record.result.totals == (1, 2)


def test_a_question_leaves_no_trace_of_its_trial_in_what_readers_keep(monkeypatch):
    hall = begun(4, system="knockout")
    hall.finish_round()
    hall.next_round()
    store = results.store

    def while_other_halls_are_read(*args):
        store(*args)
        book._book_at.cache_clear()

    monkeypatch.setattr(results, "store", while_other_halls_are_read)
    grid = send(hall, {1: (9, 16)})
    assert book.recent_book(hall.tournament).record == hall.book.record
    grid.save(answer=0)
    assert totals(hall)[0] == (9, 16)


def test_a_result_for_a_table_that_a_new_draw_has_removed_is_not_lost_in_silence():
    hall = begun(6)
    grid = OpenForm(hall, "grid", 3)
    hall.post("entrants/1/withdraw/"), hall.post("entrants/2/withdraw/")
    hall.post("rounds/1/redraw/")
    hall.next_round()
    assert "tables that are gone: 1" in grid.type(16, 9).save().text


def test_the_largest_round_fits_in_one_form_and_is_not_stored_row_by_row():
    hall = begun(1024)
    grid = OpenForm(hall, "grid")
    for number, box in enumerate(one for one in grid.form.inputs if "-total" in one["name"]):
        box["value"] = str(9 if number % 2 else 16)
    with CaptureQueriesContext(connection) as queries:
        grid.save()
    assert totals(hall) == [(16, 9)] * 512
    assert len(queries) < 256


def test_once_it_is_over_only_so_many_corrections_are_saved_at_a_time():
    hall = begun(40, rounds=1, tie_break2="")
    send(hall, dict.fromkeys(range(1, 21), (16, 9)))
    grid = send(hall, dict.fromkeys(range(1, 21), (16, 8)))
    assert ("saved 16 at a time" in grid.text, totals(hall).count((16, 8))) == (True, 16)
    grid.save()
    assert totals(hall) == [(16, 8)] * 20


def test_each_row_has_its_own_line_in_the_log():
    hall = begun(4)
    send(hall, {1: (16, 9)})
    send(hall, {1: (16, 8), 2: (3, 16)})
    log = text_of(hall.get("log/"))
    first, second = (hall.book.names[entrant] for entrant in hall.table(1).table.entrants)
    assert f"table 1: corrected. {first} 16 ★, {second} 9 → {first} 16 ★, {second} 8" in log
    assert "table 2: entered at the desk." in log
    assert hall.survives_export()


def test_rows_count_for_the_club():
    circle = Circle()
    hall = circle.tournament(1, 2, 3, 4)
    hall.next_round()
    send(hall, {1: (16, 9), 2: (3, 16)})
    assert circle.club.matches.filter(finished=True).count() == 2


def test_a_short_total_is_asked_about_until_the_clock_has_run_out():
    hall = begun(4)
    hall.post("clock/", minutes=25)
    assert "Nobody reached 16" in send(hall, {1: (1, 7)}).text
    hall.post("clock/", minutes=0)
    send(hall, {1: (1, 7)})
    assert totals(hall)[0] == (1, 7)
