"""Changing the players of a stored match, and where that meets everything else."""

import csv
import io
import json
from random import Random

import pytest
from django.test import Client

from referee import read_record
from scoring.matches import services
from scoring.matches.models import EarlierSeat, Match
from scoring.people.models import Person
from tests.records import CARDS_TIED, TEN_NIL, deal, pile
from tests.scoring.helpers import (
    agreeing,
    book_of,
    call,
    change_names,
    pile_fields,
    stored,
    text_of,
)
from tests.scoring.matches.own_game import (
    change,
    confirm_change,
    correct,
    enter,
    preview_change,
    stop,
    typed_fields,
)

OUTBOX = {"X-Outbox": "1"}


def typed(*deals, **more):
    return stored(deals=[{"points": list(points)} for points in deals], **{"target": 99} | more)


def page(client, match, path=""):
    response = client.get(f"/m/{match.key}/{path}")
    assert response.status_code == 200, path
    return text_of(response)


def totals(match):
    book = book_of(match)
    assert book.match.totals == list(book.score.totals)
    return {side.name: book.score.totals[side.number] for side in book.sides}


def test_a_substitute_is_not_credited_with_earlier_deals(client):
    match = typed((3, 7))
    change(client, match, "substitute", seat=1, name="Liisa")
    board = text_of(enter(client, match, 4, 6))
    assert (
        "Aino Liisa Why Deal 2 4 6 Liisa takes over from Eero. Deal Aino Eero Why Deal 1 3 7"
        in board
    )
    assert "Eero +7" in page(client, match, "deals/1/")
    assert "Liisa" not in page(client, match, "deals/1/").split("Who scored what")[1]
    assert "Players changed before deal 2" in page(client, match, "history/")
    assert totals(match) == {"Aino": 7, "Liisa": 13}


def test_it_is_one_row_at_home_and_a_watching_phone_follows(client):
    match = typed((3, 7, 1), sides=3)
    page(client, match), page(client, match)
    change(client, match, "leave", seat=0)
    assert text_of(client.get("/matches/")).count("In play") == 1
    poll = {"seen": match.pulse, "show": "news", "revision": 1}
    assert "7–1" in text_of(Client().get(f"/m/{match.watch_key}/pulse/", poll))
    assert Client().get(f"/m/{match.watch_key}/change/").status_code == 403


def test_the_page_says_beforehand_what_happens_to_pots_and_rules(client):
    match = stored(deals=[deal(pile(20, 7, "AS"), pile(20, 3), None)], sides=3)
    said = text_of(preview_change(client, match, "leave", seat=1)[0])
    for words in (
        "Ona deals, 4 cards face up",
        "The pot stays. Most cards is worth 2, with 1 in the pot.",
        "as is usual for so many sides: Sweeps knock each other down.",
        "A tie for most spades now carries to the next deal.",
    ):
        assert words in said
    assert book_of(match).revision == 1


def test_a_newcomer_is_offered_the_lowest_and_the_agreed_total_can_be_mended(client):
    match = typed((3, 7))
    offer, sent = preview_change(client, match, "join", name="Ona", seat=1)
    assert offer.context["totals"]["2"].value() == 3
    refused = confirm_change(client, match, "join", offer, sent, totals=["five"])
    assert (refused.status_code, "Enter a whole number" in refused.text) == (400, True)
    board = confirm_change(client, match, "join", offer, sent, totals=[5])
    assert "Ona joins. Starting on: Ona 5." in text_of(board)
    agreeing(client, f"/m/{match.key}/totals/?stint={book_of(match).stint}", {"start2": 4})
    agreeing(client, f"/m/{match.key}/totals/", {"start0": 10})
    assert totals(match) == {"Aino": 13, "Eero": 7, "Ona": 4}


def test_an_earlier_deal_is_corrected_removed_and_restored_and_later_totals_follow(client):
    match = typed((1, 2, 3), (4, 0, 0), sides=3)
    change(client, match, "leave", seat=1)
    enter(client, match, 5, 5)
    pad = client.get(f"/m/{match.key}/deals/1/edit/").context["pad"]
    assert json.loads(pad.drawn_for())["sides"] == ["0", "1", "2"]
    assert "The totals were 10–8 and are now 11–14." in text_of(correct(client, match, 1, 2, 2, 9))
    agreeing(client, f"/m/{match.key}/deals/1/remove/", {"entry": book_of(match).entries[0].pk})
    assert (totals(match), book_of(match).record.deals_before) == ({"Aino": 9, "Ona": 5}, 1)
    removal = match.changes.get(kind="removed")
    agreeing(client, f"/m/{match.key}/history/{removal.pk}/restore/")
    assert [deal.points for deal in book_of(match).record.deals] == [(2, 2, 9), (4, 0, 0), (5, 5)]


def test_a_deal_saved_while_the_effects_were_shown_is_shown_too(client):
    match = typed((3, 7))
    offer, sent = preview_change(client, match, "join", name="Ona", seat=1)
    enter(Client(), match, 9, 1)
    again = confirm_change(client, match, "join", offer, sent)
    assert "Look at it again first" in again.text
    confirm_change(client, match, "join", again, sent)
    assert totals(match) == {"Aino": 12, "Eero": 8, "Ona": 8}


def test_a_double_tap_or_a_stale_page_changes_the_players_once(client):
    match = typed((1, 2, 3, 4), sides=4)
    offer, sent = preview_change(client, match, "leave", seat=0)
    confirm_change(client, match, "leave", offer, sent)
    assert "have just been changed" in confirm_change(client, match, "leave", offer, sent).text
    assert list(totals(match)) == ["Eero", "Ona", "Jonas"]


@pytest.mark.parametrize(
    ("way", "fields", "error"),
    [
        ("substitute", {"seat": 0, "name": "eero"}, "Two players have this name."),
        ("substitute", {"seat": 7, "name": "Liisa"}, "Select a valid choice."),
        ("join", {"seat": 0, "name": " "}, "Type a name."),
    ],
)
def test_a_mistake_is_named(client, way, fields, error):
    refused, _ = preview_change(client, typed(), way, **fields)
    assert (refused.status_code, error in text_of(refused)) == (400, True)


def test_a_change_is_undone_once_and_only_until_a_deal_is_entered(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=0)
    change(client, match, "substitute", seat=0, name="Liisa")
    undo, latest = f"/m/{match.key}/change/undo/", {"stint": book_of(match).stint}
    client.post(undo, latest), client.post(undo, latest)
    assert totals(match) == {"Eero": 2, "Ona": 3}
    assert "Change of players undone" in page(client, match, "history/")
    enter(client, match, 1, 1)
    assert "Undo the last change" not in page(client, match, "change/")
    client.post(undo, {"stint": book_of(match).stint})
    assert totals(match) == {"Eero": 3, "Ona": 4}


@pytest.mark.parametrize(
    ("answer", "after"),
    [("before", [(3, 7), (8, 2), (1, 1)]), ("after", [(3, 7), (1, 1), (8, 2)])],
)
def test_a_waiting_deal_asks_who_played_it(client, answer, after):
    match = typed((3, 7))
    waiting = typed_fields(match, 8, 2) | {"token": "waiting", "version": 1}
    change(client, match, "substitute", seat=1, name="Liisa")
    enter(client, match, 1, 1)
    save = f"/m/{match.key}/deals/2/save/"
    assert client.post(save, waiting, headers=OUTBOX)["X-Outbox"] == "conflict"
    asked = text_of(client.post(save, waiting))
    assert "It was played before the change It was played after the change Aino and Liisa" in asked
    answered = waiting | {"version": 2, "seen": book_of(match).revision, "played_before": "on"}
    if answer == "after":
        save, answered["stint"] = f"/m/{match.key}/deals/3/save/", book_of(match).stint
    for _retry in range(2):
        assert client.post(save, answered, headers=OUTBOX)["X-Outbox"] == "received"
    book = book_of(match)
    assert [deal.points for deal in book.record.deals] == after
    assert book.at(after.index((8, 2)) + 1).seats[1] == ("Eero" if answer == "before" else "Liisa")


def test_a_waiting_deal_of_three_is_not_offered_to_two(client):
    match = typed(sides=3)
    waiting = typed_fields(match, 1, 2, 3) | {"token": "waiting"}
    change(client, match, "leave", seat=0)
    asked = text_of(client.post(f"/m/{match.key}/deals/1/save/", waiting))
    assert ("before the change" in asked, "after the change" in asked) == (True, False)


def test_a_copy_of_a_deal_from_before_the_change_asks_nothing(client):
    match = typed()
    copy = typed_fields(match, 3, 7) | {"token": "copy", "version": 1}
    enter(client, match, 3, 7)
    change(client, match, "join", name="Ona", seat=0)
    reply = client.post(f"/m/{match.key}/deals/1/save/", copy, headers=OUTBOX)
    assert (reply["X-Outbox"], len(book_of(match).entries)) == ("received", 1)


def test_a_deal_for_players_whose_change_was_undone_is_not_saved_unasked(client):
    match = typed((3, 7))
    change(client, match, "substitute", seat=1, name="Liisa")
    waiting = typed_fields(match, 8, 2) | {"token": "waiting"}
    client.post(f"/m/{match.key}/change/undo/", {"stint": book_of(match).stint})
    asked = client.post(f"/m/{match.key}/deals/2/save/", waiting)
    assert (asked.status_code, len(book_of(match).entries)) == (409, 1)
    assert "It was entered for: Aino and Liisa. Playing now: Aino and Eero." in text_of(asked)
    assert "Save it as shown" in asked.text


def test_a_deal_with_a_side_that_is_gone_again_cannot_be_saved_without_it(client):
    match = typed((3, 7))
    change(client, match, "join", seat=0, name="Ona")
    waiting = typed_fields(match, 1, 2, 7) | {"token": "waiting"}
    client.post(f"/m/{match.key}/change/undo/", {"stint": book_of(match).stint})
    asked = text_of(client.post(f"/m/{match.key}/deals/2/save/", waiting))
    assert "entered for: Aino, Ona and Eero" in asked
    assert "Save it as shown" not in asked


def test_a_stale_phone_is_not_told_that_a_change_is_undone_while_it_stands(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=0)
    shown = {"stint": book_of(match).stint}
    change(client, match, "substitute", seat=0, name="Liisa")
    told = text_of(client.post(f"/m/{match.key}/change/undo/", shown, follow=True))
    assert "The change is undone." not in told
    assert totals(match) == {"Liisa": 2, "Ona": 3}


def test_going_back_before_any_deal_gives_everyone_their_own_total(client):
    match = typed((6, 9, 11, 5), sides=4)
    change(client, match, "regroup", way=0)
    assert "The change is undone." in preview_change(client, match, "regroup", way=0)[0].text
    assert totals(match) == {"Aino": 6, "Eero": 9, "Ona": 11, "Jonas": 5}


def test_the_wrong_person_in_a_seat_is_put_right_in_every_stint(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=2)
    change_names(client, match, "other", name0="Anna")
    assert book_of(match).at(1).seats == ("Anna", "Eero", "Ona")
    assert "takes over" not in page(client, match)


def test_a_name_is_not_respelled_into_that_of_somebody_who_sat_beside_them(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=2)
    change_names(client, match, name0="Ona")
    book = book_of(match)
    assert (book.seats, book.at(1).seats) == (("Ona", "Eero"), ("Aino", "Eero", "Ona"))


def test_a_new_target_does_not_hold_up_a_correction_from_before_a_change(client):
    match = typed((3, 7))
    change(client, match, "join", seat=0, name="Ona")
    fields = typed_fields(match, 4, 6, number=1) | {"replaces": book_of(match).entries[0].pk}
    agreeing(client, f"/m/{match.key}/rules/", {"kasino-target": 50})
    assert client.post(f"/m/{match.key}/deals/1/save/", fields).status_code == 302


def hand_in(client, match, side_id, *pile, stint=None):
    book = book_of(match)
    fields = {"kind": "own", "side": side_id, "token": f"own-{side_id}-{book.match.pulse}"}
    fields |= {"stint": book.stint if stint is None else stint, **pile_fields("own", *pile)}
    return client.post(f"/m/{match.key}/deals/{book.next_number}/save/", fields)


def test_own_piles_go_to_the_history_and_the_new_sides_hand_in_theirs(client):
    match = typed(sides=3)
    hand_in(client, match, 1, 20, 4, "10D")
    offer, sent = preview_change(client, match, "leave", seat=1)
    assert "they go to the history unused" in text_of(offer)
    confirm_change(client, match, "leave", offer, sent)
    assert "Handed in, but not used Eero 20 cards" in page(client, match, "history/")
    assert hand_in(client, match, 1, 20, 4, "10D", stint=0).status_code == 409

    hand_in(client, match, 2, 30, 8, "AS")
    services.save_own_piles(match, book_of(match).own_piles().fingerprint)
    assert totals(match) == {"Aino": 6, "Ona": 4}


def test_a_followed_deal_must_be_finished_first(client):
    match = typed(sides=3)
    client.post(f"/m/{match.key}/follow/opening/", {"table": "2H,5C,KD,9S"})
    assert "A deal is being followed." in text_of(change(client, match, "leave", seat=0))
    assert len(totals(match)) == 3


def test_a_respelling_and_new_seats_leave_the_earlier_deals_to_their_players(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=1)
    enter(client, match, 10, 20)
    change_names(client, match, name0="Aino K.", seat0=1, seat1=0)
    assert totals(match) == {"Ona": 23, "Aino K.": 11}
    assert book_of(match).at(1).seats == ("Aino K.", "Eero", "Ona")
    assert "takes over" not in page(client, match)
    assert "Eero" in page(client, match, "history/")


def test_new_rules_score_every_stint_again_and_show_each(client):
    match = stored(deals=[deal(pile(20, 7, "AS"), pile(16, 3), None)], sides=3, target=99)
    change(client, match, "leave", seat=1)
    call(client, "PUT", f"matches/{match.key}/deals/2", TEN_NIL)
    fields = {"kasino-worth.aces": 2, "kasino-target": 99}
    asked = text_of(client.post(f"/m/{match.key}/rules/", fields))
    assert "Aino Eero Ona 1 +4 → +5 +0 +6 → +9" in asked
    assert "Aino Ona 2 +10 → +14 +0 Total 14 → 19 6 → 9" in asked


def test_a_rules_form_from_before_the_change_does_not_undo_the_usual_sweeps(client):
    match = typed((1, 2, 3), sides=3)
    change(client, match, "leave", seat=1)
    fields = {"seen": 1, "kasino-sweeps": "count", "kasino-target": 99, "kasino-ties": "drop"}
    again = client.post(f"/m/{match.key}/rules/", fields)
    form = again.context["form"]
    assert (again.status_code, form["sweeps"].value(), form["ties"].value()) == (
        409,
        "cancel",
        "drop",
    )


def test_somebody_who_comes_back_is_the_same_person_and_a_deleted_match_leaves_nobody(client):
    match = typed((1, 2, 3), sides=3)
    eero = book_of(match).people[1].person
    change(client, match, "leave", seat=1)
    enter(client, match, 1, 2)
    change(client, match, "join", name="eero", seat=0)
    assert book_of(match).people[1].person == eero
    change(client, match, "substitute", seat=0, name="Liisa")
    services.delete_match(match)
    assert (Person.objects.count(), EarlierSeat.objects.count()) == (0, 0)


def test_the_rematch_is_for_those_who_finished(client):
    match = typed((1, 2, 3), sides=3, target=16)
    change(client, match, "leave", seat=1)
    enter(client, match, 15, 0)
    rematch = book_of(services.start_rematch(match))
    assert (rematch.seats, rematch.side_ids, rematch.earlier) == (("Aino", "Ona"), (0, 2), [])


def test_print_and_the_spreadsheet_have_the_line(client):
    match = stored(deals=[CARDS_TIED | {"adjust": [-1, 0]}])
    change(client, match, "join", name="=Ona", seat=1)
    enter(client, match, 1, 2, 3)
    stop(client, match, "here")
    printed = page(client, match, "print/")
    for words in ("+2 2 incl. −1", "=Ona joins.", "Eero wins. Stopped early"):
        assert words in printed
    text = client.get(f"/m/{match.key}/sheet.csv").content.decode("utf-8-sig")
    rows = [row[:-1] for row in csv.reader(io.StringIO(text))]
    assert rows[1] == ["1", "Aino", "2", "2", "6", "6", "", "", "Penalty or bonus: Aino −1"]
    assert rows[2][6] == "'=Ona"
    assert rows[4] == ["2", "Eero", "1", "3", "2", "8", "3", "5", "typed"]


def test_at_a_tournaments_table_it_is_the_organisers_business(client):
    match = typed((1, 2, 3), sides=3)
    Match.objects.update(in_tournament=True)
    assert "Change the players" not in page(client, match, "more/")
    for path in ("change/leave/", "stop/here/", "stop/put-away/", "date/"):
        assert client.post(f"/m/{match.key}/{path}").status_code == 403


PAGES = ("", "more/", "deals/", "history/", "print/", "players/", "rules/", "totals/", "pad/")


class Evening:
    """A match played at random, beside a pencil sheet that knows only names and points."""

    def __init__(self, client, random):
        self.client, self.random = client, random
        self.match = typed(sides=random.randint(2, 4), target=900)
        self.lines = []  # a deal's points by name, or a change: each new side's source or total
        self.first, self.newcomers = list(totals(self.match)), (f"New {n}" for n in range(99))

    def pencil(self):
        running = dict.fromkeys(self.first, 0)
        for kind, line in self.lines:
            if kind == "deal":
                running = {name: total + line[name] for name, total in running.items()}
            else:
                running = {name: running.get(source, source) for name, source in line.items()}
        return running

    def deals(self):
        return [line for kind, line in self.lines if kind == "deal"]

    def enter(self):
        points = {name: self.random.randint(-2, 11) for name in totals(self.match)}
        enter(self.client, self.match, *points.values())
        self.lines.append(("deal", points))

    def correct(self):
        if self.deals():
            number = self.random.randint(1, len(self.deals()))
            line = self.deals()[number - 1]
            line |= {name: self.random.randint(-2, 11) for name in line}
            names = book_of(self.match).at(number).seats
            correct(self.client, self.match, number, *map(line.get, names))

    def remove(self):
        if self.deals():
            index = self.random.randrange(len(self.deals()))
            entry = book_of(self.match).entries[index].pk
            agreeing(self.client, f"/m/{self.match.key}/deals/1/remove/", {"entry": entry})
            gone = self.deals()[index]
            self.lines = [one for one in self.lines if one[1] is not gone]

    def swap_seats(self):
        change_names(self.client, self.match, seat0=1, seat1=0)

    def change(self):
        now, name = self.pencil(), next(self.newcomers)
        names = list(totals(self.match))
        seat = self.random.randrange(len(names))
        way = self.random.choice(
            ["substitute", *["leave"] * (len(now) > 2), *["join"] * (len(now) < 6)]
        )
        change(self.client, self.match, way, seat=seat, name=name)
        line = {one: one for one in names if way == "join" or one != names[seat]}
        if way != "leave":
            line[name] = names[seat] if way == "substitute" else min(now.values())
        self.lines.append(("change", line))


@pytest.mark.parametrize("seed", range(6))
def test_any_evening_adds_up_as_on_paper_and_survives_export_then_import(client, seed):
    random = Random(seed)
    evening = Evening(client, random)
    steps = [evening.enter] * 3 + [evening.change] * 2
    for _ in range(18):
        random.choice([*steps, evening.correct, evening.remove, evening.swap_seats])()
        assert totals(evening.match) == evening.pencil()
    exported = client.get(f"/m/{evening.match.key}/record.json").json()
    copy = services.start_match(read_record(exported))
    assert client.get(f"/m/{copy.key}/record.json").json() == exported
    for match in (evening.match, copy):
        deals = [
            f"deals/{n}/{more}"
            for n in range(1, len(evening.deals()) + 1)
            for more in ("", "edit/", "edit/?plain=on")
        ]
        for path in (*PAGES, *deals):
            page(client, match, path)
    assert page(client, copy, "deals/") == page(client, evening.match, "deals/")
