import pytest
from playwright.sync_api import expect

from referee.cards import Card
from scoring.wording.names import card_name
from tests.records import TEN_NIL, record


def card(phone, code):
    return phone.page.get_by_role("checkbox", name=card_name(Card(code)), exact=True)


def test_a_karusele_match_of_pairs(phone):
    phone.start_match("karusele", "Aino", "Eero", "Ona", "Jonas", pairs=True)
    phone.sees("Aino deals, with 8 cards face up.")
    for number in range(1, 6):
        phone.press(f"Enter deal {number}")
        phone.enter_pile(33, 9, "J20 J15 J11 10D AS")
        phone.sees("23 cards, 4 spades")
        phone.press("Save the deal")
    phone.sees("Aino & Eero win")
    phone.sees_totals(125, 25)

    phone.press("Deal 2", exact=True)
    phone.press("Correct it")
    phone.tap_cards("J20")
    phone.press("Save the correction")
    phone.sees_totals(115, 35)

    phone.press("Enter deal 6")
    phone.turn_to(1)
    phone.enter_pile(28, 7, "J20 2S")
    phone.press("Save the deal")
    phone.sees("Aino & Eero win")
    phone.sees_totals(130, 50)
    phone.press("Rematch")
    phone.sees_totals(0, 0)
    phone.sees("Matches won: Aino & Eero 1, Ona & Jonas 0")


def test_a_kasino_match_of_three(phone):
    phone.start_match("kasino", "Aino", "Eero", "Ona")
    for number in (1, 2, 3):
        phone.press(f"Enter deal {number}")
        phone.enter_pile(24, 6, "10D AS")
        phone.press("Next: Eero")
        expect(card(phone, "10D")).to_be_disabled()
        phone.enter_pile(16, 4, "AH")
        phone.press("Ona: one sweep more")
        phone.sees("Ona, the rest: 12 cards, 3 spades")
        phone.press("Save the deal")
    phone.sees("Aino wins")
    phone.sees_totals(18, 3, 12)

    phone.press("Correct it")
    for _ in range(5):
        phone.press("Ona: one sweep more")
    phone.tap_cards("10D")
    phone.press("Save the correction")
    phone.sees("Ona wins")
    phone.sees("The highest total wins.")
    phone.sees_totals(16, 3, 19)


@pytest.mark.parametrize(
    ("rules", "cards", "spades", "point_cards", "sweeps"),
    [
        ({"game": "karusele"}, 30, 8, "J20 10D AS AH", 0),
        ({"game": "karusele"}, 55, 13, "J20 J15 J11 10D 2S AS AH AD AC", 0),
        ({"game": "karusele"}, 2, 0, "", 0),
        ({"game": "kasino"}, 12, 3, "2S AC", 3),
        ({"game": "kasino", "last_capture_point": True}, 26, 7, "AS", 1),
    ],
)
def test_the_tap_budget(phone, server, rules, cards, spades, point_cards, sweeps):
    phone.open_match(server.new_match(record(**rules)), "deals/1/enter/")
    phone.enter_pile(cards, spades, point_cards)
    for _ in range(sweeps):
        phone.press("Eero: one sweep more")
    phone.sees(f"{13 - spades} spade")
    if rules.get("last_capture_point"):
        phone.give_last_capture(1)
    assert phone.overflow() == (0, 0)
    typed_into = "input:not([type=radio], [type=checkbox], [type=hidden], [readonly]), textarea"
    assert phone.page.locator(typed_into).locator("visible=true").count() == 0
    phone.press("Save the deal")
    phone.sees("Enter deal 2")
    assert phone.taps <= len(point_cards.split()) + sweeps + 4
    (saved,) = server.state(phone.key)["record"]["deals"]
    assert saved["piles"][0] == {"cards": cards, "spades": spades} | {
        "point_cards": point_cards.split()
    }
    assert saved.get("sweeps", []) == [1] * sweeps


def test_only_possible_counts_are_offered(phone, server):
    phone.open_match(server.new_match(record()), "deals/1/enter/")
    spades = phone.page.get_by_role("radiogroup", name="Spades").get_by_role("radio", disabled=True)
    expect(spades.locator("..")).to_have_text(["12", "13"])
    phone.tap_cards("AS 2S")
    expect(spades.locator("..")).to_have_text(["0", "1"])


def test_a_pile_entered_for_the_wrong_side_is_swapped(phone, server):
    phone.open_match(server.new_match(record()), "deals/1/enter/")
    phone.enter_pile(40, 8, "10D")
    phone.turn_to(1)
    phone.press("Swap the piles")
    phone.sees("Aino, the rest: 12 cards, 5 spades")
    phone.press("Save the deal")
    phone.sees_totals(5, 5)


def test_the_app_counts_a_whole_pile(phone, server):
    phone.open_match(server.new_match(record("karusele")), "deals/1/enter/")
    phone.tap_cards("J20")
    phone.whole_pile()
    phone.tap_cards("3S 2S KH BROOM")
    phone.sees("This pile: 5 cards, 2 spades")
    phone.press("Save the deal")
    phone.sees_totals(12, 18)


def test_a_check_shows_where_the_piles_disagree(phone, server):
    phone.open_match(server.new_match(record()), "deals/1/enter/")
    phone.check_all()
    phone.enter_pile(26, 6, "AS AH 10D")
    phone.press("Next: Eero")
    phone.enter_pile(26, 6, "AH AD AC 2S")
    phone.sees("The ace of hearts is in two piles")
    phone.sees("These piles hold 12 spades; one is missing.")
    phone.tap_cards("AH")
    phone.count(spades=7)
    phone.sees("The piles agree.")
    phone.press("Save the deal")
    phone.sees_totals(4, 5)


def test_a_claim_falls_short_and_then_holds(phone, server):
    phone.open_match(server.new_match(record(deals=[TEN_NIL])))
    phone.press("Claim")
    phone.enter_pile(18, 7, "10D AH")
    phone.sees("The claim is 1 point short.")
    phone.tap_cards("AD")
    phone.press("Make the claim")
    phone.sees("the claim held")
    phone.sees_totals(16, 0)


def test_double_taps_and_the_back_button_store_nothing_twice(phone, server):
    page = phone.page
    phone.open()
    phone.fill_start_form("kasino", "Aino", "Eero")
    page.get_by_role("button", name="Start the match").dblclick()
    phone.sees_totals(0, 0)
    key = phone.key
    page.go_back()
    phone.press("Start the match")
    phone.press("Enter deal 1")
    assert phone.key == key
    phone.enter_pile(30, 8, "AS")
    page.get_by_role("button", name="Save the deal").dblclick()
    page.wait_for_url(lambda url: "/deals/1/" not in url)
    page.reload()
    phone.open(f"/m/{key}/deals/1/enter/")
    phone.sees_totals(4, 6)
    assert len(server.state(key)["record"]["deals"]) == 1


def test_twins_are_tapped_one_by_one_and_wait_for_a_connection(phone, server):
    page = phone.page
    phone.open_match(server.new_match(record(packs=2)))
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.press("Enter deal 1")
    for twin in (card(phone, "AS").first, card(phone, "AS").last, card(phone, "10D").last):
        phone.touch(twin)
    phone.give_majority("cards", 0)
    phone.tie("spades")
    phone.press("Save the deal")
    phone.open_slip(phone.slip("Deal 1"))
    expect(page.locator("[name=pile0-points]:checked")).to_have_count(3)
    phone.press("Save the deal")
    phone.go_online()
    phone.sees_totals(5, 10)


def test_taps_on_the_grid_of_two_packs_count_one_two_none(phone, server):
    phone.open_match(server.new_match(record(packs=2)), "deals/1/enter/")
    phone.whole_pile()
    place = phone.page.locator(".pad--0 .pick--twins:has([value=AS])")
    for count in (1, 2, 0):
        phone.touch(place)
        for name in ("listed", "points"):
            expect(phone.page.locator(f"[name=pile0-{name}]:checked")).to_have_count(count)


def test_a_twin_stays_free_until_other_piles_hold_both(phone, server):
    phone.open_match(server.new_match(record(sides=6, packs=2)), "deals/1/enter/")
    for side, free in ((1, 1), (5, 0)):
        phone.touch(card(phone, "AS").first)
        phone.turn_to(side)
        expect(card(phone, "AS").and_(phone.page.locator(":enabled"))).to_have_count(free)


def test_the_other_games_are_one_tap_away(phone):
    phone.open()
    expect(phone.page.get_by_role("radio", name="Swedish Kasino")).to_be_hidden()
    phone.press("Other games")
    phone.choose("Swedish Kasino")
    for number, name in enumerate(("Sven", "Maja"), 1):
        phone.page.locator(f"[name=name{number}]").fill(name)
    phone.press("Start the match")
    phone.press("Enter deal 1")
    phone.enter_pile(30, 8, "10D")
    phone.give_last_capture(1)
    phone.press("Save the deal")
    phone.sees_totals(5, 6)


def test_a_card_whose_twin_is_in_another_pile_can_be_untapped(phone, server):
    phone.open_match(server.new_match(record(sides=6, packs=2)), "deals/1/enter/")
    phone.whole_pile()
    first, second = (phone.page.locator(f".pad--{n} .pick--twins:has([value='5H'])") for n in "01")
    phone.touch(first)
    phone.page.mouse.wheel(0, 400)
    phone.press("Next: Eero")
    expect(phone.page.locator(".tabs")).to_be_in_viewport(ratio=1)
    phone.touch(second)
    expect(second.locator(".twin")).to_be_disabled()
    phone.touch(second)
    expect(second.locator(":checked")).to_have_count(0)


def test_the_pad_for_two_packs_fits_the_screen(phone, server):
    phone.open_match(server.new_match(record(packs=2)), "deals/1/enter/")
    phone.touch(card(phone, "10D").first)
    phone.sees("Eero, the rest")
    assert phone.overflow() == (0, 0)


def test_a_deal_is_entered_by_keyboard_and_by_its_labels(laptop, server):
    laptop.open_match(server.new_match(record()), "deals/1/enter/")
    page = laptop.page

    def go_to(target, key="Tab"):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press(key)
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
        pytest.fail(f"The keyboard cannot reach {target}")

    go_to(card(laptop, "AS"))
    page.keyboard.press("Space")
    for group, count in (("Cards", "20"), ("Spades", "8")):
        keys = page.get_by_role("radiogroup", name=group)
        go_to(keys.get_by_role("radio", disabled=False).first)
        go_to(keys.get_by_role("radio", name=count, exact=True), "ArrowRight")
    go_to(page.get_by_role("button", name="Aino: one sweep more"))
    page.keyboard.press("Enter")
    go_to(page.get_by_role("button", name="Save the deal"))
    page.keyboard.press("Enter")
    laptop.sees_totals(4, 7)
