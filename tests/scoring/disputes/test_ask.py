import html
import re

import pytest
from django.test import Client

from referee.formats.positions import read_dispute
from referee.games.laws import Law
from referee.play.rulings import judge
from scoring.disputes.inquiry import question_about
from scoring.disputes.question_address import question_address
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
    assert "sweep" not in ask(client, "game=kasino&play=7D&take=7C")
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
    assert "Does the player hold an 8?" in ask(client, "play=3D&build=5C")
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
    sent = "game=karusele&play=7D&take=5H&take=2C&take=J20&hand=9S&kasino-ties=drop"
    assert client.get(f"/ask/?{sent}&switch=kasino").url == "/ask/?game=kasino&play=7D&take=5H,2C"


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
        ("game=kasino&play=7D&take=7C&whole=1&last_hand=1", "in the last hand that is no sweep"),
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


def test_a_plain_yes_says_that_it_assumes_no_build(client):
    assert "Unless a build was involved" in ask(client, "play=KD&take=KH")
    assert "Unless one of these was in a build" in ask(client, "game=cassino&play=5D&take=5H")
    assert "Unless" not in ask(client, "game=kasino&play=KD&take=KH")


def test_a_page_that_was_left_open_looks_at_the_score_again_for_the_next_card(client):
    match = stored(deals=[TEN_NIL], sweeps_stop_at=10)
    then = client.get(f"/m/{match.key}/ask/").url + "&play=7D&take=7C&whole=1&sweeps_stopped=no"
    assert "no longer count" in ask(client, then.partition("?")[2] + "&tap=unplay&tap=card:7H")
