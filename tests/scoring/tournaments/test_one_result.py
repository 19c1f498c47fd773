"""A table has one result, and nothing changes a place or discards work unannounced."""

import csv
import io
import re

import pytest
from django.test import Client

from referee.tournaments.standings import qualified
from scoring.matches.models import Match
from tests.records import TEN_NIL
from tests.scoring.helpers import call, pile_fields, text_of
from tests.scoring.tournaments.hall import NIL_TEN, SETTINGS, Hall


@pytest.fixture
def final():
    """One table, which Player 1 has won 20 to 0."""
    hall = Hall(2, system="knockout")
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.confirm_at_table(1)
    return hall


def test_an_overruled_match_shows_the_organisers_result_everywhere(final, client):
    assert "Player 2: place 2 → 1" in final.type_result(1, 3, 16)
    final.insist("rounds/1/tables/1/result/", total1=3, total2=16)
    key = final.table(1).match.key
    for path in (f"/m/{key}/", f"/m/{key}/print/", f"/m/{key}/deals/", f"/m/{key}/deals/2/"):
        page = client.get(path)
        assert ("Player 2 wins" in page.text, "Player 1 wins" in page.text) == (True, False), path
    home = text_of(client.get("/"))
    assert ("Winner: Player 2" in home, "16 : 3" in home) == (True, True)
    sheet = client.get(f"/m/{key}/sheet.csv").content.decode("utf-8-sig")
    assert [*csv.reader(io.StringIO(sheet))][-1][3:7] == ["3", "", "16", "Result: Player 2 wins"]
    assert call(client, "GET", f"matches/{key}").json()["result"] == {
        "totals": [3, 16],
        "winner": 1,
    }


@pytest.mark.parametrize("doubt", ["dispute", "reopen"])
def test_nobody_is_crowned_while_the_final_is_in_doubt(final, client, doubt):
    assert "#cup" in client.get(final.public + "projector/").text
    if doubt == "dispute":
        final.on_phone(1, "call/", dispute="", note="Secret")
    else:
        final.at(1, action="reopen")
    for path in ("projector/", "", "standings/"):
        page = client.get(final.public + path)
        assert "being checked" in text_of(page)
        assert not any(words in page.text for words in ("#cup", "Final standings", "Secret"))


@pytest.fixture
def hall():
    hall = Hall()
    hall.next_round()
    return hall


def test_other_tie_breaks_say_which_places_they_change():
    hall = Hall(rounds=1)
    hall.next_round()
    hall.type_result(1, 17, 15)
    hall.type_result(2, 16, 0)
    before, fields = hall.book.winners, SETTINGS | {"rounds": 1, "tie_break2": "difference"}
    assert f"{before[0]}: place 1 → 2" in hall.post("settings/", **fields)
    assert hall.book.winners == before
    hall.insist("settings/", **fields)
    assert hall.book.winners != before


def test_swaps_and_forfeits_are_not_discarded_unasked():
    hall = Hall()
    hall.post("rounds/1/draw/")
    one, other = (table.entrants[0] for table in hall.book.draft.tables)
    hall.post("rounds/1/swap/", one=one, other=other, revision=hall.tournament.revision)
    swapped = hall.book.draft
    assert "the swaps that were made by hand" in hall.post("entrants/1/withdraw/")
    assert "the swaps that were made by hand" in hall.enter("Latecomer")
    assert (hall.book.draft, len(hall.book.record.active)) == (swapped, 4)
    hall.next_round()
    hall.nobody_came(1)
    asked = hall.post("rounds/1/redraw/")
    assert ("the swaps" in asked, "These forfeits are discarded" in asked) == (True, True)
    assert hall.table(1).absent
    hall.insist("rounds/1/redraw/")
    assert hall.book.draft


def test_an_empty_minutes_field_leaves_the_clock(hall):
    hall.post("clock/", minutes=30)
    assert "The clock is as it was" in hall.post("clock/", minutes="")
    assert hall.book.clocks[1]


def test_there_are_never_fewer_rounds_than_were_played(hall):
    hall.finish_round()
    hall.next_round()
    assert "fewer rounds than" in hall.post("settings/", **SETTINGS | {"rounds": 1})


def test_the_organiser_settles_a_tie_at_the_cut():
    hall = Hall(6, rounds=1, cut=2)
    hall.next_round()
    for number in (1, 2, 3):
        hall.type_result(number, 16, 0)
    tied = hall.book.tie.entrants
    assert "must settle who goes on" in hall.post("rounds/2/draw/")
    assert "as many as there are places" in hall.post("tie/play-off/", through=tied[0])
    hall.post("tie/lots/")
    hall.post("tie/again/")
    hall.post("tie/play-off/", through=tied[1:])
    hall.next_round()
    assert set(hall.table(1).table.entrants) == set(tied[1:])
    assert "after a play-off" in text_of(hall.get("standings/"))


@pytest.fixture
def last_round():
    hall = Hall(4, system="knockout", third_place="on")
    hall.next_round()
    hall.finish_round()
    hall.next_round()
    return hall


def test_a_played_third_place_match_does_not_block_mending_the_final(last_round, client):
    last_round.score(2, TEN_NIL, TEN_NIL)
    last_round.confirm_at_table(2)
    old = last_round.table(2).match
    assert "must be played again" in last_round.type_result(1, 2, 16, round_number=1)
    last_round.type_result(1, 2, 16, round_number=1, insist=True)
    assert [set(t.entrants) for t in last_round.book.round(2).tables] == [{2, 4}, {1, 3}]
    assert last_round.book.round(2).open_tables() == [1, 2]
    assert Match.objects.get(key=old.key).totals == [20, 0]


def test_the_third_place_match_is_never_called_the_final(last_round):
    for path in ("rounds/2/cards/", "rounds/2/sheets/", "entrants/4/"):
        assert "For third place" in text_of(last_round.get(path)), path
    assert "Final" not in text_of(last_round.get("entrants/4/"))
    assert "For third place" in last_round.on_phone(2)


def test_changes_to_deals_are_in_the_log(hall):
    hall.score(1, TEN_NIL)
    path = f"matches/{hall.table(1).match.key}/deals/1"
    call(hall.client, "PUT", path, NIL_TEN, if_match="*")
    call(hall.client, "DELETE", path, if_match="*")
    assert "deal 1 was removed" in (log := text_of(hall.get("log/")))
    assert "table 1: deal 1 was corrected" in log


@pytest.mark.parametrize("same", [True, False])
def test_the_desk_marks_a_result_that_its_scorer_confirmed(hall, client, same):
    hall.score(1, TEN_NIL)
    path = f"/m/{hall.table(1).match.key}/"
    client.get(path)
    client.post(
        path + "deals/2/save/",
        {"token": "a", "version": 1, **pile_fields(0, 30, 8, "AS AH AD 10D")},
    )
    (client if same else Client()).post(path + "confirm/", {"revision": 3})
    assert hall.table(1).record.result
    assert ("scorer's own phone" in text_of(hall.get())) == same
    assert "own phone" not in text_of(client.get(hall.public))


def test_only_the_organisers_phone_is_led_back_to_the_desk(hall, client):
    path = f"/m/{hall.table(1).match.key}/"
    assert f'href="{hall.path}"' in hall.client.get(path).text
    assert hall.tournament.key not in client.get(path).text


def test_cards_leave_out_the_absent_and_warn_of_an_address_that_no_phone_reaches():
    hall = Hall(4, table_size=4)
    hall.next_round()
    absent = hall.table(1).table.entrants[1]
    hall.type_result(1, "", None, "", "")
    assert f"Player {absent}" not in text_of(hall.get("rounds/1/cards/"))
    for host, warned in (("127.0.0.1:8000", True), ("testserver", False)):
        page = hall.client.get(hall.path + "rounds/1/cards/", headers={"Host": host})
        assert ("No phone can open" in text_of(page)) == warned


def test_sitting_out_the_first_round_a_fixed_table_and_hiding_the_withdrawn():
    hall = Hall(5)
    hall.post("entrants/1/sit-out/", rounds=[1])
    hall.post("entrants/2/table/", table=7)
    assert "already fixed for Player 2" in hall.post("entrants/3/table/", table=7)
    hall.next_round()
    assert (hall.scores()[1], 2 in hall.table(7).table.entrants) == (0, True)
    assert "Sits out" in text_of(hall.get("entrants/1/"))
    hall.post("entrants/4/withdraw/")
    hall.post("settings/", **SETTINGS | {"hide_withdrawn": "on"})
    page = text_of(hall.get("standings/"))
    assert ("Player 4" in page, "not shown: 1" in page) == (False, True)


def after_one_round(entrants, *losing_totals):
    hall = Hall(entrants, rounds=1, cut=2, tie_break2="difference")
    hall.next_round()
    for number, total in enumerate(losing_totals, 1):
        hall.type_result(number, 16, total)
    return hall


def test_a_correction_that_ties_two_finalists_unseats_neither_by_the_list():
    hall = after_one_round(6, 5, 5, 9)
    hall.next_round()
    finalists = hall.table(1).table.entrants
    assert "level at the cut" in hall.type_result(3, 16, 0, round_number=1)
    hall.type_result(3, 16, 0, round_number=1, insist=True)
    assert hall.table(1).table.entrants == finalists
    assert "there is a tie at the cut" in hall.insist("rounds/2/redraw/")
    assert (set(hall.book.tie.entrants), hall.book.tie.places) == (set(finalists), 1)


def test_lots_do_not_put_out_someone_who_became_level_later():
    hall = after_one_round(8, 0, 5, 5, 9)
    hall.post("tie/lots/")
    assert hall.book.tie is None
    hall.type_result(4, 16, 5)
    assert len(hall.book.tie.entrants) == 3


def test_a_second_desk_is_told_that_the_tie_was_settled_otherwise():
    hall = after_one_round(6, 5, 5, 5)
    tied, revision = hall.book.tie.entrants, hall.tournament.revision
    told = [
        hall.post("tie/play-off/", through=through, revision=revision)
        for through in (tied[:2], tied[:2], tied[1:])
    ]
    assert ["changed" in page for page in told] == [False, False, True]
    assert [one.through for one in hall.book.record.play_offs] == [tied[:2]]


def test_drawing_again_keeps_the_log_and_speaks_of_the_clock(hall, client):
    hall.score(1, TEN_NIL)
    call(client, "DELETE", f"matches/{hall.table(1).match.key}/deals/1", If_Match="*")
    hall.post("clock/", minutes=30)
    assert "clock is switched off" in hall.post("rounds/1/redraw/")
    hall.insist("rounds/1/redraw/")
    assert "deal_removed" in [line["kind"] for line in hall.get("tournament.json").json()["log"]]


def test_a_disputed_match_crowns_nobody_on_its_own_pages(final, client):
    match = f"/m/{final.table(1).match.key}/"
    assert all("Player 1 wins" in client.get(match + path).text for path in ("", "print/"))
    final.on_phone(1, "call/", dispute="", note="")
    assert not any("Player 1 wins" in client.get(match + path).text for path in ("", "print/"))
    assert "Being checked" in client.get("/").text
    assert "being checked" in client.get(final.public + "bracket/").text


def test_the_print_of_a_disputed_match_gives_the_organisers_totals(final, client):
    final.insist("rounds/1/tables/1/result/", total1=3, total2=16)
    final.on_phone(1, "call/", dispute="", note="")
    printed = text_of(client.get(f"/m/{final.table(1).match.key}/print/"))
    assert "result stands: Player 1 3 Player 2 16" in printed


def test_the_print_of_an_overruled_match_has_its_result_first_and_no_void_total(final, client):
    path = f"/m/{final.table(1).match.key}/print/"
    assert "Total 20 0" in text_of(client.get(path))
    final.insist("rounds/1/tables/1/result/", total1=3, total2=16)
    printed = text_of(client.get(path))
    assert "Player 2 wins. Player 1 3 Player 2 16 The result from paper counts" in printed
    assert "Total" not in printed


@pytest.mark.parametrize(("totals", "winner"), [((9, 3, 17), 2), ((17, 3, 9), 0)])
def test_an_overruled_match_gives_the_total_of_one_who_came_late(client, totals, winner):
    hall = Hall(3, table_size=3)
    hall.next_round()
    hall.type_result(1, "", "", None)
    hall.score(1, {"points": [4, 6]})
    hall.type_result(1, *totals, insist=True)
    names = [hall.book.names[entrant] for entrant in hall.table(1).table.entrants]
    key = hall.table(1).match.key
    for path in ("", "print/", "deals/", "deals/1/"):
        assert f"{names[winner]} wins" in text_of(client.get(f"/m/{key}/{path}")), path
    assert f"{names[2]} {totals[2]}" in text_of(client.get(f"/m/{key}/print/"))
    assert f"{names[2]} {totals[2]}" in client.get(f"/m/{key}/sheet.csv").text
    for path in ("deals/", "deals/1/"):
        assert "–".join(map(str, totals)) in text_of(client.get(f"/m/{key}/{path}"))
    assert "9 : 3" not in text_of(client.get("/"))


@pytest.mark.parametrize("way", ["list", "waiting list"])
def test_nobody_is_added_to_a_finished_event_unasked(client, way):
    hall = Hall(rounds=1)
    hall.next_round()
    hall.post("sign-ups/open/")
    client.post(hall.public + "sign-up/", {"name": "Late"})
    hall.type_result(1, 16, 16, winner=hall.table(1).table.entrants[0])
    hall.type_result(2, None, "")
    path, fields = "entrants/add/", {"entrants": '[["Later"]]'}
    if way == "waiting list":
        path, fields = "sign-ups/let-in/", {"entrant": 5}
    assert "in its standings without having played" in hall.post(path, **fields)
    assert len(hall.book.names) == 4
    hall.insist(path, **fields)
    assert len(hall.book.names) == 5


def test_each_of_an_entrants_forms_has_a_page_to_itself(hall):
    typed_into = re.compile(r'<input type="(?:text|number|checkbox)"')
    assert not typed_into.search(hall.get("entrants/1/").text)
    for name in ("rename", "sit-out", "table", "penalty"):
        assert f'href="{hall.path}entrants/1/{name}/"' in hall.get("entrants/1/").text
        page = hall.get(f"entrants/1/{name}/").text.partition("<main")[2].partition("</main")[0]
        assert (page.count("<form"), bool(typed_into.search(page))) == (1, True)


def swiss_under_semi_finals():
    hall = Hall(8, rounds=1, cut=4, tie_break2="difference")
    hall.next_round()
    hall.finish_round()
    hall.next_round()
    return hall


def places_at_the_tables(hall):
    seeds = qualified(hall.book.record.until(1))
    return [sorted(seeds.index(e) + 1 for e in t.entrants) for t in hall.book.round(2).tables]


def test_semi_finals_that_a_correction_has_outdated_can_be_drawn_again():
    hall, offer = swiss_under_semi_finals(), 'id="redraw"'
    assert offer not in hall.get().text
    assert "the desk can draw the round again" in hall.type_result(3, 16, 5, round_number=1)
    hall.type_result(3, 16, 5, round_number=1, insist=True)
    assert places_at_the_tables(hall) == [[1, 3], [2, 4]]
    assert (offer in hall.get().text, offer in hall.helper().get().text) == (True, False)
    hall.post("rounds/2/redraw/")
    hall.next_round()
    assert places_at_the_tables(hall) == [[1, 4], [2, 3]]
    assert offer not in hall.get().text


def test_no_new_draw_is_offered_after_a_withdrawal_or_once_cards_are_played():
    hall = swiss_under_semi_finals()
    hall.post(f"entrants/{hall.table(1).table.entrants[0]}/withdraw/")
    assert 'id="redraw"' not in hall.get().text
    hall.score(2, TEN_NIL)
    assert "this stays as it is" in hall.type_result(3, 16, 5, round_number=1)
    assert "have changed since" not in hall.type_result(3, 16, 5, round_number=1, insist=True)


def test_the_record_of_an_overruled_match_carries_its_result(final, client):
    final.insist("rounds/1/tables/1/result/", total1=3, total2=16)
    record = client.get(f"/m/{final.table(1).match.key}/record.json").json()
    assert record["result"] == {"totals": [3, 16], "winner": 1}
    assert call(client, "POST", "score", record).json()["totals"] == [20, 0]


def test_those_who_all_stayed_away_place_below_one_who_came_and_lost():
    hall = Hall(4, system="knockout")
    hall.next_round()
    hall.nobody_came(1)
    hall.finish_round()
    hall.next_round()
    assert [line.place for line in hall.book.standings] == [1, 2, 3, 3]
    assert text_of(hall.get("standings/")).count("Forfeit.") == 2


def test_one_who_withdrew_is_marked_at_a_table_that_still_waits(hall):
    hall.post("entrants/1/withdraw/")
    assert "Player 1 withdrawn" in text_of(hall.get())
    assert "Player 1 (withdrawn)" in text_of(hall.get("rounds/1/cards/"))


def test_the_desk_says_who_cannot_sit_out_the_knockout():
    hall = Hall(2, system="round-robin", cut=2)
    hall.post("entrants/1/sit-out/", rounds=2)
    hall.next_round()
    hall.finish_round()
    assert "so these are in the draw: Player 1" in hall.post("rounds/2/draw/")
