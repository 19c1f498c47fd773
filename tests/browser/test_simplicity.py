"""How much the screens ask of a player: controls, taps, scrolling and requests."""

import pytest

from tests.browser.table_screens import FOUR, LONG_NAMES
from tests.records import record

CONTROLS = """
return [...document.querySelectorAll("a[href], button, input, select, summary, textarea")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true })).length;
"""
LOOK_ALIKES = [["Marjatta"], ["Marjaana"], ["Johanna"], ["Johannes"]]


def tokens_at(phone):
    return phone.run(
        "return [...document.querySelectorAll('[data-do=token]')]"
        ".map((token) => token.getBoundingClientRect().y)"
    )


@pytest.mark.parametrize("language", ["en", "fi", "lt"])
def test_four_at_kasino_meet_few_controls_and_no_scrolling(new_phone, server, language):
    phone = new_phone(locale=language)
    phone.open_match(server.new_match(record(sides=FOUR)))
    phone.open_pad()

    def sees_at_most(controls):
        assert phone.run(CONTROLS) <= controls
        assert phone.overflow() == (0, 0), phone.texts("h1")

    for side, tokens in enumerate(("AS 10D", "2S cards", "AH", "")):
        sees_at_most(24)
        phone.tap_tokens(tokens)
        phone.add_sweep(side)
        sees_at_most(24)
        phone.go_on()
    phone.tap_side(2)
    sees_at_most(24)
    phone.save()
    phone.sees_totals(4, 3, 4, 3)
    sees_at_most(12)


@pytest.mark.parametrize(
    ("rules", "tokens", "sweeps", "totals"),
    [
        ({"game": "kasino"}, "10D AS cards", 2, (4, 8)),
        ({"game": "kasino", "last_capture_point": True}, "AS", 0, (1, 10)),
        ({"game": "kasino", "packs": 2}, "AS 10D spades", 1, (5, 13)),
        ({"game": "karusele"}, "J20 AH cards", 0, (13, 17)),
    ],
)
def test_two_sides_cost_a_tap_for_each_token_and_sweep_and_one_request(
    new_phone, server, rules, tokens, sweeps, totals
):
    phone, requests = new_phone(locale="fi"), []
    phone.open_match(server.new_match(record(sides=LONG_NAMES, **rules)), "deals/1/enter/")
    phone.sees_pad()
    phone.page.on("request", lambda request: requests.append(request))
    places = tokens_at(phone)
    assert phone.overflow() == (0, 0)
    phone.tap_tokens(tokens)
    for _ in range(sweeps):
        phone.add_sweep(1)
    phone.sees_points(*(f"+{points}" for points in totals))
    assert (phone.overflow(), tokens_at(phone)) == ((0, 0), places)
    assert not phone.shows("input, .keypad")
    phone.save()
    phone.sees_totals(*totals)
    assert phone.taps == len(tokens.split()) + sweeps + 1
    sent = [request.url for request in requests if request.method == "POST"]
    assert sent == [f"{phone.url}deals/1/save/"]


@pytest.mark.parametrize("language", ["en", "fi", "lt"])
def test_home_has_its_main_button_in_sight(new_phone, server, language):
    phone = new_phone(locale=language)

    def foot_of(selector):
        box = phone.page.locator(selector).bounding_box()
        return box["y"] + box["height"]

    phone.open()
    phone.tap("[name=line_up][value=pairs]")
    assert foot_of("[name=name4]") < foot_of(".start > .button--main") <= 664
    phone.open_match(server.new_match(record(sides=FOUR)))
    phone.open()
    assert foot_of(".carry-on .button") <= 664


CUT_SHORT = """
const names = [...document.querySelectorAll(".short")].filter((name) => name.checkVisibility());
const cut = names.filter((name) => name.scrollWidth > name.clientWidth + 1);
return cut.map((name) => name.innerText);
"""


def test_names_that_begin_alike_are_told_apart_at_320_pixels(new_phone, server):
    phone = new_phone(viewport={"width": 320, "height": 640})
    everyone = [name for (name,) in LOOK_ALIKES]

    def tells_apart(selector):
        phone.sees_exactly(selector, everyone)
        return phone.run(CUT_SHORT) == [] and phone.overflow()[0] == 0

    phone.open_match(server.new_match(record(sides=LOOK_ALIKES)), "deals/1/enter/")
    for token in ("AS cards", "AH spades", "AD"):
        phone.tap_tokens(token)
        phone.go_on()
    phone.save()
    assert tells_apart(".totals__name")
    assert tells_apart(".deals .short")
    phone.correct_deal(1)
    assert tells_apart(".pile__name")
    assert tells_apart(".token:nth-child(-n + 4) .short")
    phone.from_pad_menu("[data-do=count]")
    assert tells_apart(".box .short")
    phone.open()
    assert tells_apart(".carry-on .short")
