"""Stopping early, putting a match away, its number of deals, and its date."""

from random import Random

import pytest
from django.test import Client

from referee import read_record
from scoring.matches import services
from scoring.matches.models import Match
from tests.records import record
from tests.scoring.helpers import agreeing, book_of, stored, text_of, winner_of
from tests.scoring.matches.own_game import change, correct, enter, stop, typed_fields

NAMES = {"game": "kasino", "line_up": "2", "name1": "Aino", "name2": "Eero"}


def typed(*deals, **more):
    return stored(deals=[{"points": list(points)} for points in deals], **more)


def page(client, match, path=""):
    return text_of(client.get(f"/m/{match.key}/{path}", follow=True))


def imported(client, match):
    return services.start_match(read_record(client.get(f"/m/{match.key}/record.json").json()))


def test_stop_here_crowns_the_leader_and_says_that_it_was_early(client):
    match = typed((3, 7))
    assert "Stop here Eero wins, 7–3." in page(client, match, "stop/")
    finish = text_of(stop(client, match, "here"))
    assert ("Eero wins!" in finish, "Stopped early" in finish, winner_of(match)) == (True, True, 1)
    assert "Stopped early" in page(client, imported(client, match))
    assert book_of(services.start_rematch(match)).record.stop_after is None


def test_a_correction_after_the_stop_changes_the_winner_and_play_can_go_on(client):
    match = typed((3, 7))
    stop(client, match, "here")
    assert "Aino wins." in text_of(correct(client, match, 1, 8, 2))
    assert "Play to the end after all" in page(client, match, "more/")
    assert "Score deal 2" in text_of(stop(client, match, "resume"))
    assert winner_of(match) is None


def test_a_stale_phone_does_not_stop_on_totals_that_it_has_not_seen(client):
    match = typed((3, 7))
    enter(Client(), match, 9, 1)
    again = text_of(stop(client, match, "here", seen=1))
    assert ("Aino wins, 12–8." in again, winner_of(match)) == (True, None)


@pytest.mark.parametrize("how", ["here", "last-deal", "put-away"])
def test_a_double_tap_is_harmless(client, how):
    match = typed((3, 7))
    stop(client, match, how)
    assert (
        "notice--error"
        not in stop(client, match, how, seen=1).text.split("</main>")[0].split("outbox")[0]
    )
    assert book_of(match).revision == 2


def remove(client, match, number):
    entry = book_of(match).entries[number - 1].pk
    return text_of(agreeing(client, f"/m/{match.key}/deals/{number}/remove/", {"entry": entry}))


def restore(client, match):
    removal = match.changes.filter(kind="removed").latest("pk")
    agreeing(client, f"/m/{match.key}/history/{removal.pk}/restore/")


@pytest.mark.parametrize("number", [1, 2])
def test_a_stop_stays_with_its_deal_when_an_earlier_one_is_removed_and_restored(client, number):
    match = typed((5, 4), (4, 6), (10, 0), target=50)
    stop(client, match, "here")
    assert "Stopped early" in remove(client, match, number)
    restore(client, match)
    assert book_of(match).result.totals == (19, 10)


@pytest.mark.parametrize("seed", range(24))
def test_removing_deals_and_restoring_them_in_any_order_leaves_the_stop_as_it_was(client, seed):
    random = Random(seed)
    match = typed((5, 4), *[(4, 7)] * random.randrange(3), target=50)
    if random.random() < 0.5:
        change(client, match, "substitute", seat=1, name="Liisa")
    late = typed_fields(match, 10, 0) | {"token": "late"}
    stop(client, match, random.choice(["here", "last-deal"]))
    if random.random() < 0.5:
        client.post(f"/m/{match.key}/deals/{book_of(match).next_number}/save/", late)
    before = book_of(match)
    for entry in random.sample(list(before.entries), random.randint(1, len(before.entries))):
        services.remove_deal(match, entry.pk)
    removals = list(match.changes.filter(kind="removed").order_by("pk"))
    for removal in random.sample(removals, len(removals)):
        services.restore_deal(match, removal)
    assert book_of(match).record == before.record


def test_a_deal_that_was_removed_before_the_stop_counts_when_it_is_restored(client):
    match = typed((5, 4), (4, 6), target=50)
    remove(client, match, 2)
    stop(client, match, "here")
    restore(client, match)
    assert book_of(match).result.totals == (9, 10)


def test_without_the_last_deal_one_is_left_to_play(client):
    match = typed((5, 4), (4, 6))
    stop(client, match, "here")
    assert "This is the last deal." in remove(client, match, 2)
    restore(client, match)
    assert book_of(match).result.totals == (9, 10)


@pytest.mark.parametrize(("how", "result"), [("here", (13, 9)), ("last-deal", None)])
def test_a_late_deal_from_before_a_change_does_not_take_the_last_deals_place(client, how, result):
    match = typed((3, 7), target=50)
    late = typed_fields(match, 1, 2) | {"token": "late", "played_before": "on"}
    change(client, match, "substitute", seat=1, name="Liisa")
    enter(client, match, 9, 0)
    stop(client, match, how)
    client.post(f"/m/{match.key}/deals/2/save/", late)
    book = book_of(match)
    assert (book.result and book.result.totals, book.score.played) == (result, 3)


def test_a_stale_phone_does_not_take_up_a_match_that_has_been_stopped_since(client):
    match = typed((3, 7))
    stop(client, match, "put-away")
    seen = book_of(match).revision
    stop(client, match, "resume"), stop(client, match, "here")
    stop(Client(), match, "resume", seen)
    assert winner_of(match) == 1


def test_level_leaders_are_asked_whether_to_play_one_more(client):
    match = typed((5, 5))
    asked = page(client, match, "stop/")
    assert ("Play one more deal?" in asked, "Stop here" in asked) == (True, False)
    assert "This is the last deal." in text_of(stop(client, match, "last-deal"))
    assert "Play one more deal? No, put it away" in text_of(enter(client, match, 5, 5))
    assert "Stopped early" in text_of(enter(client, match, 2, 4))


def test_a_deal_that_waited_through_the_stop_is_kept_and_can_be_counted(client):
    match = typed((3, 7))
    waiting = typed_fields(match, 9, 1) | {"token": "waiting"}
    stop(client, match, "here")
    finish = text_of(client.post(f"/m/{match.key}/deals/2/save/", waiting, follow=True))
    assert ("A deal arrived after you stopped" in finish, winner_of(match)) == (True, 1)
    stop(client, match, "here")
    assert (book_of(match).result.totals, winner_of(match)) == ((12, 8), 0)


def test_a_match_that_is_put_away_counts_for_nobody_and_leaves_the_top_of_home(client):
    match = typed((3, 7))
    page(client, match), page(client, match)
    assert "Carry on" in text_of(client.get("/"))
    board = text_of(stop(client, match, "put-away"))
    assert ("Take it up again" in board, "Score deal" in board) == (True, False)
    home = text_of(client.get("/"))
    assert ("Carry on" in home, "Put away" in home, book_of(match).result) == (False, True, None)
    assert "Back to the match that is put away 3–7" in home
    assert "Put away, with no winner." in page(client, match, "deals/2/enter/")
    assert "Put away, with no winner." in page(client, imported(client, match), "print/")
    assert "Score deal 2" in text_of(stop(client, match, "resume"))


def test_a_waiting_deal_reaches_a_match_that_is_put_away_and_may_win_it(client):
    match = typed((3, 7))
    stop(client, match, "put-away")
    assert "Put away, with no winner." in text_of(enter(client, match, 4, 6))
    assert "Eero wins!" in text_of(enter(client, match, 4, 6))
    assert not Match.objects.get().is_put_away


def test_a_match_is_started_for_a_number_of_deals_and_can_get_a_target_again(client):
    client.post("/", NAMES | {"kasino-deals": 2}, follow=True)
    match = Match.objects.get()
    assert "Kasino, 2 deals" in text_of(enter(client, match, 20, 1))
    assert "The highest total after the last deal." in text_of(enter(client, match, 1, 2))
    form = client.get("/").context["form"].rules_forms["kasino"]
    assert (form["deals"].value(), form["target"].value()) == (2, None)
    form = client.get("/?new").context["form"].rules_forms["kasino"]
    assert (form["deals"].value(), form["target"].value()) == (None, None)
    form = client.get(f"/m/{match.key}/rules/").context["form"]
    assert (form["deals"].value(), form["target"].value()) == (2, None)
    agreeing(client, f"/m/{match.key}/rules/", {"kasino-target": 30})
    assert (book_of(match).title, winner_of(match)) == ("Kasino to 30", None)
    assert "Kasino, 2 deals → Kasino to 30" in page(client, match, "history/")


def test_an_imported_limit_beside_a_target_outlives_the_rules_form(client):
    match = services.start_match(read_record(record(max_deals=40)))
    form = client.get(f"/m/{match.key}/rules/").context["form"]
    client.post(
        f"/m/{match.key}/rules/", {f"kasino-{n}": form[n].value() for n in ("deals", "target")}
    )
    assert (book_of(match).record.max_deals, book_of(match).rules.target) == (40, 16)


def test_the_date_shows_at_home_in_print_and_in_the_exports(client):
    match = typed((16, 7))
    page(client, match), page(client, match)
    refused = client.post(f"/m/{match.key}/date/", {"date": "2999-01-01"})
    assert "Give the day on which it was played." in text_of(refused)
    client.post(f"/m/{match.key}/date/", {"date": "1998-12-24"})
    for text in (text_of(client.get("/")), page(client, imported(client, match), "print/")):
        assert "24, 1998" in text
    sheet = client.get(f"/m/{match.key}/sheet.csv")
    assert ("1998-12-24" in sheet["Content-Disposition"], b"1998-12-24" in sheet.content) == (
        True,
        True,
    )
