"""Every screen in a state worth looking at, for the tests that visit them all.

Each function leaves the phone on one screen after another, and yields its name. They use
selectors and not words, so that they work in any language.
"""

from random import Random

from referee import read_record
from referee.formats.deals import write_deal
from referee.simulation import simulate_deal
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, claim, deal, pile, record

LONG_NAMES = [["Aleksanteri", "Žygimantas"], ["Marja-Liisa", "Konstantinas"]]


def tap(phone, *selectors):
    for selector in selectors:
        phone.page.locator(selector).locator("visible=true").first.tap()
        phone.page.wait_for_load_state()
        phone.page.wait_for_function("() => !document.querySelector('.htmx-request')")


def starting(phone, server):
    phone.open()
    yield "first visit"
    tap(phone, "[value=kasino]", "[value=pairs]", "summary", ".start__rules summary")
    yield "start, unfolded"
    tap(phone, ".start .button--main")
    phone.page.wait_for_selector(".errorlist")
    yield "start, refused"
    phone.open_match(server.new_match(record(deals=[TEN_NIL], sides=LONG_NAMES, ties="drop")))
    phone.open()
    yield "home with matches"
    phone.open("/import/")
    yield "import"
    phone.open("/nowhere")
    yield "not found"


def reading(phone, server):
    four = deal(pile(13, 4, "AS"), pile(13, 4, "10D"), pile(13, 3, "2S"), None, sweeps=[0, 3])
    names = [[name] for pair in LONG_NAMES for name in pair]
    phone.open_match(server.new_match(record(deals=[four, claim(1, 4, 1), four], sides=names)))
    yield "scoreboard of four"
    deals = [TEN_NIL, THREE_SEVEN, THREE_SEVEN | {"sweeps": [1, 1]}, CARDS_TIED]
    links = server.new_match(record(deals=deals, sides=LONG_NAMES))
    for path in ("", "deals/3/", "players/", "rules/", "print/", "delete/", "deals/4/"):
        phone.open_match(links, path)
        yield f"finished match /{path}"
    tap(phone, ".dock .danger")
    phone.page.wait_for_selector(".totals")
    phone.open_match(links, "history/")
    yield "history"


def entering(phone, server):
    links = server.new_match(record("karusele", sides=LONG_NAMES))
    phone.open_match(links, "deals/1/enter/")
    tap(phone, "[value=J20]", "[name=pile0-cards][value='30']", "[name=pile0-spades][value='8']")
    yield "entry"
    tap(phone, "[name=side][value='1']")
    yield "the pile that is worked out"
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    tap(phone, "[data-save]")
    phone.page.wait_for_selector(".breakdown")
    yield "two versions"

    links = server.new_match(record(sides=4, last_capture_point=True))
    phone.open_match(links, "deals/1/enter/")
    tap(phone, "[value=AS]", "[name=side][value='1']", "[name=whole]", "[value='5H']")
    yield "whole pile"
    phone.open_match(links, "deals/1/claim/")
    tap(phone, "[name=claim-cards][value='12']", "[name=claim-spades][value='3']")
    yield "claim"


def asking(phone, server):
    phone.open("/ask/")
    yield "a new question"
    tap(phone, "[value='7D']", *(f"[value='{code}']" for code in ("7C", "5H", "2C")))
    yield "a legal capture"
    phone.open("/ask/?game=kasino&play=QS&take=8H,8C,8D,4H&table=AS,3D,9C&ties=drop")
    yield "an illegal capture"
    phone.open("/ask/?play=AD&build=3H,4S&theirs=3H,4S&hand=8C,9D&table=7S,2C")
    yield "a build that cannot be raised"
    phone.open("/ask/?play=AD&take=AD")
    yield "an impossible position"
    phone.open_match(server.new_match(record(sides=LONG_NAMES)), "ask/")
    tap(phone, "[value=AD]", "[value=AS]")
    yield "a question from a match"
    tap(phone, "[form=save]")
    phone.page.wait_for_selector(".totals")
    phone.open(f"/m/{phone.key}/history/")
    yield "a saved ruling"
    for query in ("game=karusele&players=pairs&raise_builds=true", "game=kasino&players=3"):
        phone.open(f"/rules/?{query}")
        yield f"rulebook {query}"


def following(phone, server):
    match = record("karusele", sides=LONG_NAMES)
    links = server.new_match(match)
    phone.open_match(links, "follow/")
    tap(phone, *(f"[value={code!r}]" for code in ["2H", "5C", "7S", "KD", "3D", "4S", "9H", "AC"]))
    yield "opening cards"
    tap(phone, ".dock button", "button[value='7D']")
    phone.page.wait_for_selector(".played")
    yield "what a card can do"
    tap(phone, "summary", "[value='9H']", "[value=take]")
    phone.page.wait_for_selector(".notice--error")
    yield "a refused move"
    tap(phone, "[value='9H']", "[value='2H']", "[value=build]")
    phone.page.wait_for_selector(".low-cards")
    yield "after a build"
    played = simulate_deal(read_record(match).rules, 4, 2, 1, Random(1))
    phone.open_match(
        server.new_match(match | {"deals": [write_deal(played)]}), "deals/1/moves/?step=9"
    )
    yield "stepping through"


TOURS = [starting, reading, entering, asking, following]
