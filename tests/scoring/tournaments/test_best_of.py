import re

import pytest
from django.test import Client

from tests.records import TEN_NIL
from tests.scoring.helpers import call, text_of, winner_of
from tests.scoring.tournaments.browsing import OpenForm
from tests.scoring.tournaments.hall import NIL_TEN, Hall

CARDS = "rounds/1/cards/"


@pytest.fixture
def hall():
    hall = Hall(4, system="knockout", best_of="all")
    hall.next_round()
    return hall


def first_table(hall, number=1):
    return hall.export()["rounds"][number - 1]["tables"][0]


def play(hall, table, *results):
    for match, totals in enumerate(results, 1):
        hall.type_result(table, *totals, match=match)


def put(hall, body, table=1):
    path = f"tournaments/{hall.tournament.key}/rounds/1/tables/{table}"
    return call(hall.client, "PUT", path, body)


def test_a_table_plays_until_one_has_won_two_and_the_first_deal_passes(hall):
    keys = [hall.table(1, match=match).match.key for match in (1, 2, 3)]
    for match, deal in enumerate((TEN_NIL, NIL_TEN, NIL_TEN), 1):
        assert first_table(hall)["winner"] is None
        hall.score(1, deal, deal, match=match)
        page = Client().post(f"/m/{keys[match - 1]}/confirm/", {"revision": 3}, follow=True)
        assert [key for key in keys[match:] if key in page.text] == keys[match : match + 1]
    table = first_table(hall)
    assert (table["winner"], table["totals"]) == (4, [1, 2])
    assert [match["first_dealer"] for match in table["matches"]] == [0, 1, 0]
    assert table["match"] == table["matches"][-1]
    assert "Scores: 20–0, 0–20, 0–20" in text_of(hall.get("bracket/"))
    assert hall.survives_export()


def test_a_watcher_is_led_on_to_a_watch_link(hall):
    play(hall, 1, (16, 9))
    second = hall.table(1, match=2).match
    page = Client().get(f"/m/{hall.table(1).match.watch_key}/").text
    assert (second.watch_key in page, second.key in page) == (True, False)


def test_a_third_match_after_two_wins_is_kept_but_does_not_count(hall):
    hall.score(1, NIL_TEN, NIL_TEN, match=3)
    play(hall, 1, (16, 9), (16, 9))
    hall.post("confirm/")
    assert "has decided this table" in hall.type_result(1, 0, 16, match=3)
    table = first_table(hall)
    assert (table["totals"], len(table["matches"][2]["deals"])) == ([2, 0], 2)
    assert hall.survives_export()


def test_a_form_sent_twice_is_one_match(hall):
    assert hall.get("rounds/1/tables/1/").url.endswith("?match=1")
    play(hall, 1, (16, 9))
    play(hall, 1, (16, 9))
    assert first_table(hall)["winner"] is None
    assert hall.get("rounds/1/tables/1/").url.endswith("?match=2")


def test_a_forfeit_of_one_match_forfeits_the_table(hall):
    play(hall, 1, (16, 9))
    assert "forfeits the best of three" in hall.type_result(1, None, "", match=2)
    hall.type_result(1, None, "", match=2, insist=True)
    table = first_table(hall)
    assert (table["winner"], table["forfeits"]) == (4, [1])
    assert hall.survives_export()


def test_a_round_in_which_a_match_was_typed_is_not_drawn_again(hall):
    play(hall, 1, (16, 9))
    assert "Cards have been played" in hall.insist("rounds/1/redraw/")


def test_a_correction_that_levels_a_table_asks_for_its_third_match_and_mends_the_final(hall):
    for table in (1, 2):
        play(hall, table, (16, 9), (16, 9))
    hall.next_round()
    form = OpenForm(hall, "table", match=2).type(9, 16).save()
    assert "best of three changes: Player 1 → –" in form.text
    assert "would be level" in form.text
    form.save(answer=0)
    assert "needs another match" in text_of(hall.get())
    assert hall.survives_export()
    assert "instead: Player 4" in hall.type_result(1, 9, 16, round_number=1, match=3)
    hall.type_result(1, 9, 16, round_number=1, match=3, insist=True)
    for match in (1, 2, 3):
        assert sorted(hall.table(1, match=match).match.sides) == [("Player 2",), ("Player 4",)]


def test_in_the_final_alone():
    hall = Hall(4, system="knockout", best_of="final", third_place="on")
    hall.next_round()
    hall.finish_round()
    hall.next_round()
    rounds = hall.export()["rounds"]
    assert ["matches" in t for r in rounds for t in r["tables"]] == [False, False, True, False]
    assert text_of(hall.get("rounds/2/sheets/")).count("Signed") == 4
    assert ["Final" in hall.on_phone(table) for table in (1, 2)] == [True, False]


def test_a_new_link_replaces_those_of_all_three(hall):
    old = [hall.table(1, match=match).match.key for match in (1, 2, 3)]
    hall.at(1, action="replace")
    assert [Client().get(f"/m/{key}/").status_code for key in old] == [404] * 3


def test_a_program_names_the_match_or_decides_the_whole_table(hall):
    for _ in range(2):
        assert put(hall, {"totals": [16, 9], "match": 1}).json()["tables"][0]["winner"] is None
    assert put(hall, {"totals": [16, 9], "match": 2}).json()["tables"][0]["totals"] == [2, 0]
    assert put(hall, {"totals": [16, 9], "match": 3}).status_code == 400
    assert len(put(hall, {"totals": [2, 0]}).json()["tables"][0]["results"]) == 2
    assert put(hall, {"totals": [1, 2]}, table=2).json()["tables"][1]["winner"] == 3
    assert hall.survives_export()


def test_an_import_whose_winner_does_not_fit_its_matches_is_refused(hall, client):
    play(hall, 1, (16, 9), (16, 9))
    export = hall.export()
    export["rounds"][0]["tables"][0]["winner"] = 4
    assert call(client, "POST", "tournaments", export).json()["errors"][0]["code"] == "bad_table"


def test_a_whole_result_replaces_no_match_and_stays_whole_when_it_is_corrected(hall):
    play(hall, 1, (16, 3))
    assert put(hall, {"totals": [9, 16]}).json()["errors"][0]["code"] == "which_match"
    put(hall, {"totals": [16, 9]}, table=2)
    hall.type_result(2, 16, 8)
    assert hall.book.round(1).tables[1].result[:2] == (2, (16, 8))


def test_the_clock_runs_only_for_the_match_in_play(hall):
    play(hall, 1, (16, 3))
    hall.post("clock/", minutes=0)
    for match in (2, 3):
        hall.score(1, TEN_NIL, match=match)
    assert [winner_of(hall.table(1, match=match).match) for match in (2, 3)] == [0, None]


def test_a_tables_card_opens_on_the_deciding_match_and_each_match_leads_to_the_others(hall, client):
    [card, _other] = re.findall(r'class="address">http://testserver(.*?)<', hall.get(CARDS).text)
    keys = [hall.table(1, match=match).match.key for match in (1, 2, 3)]
    first, second = (hall.book.names[entrant] for entrant in hall.table(1).table.entrants)
    assert client.get(card).url == f"/m/{keys[0]}/"
    play(hall, 1, (16, 9), (9, 16), (2, 16))
    assert client.get(card).url == f"/m/{keys[2]}/"
    assert f"{second} wins!" in text_of(client.get(card, follow=True))

    page = client.get(f"/m/{keys[0]}/")
    assert f"Match 1: {first} wins" in text_of(page)
    assert f"Best of three: 2–1. {second} wins." in text_of(page)
    assert "finish__cards" not in page.text
    assert all(f'href="/m/{key}/"' in page.text for key in keys)

    client.post(f"/m/{keys[1]}/call/", {"dispute": "", "note": ""})
    assert "Match 2 Disputed" in text_of(client.get(card, follow=True))
    assert "finish__cards" not in client.get(card, follow=True).text
    assert "Disputed" in text_of(client.get(hall.public + "bracket/"))
    assert hall.get("rounds/1/tables/1/").url.endswith("?match=2")
    assert "Match 2 Disputed" in text_of(hall.get("rounds/1/tables/1/?match=3"))


def test_a_watcher_of_a_best_of_three_is_led_only_to_links_that_watch(hall, client):
    play(hall, 1, (16, 9))
    matches = [hall.table(1, match=match).match for match in (1, 2, 3)]
    page = client.get(f"/m/{matches[0].watch_key}/table/", follow=True)
    assert page.redirect_chain == [(f"/m/{matches[1].watch_key}/", 302)]
    assert not any(match.key in page.text for match in matches)
