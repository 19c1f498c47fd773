import html
import re

import pytest
from django.test import Client

from referee.formats.positions import read_dispute
from referee.games.laws import Law
from referee.play.rulings import judge
from scoring.disputes.inquiry import question_about
from scoring.disputes.question_address import question_address
from scoring.matches import services
from scoring.matches.table_rules import TableRules
from tests.records import TEN_NIL, cases
from tests.scoring.helpers import book_of, call, stored, text_of


def ask(client, query):
    return text_of(client.get(f"/ask/?{query}", headers={"HX-Request": "true"}))


def can_be_tapped(case):
    """On the page, a card that is tapped is there."""
    return judge(*read_dispute(case["request"])).law is not Law.TURN or case["expect"]["legal"]


@pytest.mark.parametrize("case", [c for c in cases("rulings") if can_be_tapped(*c.values)])
def test_the_address_of_a_position_gives_its_verdict(client, case):
    position, move = read_dispute(case["request"])
    asked = question_about(position, move, TableRules.of(position.rules))
    verdict = client.get(question_address(asked)).context["verdict"]
    assert not verdict.follow_up
    assert verdict.ruling.legal == case["expect"]["legal"]


def test_a_capture_is_drawn_as_its_groups(client):
    assert "7 7 5 2 5 + 2 = 7" in ask(client, "play=7D&take=7C,5H,2C")


def test_a_sweep_is_announced_only_for_the_whole_table(client):
    unasked = ask(client, "game=kasino&play=7D&take=7C")
    assert unasked.count("sweep") == unasked.count("A sweep? Was that the whole table?") == 1
    assert "Yes, and it is a sweep" in ask(
        client, "game=kasino&play=7D&take=7C&whole=1&last_hand=no"
    )
    assert "Was it the last hand" in ask(client, "game=kasino&play=7D&take=7C&whole=1")
    assert "a sweep" not in ask(client, "game=kasino&play=7D&take=7C&table=KH&whole=1")


def test_an_illegal_move_shows_the_cards_that_are_left_over(client):
    assert "5 2 5 + 2 = 7 3 left over" in ask(client, "play=7D&take=5H,2C,3S")
    page = ask(client, "game=cassino&play=3H&build=5C,2D&build-value=8")
    assert re.search(r"5 \+ 3 = 8 2 left over", page)


def test_a_reversing_house_rule_links_to_the_opposite_verdict(client):
    [(words, address)] = client.get("/ask/?play=KD&take=KH,KS,KC").context["verdict"].reversals
    assert words == "A face card takes only one"
    assert "No, you may not take that" in text_of(client.get(address))


def test_a_verdict_says_when_it_rests_on_our_choice(client):
    assert "our choice" in ask(client, "play=7D&take=7C,5H,2C")
    assert "our choice" not in ask(client, "game=kasino&play=7D&take=7C,5H,2C")


def test_a_build_asks_for_the_hand_when_it_matters(client):
    assert "Does the player hold an eight?" in ask(client, "play=3D&build=5C")
    assert "Yes, you may build that" in ask(client, "play=AD&build=2H,5C&hand=8S&in_build=no")


def test_a_hand_and_a_table_give_the_builds(client):
    assert "could build A 5 2 1 + 5 + 2 = 8" in ask(client, "hand=AD,8S&table=2H,5C")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("play=AD&table=AD", "The ace of diamonds cannot be in two places at once."),
        ("pack=54&play=J20&take=2H", "The joker 20 is not in this pack."),
        ("play=AD&theirs=KH,2C", "The king of hearts has no value"),
    ],
)
def test_an_impossible_position_stays_on_the_screen(client, query, message):
    response = client.get(f"/ask/?{query}")
    assert message in text_of(response)
    assert "card--" in response.text.partition("picture__played")[2].partition("</section>")[0]


@pytest.mark.parametrize("query", ["game=poker", "play=1X", "pack=57", "target=0", "target=x"])
def test_a_broken_address_is_refused_by_name(client, query):
    response = client.get(f"/ask/?{query}")
    assert response.status_code == 400
    assert query.partition("=")[2] in text_of(response)


def test_a_sent_form_leads_to_a_short_address(client):
    sent = "game=karusele&play=7D&take=5H&take=2C&take=J20&karusele-pack=54&apply=1"
    page = client.get(f"/ask/?{sent}", follow=True)
    assert page.redirect_chain[0][0] == "/ask/?game=karusele&pack=54&play=7D&take=5H,2C"
    stage = page.text.partition('id="stage"')[2].partition('id="pack"')[0]
    assert page.text.count("no place for part") == stage.count("no place for part") == 1


def test_every_game_is_named_and_begins_with_an_empty_table(client):
    page = client.get("/ask/?game=karusele&players=pairs&play=7D&take=5H,2C")
    assert "Karuselė Lithuanian Kasino Finnish Swedish Kasino" in text_of(page)
    assert page.context["games"][1].address == "/ask/?game=kasino&players=pairs"


def test_a_question_from_a_match_has_its_rules_and_no_key(client):
    match = stored(must_capture=True)
    address = client.get(f"/m/{match.key}/ask/").url
    assert address == f"/ask/?game=kasino&must_capture=true&match={match.pk}"
    assert f'href="/m/{match.key}/"' in client.get(address).text
    page = Client().get(f"{address}&play=7D&take=7C").text
    assert match.key not in page
    assert match.watch_key not in page


def test_a_ruling_is_saved_once_and_opens_again(client):
    match = stored()
    page = client.get(client.get(f"/m/{match.key}/ask/").url + "&play=AD&take=AS").text
    for _ in range(2):
        client.post(html.unescape(re.search(r'form="save" formaction="([^"]+)', page)[1]))
    history = client.get(f"/m/{match.watch_key}/history/")
    assert text_of(history).count("Not allowed. The ace of diamonds is 14 from hand") == 1
    link = re.search(r'href="([^"]+/rulings/\d+/)', history.text)[1]
    assert Client().get(link).url.endswith("play=AD&take=AS")
    assert book_of(match).match.revision == 1


def test_a_ruling_under_other_rules_is_not_saved_in_the_match(client):
    match = stored()
    response = client.post(f"/m/{match.key}/rulings/?game=kasino&face_values=false&play=KS&take=KH")
    assert "under other rules" in text_of(response)
    assert match.changes.count() == 1


def test_a_match_of_three_links_to_its_own_sweep_rule(client):
    asked = client.get(f"/m/{stored(sides=3, sweeps='cancel').key}/ask/", follow=True)
    page = text_of(client.get(asked.context["question"].table_rules.rulebook()))
    assert "Each of the 3 players" in page
    assert "Only one side can have any" in page


@pytest.mark.parametrize(
    "query", ["play=BROOM&take=5H", "game=kasino&must_capture=true&play=7H&table=KD&does=trail"]
)
def test_a_yes_that_needs_the_whole_table_says_so(client, query):
    assert re.search(r"so far .* Was that the whole table\?", ask(client, query))
    assert "holds if this is the whole table" in ask(client, f"{query}&whole=no")
    assert not re.search("so far|holds if", ask(client, f"{query}&whole=1"))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("game=karusele&play=AD&build=2H,5C&hand=AD,8S", "Allowed so far 1, 2 and 5"),
        ("game=karusele&play=AD&build=2H,5C&hand=AD", "The last card of a hand cannot build"),
        ("game=karusele&play=KS&take=KH&mine=3H,4S", "You built 7 last turn"),
        ("game=karusele&play=10S&take=3H,4S,3C&theirs2=3H,4S", "cannot be one term"),
        (
            "game=kasino&play=7D&take=7C&whole=1&last_hand=1",
            "In the last hand, clearing the table is no sweep",
        ),
        ("game=karusele&play=BROOM&whole=1", "the broom stays there"),
        ("game=kasino&must_capture=true&play=7D&table=7C", "may not be trailed"),
    ],
)
def test_addresses_of_the_first_release_open(client, query, words):
    assert words in text_of(client.get(f"/ask/?{query}"))


def test_what_a_card_could_take_has_its_own_headline_and_counts_the_card(client):
    page = ask(client, "play=J20&table=10H,10S")
    assert re.search(r"The best it can take .*10 \+ 10 = 20 10 points", page)
    assert "you may" not in page
    body = {"rules": {"game": "karusele"}, "table": ["10H", "10S"], "play": "J20"}
    assert call(client, "POST", "captures", body).json()["captures"][0]["points"] == 0


@pytest.mark.parametrize("query", ["hand=2C,3C,4C,5C,6C,8C", "theirs=5H"])
def test_a_position_that_play_cannot_reach_is_ruled_on_with_a_warning(client, query):
    page = ask(client, f"play=7D&take=7C&{query}")
    assert re.search("Yes, you may take that.* Play cannot lead to this", page)


@pytest.mark.parametrize(("deals", "words"), [([], ": a sweep"), ([TEN_NIL], "no longer count")])
def test_a_question_from_a_match_knows_the_score(client, deals, words):
    match = stored(deals=deals, sweeps_stop_at=10)
    address = client.get(f"/m/{match.key}/ask/").url
    page = client.get(f"{address}&play=7D&take=7C&whole=1&last_hand=no")
    assert words in text_of(page)
    assert words in text_of(Client().get(page.context["link"]))
    client.post(page.context["save"])
    history = client.get(f"/m/{match.key}/history/")
    assert words in text_of(history)
    link = re.search(r'href="([^"]+/rulings/\d+/)', history.text)[1]
    assert words in text_of(Client().get(link, follow=True))


def test_a_saved_build_says_no_more_of_the_hand_than_was_told(client):
    match = stored("karusele")
    client.post(f"/m/{match.key}/rulings/?play=3D&build=5C&holds=8")
    link = re.search(r'href="([^"]+/rulings/\d+/)', client.get(f"/m/{match.key}/history/").text)[1]
    assert client.get(link).url.endswith("play=3D&build=5C&holds=8")


@pytest.mark.parametrize("query", ["play=KD&take=KH", "play=BROOM&take=KH&whole=1"])
def test_a_plain_yes_is_sure_and_leaves_a_gap_for_a_build(client, query):
    page = ask(client, query)
    assert re.search("Add a build that was there.*Yes, you may take that", page)
    assert "Unless" not in page


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("sweeps_stop_at=10&sweeps_stopped=1", "because a side has reached 10"),
        ("sweeps=none", "clearing the table scores nothing"),
    ],
)
def test_a_capture_that_might_be_taken_for_a_sweep_says_that_it_is_none(client, query, why):
    asked = f"game=kasino&play=9H&take=6C,3D&{query}"
    assert re.search(f"Allowed, but it is no sweep .*{why}", ask(client, asked))
    assert "no sweep" not in ask(client, f"{asked}&table=KD")


def test_a_match_at_ten_to_one_needs_no_answer_to_say_that_sweeps_have_stopped(client):
    match = stored(deals=[{"points": [10, 1]}], sweeps_stop_at=10)
    address = client.get(f"/m/{match.key}/ask/").url
    page = client.get(f"{address}&tap=card:9H&tap=card:6C&tap=card:3D", follow=True)
    assert re.search("no sweep .* a side has reached 10", text_of(page))


def tapped(client, address, *taps):
    return client.get(address + "".join(f"&tap={tap}" for tap in taps), follow=True)


@pytest.mark.parametrize("in_a_match", [True, False])
def test_a_rule_that_is_tried_holds_for_that_question_alone(client, in_a_match):
    start = "/ask/?game=karusele&must_capture=true"
    if in_a_match:
        start = client.get(f"/m/{stored('karusele', must_capture=True).key}/ask/").url
    [(_, trial)] = client.get(f"{start}&play=KD&take=KH,KS,KC").context["verdict"].reversals
    page = tapped(client, trial, "does:could-take")
    assert re.search("These are not (the match's|your usual) rules", text_of(page))
    assert "three_faces" not in client.get(page.context["under_own_rules"]).url
    assert tapped(client, trial, "new").context["here"] == start
    emptied = tapped(client, trial, "card:KH", "card:KS", "card:KC", "card:KD")
    assert emptied.context["here"] == start


def test_a_new_question_has_the_rules_that_another_phone_has_given_the_match(client):
    match = stored()
    empty = client.get(f"/m/{match.key}/ask/").url
    services.change_rules(match, book_of(stored(face_values=False)).rules, False, {})
    page = tapped(client, empty, "card:QH", "card:7C", "card:5D")
    assert "No, you may not take that" in text_of(page)
    assert page.context["save"]
    redrawn = client.get(f"{empty}&tap=card:QH", headers={"HX-Request": "true"})
    assert "face_values=false" in redrawn.headers["HX-Redirect"]

    under_way = client.get(f"{empty}&play=QH&take=7C,5D")
    assert re.search("Yes, you may take that.*not the match's rules", text_of(under_way))
    assert not under_way.context["save"]


def test_a_whole_hand_gets_each_cards_best_capture_or_the_reason_for_none(client):
    cards = (f"card:{code}" for code in ["AH", "9D", "KS", "3C", "AC", "8H", "5D"])
    page = tapped(client, "/ask/?game=kasino", "does:could-take", *cards)
    prospects = page.context["verdict"].prospects
    best = {one.card: one.best and set(one.best.capture.take) for one in prospects}
    assert best == {"AH": {"AC", "8H", "5D"}, "9D": {"8H", "AC"}, "KS": {"8H", "5D"}, "3C": None}
    assert "The ace of hearts is 1 only on the table. From hand it is 14." in text_of(page)
    assert "Nothing. No card or sum on the table makes 3." in text_of(page)
    assert "Was that the whole table?" in text_of(page)
    fewer = tapped(client, page.context["here"], "card:AH")
    assert fewer.context["question"].held == ("9D", "KS", "3C")


def test_a_hand_is_kept_by_a_tab_and_has_at_most_four_cards(client):
    picking = tapped(client, "/ask/?game=kasino", "does:could-take", "card:AH", "card:9D")
    for tab in ("does:take", "does:could-take"):
        assert tapped(client, picking.context["here"], tab).context["question"].held == ("AH", "9D")
    more = ("card:KS", "card:3C", "pick:hand", "card:4C", "done")
    assert len(tapped(client, picking.context["here"], *more).context["question"].held) == 4


def test_the_best_capture_says_whether_it_is_a_sweep_and_another_hand_is_asked_again(client):
    asked = "game=kasino&play=9H&table=6C,3D"
    assert "maybe a sweep" in ask(client, asked)
    assert "a side has reached 10" in ask(client, f"{asked}&sweeps_stop_at=10&sweeps_stopped=1")
    assert "is no sweep" in ask(client, "game=kasino&play=AH&table=9C,5D&last_hand=1")
    answered = f"{asked}&whole=1&last_hand=no"
    assert "1 point sweep" in ask(client, answered)
    assert "maybe a sweep" in ask(client, f"{answered}&tap=pick:hand&tap=card:4C&tap=done")


def test_a_broom_that_is_put_down_gets_no_verdict_until_the_table_is_known(client):
    asked = "play=BROOM&does=trail"
    assert "That depends Was the table empty?" in ask(client, asked)
    assert "Yes, you may just put it down" in ask(client, f"{asked}&whole=1")
    assert "holds if this is the whole table" in ask(client, f"{asked}&whole=no&owns_build=no")
    assert "must take all the cards" in ask(client, f"{asked}&table=KH")


def test_an_ace_against_an_ace_teaches_that_an_ace_in_hand_is_fourteen(client):
    page = ask(client, "game=kasino&play=AD&table=AS")
    assert "It can take nothing here The ace of diamonds is 14 from hand" in page


def test_the_hint_for_removing_a_card_is_true_with_two_packs(client):
    start = "/ask/?game=kasino&packs=2&play=7D&take=5H"
    assert "a second tap adds a card's twin, and a third takes it off" in text_of(client.get(start))
    assert tapped(client, start, "card:5H").context["question"].loose == ("5H", "5H")
    assert tapped(client, start, "card:5H", "card:5H").context["question"].loose == ()


def test_lithuanian_names_a_card_as_its_players_do(client):
    page = client.get("/ask/?play=3D&build=5C", headers={"Accept-Language": "lt"})
    assert "Ar žaidėjo rankoje yra aštuonakė?" in text_of(page)


def test_a_page_that_was_left_open_looks_at_the_score_again_for_the_next_card(client):
    match = stored(deals=[TEN_NIL], sweeps_stop_at=10)
    then = client.get(f"/m/{match.key}/ask/").url + "&play=7D&take=7C&whole=1&sweeps_stopped=no"
    assert "no longer count" in ask(client, then.partition("?")[2] + "&tap=unplay&tap=card:7H")
