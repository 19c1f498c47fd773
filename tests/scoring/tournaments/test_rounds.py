import pytest

from scoring.matches.models import Match
from scoring.tournaments.models import Round
from scoring.tournaments.services import rounds
from tests.records import TEN_NIL
from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall


def seats(round_):
    return [table.entrants for table in round_.tables]


def test_a_double_click_makes_one_tournament_one_list_and_one_round(client):
    sent = SETTINGS | {"token": "t", "seed": ""}
    assert client.post("/tournaments/new/", sent).url == client.post("/tournaments/new/", sent).url
    hall = Hall(0)
    for _ in range(2):
        hall.post("entrants/add/", entrants='[["Aino"], ["Eero"]]', already=0)
    for _ in range(2):
        hall.post("rounds/1/draw/")
    revision = hall.tournament.revision
    for _ in range(2):
        hall.post("rounds/1/publish/", revision=revision)
    assert (len(hall.book.names), Round.objects.count(), Match.objects.count()) == (2, 1, 1)


def test_the_draw_is_hidden_until_it_is_published(client):
    hall = Hall()
    hall.post("rounds/1/draw/")
    assert client.get(hall.public + "rounds/1/").status_code == 404
    assert "has not been drawn yet" in text_of(client.get(hall.public))
    assert not Match.objects.exists()


def test_a_swap_is_made_once_and_is_what_gets_published():
    hall = Hall(5)
    hall.post("rounds/1/draw/")
    (one, partner), second, (bye,) = seats(hall.book.draft)
    revision = hall.tournament.revision
    for _ in range(2):
        hall.post("rounds/1/swap/", one=one, other=bye, revision=revision)
    assert "has changed" in hall.post("rounds/1/publish/", revision=revision)
    hall.next_round()
    assert seats(hall.book.round(1)) == [(bye, partner), second, (one,)]
    assert hall.table(1).match.sides == ((f"Player {bye}",), (f"Player {partner}",))


def test_publishing_is_all_or_nothing(monkeypatch):
    hall = Hall()
    hall.post("rounds/1/draw/")
    monkeypatch.setattr(rounds, "log", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rounds.publish(hall.tournament, 1)
    assert (hall.book.current, Match.objects.count()) == (0, 0)


def test_a_draw_with_results_missing_names_the_tables():
    hall = Hall(6)
    hall.next_round()
    hall.type_result(2, 16, 3)
    assert "needs a result from these tables: 1 and 3." in hall.post("rounds/2/draw/")


def test_an_unavoidable_rematch_is_flagged():
    hall = Hall(2, rounds=2)
    hall.next_round()
    hall.finish_round()
    assert "Have met before" in hall.post("rounds/2/draw/")


def test_late_entry_withdrawal_and_return():
    hall = Hall()
    hall.next_round()
    hall.finish_round()
    before = hall.scores()
    hall.post("rounds/2/draw/")
    hall.post("entrants/1/withdraw/")
    assert (hall.book.draft, hall.scores()) == (None, before)
    hall.enter("Latecomer")
    hall.next_round()
    assert {e for table in seats(hall.book.round(2)) for e in table} == {2, 3, 4, 5}
    hall.finish_round()
    hall.post("entrants/1/return/")
    hall.next_round()
    assert {e for table in seats(hall.book.round(3)) for e in table} == {1, 2, 3, 4, 5}


def test_only_an_unplayed_round_can_be_drawn_again():
    hall = Hall()
    hall.next_round()
    hall.enter("Latecomer", "Another")
    hall.post("rounds/1/redraw/")
    assert (len(hall.book.draft.tables), Match.objects.count()) == (3, 0)
    hall.next_round()
    hall.score(1, TEN_NIL)
    assert "Cards have been played" in hall.post("rounds/1/redraw/")
    assert hall.table(1).match.totals == [10, 0]


def test_a_new_name_reaches_the_table_and_must_be_unique():
    hall = Hall(["Aino", "Eero"])
    hall.next_round()
    hall.score(1, TEN_NIL)
    assert "Another entrant has this name" in hall.rename(1, name1="eero")
    hall.rename(1, name1="Ona")
    assert (sorted(hall.table(1).match.sides), hall.table(1).match.totals) == (
        [("Eero",), ("Ona",)],
        [10, 0],
    )


def test_a_knockout_is_seeded_by_the_list_and_closed_once_begun():
    hall = Hall(3, system="knockout")
    hall.post("entrants/3/seed/", place=1)
    hall.next_round()
    assert seats(hall.book.round(1)) == [(3,), (1, 2)]
    assert "nobody else can enter" in hall.enter("Latecomer")


def test_the_game_is_fixed_once_play_has_begun_but_tie_breaks_are_not():
    hall = Hall()
    hall.next_round()
    hall.post(
        "settings/", **SETTINGS | {"game": "karusele", "system": "knockout", "tie_break1": ""}
    )
    settings = hall.book.settings
    assert (settings.rules.game, settings.system, settings.tie_breaks) == (
        "kasino",
        "swiss",
        ("scored",),
    )
    assert "tie_breaks: opponents, scored → scored" in text_of(hall.get("log/"))


def test_pairs_cannot_sit_three_to_a_table(client):
    response = client.post("/tournaments/new/", SETTINGS | {"pairs": "yes", "table_size": 3})
    assert "Pairs play two to a table." in text_of(response)


def test_settings_that_were_stored_before_an_option_existed_can_be_saved():
    hall = Hall()
    hall.next_round()
    stored = hall.tournament
    del stored.settings["rules"]["packs"], stored.settings["rules"]["builds"]
    stored.save()
    hall.post("settings/", **SETTINGS | {"name": "Plate"})
    assert hall.tournament.name == "Plate"
    assert hall.tournament.log.latest("pk").details == {
        "changes": "name: Cup → Plate",
        "link": "organiser",
    }


@pytest.mark.parametrize("page", ["bracket/", "rounds/1/", "standings/"])
def test_a_printed_page_says_where_it_was_played(page):
    hall = Hall(4, system="knockout", place="Town hall")
    hall.next_round()
    assert "Town hall" in hall.client.get(hall.path + page).text
