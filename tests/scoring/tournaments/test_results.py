from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.matches import services
from tests.records import TEN_NIL, THREE_SEVEN
from tests.scoring.helpers import book_of, call, text_of, winner_of
from tests.scoring.tournaments.hall import NIL_TEN, TIED, Hall


@pytest.fixture
def hall():
    hall = Hall()
    hall.next_round()
    return hall


def test_a_result_counts_once_the_table_confirms_it_and_is_then_locked(hall):
    winner, loser = hall.table(1).table.entrants
    hall.score(1, TEN_NIL, TEN_NIL)
    assert f"Player {loser}, is 20–0 right?" in hall.on_phone(1)
    assert hall.scores()[winner] == 0
    assert "The result is confirmed" in hall.confirm_at_table(1)
    assert hall.scores()[winner] == 1
    assert hall.score(1, TEN_NIL) == 403
    match = hall.table(1).match
    for method in ("PUT", "DELETE"):
        path, revision = f"matches/{match.key}/deals/2", str(match.revision)
        assert call(hall.client, method, path, NIL_TEN, if_match=revision).status_code == 403


def test_only_the_result_that_was_on_the_screen_is_confirmed(hall):
    hall.score(1, TEN_NIL, TEN_NIL)
    match = hall.table(1).match
    call(hall.client, "PUT", f"matches/{match.key}/deals/2", THREE_SEVEN, if_match="3")
    assert "has changed" in hall.on_phone(1, "confirm/", revision=3)
    assert "has changed" in hall.confirm_at_table(1)
    assert hall.table(1).record.result is None


def test_a_retry_after_confirmation_still_gets_its_receipt(hall):
    hall.score(1, TEN_NIL, TEN_NIL | {"id": "last"})
    hall.confirm_at_table(1)
    path = f"matches/{hall.table(1).match.key}/deals/2"
    assert call(hall.client, "PUT", path, TEN_NIL | {"id": "last"}).status_code == 200


def test_a_dispute_shows_on_the_desk_with_its_ruling_and_is_not_confirmed_in_bulk(hall):
    for number in (1, 2):
        hall.score(number, TEN_NIL, TEN_NIL)
    hall.on_phone(1, "rulings/?game=kasino&play=AD&take=AS")
    hall.on_phone(1, "call/", dispute="", note="The <b>ace</b>")
    desk = hall.post("confirm/")
    assert "The result is disputed. The <b>ace</b>" in desk
    assert "The ace of diamonds is 14 from hand" in desk
    hall.on_phone(1, "call/")
    assert "Ask the organiser" in hall.confirm_at_table(1)
    assert hall.book.round(1).open_tables() == [1]
    assert "disputed" not in hall.at(1, action="confirm", revision=3)


def test_single_and_double_forfeits(hall):
    hall.type_result(1, None, "")
    hall.type_result(2, None, None)
    assert [e for e, score in hall.scores().items() if score] == [hall.table(1).table.entrants[1]]
    hall.at(2, action="take-back")
    assert hall.book.round(1).open_tables() == [2]
    assert hall.score(2, TEN_NIL) == 201


def test_the_others_play_on_when_one_of_four_stays_away():
    hall = Hall(4, table_size=4)
    hall.next_round()
    key, (first, absent, *others) = hall.table(1).match.key, hall.table(1).table.entrants
    hall.type_result(1, "", None, "", "")
    match = hall.table(1).match
    assert (match.key, match.sides) == (key, tuple((f"Player {e}",) for e in (first, *others)))
    won = {"piles": [TEN_NIL["piles"][0], {"cards": 2, "spades": 0, "point_cards": []}, None]}
    hall.score(1, won, won)
    hall.confirm_at_table(1)
    assert hall.scores() == {first: 12, others[0]: 3, others[1]: 3, absent: 0}


@pytest.mark.parametrize(
    ("totals", "message"),
    [
        ((16, ""), "Type a total"),
        ((16, 16), "The totals are level. Who won?"),
        ((-201_001, 16), "equal to -201000"),
        ((12, 9), "Nobody reached 16"),
    ],
)
def test_an_unfit_paper_result_is_refused(hall, totals, message):
    assert message in hall.type_result(1, *totals)
    assert hall.table(1).record.result is None


def test_a_correction_updates_the_standings_and_leaves_played_rounds(hall):
    hall.finish_round()
    hall.next_round()
    second, (winner, loser) = hall.book.round(2), hall.table(1, 1).table.entrants
    hall.type_result(1, 9, 16, round_number=1)
    assert (hall.scores()[winner], hall.scores()[loser], hall.book.round(2)) == (0, 1, second)
    before, after = f"Player {winner} 16 ★, Player {loser} 1", f"Player {loser} 16 ★"
    line = f"corrected. {before} → Player {winner} 9, {after}"
    assert line in text_of(hall.get("log/"))


def test_a_reopened_match_keeps_its_result_until_the_organiser_confirms_anew(hall):
    winner, loser = hall.table(1).table.entrants
    hall.score(1, TEN_NIL, NIL_TEN, TEN_NIL)
    hall.confirm_at_table(1)
    hall.finish_round()
    hall.at(1, action="reopen")
    match = hall.table(1).match
    call(hall.client, "PUT", f"matches/{match.key}/deals/3", NIL_TEN, if_match=str(match.revision))
    assert "Ask the organiser" in hall.confirm_at_table(1)
    assert "these tables: 1" in hall.post("rounds/2/draw/")
    assert hall.scores()[winner] == 1
    hall.at(1, action="confirm", revision=match.revision + 1)
    assert (hall.scores()[winner], hall.scores()[loser]) == (0, 1)


@pytest.fixture
def knockout():
    hall = Hall(4, system="knockout", third_place="on")
    hall.next_round()
    hall.finish_round()
    hall.next_round()
    return hall


def test_a_knockout_says_what_a_changed_winner_affects_before_doing_it(knockout):
    key, before = knockout.table(1).match.key, knockout.book.record
    warning = knockout.type_result(1, 2, 16, round_number=1)
    assert "Would no longer go on: Player 1. Would go on instead: Player 4." in warning
    assert knockout.book.record == before
    knockout.type_result(1, 2, 16, round_number=1, insist=True)
    assert [set(table.entrants) for table in knockout.book.round(2).tables] == [{2, 4}, {1, 3}]
    match = knockout.table(1).match
    assert (match.key, sorted(match.sides)) == (key, [("Player 2",), ("Player 4",)])


def test_a_knockout_round_that_is_being_played_stays(knockout):
    knockout.score(1, TEN_NIL)
    final = knockout.book.round(2)
    assert "stays as it is" in knockout.type_result(1, 2, 16, round_number=1)
    knockout.type_result(1, 2, 16, round_number=1, insist=True)
    assert (knockout.book.round(1).tables[0].winner, knockout.book.round(2)) == (4, final)


def test_a_penalty_is_given_once_with_its_reason_and_can_be_lifted(hall, client):
    for _ in range(2):
        hall.post("entrants/1/penalty/", points=1, reason="Late", token="t")
    assert hall.scores()[1] == -1
    assert "Penalty −1: Late" in text_of(client.get(hall.public + "entrants/1/"))
    given = hall.tournament.entrants.get(number=1).penalties.get()
    hall.post("entrants/1/pardon/", penalty=given.pk)
    assert hall.scores()[1] == 0


@pytest.fixture
def later(monkeypatch):
    def move(minutes):
        then = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return move


def test_the_clock_ends_a_match_after_the_deal_in_progress(hall, later):
    hall.post("clock/", minutes=30)
    hall.score(1, THREE_SEVEN)
    assert winner_of(hall.table(1).match) is None
    later(31)
    assert "This is the last deal." in hall.on_phone(1)
    hall.score(1, TIED)
    assert winner_of(hall.table(1).match) == 1


def test_a_won_match_that_is_corrected_after_time_plays_one_last_deal(hall, later):
    hall.post("clock/", minutes=30)
    hall.score(1, TEN_NIL, TEN_NIL)
    later(31)
    assert "Confirm the result" in hall.on_phone(1)
    match = hall.table(1).match
    services.remove_deal(match, book_of(match).entries[-1].pk)
    assert "This is the last deal." in hall.on_phone(1)
    hall.score(1, THREE_SEVEN)
    assert (hall.table(1).match.totals, winner_of(hall.table(1).match)) == ([13, 7], 0)


def test_level_leaders_play_on_after_time(hall, later):
    hall.post("clock/", minutes=30)
    later(31)
    hall.score(2, TIED)
    assert (hall.table(2).match.totals, winner_of(hall.table(2).match)) == ([5, 5], None)
    hall.score(2, THREE_SEVEN)
    assert winner_of(hall.table(2).match) == 1


def test_more_time_takes_back_the_last_deal(hall, later):
    hall.post("clock/", minutes=30)
    later(31)
    hall.on_phone(1)
    hall.post("clock/", minutes=10)
    hall.score(1, TEN_NIL)
    assert winner_of(hall.table(1).match) is None


def test_a_fixed_number_of_deals_is_played_past_the_usual_target():
    hall = Hall(2, deals=3)
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    page = hall.on_phone(1)
    assert ("Kasino, 3 deals" in page, "1000" in page) == (True, False)
    hall.score(1, NIL_TEN)
    assert book_of(hall.table(1).match).score.winner == 0


def test_correcting_a_winner_back_leaves_the_right_final(knockout):
    knockout.type_result(1, None, "")
    knockout.type_result(1, 2, 16, round_number=1, insist=True)
    knockout.at(1, action="take-back")
    knockout.type_result(1, 16, 2, round_number=1, insist=True)
    assert set(knockout.table(1).table.entrants) == {1, 2}


def test_a_final_that_both_forfeit_has_no_champion(knockout):
    knockout.nobody_came(1)
    knockout.finish_round()
    assert knockout.get().context["book"].winners == []


def test_a_changed_seeding_is_announced_too():
    hall = Hall(4, rounds=1, cut=3)
    hall.next_round()
    hall.type_result(1, 17, 9)
    hall.type_result(2, 16, 1)
    hall.next_round()
    assert "drawn differently" in hall.type_result(2, 20, 1, round_number=1)
