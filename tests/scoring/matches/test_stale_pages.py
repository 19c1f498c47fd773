"""Forms that were drawn before the match changed, and changes that would rewrite the past."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.matches.models import Match
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, deal, pile
from tests.scoring.helpers import agreeing, book_of, call, deals_of, stored, text_of
from tests.scoring.matches.test_corrections import PAIRS, history, remove, restore, seat, set_rules
from tests.scoring.tournaments.hall import Hall

KASINO = {"kasino-face_values": "true", "kasino-sweeps": "cancel"}


def test_an_old_rules_form_undoes_nothing_and_keeps_both_changes(client):
    match = stored()
    set_rules(client, match, must_capture=True, target=30)
    response = client.post(f"/m/{match.key}/rules/", KASINO | {"seen": 1, "kasino-ties": "drop"})
    assert "may be trailed → A card that can capture must capture" in text_of(response)
    assert book_of(match).rules.options["ties"] == "carry"
    offered = {field.name: field.value() for field in response.context["form"]}
    assert (offered["must_capture"], offered["ties"], offered["target"]) == (True, "drop", 30)
    assert 'name="seen" value="2"' in response.text


def test_a_rules_form_outlasts_a_new_deal_and_a_double_tap(client):
    match = stored()
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    for _ in range(2):
        fields = KASINO | {"seen": 1, "kasino-must_capture": "true"}
        assert client.post(f"/m/{match.key}/rules/", fields).status_code == 302


def test_an_old_history_page_does_not_say_restored(client):
    match = stored(deals=[TEN_NIL])
    remove(client, match, 1)
    old = match.changes.get(kind="removed")
    restore(client, match)
    remove(client, match, 1)
    page = text_of(client.post(f"/m/{match.key}/history/{old.pk}/restore/", follow=True))
    assert ("cannot be restored" in page, "The deal is restored" in page) == (True, False)
    assert deals_of(match) == []


def test_an_old_deal_page_does_not_say_removed(client):
    match = stored(deals=[TEN_NIL, THREE_SEVEN])
    entry = remove(client, match, 1)
    page = client.post(f"/m/{match.key}/deals/1/remove/", {"entry": entry.pk}, follow=True)
    assert "removed already" in text_of(page)


def test_an_old_delete_page_deletes_nothing(client):
    match = stored()
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    page = client.post(f"/m/{match.key}/delete/", {"seen": 1}, follow=True)
    assert ("has changed" in text_of(page), Match.objects.count()) == (True, 1)


def test_an_old_players_form_does_not_undo_a_new_first_dealer(client):
    match = stored()
    was = book_of(match).seating_id
    seat(client, match, 0, 1, first_dealer=1)
    assert "has changed" in text_of(seat(client, match, 0, 1, was=was, first_dealer=0, name0="A"))
    assert book_of(match).record.first_dealer == 1


def test_an_old_starting_totals_form_undoes_nothing(client):
    match = stored()
    path = f"/m/{match.key}/totals/"
    client.post(path, {"seen": 1, "start0": 5})
    assert "has changed" in text_of(client.post(path, {"seen": 1, "start1": 3}, follow=True))
    assert book_of(match).score.totals == (5, 0)
    assert "Aino: 0 → 5" in history(client, match)


def test_a_new_pack_is_shown_deal_by_deal_first_and_leaves_the_history_true(client):
    match = stored("karusele", pack="54")
    for number, sent in enumerate([deal(pile(28, 7, "J15 J11 AS"), None)] * 2, 1):
        call(client, "PUT", f"matches/{match.key}/deals/{number}", sent)
    before = history(client, match).partition("Deal 2 entered")[2]
    path, fields = f"/m/{match.key}/rules/", {"karusele-pack": "56", "karusele-three_faces": "true"}
    page = text_of(client.post(path, fields))
    assert "1 +13 → +12 +7 → +18 Eero, the rest, gains: broom and joker 20." in page
    assert "Played to 60 → Played to 120" in page
    assert "Total 26 → 24 14 → 36" in page
    assert book_of(match).score.totals == (26, 14)

    call(client, "DELETE", f"matches/{match.key}/deals/2", if_match="3")
    assert "has changed in the meantime" in text_of(client.post(path, fields | {"go_ahead": 3}))
    client.post(path, fields | {"go_ahead": 4})
    assert book_of(match).score.totals == (12, 18)
    assert history(client, match).partition("Deal 2 entered")[2] == before


def test_the_history_keeps_the_names_of_its_time(client):
    match = stored(sides=3)
    call(client, "PUT", f"matches/{match.key}/deals/1", deal(pile(30, 8), pile(9, 1), None))
    seat(client, match, 1, 2, 0, name0="Aina")
    seat(client, match, 1, 0, 2, name2="Eerik")
    earlier = history(client, match).partition("Deal 1 entered")[2]
    for line in ("Aino 30 cards", "Eero 9 cards", "Ona 13 cards"):
        assert line in earlier


@pytest.mark.parametrize(
    ("deals", "path", "fields", "shown"),
    [
        ([TEN_NIL], "rules/", KASINO | {"kasino-target": 10}, "After the change: Aino wins."),
        ([TEN_NIL], "totals/", {"start1": 16}, "After the change: Eero wins."),
        ([CARDS_TIED], "rules/", KASINO | {"kasino-ties": "drop"}, "pots after it: 1 → 0"),
        ([CARDS_TIED, TEN_NIL], "deals/1/remove/", None, "2 +11 → +10"),
    ],
)
def test_a_change_to_the_past_asks_first(client, deals, path, fields, shown):
    match = stored(deals=deals)
    fields = fields or {"entry": book_of(match).entries[0].pk}
    assert shown in text_of(client.post(f"/m/{match.key}/{path}", fields))
    assert book_of(match).match.revision == 1
    agreeing(client, f"/m/{match.key}/{path}", fields)
    assert book_of(match).match.revision == 2


def test_new_partners_are_asked_about_and_a_harmless_change_is_not(client):
    match = stored(deals=[TEN_NIL], sides=PAIRS)
    assert client.post(f"/m/{match.key}/totals/", {"start1": 2}).status_code == 302
    book = book_of(match)
    fields = {"was": book.seating_id, "first_dealer": 0}
    for seat_number, place in enumerate((0, 2, 1, 3)):
        fields |= {f"name{seat_number}": book.seats[seat_number], f"seat{seat_number}": place}
    page = text_of(client.post(f"/m/{match.key}/players/", fields))
    assert "The points stay with the seats: Aino & Eero → Aino & Ona" in page


def test_only_the_organiser_sets_starting_totals_and_they_survive_an_export(client):
    hall = Hall(rounds=1)
    hall.next_round()
    assert "Ask the organiser" in hall.on_phone(1, "totals/", start0=5)
    for table in (1, 2):
        hall.post(f"rounds/1/tables/{table}/totals/", start0=-9, start1=3)
    hall.score(1, {"points": [4, 13], "at": "2026-12-24T18:20:00Z"})
    assert "is −5 : 16 right?" in hall.on_phone(1)
    hall.confirm_at_table(1)
    assert "confirmed" in hall.post("rounds/1/tables/1/totals/", start0=0)
    assert "starting totals set" in text_of(hall.get("log/"))

    export = hall.get("tournament.json")
    first, second = export.json()["rounds"][0]["tables"]
    assert (first["totals"], second["match"]["start_totals"]) == ([-5, 16], [-9, 3])
    file = SimpleUploadedFile("cup.json", export.content)
    copy = client.get(client.post("/tournaments/import/", {"file": file}).url + "tournament.json")
    assert copy.json()["rounds"] == export.json()["rounds"]
    assert first["match"]["deals"][0]["at"] == "2026-12-24T18:20:00Z"


def test_entrants_who_stay_at_a_table_keep_their_starting_totals():
    hall = Hall(3, table_size=3, rounds=1)
    hall.next_round()
    hall.post("rounds/1/tables/1/totals/", start0=5, start1=2, start2=1)
    hall.type_result(1, "", None, "")
    assert hall.table(1).match.totals == [5, 1]


def test_a_typed_deal_is_restored_beside_a_later_one_with_the_same_points(client):
    typed = {"points": [3, 7]}
    match = stored(deals=[typed, CARDS_TIED], target=100)
    remove(client, match, 1)
    call(client, "PUT", f"matches/{match.key}/deals/2", typed)
    restore(client, match)
    assert deals_of(match) == [typed, CARDS_TIED, typed]


def test_an_older_page_of_the_history_keeps_its_pack_and_what_can_be_restored(client, monkeypatch):
    monkeypatch.setattr("scoring.matches.views.history.CHANGES_PER_PAGE", 2)
    match = stored("karusele", [THREE_SEVEN, CARDS_TIED], pack="54")
    remove(client, match, 1)
    remove(client, match, 1)
    restore(client, match)
    set_rules(client, match, pack="56")
    assert "Older" in history(client, match)
    older = text_of(client.get(f"/m/{match.key}/history/?page=2"))
    assert ("Eero 34 cards" in older, older.count("Restore this deal")) == (True, 1)


def test_a_link_to_a_deal_that_another_phone_has_just_saved_says_so(client):
    page = client.get(f"/m/{stored(deals=[TEN_NIL]).key}/deals/1/claim/", follow=True)
    assert "Deal 1 has been saved." in text_of(page)


def test_an_old_rematch_button_says_that_the_match_is_open_again(client):
    page = client.post(f"/m/{stored(deals=[TEN_NIL]).key}/rematch/", follow=True)
    assert ("open again" in text_of(page), Match.objects.count()) == (True, 1)
