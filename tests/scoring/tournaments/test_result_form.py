"""A result is entered in one way, with the same questions, on a table's page and in the grid."""

import pytest

from tests.records import TEN_NIL
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.browsing import OpenForm
from tests.scoring.tournaments.hall import NIL_TEN, Hall

WAYS = ["table", "grid"]


@pytest.fixture(params=WAYS)
def way(request):
    return request.param


def begun(entrants=4, **settings):
    hall = Hall(entrants, **settings)
    hall.next_round()
    return hall


def stored(hall, table=1, round_number=1):
    """The totals, and the side that won."""
    record = hall.table(table, round_number).record
    winners = [place for place, side in enumerate(record.sides) if record.winner in side]
    return record.result and (record.result.totals, *winners)


def dispute(hall, note="Deal 2?"):
    hall.on_phone(1, "call/", dispute="", note=note)


@pytest.mark.parametrize("first_way", WAYS)
def test_a_named_winner_outlasts_a_corrected_total(first_way, way):
    hall = begun(game="karusele")
    OpenForm(hall, first_way).type(124, 121).tick("winner", 1).save().save(answer=0)
    assert stored(hall) == ((124, 121), 1)
    form = OpenForm(hall, way).type(125, None).save()
    assert ("win, with fewer points?" in form.text, stored(hall)) == (True, ((124, 121), 1))
    form.save(answer=0)
    assert stored(hall) == ((125, 121), 1)


def test_where_the_last_deal_is_counted_out_two_at_the_target_are_asked_about(way):
    hall = begun(**{"kasino-finish": "count-out", "kasino-target": 120})
    form = OpenForm(hall, way).type(124, 121).save()
    assert ("Who won the count-out?" in form.text, stored(hall)) == (True, None)
    form.save(answer=1)
    OpenForm(hall, way).type(125, None).save()
    assert stored(hall) == ((125, 121), 1)


def test_level_totals_ask_who_won_and_that_winner_is_not_dropped_unasked(way):
    hall = begun()
    form = OpenForm(hall, way).type(16, 16).save()
    assert ("Who won?" in form.text, stored(hall)) == (True, None)
    form.save(answer=0)
    form = OpenForm(hall, way).type(6, None).save()
    assert ("with fewer points?" in form.text, stored(hall)) == (True, ((16, 16), 0))
    form.tick("winner").save()
    assert ("the winner has changed" in form.text, stored(hall)) == (True, ((6, 16), 1))


@pytest.mark.parametrize(
    ("totals", "absent", "words", "result"),
    [
        ((1600, 9), (), "far beyond what play gives", ((1600, 9), 0)),
        ((1, 7), (), "Nobody reached 16", ((1, 7), 1)),
        ((6, 16), (1,), "typed totals will not be kept", ((), 0)),
        (("", ""), (0, 1), "so nobody wins", ((),)),
    ],
)
def test_a_likely_slip_is_saved_only_after_a_yes(way, totals, absent, words, result):
    hall = begun()
    form = OpenForm(hall, way).type(*totals).tick("absent", *absent).save().save()
    assert (words in form.text, stored(hall)) == (True, None)
    form.save(answer=0)
    assert stored(hall) == result


def test_a_yes_holds_only_for_the_result_that_it_was_asked_about(way):
    hall = begun()
    form = OpenForm(hall, way).type(1600, 9).save().type(1700, None).save(answer=0)
    assert ("far beyond" in form.text, stored(hall)) == (True, None)


@pytest.mark.parametrize(
    ("totals", "absent", "winners", "words"),
    [
        (("1o", 16), (), (), "Type a whole number"),
        ((16, ""), (), (), "Type a total for everyone"),
        ((16, 16), (), (0, 1), "Every match has one winner"),
        (("", ""), (0,), (0,), "cannot be the winner"),
    ],
)
def test_a_fault_keeps_what_was_typed(way, totals, absent, winners, words):
    hall = begun()
    form = OpenForm(hall, way).type(*totals).tick("absent", *absent).tick("winner", *winners).save()
    assert (words in form.text, stored(hall)) == (True, None)
    assert form.totals() == list(map(str, totals))
    assert sum("checked" in box for box in form.fields("absent")) == len(absent)


def test_a_forfeit_is_a_tick_or_an_x_and_a_total_may_be_negative(way):
    hall = begun(6)
    OpenForm(hall, way, 1).tick("absent", 0).save()
    OpenForm(hall, way, 2).type("", " X").save()
    OpenForm(hall, way, 3).type(16, "−2").save()
    assert [stored(hall, table) for table in (1, 2, 3)] == [((), 1), ((), 0), ((16, -2), 0)]


def test_a_forfeit_of_drawn_partners_asks_which_player_it_is(way):
    hall = begun(system="partners")
    form = OpenForm(hall, way).type("x", "").save()
    assert "Tick who forfeits" in form.text
    form.tick("absent", 1).save()
    assert hall.table(1).absent == [hall.table(1).table.entrants[2]]


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_dispute_is_shown_and_ends_only_with_a_yes(way, client, is_confirmed):
    hall = begun()
    hall.score(1, TEN_NIL, TEN_NIL)
    if is_confirmed:
        hall.confirm_at_table(1)
    dispute(hall)
    entrant = hall.table(1).table.entrants[0]
    for path in ("", "rounds/1/", f"entrants/{entrant}/"):
        public = text_of(client.get(hall.public + path))
        assert ("Disputed" in public, "To be confirmed" in public) == (True, False), path
    form = OpenForm(hall, way)
    assert ("Disputed" in form.text, "Deal 2?" in form.text) == (True, True)
    assert "ends the dispute" in form.type(20, 1).save().text
    assert hall.table(1).call == "disputed"
    form.save(answer=0)
    assert (hall.table(1).call, stored(hall)) == ("", ((20, 1), 0))


def test_a_dispute_that_comes_while_a_form_is_open_is_not_ended_by_it(way):
    hall = begun()
    hall.type_result(1, 16, 3)
    form = OpenForm(hall, way)
    dispute(hall)
    assert "(Disputed). Yours is not saved" in form.type(16, 4).save().text
    assert "ends the dispute" in form.save().text
    assert (hall.table(1).call, stored(hall)) == ("disputed", ((16, 3), 0))


@pytest.mark.parametrize("action", ["confirm", "answer"])
def test_no_button_of_a_stale_page_ends_a_dispute(action):
    hall = begun()
    hall.score(1, TEN_NIL, TEN_NIL)
    shown, revision = hall.table(1).mark, hall.table(1).match.revision
    dispute(hall)
    assert "has changed" in hall.at(1, action=action, shown=shown, revision=revision)
    assert hall.table(1).call == "disputed"
    hall.at(1, action=action, revision=revision)
    assert hall.table(1).call == ""


def test_a_stale_page_takes_back_no_result_that_it_did_not_show():
    hall = begun()
    hall.type_result(1, 16, 3)
    shown = hall.table(1).mark
    hall.type_result(1, 16, 4)
    hall.at(1, action="take-back", shown=shown)
    assert stored(hall) == ((16, 4), 0)


def test_a_result_that_differs_from_the_tables_own_is_asked_about(way):
    hall = begun()
    for table in (1, 2):
        hall.score(table, TEN_NIL, TEN_NIL)
    assert "scored 20–0 on its phone" in OpenForm(hall, way, 1).type(0, 20).save().text
    OpenForm(hall, way, 2).type(20, 0).save()
    assert [stored(hall, 1), stored(hall, 2)] == [None, ((20, 0), 0)]


def test_a_match_in_play_is_not_ended_unasked(way):
    hall = begun()
    hall.score(1, TEN_NIL)
    assert "still scoring on its phone, at 10–0" in OpenForm(hall, way).type(3, 16).save().text
    assert hall.score(1, TEN_NIL) == 201


def test_a_yes_ends_a_dispute_also_where_the_same_totals_were_saved_meanwhile(way):
    hall = begun()
    form = OpenForm(hall, way)
    hall.type_result(1, 16, 9)
    dispute(hall)
    form.type(16, 9).save().save(answer=0)
    assert hall.table(1).call == ""


def test_a_stale_form_says_what_it_would_replace(way):
    hall = begun()
    form = OpenForm(hall, way)
    hall.type_result(1, 16, 3)
    first, second = (hall.book.names[entrant] for entrant in hall.table(1).table.entrants)
    assert f"is now: {first} 16 – {second} 3" in form.type(4, 16).save().text
    form.save()
    assert stored(hall) == ((16, 3), 0)
    form.save(answer=0)
    assert stored(hall) == ((4, 16), 1)


def test_a_stale_form_is_still_stale_after_a_typing_error_and_can_be_given_up(way):
    hall = begun()
    form = OpenForm(hall, way)
    hall.type_result(1, 16, 3)
    assert "Yours is not saved" in form.type(17, "−").save().text
    assert "Yours is not saved" in form.type(17, 2).save().text
    assert (form.save(answer=1).totals(), stored(hall)) == (["16", "3"], ((16, 3), 0))


def test_a_reopened_match_is_not_closed_over_its_corrected_deals_unasked(way):
    hall = begun()
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.confirm_at_table(1)
    stale = OpenForm(hall, way)
    hall.at(1, action="reopen")
    call(hall.client, "PUT", f"matches/{hall.table(1).match.key}/deals/2", NIL_TEN, if_match="*")
    assert "(Reopened). Yours is not saved" in stale.type(20, 1).save().text
    assert "its deals give 10–10" in OpenForm(hall, way).type(20, 1).save().text
    assert hall.book.unsettled


def test_a_change_to_the_winner_of_a_best_of_three_is_asked_about(way):
    hall = begun(2, system="knockout", best_of="all")
    for match, totals in enumerate([(16, 9), (9, 16), (2, 16)], 1):
        hall.type_result(1, *totals, match=match)
    text = OpenForm(hall, way).type("", "x").save().text
    assert "forfeits the best of three. The winner of the best of three changes" in text
    text = OpenForm(hall, way, match=2).type(16, 9).save().text
    assert "Player 2 → Player 1 Match 3 will no longer count. This changes the places." in text
    assert hall.book.winners == ["Player 2"]


def test_a_forfeit_that_lets_the_rest_play_on_can_be_sent_twice(way):
    hall = begun(table_size=4)
    for form in [OpenForm(hall, way).tick("absent", 1) for _ in range(2)]:
        assert form.save().response.status_code == 200
    assert (len(hall.table(1).absent), stored(hall)) == (1, None)


def test_the_same_form_sent_twice_is_saved_once(way):
    hall = begun()
    forms = [OpenForm(hall, way).type(16, 9) for _ in range(2)]
    forms[0].save()
    revision = hall.tournament.revision
    assert (forms[1].save().response.status_code, hall.tournament.revision) == (200, revision)


def test_a_change_to_the_knockout_or_the_places_is_asked_about_in_the_form(way):
    hall = begun(system="knockout")
    hall.finish_round()
    hall.next_round()
    form = OpenForm(hall, way).type(9, 16).save()
    assert ("Would go on instead: Player 4" in form.text, stored(hall)[1]) == (True, 0)
    form.save(answer=0)
    assert set(hall.table(1).table.entrants) == {2, 4}
    hall.finish_round()
    form = OpenForm(hall, way, round_number=2).type(9, 16).save()
    assert ("2 → 1" in form.text, stored(hall, 1, 2)[1]) == (True, 0)
    form.save(answer=0)
    assert stored(hall, 1, 2)[1] == 1


def test_a_form_from_before_other_players_sat_down_gives_them_nothing(way):
    hall = begun(system="knockout")
    hall.finish_round()
    hall.next_round()
    form = OpenForm(hall, way, round_number=2)
    hall.type_result(1, 3, 16, round_number=1, insist=True)
    assert "Yours is not saved" in form.type(16, 5).save().text
    assert hall.book.under_way
