from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.records import TEN_NIL

FRIENDS = ["Aino", "Eero", "Rūta", "Jonas", "Väinö"]


@pytest.mark.slow
def test_an_evening_of_five_with_one_arriving_late(phone, new_phone, server):
    page, winners, pairs, played = phone.page, [], [], []
    phone.from_home("Club")
    page.get_by_label("Name of the club").fill("Thursday four")
    page.get_by_label("Members").fill(", ".join(FRIENDS))
    phone.press("Create the club")
    phone.press("Play an evening")
    for name in FRIENDS[:4]:
        phone.choose(name)
    phone.press("Begin the evening")
    phone.press("Karuselė")
    page.get_by_label("Game", exact=True).select_option("Kasino")
    phone.press("Save")
    phone.sees("Next")
    second = new_phone()
    second.open(page.url)

    for number in range(1, 7):
        if number == 2:
            phone.press("Here: 4")
            phone.choose("Väinö")
            phone.press("These are here now")
            expect(page.locator(".next")).to_contain_text("Väinö")
        sides = [side.split()[::2] for side in page.locator(".next .seats li").all_inner_texts()]
        phone.press("Start the match")
        phone.sees_no_deals()
        server.api("PUT", f"matches/{phone.key}/deals/1", TEN_NIL)
        if number == 1:
            second.sees("In play")
            phone.enter_deal(30, 8, "AS AH AD 10D", number=2)
            phone.sees_winner(*sides[0])
        else:
            server.api("PUT", f"matches/{phone.key}/deals/2", TEN_NIL)
        phone.press("See what is next")
        phone.press("Back to the evening")
        phone.sees("This evening")
        winners, played, pairs = winners + sides[0], played + sides[0] + sides[1], pairs + sides

    assert [played.count(name) for name in FRIENDS] == [5, 5, 5, 5, 4]
    assert set(map(frozenset, pairs)) == set(map(frozenset, combinations(FRIENDS, 2)))
    for name in FRIENDS:
        figures = f"{winners.count(name)} / {played.count(name)}"
        expect(second.page.locator(".tally-lines li", has_text=name)).to_contain_text(
            figures, timeout=9000
        )
    phone.press("Table", exact=True)
    for name in FRIENDS:
        line = page.locator(".rank", has_text=name)
        won = winners.count(name)
        expect(line.locator(".rank__wins")).to_have_text(f"Won {won}")
        expect(line.locator(".rank__share")).to_contain_text(f" {won / played.count(name):.0%}")
    phone.touch(page.locator(".rank", has_text="Väinö"))
    phone.sees("Rating, match by match")
    expect(page.locator("[aria-labelledby=partner] li")).to_have_count(4)
