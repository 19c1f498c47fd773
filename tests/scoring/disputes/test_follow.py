import re
from importlib import import_module
from random import Random

import pytest
from django.apps import apps

from referee import read_record, write_record
from referee.cards import Card
from referee.formats.deals import write_deal
from referee.formats.moves import moves_at
from referee.formats.reading import read
from referee.moves import Move
from referee.play.replay import Play
from referee.play.retracing import as_played
from referee.simulation import simulate_deal
from scoring.disputes.models import FollowedDeal
from scoring.disputes.presenters.groups import Group
from scoring.matches import services
from tests.records import TEN_NIL
from tests.scoring.helpers import book_of, call, pile_fields, stored, text_of
from tests.scoring.matches.own_game import change

SWEEPING_SEED = 6
OPENING = ["2H", "5C", "KD", "9S", "8H", "8D", "8S", "QC"]


class Follower:
    def __init__(self, client, match, table):
        self.client, self.match, self.path = client, match, f"/m/{match.key}/follow/"
        self.post("opening/", table=table)

    @property
    def stored(self):
        return FollowedDeal.objects.filter(match=self.match).first()

    def post(self, path="", **fields):
        version = getattr(self.stored, "version", "")
        seen = {"version": version, "revision": book_of(self.match).match.revision}
        return self.client.post(self.path + path, seen | fields, follow=True)

    def undo(self):
        return self.post("undo/", made=self.stored.made_after_undo)

    def redo(self):
        return self.post("redo/", made=self.stored.made_after_redo)

    def play(self, move):
        action = "take" if move.take else "build" if move.build else "trail"
        tapped = {"play": move.play, "action": action, "picked": move.named}
        page = self.post(**tapped)
        if "values" in page.context:  # several could have been announced
            value = move.value or page.context["book"].rules.values.total((move.play, *move.build))
            page = self.post(**tapped, value=value)
        return text_of(page)


def simulated(match, seed=1):
    book = book_of(match)
    return simulate_deal(book.rules, len(book.seats), len(book.sides), 1, Random(seed))


def played_out(client, match):
    """Move by move on the page. Returns what each move's page says, too."""
    deal = simulated(match)
    follower = Follower(client, match, deal.table)
    return follower, deal, [follower.play(move) for move in deal.moves]


def at_the_end(client, match, seed=1):
    """As `played_out` leaves a deal, without the time that fifty pages take."""
    deal = simulated(match, seed)
    follower = Follower(client, match, deal.table)
    moves = write_deal(deal)["moves"]
    FollowedDeal.objects.filter(match=match).update(moves=moves, made=len(moves))
    return follower, deal


def test_a_followed_deal_keeps_its_moves_through_a_penalty_and_a_change_of_players(client):
    match = stored("karusele", sides=3, sweeps="count", worth={"sweep": 3}, target=500)
    change(client, match, "leave", seat=2)
    follower, deal = at_the_end(client, match, seed=SWEEPING_SEED)
    follower.post("enter/")
    assert sum(book_of(match).score.totals) == 30 + 3 * len(deal.sweeps) > 30
    entry = book_of(match).entries[0].pk
    client.post(f"/m/{match.key}/deals/1/adjust/", {"entry": entry, "adjust-0": -1})
    change(client, match, "join", name="Sven", seat=0)
    assert (book_of(match).deal(1).moves, book_of(match).deal(1).adjust) == (deal.moves, (-1, 0))
    page = client.get(f"/m/{match.watch_key}/deals/1/moves/?step=2")
    assert page.context["scene"].turns()[0] == (2, "Aino", deal.moves[1])


def test_a_followed_deal_is_entered_once_and_can_be_stepped_through(client):
    match = stored(sides=3)
    follower, deal, pages = played_out(client, match)
    assert [n for n, page in enumerate(pages, 1) if "deals four more" in page] == [12, 24, 36]
    assert [n for n, page in enumerate(pages, 1) if "last hand begins" in page] == [36]
    version = follower.stored.version
    for _ in range(2):
        follower.post("enter/", version=version)
    [entered] = book_of(match).record.deals
    assert (entered.piles, entered.sweeps) == (deal.piles, deal.sweeps)
    assert follower.stored is None
    page = client.get(f"/m/{match.watch_key}/deals/1/moves/?step=2")
    assert page.context["scene"].turns()[0] == (2, "Ona", deal.moves[1])


def test_pakkakasino_calls_each_draw(client):
    _, _, pages = played_out(client, stored(draw="pakka"))
    assert ["draws a card" in page for page in pages] == [True] * 40 + [False] * 8


def test_a_deal_saved_in_the_meantime_is_shown_beside_the_followed_one(client):
    match = stored()
    follower, deal = at_the_end(client, match)
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    page = follower.post("enter/")
    assert "The saved version" in text_of(page)
    follower.post("enter/", replaces=page.context["rival"].pk)
    assert [entered.moves for entered in book_of(match).record.deals] == [deal.moves]


@pytest.fixture
def follower(client):
    return Follower(client, stored("karusele"), OPENING)


def test_an_illegal_move_is_refused_with_its_ruling(follower):
    response = follower.post(play="6D", action="take", picked=["2H", "5C"])
    assert response.status_code == 400
    assert "2 and 5 make 7." in text_of(response)
    assert follower.stored.moves == []


def test_a_build_needs_a_card_that_can_still_be_in_hand(follower):
    follower.post(play="8C", action="trail")
    response = follower.post(play="AD", action="build", picked=["2H", "5C"])
    assert "every card worth 8 has already been seen" in text_of(response)


def test_moves_are_undone_and_redone(follower):
    for card in ("3H", "4H", "6H"):
        follower.post(play=card, action="trail")
    follower.undo()
    assert follower.undo().context["scene"].player() == "Aino"
    assert plays(follower.redo()) == ["3H", "4H"]
    assert plays(follower.redo()) == ["3H", "4H", "6H"]


@pytest.mark.parametrize(("card", "may_redo"), [("JS", False), ("4H", True)])
def test_two_undos_and_a_new_move_bring_no_undone_move_back(follower, card, may_redo):
    for played in ("3H", "4H", "6H"):
        follower.post(play=played)
    follower.undo()
    assert "A new move replaces all that are undone" in text_of(follower.undo())
    page = follower.post(play=card)
    assert plays(page) == ["3H", card]
    assert ("Redo" in text_of(page)) == may_redo


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("", {"play": "JS"}),
        ("", {"play": "JS", "missed": 1}),
        ("drop/", {}),
        ("drop/", {"all_later": ""}),
        ("opening/", {"table": ["KS", *OPENING[1:]]}),
    ],
)
def test_undo_takes_a_mend_back_once_the_moves_after_it_are_undone(follower, path, fields):
    for card in ("3H", "4H", "6H"):
        follower.post(play=card)
    if path != "opening/":
        follower.post("mend/", made=1)
    mended = follower.post(path, **fields)
    assert "Undo the mend" in text_of(mended)
    assert "Undo the mend" not in text_of(follower.post(play="JD"))
    assert plays(follower.undo()) == plays(mended)
    assert plays(follower.undo()) == ["3H", "4H", "6H"]
    assert follower.stored.table == OPENING
    assert plays(follower.undo()) == ["3H", "4H"]
    assert plays(follower.redo()) == ["3H", "4H", "6H"]
    assert plays(follower.redo()) == plays(mended)
    assert plays(follower.redo()) == [*plays(mended), "JD"]
    assert follower.stored.made_after_redo is None


def test_moves_that_were_thrown_away_come_back_after_a_change_of_the_opening(follower):
    follower.post(play="3H")
    follower.post("mend/", made=0)
    follower.post("drop/", all_later="")
    follower.post("opening/", table=["KS", *OPENING[1:]])
    follower.undo()
    assert plays(follower.undo()) == ["3H"]


def test_undo_loses_no_move_that_a_change_of_rules_has_made_unfit(follower):
    for card in ("3H", "7H", "JS", "JD"):
        follower.post(play=card, action="trail")
    strict = book_of(stored("karusele", must_capture=True)).rules
    services.change_rules(follower.match, strict, False, {})
    page = text_of(follower.undo())
    assert ("Move 2 no longer fits" in page, "Undo" in page) == (True, False)
    follower.post(play="6H")
    assert [move["play"] for move in follower.stored.moves] == ["3H", "6H", "JS", "JD"]


def test_a_double_tap_undoes_once_and_a_stale_page_undoes_nothing(follower):
    for card in ("3H", "4H", "6H"):
        follower.post(play=card)
    version = follower.stored.version
    for _ in range(2):
        page = follower.post("undo/", version=version, made=2)
        assert (plays(page), "moved on" in text_of(page)) == (["3H", "4H"], False)
    follower.post(play="JS")
    page = follower.post("undo/", version=version, made=2)
    assert (plays(page), "moved on" in text_of(page)) == (["3H", "4H", "JS"], True)


def test_moves_that_an_earlier_release_left_waiting_are_kept(client, follower):
    FollowedDeal.objects.update(moves=[{"play": card} for card in ("3H", "4H", "6H")], made=1)
    assert "Mending move 2" in text_of(client.get(follower.path))
    assert plays(follower.post(play="JS")) == ["3H", "JS", "6H"]


def test_the_pack_is_in_the_order_of_the_referees_page(client, follower):
    def order(path, name):
        return re.findall(rf'name="{name}" value="(?:card:)?([A-Z0-9]+)"', client.get(path).text)

    pack = order("/ask/?game=karusele", "tap")
    assert len(pack) == 56
    assert order(follower.path + "opening/", "table") == pack
    assert order(follower.path, "play") == [card for card in pack if card not in OPENING]


def plays(page):
    return [move.play for move in page.context["scene"].play.moves]


def test_mending_keeps_later_moves_and_asks_about_the_first_that_no_longer_fits(follower):
    for card, take in (("3H", ""), ("4H", ""), ("JS", ""), ("7H", "3H,4H"), ("6H", ""), ("6S", "")):
        follower.post(play=card, take=take)
    version = follower.post("mend/", made=1).context["followed"].version
    for _ in range(2):
        page = follower.post(play="4S", version=version, turn=1)
        assert plays(page) == ["3H", "4S", "JS"]
        assert re.search("Move 4 no longer fits .* four of hearts is not on", text_of(page))
        assert "moved on" not in text_of(page)
    page = follower.post(play="7H", take="3H,4S")
    assert plays(page) == ["3H", "4S", "JS", "7H", "6H", "6S"]
    assert "2 later moves still stand" in text_of(page)


@pytest.mark.parametrize(
    ("path", "fields", "left"),
    [
        ("", {"play": "JS", "missed": 1}, "3H JS 4H 6H"),
        ("drop/", {}, "3H 6H"),
        ("drop/", {"all_later": ""}, "3H"),
        ("drop/", {"version": "stale"}, "3H"),
    ],
)
def test_a_move_that_was_missed_or_never_made(follower, path, fields, left):
    for card in ("3H", "4H", "6H"):
        follower.post(play=card)
    follower.post("mend/", made=1)
    assert plays(follower.post(path, **fields)) == left.split()
    assert len(follower.stored.moves) == (3 if "version" in fields else len(left.split()))


def test_the_scoreboard_shows_that_a_deal_is_being_followed(client):
    match = stored("karusele")
    board = f"/m/{match.watch_key}/"
    assert "being followed" not in text_of(client.get(board))
    follower = Follower(client, match, OPENING)
    assert "Deal 1 is being followed" in text_of(client.get(board))
    assert match.key not in client.get(board).text
    follower.post("abandon/")
    assert "being followed" not in text_of(client.get(board))


TWO_ON_ONE_EIGHT = [{"play": "6H", "build": ["2H"]}, {"play": "3H", "build": ["5C"]}]


def test_two_cannot_build_on_one_unseen_card_unless_it_is_already_stored(client, follower):
    follower.post(play="6H", action="build", picked="2H")
    refused = follower.post(play="3H", action="build", picked="5C")
    assert "is with another player, who built on it" in text_of(refused)
    FollowedDeal.objects.update(moves=TWO_ON_ONE_EIGHT, made=2)
    import_module("scoring.disputes.migrations.0002_trusted_moves").trust_stored_moves(apps, None)
    assert plays(client.get(follower.path)) == ["6H", "3H"]


def last_step(client, match, number=1):
    return client.get(f"/m/{match.key}/deals/{number}/moves/?step=200")


def test_a_stored_deal_with_two_builds_on_one_card_steps_through_whole(client):
    rules = book_of(stored("karusele")).rules
    begun = [*TWO_ON_ONE_EIGHT, {"play": "8C", "take": ["2H", "6H", "5C", "3H"]}]
    play = as_played(Play.opened(rules, 2, 2, tuple(map(Card, OPENING)), 1), read(begun, moves_at))
    play = as_played(play, map(Move, play.unseen))
    match = stored("karusele", deals=[write_deal(play.deal())])
    assert "48 / 48" in text_of(last_step(client, match))
    assert "This move stands" in text_of(client.get(f"/m/{match.key}/deals/1/moves/?step=2"))


@pytest.mark.parametrize("followed", [True, False], ids=["followed", "imported"])
@pytest.mark.parametrize("came_from", [(0, 3, 2, 1), (1, 0, 3, 2), (2, 1, 0, 3), (0, 2, 1, 3)])
def test_moves_stay_with_their_players_through_new_seats_and_an_export(client, followed, came_from):
    pairs = [["Aino", "Eero"], ["Ona", "Jonas"]]
    match = stored(sides=pairs)
    if followed:
        at_the_end(client, match)[0].post("enter/")
    else:
        deal = simulate_deal(book_of(match).rules, 4, 2, 1, Random(1))
        match = stored(sides=pairs, deals=[write_deal(deal)])
    book = book_of(match)
    seats = [book.seats[seat] for seat in came_from]
    services.correct_players(match, book.seating_id, seats, came_from, 3)
    copy = services.start_match(read_record(write_record(book_of(match).record)))
    for one in (match, copy):
        turns = last_step(client, one).context["scene"].turns()[::-1]
        assert [turn.player for turn in turns[:4]] == ["Ona", "Eero", "Jonas", "Aino"]


@pytest.mark.parametrize(
    ("game", "before", "after"),
    [
        ("karusele", {"raise_builds": True}, {"must_capture": True, "three_faces": False}),
        ("kasino", {"builds": True}, {"face_values": False, "draw": "pakka"}),
    ],
)
def test_a_deal_steps_through_whole_under_other_rules_and_ends_with_the_leftovers(
    client, game, before, after
):
    match = stored(game, **before)
    follower, deal = at_the_end(client, match)
    follower.post("enter/")
    services.change_rules(match, book_of(stored(game, **after)).rules, False, {})
    page = last_step(client, match)
    assert "48 / 48" in text_of(page)
    assert "The cards left on the table go to this pile" in text_of(page)
    for side, pile in zip(book_of(match).sides, deal.piles, strict=True):
        assert f"{side.name} {len(pile)} cards" in text_of(page)


def test_a_double_tap_plays_once_and_a_stale_page_plays_nothing(follower):
    version = follower.stored.version
    pages = [follower.post(play=card, version=version) for card in ("3H", "3H", "4H")]
    assert ["moved on" in text_of(page) for page in pages] == [False, False, True]
    assert follower.stored.moves == [{"play": "3H"}]


def test_a_wrong_opening_is_refused_and_kept_on_the_page(client):
    response = client.post(f"/m/{stored().key}/follow/opening/", {"table": OPENING[:3]})
    assert "4 are needed, not 3" in text_of(response)
    assert response.text.count(" checked") == 3


def test_a_change_of_rules_keeps_the_moves_that_still_fit(client, follower):
    follower.post(play="3H", action="trail")
    follower.post(play="7H", action="trail")
    strict = book_of(stored("karusele", must_capture=True)).rules
    services.change_rules(follower.match, strict, False, {})
    page = client.get(follower.path)
    assert len(page.context["scene"].turns()) == 1
    assert "The seven of hearts can capture" in text_of(page)


def test_removing_an_earlier_deal_does_not_change_who_played_which_card(client):
    match = stored(deals=[TEN_NIL])
    book = book_of(match)
    deal = simulate_deal(book.rules, 2, 2, 0, Random(1))
    follower = Follower(client, match, deal.table)
    for move in deal.moves:
        follower.play(move)
    services.remove_deal(match, book.entries[0].pk)
    assert "has changed" in text_of(follower.post("enter/", revision=book.match.revision))
    follower.post("enter/")
    assert book_of(match).record.deals[0].piles == deal.piles


def test_stepping_through_names_the_right_players_after_a_swap_of_seats(client):
    match = stored(sides=3)
    follower, _ = at_the_end(client, match)
    follower.post("enter/")
    seats = ["Aino", "Ona", "Eero"]
    services.correct_players(match, book_of(match).seating_id, seats, [0, 2, 1], 0)
    turns = client.get(f"/m/{match.key}/deals/1/moves/?step=3").context["scene"].turns()
    assert [turn.player for turn in reversed(turns)] == ["Eero", "Ona", "Aino"]


def test_a_followed_deal_gets_its_sweeps_when_they_begin_to_count(client):
    match, counting = stored(sweeps="none"), book_of(stored(sweeps="count")).rules
    follower, deal = at_the_end(client, match, seed=0)
    follower.post("enter/")
    services.change_rules(match, counting, False, {})
    swept = simulate_deal(counting, 2, 2, 1, Random(0)).sweeps
    assert (deal.sweeps, bool(swept)) == ((), True)
    assert book_of(match).record.deals[0].sweeps == swept


def test_no_sweep_is_promised_once_sweeps_have_stopped(client):
    follower = Follower(
        client, stored(deals=[TEN_NIL], sweeps_stop_at=10), ["AH", "2H", "3H", "4H"]
    )
    [(_, _, offer)] = client.get(follower.path + "?play=10S").context["captures"]
    assert (offer.gain, offer.ruling.sweep) == (1, False)


def test_a_pile_that_was_handed_in_is_shown_before_a_followed_deal_sets_it_aside(client):
    match = stored()
    follower, deal = at_the_end(client, match)
    own = {"kind": "own", "side": 0, **pile_fields("own", 2, 0)}
    client.post(f"/m/{match.key}/deals/1/save/", own)
    page = follower.post("enter/")
    assert ("Aino 2 cards, 0 spades" in text_of(page), book_of(match).entries) == (True, [])
    follower.post("enter/", over=page.context["over"])
    assert book_of(match).deal(1).piles == deal.piles


def test_a_build_is_picked_with_one_tap(client):
    follower = Follower(client, stored("cassino"), ["3C", "5D", "8H", "2S"])
    follower.post(play="4H", action="build", picked="3C")
    page = client.get(follower.path + "?play=2D").text
    assert re.findall(r'name="picked" value="(.*?)"', page) == ["5D", "8H", "2S", "3C,4H"]
    raised = follower.post(play="2D", action="build", picked="3C,4H")
    assert raised.context["scene"].builds() == [Group(("3C", "4H", "2D"), "Aino", 9)]


@pytest.mark.parametrize("card", ["3D", "3H"])
def test_mending_brings_back_what_stood_and_not_what_was_undone(follower, card):
    for played in ("3H", "4H", "6H", "JS"):
        follower.post(play=played)
    assert "Move 4 is undone" in text_of(follower.undo())
    follower.post("mend/", made=0)
    assert plays(follower.post(play=card)) == [card, "4H", "6H"]


def test_two_moves_of_a_whole_deal_change_places_and_none_is_lost(client):
    follower = Follower(client, stored(), ["AH", "2H", "3H", "4H"])
    cards = client.get(follower.path).context["scene"].play.unseen
    FollowedDeal.objects.update(moves=[{"play": card} for card in cards], made=48)
    follower.post("mend/", made=0)
    follower.post(play=cards[1], missed=1)
    assert plays(follower.post("drop/")) == [cards[1], cards[0], *cards[2:]]


def test_moves_without_a_turn_order_stay_with_their_players_when_earlier_deals_go(client):
    pairs = [["Aino", "Eero"], ["Ona", "Jonas"]]
    deal = simulate_deal(book_of(stored(sides=pairs)).rules, 4, 2, 3, Random(1))
    match = stored(sides=pairs, deals=[TEN_NIL, TEN_NIL, write_deal(deal)], target=99)
    for entry in book_of(match).entries[:2]:
        services.remove_deal(match, entry.pk)
    assert last_step(client, match).context["scene"].turns()[-1].player == "Jonas"
