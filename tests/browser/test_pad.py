"""What is on the pad's screen is what is saved."""

import pytest

from tests.records import CARDS_TIED, record

TWENTY_FIVE_WITH_EIGHT_SPADES = (
    "3S 4S 5S 6S 7S 8S 9S 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH 2C 3C 4C 5C"  # with AS and 10D
)


@pytest.fixture
def pad(phone, server):
    def open_pad(*arguments, **options):
        given = record(*arguments, **options)
        phone.open_match(server.new_match(given), f"deals/{len(given['deals']) + 1}/enter/")
        phone.sees_pad()
        return phone

    return open_pad


def saved_deal(phone, server):
    return server.state(phone.key)["record"]["deals"][-1]


@pytest.mark.parametrize("leaves_the_grid", [False, True])
def test_a_whole_pile_knows_better_than_a_guess(pad, leaves_the_grid):
    phone = pad()
    phone.tap_tokens("10D AS cards spades")
    phone.sees_points("+6", "+4")
    phone.whole_pile()
    phone.list_cards(TWENTY_FIVE_WITH_EIGHT_SPADES)
    phone.sees("25 cards, 8 spades")
    if leaves_the_grid:
        phone.press("Show only the point cards")
        phone.sees_prizes("spades")
    phone.sees_points("+5", "+5")
    phone.save()
    phone.sees_totals(5, 5)


def test_counts_know_better_than_a_guess(pad):
    phone = pad()
    phone.tap_tokens("10D AS cards spades")
    phone.count(25, 8)
    phone.sees_prizes("spades")
    phone.sees_points("+5", "+5")
    phone.save()
    phone.sees_totals(5, 5)


def test_a_look_at_the_grid_or_the_keypad_leaves_the_guesses_alone(pad):
    phone = pad()
    phone.tap_tokens("10D cards spades")
    phone.whole_pile()
    phone.list_cards("5H 5H")
    phone.from_pad_menu("[data-do=count][value=cards]")
    phone.key_in(0, 3)
    phone.tap("[data-do=erase]", ".top [data-do=back]")
    phone.sees_prizes("cards spades")
    phone.sees_points("+5", "+5")


def test_a_double_tap_skips_no_pile(pad):
    phone = pad(sides=4)
    phone.tap_tokens("AS")
    phone.page.locator("[data-main]").dblclick()
    assert phone.texts(".question") == ["What does Eero have?"]


def test_the_rest_has_no_grid_of_its_own(pad):
    phone = pad(sides=3)
    phone.tap_tokens("AS")
    phone.go_on()
    phone.go_on()
    phone.tap(".top .popover summary")
    assert phone.shows("[data-do=checkAll]")
    assert not phone.shows("[data-do=wholePile]")


def test_counts_that_are_forgotten_take_no_part(pad, server):
    phone = pad()
    phone.enter_pile(25, 8, "10D AS")
    phone.tap_tokens("cards")
    phone.press("Forget the counts")
    phone.tap_tokens("cards")
    phone.sees_points("+4", "+6")
    phone.save()
    phone.sees_totals(4, 6)
    assert saved_deal(phone, server)["piles"][0] == {"point_cards": ["10D", "AS"]}


def test_more_than_the_pack_holds_cannot_be_saved(pad):
    phone = pad()
    phone.count(spades=14)
    phone.sees("That is more than the 13 in the pack.")
    phone.sees_exactly("[data-main]", ["Count the spades"])


def test_swapping_moves_all_that_a_side_has(pad):
    phone = pad(last_capture_point=True)
    phone.tap_tokens("10D spades last")
    phone.add_sweep(0)
    phone.add_sweep(0)
    phone.sees_points("+7", "+6")
    phone.swap_piles()
    phone.sees_question("What does Eero have?")
    phone.sees_points("+6", "+7")
    phone.save()
    phone.sees_totals(6, 7)


def test_the_rest_is_shown_above_save(pad):
    phone = pad()
    phone.tap_tokens("AS AH AD cards")
    chips = phone.run(
        "return [...document.querySelectorAll('.pile[data-side=\"1\"] .chip > *')]"
        ".map((chip) => chip.ariaLabel)"
    )
    assert chips == ["ace of clubs", "ten of diamonds", "two of spades", "Most spades"]


def test_saving_with_nothing_tapped_asks_first(pad, server):
    phone = pad()
    phone.add_sweep(0)  # as is done during play
    phone.save()
    phone.sees_question("No card is tapped. Does Eero get everything?")
    phone.go_on()  # as a double tap on Save would
    phone.sees_question("What does Aino have?")
    assert server.state(phone.key)["record"]["deals"] == []
    phone.save()
    phone.press("Yes, save it")
    phone.sees_totals(1, 10)


def test_a_token_shows_its_pot(pad):
    phone = pad(deals=[CARDS_TIED])
    phone.sees_exactly(".token--prize .token__foot", ["2 pts", "2 pts"])
    phone.tap_tokens("cards")
    phone.sees_points("+2", "+9")


def test_a_tie_is_one_tap_and_a_count_replaces_it_in_a_correction(pad, server):
    phone = pad()
    phone.tap_tokens("AS spades")
    phone.tie("cards")
    phone.sees("The points carry over.")
    phone.save()
    phone.sees("Cards were tied: worth 2 next deal.")
    phone.correct_deal(1)
    phone.sees("Tied", within=".token--prize")
    phone.count(cards=27)
    phone.press("Save the correction")
    phone.sees_totals(4, 6)
    assert saved_deal(phone, server)["most"] == {"spades": [0]}


def test_a_half_tapped_correction_opens_again_at_the_pile_where_it_was_left(phone, server):
    phone.open_match(server.new_match(record(sides=3, deals=[{"points": [1, 2, 3]}])))
    phone.correct_deal(1)
    phone.tap_cards_instead()
    phone.tap_tokens("2S")
    phone.reload()
    phone.sees_question("What does Aino have?")
    phone.press("Next: Eero")
    phone.sees_tokens("")


def test_four_sides_with_an_empty_pile_and_a_tie(pad):
    phone = pad(sides=4)
    phone.tap_tokens("10D")
    phone.press("Next: Eero")
    phone.tap_tokens("cards")
    phone.press("Next: Ona")
    phone.press("Next: Jonas")
    phone.tap_tokens("AS")  # which was not Jonas's after all
    phone.tap_side(2)
    phone.press("Next: most spades")
    assert not phone.shows("[data-main]")
    phone.press("It’s a tie")
    phone.tap_side(0)
    assert not phone.shows("[data-save]")
    phone.tap_side(2)
    phone.sees_points("+2", "+1", "+1", "+4")
    phone.save()
    phone.sees_totals(2, 1, 1, 4)
    phone.sees("Spades were tied: worth 4 next deal.")


def test_counting_among_four_ends_on_the_whole_deal(pad):
    phone = pad(sides=4)
    phone.tap_tokens("10D cards")
    for _ in range(4):
        phone.go_on()
    phone.press("Count them")
    for side, spades in enumerate((1, 2, 6)):
        phone.key_in(side, spades)
    phone.sees_boxes(1, 2, 6, 4)
    phone.sees("Ona has the most")
    phone.press("Done")
    phone.sees_question("Is this right?")
    phone.sees_exactly(".token__foot", [*["Jonas"] * 4, "Aino", "Jonas", "Aino", "Ona"])
    phone.save()
    phone.sees_totals(3, 0, 2, 5)


def test_a_check_shows_where_the_piles_disagree(pad):
    phone = pad()
    phone.check_all()
    phone.enter_pile(26, 6, "AS AH 10D")
    phone.press("Next: Eero")
    phone.enter_pile(26, 6, "AH AD AC 2S")
    phone.sees("The ace of hearts is in two piles")
    phone.sees("These piles hold 12 spades; one is missing.")
    phone.tap_tokens("AH")
    phone.count(spades=7)
    phone.sees("The piles agree.")
    phone.save()
    phone.sees_totals(4, 5)


def test_twins_are_tapped_one_by_one_and_wait_for_a_connection(phone, server):
    phone.open_match(server.new_match(record(packs=2)))
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.open_pad(1)
    aces, tens = (phone.page.locator(f".token[value='{code}']") for code in ("AS", "10D"))
    for twin in (aces.first, aces.last, tens.last):
        phone.touch(twin)
    assert [twin.get_attribute("aria-pressed") for twin in tens.all()] == ["false", "true"]
    phone.tap_tokens("cards")
    phone.tie("spades")
    phone.save()
    phone.open_slip(phone.slip("Deal 1"))
    phone.sees_tokens("AS AS 10D")
    phone.save()
    phone.go_online()
    phone.sees_totals(5, 10)


def test_taps_on_the_grid_of_two_packs_count_up_to_what_other_piles_leave(pad):
    phone = pad(sides=6, packs=2)
    phone.whole_pile()
    for shown in ("1 card,", "2 cards,", "0 cards,", "1 card,"):
        phone.list_cards("5H")
        phone.sees(shown, within="[data-counted]")
    phone.press("Next: Eero")
    phone.whole_pile()
    for shown in ("1 card,", "0 cards,"):
        phone.list_cards("5H")
        phone.sees(shown, within="[data-counted]")


def test_own_piles_by_eye(new_phone, server):
    links, aino, eero = server.new_match(record()), new_phone(), new_phone()
    aino.open_match(links, "deals/1/together/side/?side=0")
    aino.tap_tokens("AS cards")
    aino.press("Hand in this pile")
    aino.sees("most cards, fewer spades")
    eero.open_match(links, "deals/1/together/side/?side=1")
    eero.sees_question("Eero has the rest. Right?")
    eero.add_sweep(1)
    eero.press("Hand in this pile")
    eero.press("Save the deal")
    aino.sees_totals(2, 9)


def test_a_count_in_an_own_pile_knows_better_than_another_phones_guess(phone, server):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/together/side/?side=0")
    phone.tap_tokens("10D")
    phone.press("Hand in this pile")
    phone.open_own_pile(1)
    phone.sees_prizes("cards spades")
    phone.count(cards=20)
    phone.sees_points("+3", "+7")
    phone.press("Hand in this pile")
    phone.press("Save the deal")
    phone.sees_totals(3, 7)


def test_an_offline_scoreboard_adds_nothing_after_the_target(phone, server):
    phone.open_match(server.new_match(record(deals=[{"points": [14, 2]}])))
    phone.wait_for_spare_pad()
    phone.go_offline()
    for number in (2, 3):
        phone.open_pad(number)
        phone.tap_tokens("10D AS")
        phone.save()
        phone.sees_offline_totals(17, 9)
        phone.sees("That reaches the target.")
    phone.go_online()
    phone.sees("Deals entered after the win are not counted.")
    phone.sees_totals(17, 9)


WITH_SURNAMES = [
    ["Aldona Vasiliauskienė", "Genovaitė Marcinkevičienė"],
    ["Antanas Balčiūnas", "Bronislava Steponavičiūtė-Račienė"],
]


def test_the_keys_stay_put_when_a_warning_and_a_winner_appear(new_phone, server):
    phone = new_phone(locale="lt", viewport={"width": 360, "height": 640})
    nearly_won = record("karusele", [{"points": [110, 40]}], sides=WITH_SURNAMES)
    phone.open_match(server.new_match(nearly_won), "deals/2/enter/")
    phone.sees_pad()
    top_of_zero = "return document.querySelector('.keypad__zero').getBoundingClientRect().top"
    phone.type_points(70)
    before = phone.run(top_of_zero)
    phone.key_in(1, 4)
    phone.wait_for(".status__warning")
    phone.wait_for(".status__verdict")
    assert phone.run(top_of_zero) == before


def test_save_is_on_the_screen_for_pairs_with_surnames(pad):
    phone = pad("karusele", sides=WITH_SURNAMES)
    phone.tap_tokens("J20")
    phone.sees_question("What do Aldona & Genovaitė have?")
    assert phone.overflow()[1] == 0
