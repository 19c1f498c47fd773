"""Whole matches, from the home page to the finish, by the words on the screen."""

import pytest

from tests.records import TEN_NIL, record


def test_a_karusele_match_of_pairs(phone):
    phone.start_match("karusele", "Aino", "Eero", "Ona", "Jonas", pairs=True)
    phone.sees("Aino deals, 8 cards face up")
    for number in range(1, 6):
        phone.open_pad(number)
        phone.sees_question("What do Aino & Eero have?")
        phone.tap_tokens("J20 J15 J11 10D AS cards spades")
        phone.sees_points("+25", "+5")
        phone.press("Save the deal")
    phone.sees("Aino & Eero win!")
    phone.sees_totals(125, 25)

    phone.press("See every deal")
    phone.press("Deal 2", exact=True)
    phone.press("Correct it")
    phone.tap_tokens("J20")
    phone.press("Save the correction")
    phone.sees_totals(115, 35)

    phone.open_pad(6)
    phone.press("Ona & Jonas")
    phone.sees_question("What do Ona & Jonas have?")
    phone.tap_tokens("J20 2S spades")
    phone.press("Cards tied")
    phone.sees("1 point each")
    phone.press("Save the deal")
    phone.sees_totals(130, 50)
    phone.sees("Matches won Aino & Eero 1 Ona & Jonas 0")
    phone.press("Play again")
    phone.sees_totals(0, 0)


def test_a_kasino_match_of_three(phone):
    phone.start_match("kasino", "Aino", "Eero", "Ona")
    for number in (1, 2, 3):
        phone.open_pad(number)
        phone.tap_tokens("10D AS cards")
        phone.press("Next: Eero")
        phone.sees_exactly(".token--gap .token__foot", ["Aino"] * 3)
        phone.tap_tokens("AH")
        phone.press("Ona: + sweep")
        phone.press("Next: Ona")
        phone.sees_question("Ona has the rest. Right?")
        phone.press("Next: most spades")
        phone.sees_question("Who has the most spades?")
        phone.press("Aino", exact=True)
        phone.sees_points("+6", "+1", "+4")
        phone.press("Save the deal")
    phone.sees("Aino wins!")
    phone.sees_totals(18, 12, 3)

    phone.correct_deal(3)
    phone.sees_question("What needs correcting?")
    for _ in range(5):
        phone.add_sweep(2)
    phone.tap_tokens("10D")
    phone.sees_question("Who has this card?")
    phone.press("Ona", exact=True)
    phone.sees("Ona wins", within="#status")
    phone.press("Save the correction")
    phone.sees("Ona wins!")
    phone.sees_totals(19, 16, 3)


def test_the_other_games_are_one_tap_away(phone):
    phone.open()
    assert "Swedish Kasino" not in phone.texts("main")[0]
    phone.press("House rules and other games")
    phone.choose("Swedish Kasino")
    phone.type_names("Sven", "Maja")
    phone.press("Start the match")
    phone.open_pad(1)
    phone.tap_tokens("10D cards spades")
    phone.sees_in_row(1, "gets the rest")
    phone.press("Save the deal")
    phone.sees_totals(5, 6)


def test_a_claim_falls_short_and_then_holds(phone, server):
    phone.open_match(server.new_match(record(deals=[TEN_NIL])))
    phone.from_menu("Claim the win")
    phone.tap_tokens("10D AH")
    phone.press("Count the cards")
    phone.key_in(0, 18)
    phone.press("Count the spades", among="[data-main]")
    phone.key_in(0, 7)
    phone.press("Done")
    phone.sees("The claim is 1 point short.")
    phone.sees("Most spades, with 7.")
    phone.tap_tokens("AD")
    phone.press("Claim the win")
    phone.sees("Aino wins!")
    phone.sees_totals(16, 0)


@pytest.mark.parametrize("offline", [False, True])
def test_a_short_claim_that_was_answered_leaves_nothing_begun(phone, server, offline):
    phone.open_match(server.new_match(record(deals=[TEN_NIL])), "deals/2/claim/")
    if offline:  # then it is Save that hears the answer
        phone.page.route("**/preview/", lambda route: route.abort())
    phone.enter_pile(18, 7, "10D AH")
    if offline:
        phone.press("Claim the win")
    phone.sees("The claim is 1 point short.")
    phone.sees_tokens("10D AH")
    if offline:
        phone.leave_pad()
    else:
        phone.press("Play on")
    phone.sees_totals(10, 0)
    phone.sees_no_slips()


def test_double_taps_and_the_back_button_store_nothing_twice(phone, server):
    page = phone.page
    phone.open()
    phone.fill_start_form("kasino", "Aino", "Eero")
    page.get_by_role("button", name="Start the match").dblclick()
    phone.sees_totals(0, 0)
    key = phone.key
    page.go_back()
    phone.press("Carry on" if phone.shows(".carry-on") else "Start the match")
    phone.open_pad(1)
    assert phone.key == key
    phone.tap_tokens("AS cards spades")
    page.get_by_role("button", name="Save the deal").dblclick()
    page.wait_for_url(lambda url: "/deals/1/" not in url)
    page.reload()
    phone.open(f"/m/{key}/deals/1/enter/")
    phone.sees_totals(4, 6)
    assert len(server.state(key)["record"]["deals"]) == 1


def test_a_deal_is_entered_by_keyboard_and_by_its_labels(laptop, server):
    laptop.open_match(server.new_match(record()), "deals/1/enter/")
    laptop.sees_pad()
    page = laptop.page

    def use(name):
        button = page.get_by_role("button", name=name)
        for _ in range(40):
            if button.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"The keyboard cannot reach {name}")

    use("ace of spades")
    use("Most spades")
    use("Count")
    page.keyboard.type("20")
    page.keyboard.press("Enter")
    use("Aino: + sweep")
    use("Save the deal")
    laptop.sees_totals(4, 7)


def test_the_last_players_are_offered_and_easily_replaced(phone, server):
    phone.open_match(server.new_match(record(deals=[TEN_NIL] * 2)))
    phone.open()
    phone.touch(phone.page.locator("[name=name1]"))
    phone.page.keyboard.type("Ona")
    assert phone.typed_names() == ["Ona", "Eero"]
    phone.press("Start with other players")
    assert phone.typed_names() == ["", ""]
