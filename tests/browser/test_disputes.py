import re
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from referee import read_record
from referee.cards import Card
from referee.simulation import simulate_deal
from scoring.wording.names import card_name
from tests.records import record

VERDICT = ".verdict"


def point_at(phone, codes):
    for code in codes.split():
        phone.press(card_name(Card(code)), among="#pack button", exact=True)


def answer(phone, question, reply):
    asked = phone.page.locator(VERDICT).get_by_role("group", name=question)
    phone.touch(asked.get_by_role("button", name=reply, exact=True))


def rules(phone, words, taps):
    """The verdict is final, and on one screen with the picture and the whole pack."""
    expect(phone.page.locator(".verdict:is(.verdict--yes, .verdict--no)")).to_contain_text(words)
    for part in (".picture", VERDICT, "#pack"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
    pack, bar = (phone.page.locator(part).bounding_box() for part in ("#pack", "#bar"))
    assert pack["y"] + pack["height"] <= bar["y"] + 1
    assert phone.taps == taps


def question_of(phone):
    expect(phone.page.locator(".stale")).to_have_count(0)
    query = parse_qs(urlsplit(phone.url).query)
    return {name: value for name, value in query.items() if not name.startswith("pick")}


@pytest.mark.parametrize("script", [True, False])
def test_a_plain_capture(new_phone, script):
    phone = new_phone(java_script_enabled=script)
    phone.from_home("Referee")
    point_at(phone, "7D 5H 2C")
    rules(phone, "Yes, you may take that", taps=4)
    phone.sees("5 + 2 = 7")
    assert phone.url.endswith("/ask/?game=karusele&play=7D&take=5H,2C")


def test_an_illegal_capture_and_its_address(phone, new_phone):
    phone.open()
    phone.choose_game("kasino")
    phone.press("Referee")
    phone.page.wait_for_url(re.compile("game=kasino"))
    point_at(phone, "QS 8H 8C")
    rules(phone, "No, you may not take that", taps=5)
    point_at(phone, "8D")
    phone.sees("8, 8 and 8 make 24 but cannot be split")
    friend = new_phone()
    friend.open(phone.url)
    friend.sees("8, 8 and 8 make 24 but cannot be split")
    friend.press("See the rule")
    expect(friend.page.locator("#capture")).to_be_in_viewport()


def test_the_referee_has_the_house_rules_of_the_start_form_and_another_game_starts_afresh(phone):
    phone.open()
    phone.open_house_rules()
    phone.choose("No, she takes only one")
    phone.type("[name='karusele-worth.10D']", 0)  # no such worth, so it is left out
    phone.tap("[name=line_up][value=pairs]")
    phone.press("Referee")
    point_at(phone, "KD KH KS KC")
    phone.sees("No, you may not take that")
    phone.press("Game: Karuselė")
    phone.press("Kasino Finnish")
    phone.sees("Tap the card that is played.")
    assert phone.url.endswith("/ask/?game=kasino&players=pairs")


def test_a_build_from_a_match(phone, server):
    phone.open_match(server.new_match(record("karusele")))
    phone.ask_referee()
    point_at(phone, "AD")
    phone.press("Builds on cards")
    point_at(phone, "2H 5C")
    answer(phone, "Were any of these already in a build?", "No")
    answer(phone, "Does the player hold an eight?", "Yes")
    rules(phone, "Yes, you may build that", taps=7)
    phone.press("Save")
    phone.from_menu("History")
    phone.sees("1, 2 and 5 make a build of 8")


@pytest.mark.parametrize("script", [True, False])
def test_a_raised_build_in_cassino(new_phone, server, script):
    phone = new_phone(java_script_enabled=script)
    phone.open_match(server.new_match(record("cassino")))
    phone.ask_referee()
    point_at(phone, "2D")
    phone.press("Builds on cards")
    point_at(phone, "4H 4S")
    answer(phone, "Were any of these already in a build?", "Yes")
    phone.press("Done")
    answer(phone, "What was that build worth", "8")
    answer(phone, "Does the player hold a ten?", "Yes")
    rules(phone, "Yes, you may build that", taps=9)
    expect(phone.page.locator(".picture .build__value")).to_have_text("8")


def test_no_step_changes_the_question_by_itself(phone):
    phone.open("/ask/?game=cassino")
    expected = {"game": ["cassino"]}
    for card, change in (
        ("10C", {"play": ["10C"]}),
        ("5H", {"take": ["5H"]}),
        ("3C", {"take": ["5H,3C"]}),
        ("2D", {"take": ["5H,3C,2D"]}),
    ):
        point_at(phone, card)
        expected |= change
        assert question_of(phone) == expected
    for choice in ("Builds on cards", "Takes nothing"):
        phone.tap("#played")
        phone.press(choice)
        question_of(phone)
    for tab in ("What can it take?", "May this take these?"):
        phone.press(tab)
        question_of(phone)
    answer(phone, "Were any of these in a build?", "Yes")
    for look in ("Add other cards", "Add a build", "Show the whole hand", "Cancel"):
        point_at(phone, "9C")
        assert question_of(phone) == expected
        phone.press(look)
    phone.press("Points and house rules", among="summary")
    phone.reload()
    assert question_of(phone) == expected


def test_the_bar_shows_what_lies_below_the_pack_even_while_a_question_waits(phone, server):
    phone.open_match(server.new_match(record()), "ask/")
    point_at(phone, "9H 6C 3D")
    phone.sees("Was that the whole table?")
    for name in ("Start again", "The rule", "Send", "Save"):
        expect(phone.page.locator("#bar").get_by_text(name)).to_be_in_viewport(ratio=1)
    address = phone.url
    phone.press("The rule", among="#bar a")
    expect(phone.page.locator("#why")).to_be_in_viewport()
    assert phone.url == address
    phone.press("Start again")
    expect(phone.page.get_by_text("Tap the card that is played.").first).to_be_in_viewport()


def test_a_hand_of_four_shows_its_four_captures_above_the_pack(phone):
    phone.open("/ask/?game=karusele")
    phone.press("What can it take?")
    point_at(phone, "7D QH 9C J15 5H 2C 10S")
    phone.sees("10 + 5 = 15")
    expect(phone.page.locator(".prospects li")).to_have_count(4)
    for part in (".prospects", "#pack"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_question_after_a_change_of_rules_on_another_phone_has_the_new_pack(
    phone, new_phone, server
):
    links = server.new_match(record("karusele"))
    phone.open_match(links, "ask/")
    other = new_phone()
    other.open_match(links, "rules/")
    other.choose("54 cards")
    other.tap(".dock .button--main")
    other.sees_next_deal(1)
    point_at(phone, "7D")
    expect(phone.page.locator("#pack button")).to_have_count(54)
    point_at(phone, "7C")
    phone.sees("Yes, you may take that")
    assert phone.shows("[form=save]")


def give_a_penalty(phone, name):
    phone.ask_referee()
    phone.press("Something went wrong")
    phone.press("A build without the card")
    phone.press(name)
    phone.sees_on_slip("Deal 1", f"Penalty or bonus: {name} −")


def test_a_penalty_from_the_referee_waits_on_the_pad_and_is_saved_with_the_deal(phone, server):
    phone.open_match(server.new_match(record("karusele")))
    for _ in range(2):
        give_a_penalty(phone, "Eero")
        phone.reload()
    phone.sees_on_slip("Deal 1", "Penalty or bonus: Eero −2")
    phone.open_pad()
    phone.tap_tokens("J20 cards")
    phone.save()
    phone.sees_totals(12, 16)


def test_a_penalty_stays_with_its_side_when_another_player_leaves(phone, server):
    phone.open_match(server.new_match(record("cassino", sides=3)))
    give_a_penalty(phone, "Eero")
    phone.change_players("leave", leaving="Aino")
    phone.open_pad()
    phone.tap_tokens("cards")
    phone.save()
    phone.sees_totals(2, 8)
    phone.sees_no_slips()


def test_a_penalty_is_for_the_deal_after_one_that_still_waits_to_be_sent(phone, server):
    phone.open_match(server.new_match(record("karusele")))
    phone.page.route("**/save/", lambda route: route.fulfill(status=503))
    phone.open_pad()
    phone.tap_tokens("J20 cards")
    phone.save()
    phone.page.wait_for_url(re.compile(r"/m/\w+/$"))  # the pad leaves for the scoreboard by itself
    phone.sees_slips("waiting")
    phone.ask_referee()
    for name in ("Something went wrong", "A build without the card", "Eero"):
        phone.press(name)
    phone.sees_on_slip("Deal 2", "Penalty or bonus: Eero −1")


def test_a_claim_owns_up_to_a_penalty_that_it_does_not_count(phone, server):
    links = server.new_match(record(builds=True))
    phone.open_match(links)
    give_a_penalty(phone, "Aino")
    phone.open_match(links, "deals/1/claim/")
    phone.sees("allow for it yourselves: Aino −1")


def test_a_table_that_types_its_points_is_reminded_of_the_penalty(phone, server):
    phone.open_match(server.new_match(record("karusele")))
    give_a_penalty(phone, "Eero")
    phone.open_pad()
    phone.from_pad_menu("[data-do=typePoints]")
    phone.sees("Count this in when you type the points: Eero −1")


@pytest.mark.parametrize("script", [True, False])
def test_a_learner_errs_takes_the_hint_and_goes_on(new_phone, script):
    phone = new_phone(java_script_enabled=script)

    def press(name):
        phone.page.wait_for_timeout(550 * script)  # sooner, it would count as a double tap
        phone.press(name)

    phone.from_home("Rules")
    press("Learn in five minutes")
    press("It takes nothing")
    phone.sees("Hint: Look for another 7.")
    phone.tap_cards("7C")
    press("Take these")
    phone.sees("Right!")
    press("Go on")
    phone.sees("Lesson 2 of 9")


def test_taps_without_a_connection_are_answered_when_it_is_back(phone):
    phone.open("/ask/")
    phone.go_offline()
    point_at(phone, "7D 5H 2C")
    phone.sees("No connection")
    phone.go_online()
    phone.sees("5 + 2 = 7")


def test_a_double_tap_on_the_played_card_plays_nothing(phone, server):
    phone.open_match(server.new_match(record()), "follow/")
    phone.tap_cards("2H 5C KD 9S")
    phone.press("These are on the table")
    phone.page.wait_for_selector("#next-card")
    phone.page.clock.set_fixed_time(phone.page.evaluate("Date.now()") / 1000 + 60)
    phone.open(phone.url + "?play=4H")
    trail = phone.page.get_by_role("button", name="Leave it on the table").bounding_box()
    spot = (trail["x"] + trail["width"] / 2, trail["y"] + trail["height"] / 2)
    phone.back()
    phone.page.touchscreen.tap(*spot)
    phone.sees("What does it do?")
    phone.page.touchscreen.tap(*spot)
    phone.reload()
    phone.sees("48 cards to play")


def test_rules_are_agreed_sent_and_played(phone, new_phone, server):
    phone.open("/rules/?game=kasino")
    phone.press("Points and house rules")
    phone.choose("Yes, every time")
    phone.press("More rules")
    phone.type("[name=sweeps_stop_at]", 10)
    phone.type("[name='worth.10D']", 3)
    agreed = "?game=kasino&worth.10D=3&sweeps=count&sweeps_stop_at=10"
    phone.page.wait_for_url(lambda url: url.endswith(agreed))
    friend = new_phone()
    friend.open(phone.url)
    expect(friend.page.get_by_label("At what score do sweeps stop?")).to_have_value("10")
    expect(friend.page.get_by_role("spinbutton", name="Ten of diamonds")).to_have_value("3")
    friend.press("Start a match with these")
    friend.sees("Every sweep scores")
    friend.type_names("Aino", "Eero")
    friend.send_start_form()
    friend.sees_next_deal(1)
    played = server.state(friend.key)["record"]["rules"]
    assert (played["game"], played["sweeps"], played["sweeps_stop_at"]) == ("kasino", "count", 10)


@pytest.mark.slow
def test_a_whole_deal_is_followed_into_the_match(phone, server):
    match = record("karusele", sides=[["Aino", "Eero"], ["Ona", "Jonas"]])
    deal = simulate_deal(read_record(match).rules, 4, 2, 1, Random(2))
    assert any(move.build for move in deal.moves)
    links = server.new_match(match)
    phone.open_match(links)
    phone.from_menu("Follow a deal")
    phone.tap_cards(" ".join(deal.table))
    phone.press("These are on the table")
    for number, move in enumerate(deal.moves):
        phone.tap(f"button[name=play][value='{move.play}']")
        phone.sees("What does it do?")
        offers = phone.page.locator("button[name=take]").all()
        takes = [offer.get_attribute("value") for offer in offers]
        same = [take for take in takes if set(take.split(",")) == set(move.take)]
        if same:
            phone.tap(f"button[name=take][value='{same[0]}']")
        elif move.take or move.build:
            phone.press("Build, or take other cards")
            phone.tap_cards(" ".join(move.take or move.build))
            phone.press("Take these" if move.take else "Build on these")
        else:
            phone.press("Leave it on the table")
        if number == 20:
            phone.sees("27 cards to play")
            phone.reload()
            phone.press("Undo", exact=True)
            phone.sees("28 cards to play")
            phone.press("Redo")
    phone.press("Save the deal")
    phone.sees_next_deal(2)
    [entered] = server.state(links["key"])["record"]["deals"]
    assert [set(pile) for pile in entered["piles"]] == [set(pile) for pile in deal.piles]
    phone.open_deal(1)
    phone.press("Step through the moves")
    phone.press("To the end")
    phone.sees("48 / 48")


@pytest.mark.parametrize("language", ["en", "lt", "fi"])
@pytest.mark.parametrize(
    "query",
    [
        "game=karusele&players=pairs&raise_builds=true&must_capture=true&broom_on_empty=kept",
        "game=kasino&players=4&extra_spades=true&last_capture_point=true&sweeps_stop_at=10"
        "&face_values=false&sweeps=cancel&draw=pakka",
        "game=kasino&players=pairs&packs=2&builds=true&extra_spades=true&last_capture_point=true"
        "&sweeps_stop_at=10&last_hand_sweeps=true&face_values=false&must_capture=true&draw=pakka"
        "&finish=count-out&target=50&deals=9&worth.aces=2&worth.10D=3&worth.2S=4&worth.cards=2"
        "&worth.spades=3&worth.sweep=2&worth.last_capture=2",
    ],
)
def test_the_rulebook_prints_on_one_page(new_phone, query, language):
    phone = new_phone(locale=language)
    phone.open(f"/rules/?{query}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(format=paper))) == 1, paper
