"""An evening in flight mode, in Chromium and in WebKit."""

import json
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import openpyxl
import pytest

from referee.games import GAMES
from tests.phone.family_evening import play_the_evening
from tests.phone.new import LASTING_BROWSERS
from tests.records import TEN_NIL, cases, pile, record

pytestmark = pytest.mark.slow

CALL_ALL = """
return (async () => {
  const root = document.documentElement.dataset.pocket;
  const replies = [];
  for (const body of arguments[1]) {
    const reply = await fetch(`${root}api/v1/${arguments[0]}`, { method: "POST", body });
    replies.push([reply.status, await reply.text()]);
  }
  return replies;
})();
"""
FOLLOW_LINKS = """
return (async () => {
  const root = document.documentElement.dataset.pocket;
  const [seen, broken] = [new Set([location.href, location.origin + root]), []];
  const kinds = new Set();
  for (const address of seen) {
    const reply = await fetch(address);
    if (!reply.ok) broken.push(address);
    if (!reply.headers.get("Content-Type").startsWith("text/html")) continue;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of page.querySelectorAll("[href], [src]")) {
      const link = part.getAttribute("href") ?? part.getAttribute("src");
      const url = new URL(link.split("#")[0], reply.url);
      const kind = `${url.pathname} ${url.searchParams.has("match")}`;
      if (!kinds.has(kind)) seen.add(url.href);
      kinds.add(kind);
    }
  }
  return [[...seen], broken];
})();
"""
NOTE_FETCHES = """
const real = fetch;
sessionStorage.fetched = "[]";
window.fetch = (address, options) => {
  sessionStorage.fetched = JSON.stringify([...JSON.parse(sessionStorage.fetched), address]);
  return real(address, options);
};
"""
FETCHED = "return JSON.parse(sessionStorage.fetched)"


@pytest.mark.parametrize("browser", LASTING_BROWSERS)
def test_a_familys_evening_and_its_backup(browser, new_phone):
    phone = new_phone(browser, first_visit=True)
    play_the_evening(phone)
    key = phone.key
    phone.open("/backups/")
    other = new_phone()
    other.restore(phone.download("[download]"))
    other.sees("1 match was restored")
    assert other.record(key) == phone.record(key)
    other.open(f"/m/{key}/print/")
    other.sees("Liisa takes over from Eero.")
    other.open(f"/m/{key}/")
    other.from_menu("Play to the end after all")
    other.stop_early("put-away")
    other.sees("Put away, with no winner.")


def test_a_match_outlasts_the_host_and_two_restarts(phone):
    phone.restart()
    phone.start_match("kasino", "Aino", "Eglė")
    phone.sees_totals(0, 0)
    key = phone.key
    phone.enter_deal()
    phone.sees_totals(4, 6)

    phone.correct_deal(1)
    phone.count(cards=24)
    phone.save()
    phone.sees("Deal 1 is corrected")
    phone.sees_totals(3, 7)

    phone.ask_referee()
    phone.tap("[value='card:7D']", "[value='card:5H']", "[value='card:2C']")
    phone.sees("5 + 2 = 7")
    assert not phone.texts("[data-share]")  # nobody else could open such a link
    phone.tap("[form=save]")
    phone.sees("saved in the")
    phone.open(f"/m/{key}/")
    for totals in ((7, 13), (19, 11)):  # the winner's comes first
        phone.enter_deal()
        phone.sees_totals(*totals)
    phone.sees_winner("Eglė")

    phone.restart()
    phone.open()
    assert phone.listed_scores() == [(19, 11)]
    phone.carry_on(key)
    phone.sees_totals(19, 11)
    piles = [deal["piles"][0] for deal in phone.record(key)["deals"]]
    assert piles == [pile(24, 8, "AS"), pile(30, 8, "AS"), pile(30, 8, "AS")]
    phone.from_menu("History")
    for line in (
        "Deal 1 corrected",
        "Ruling saved",
        "The seven of diamonds is worth 7",
        "Deal 3 entered",
    ):
        phone.sees(line)


def call_all(phone, call, *names):
    found = [case.values[0] for name in names for case in cases(name)]
    replies = phone.run(CALL_ALL, call, [json.dumps(case["request"]) for case in found])
    return [(c, status, json.loads(text)) for c, (status, text) in zip(found, replies, strict=True)]


def test_the_shared_cases_pass(phone):
    for case, _, score in call_all(phone, "score", "matches", "more-matches", "pencil-matches"):
        score["deals"] = [
            {k: d[k] for k in ("counted", "points", "totals")} for d in score["deals"]
        ]
        assert score == case["expect"], case["name"]
    for case, status, reply in call_all(phone, "score", "impossible-matches"):
        assert (status, len(reply["errors"])) == (400, 1), case["name"]
    for case, _, ruling in call_all(phone, "ruling", "rulings", "more-rulings"):
        assert {name: ruling[name] for name in case["expect"]} == case["expect"], case["name"]


def follow_links(phone, host, *wanted):
    """From the page that is open and from the home page. The `wanted` must be among them."""
    seen, broken = phone.run(FOLLOW_LINKS)
    assert broken == []
    assert all(address.startswith(host.url) for address in seen)
    for part in wanted:
        assert any(part in address for address in seen), part


def test_a_finish_leads_to_every_deal_and_to_a_rematch(phone, host):
    for _ in range(3):  # after which the main site would offer to make a club of them
        key = phone.new_match(record(deals=[TEN_NIL] * 2))
    phone.sees_winner("Aino")
    phone.screenshot("pocket-finish")
    follow_links(phone, host, f"{key}/deals/", "/more/", "/matches/")
    phone.press("Play again")
    phone.sees_no_deals()
    assert phone.key != key
    phone.open()
    phone.screenshot("pocket-home")
    phone.press("New match")
    follow_links(phone, host, "/import/", "/ask/")


def test_a_plain_deal_asks_nothing_of_the_engine_before_it_is_saved(phone):
    key = phone.new_match(record())
    phone.open_pad()
    phone.run(NOTE_FETCHES)
    phone.tap_tokens("AS cards spades")
    phone.add_sweep(0)
    phone.sees_points("+5", "+6")
    assert phone.run(FETCHED) == []
    phone.save()
    phone.sees_totals(5, 6)
    assert phone.run(FETCHED) == [f"{urlsplit(phone.origin).path}/m/{key}/deals/1/save/"]


def test_every_page_of_every_game_opens_and_none_leads_to_a_server(phone, host):
    for game in GAMES:
        phone.new_match(record(game, deals=[{"points": [3, 4]}]))
        wanted = ("/follow/", "/print/", "/rules/agree/", "/edit/", "sheet.xlsx", "/backups/")
        follow_links(phone, host, *wanted, "/more/", "/enter/")
    key = phone.key
    phone.open_menu()
    for absent in (
        f"/m/{key}/share/",
        f"/m/{key}/deals/2/together/",
        "/tournaments/new/",
        "/clubs/new/",
        f"/m/{key}/pad/?kind=own&side=0",
        f"/m/{key}/pulse/?show=together&deal=2",
    ):
        assert phone.fetch(absent)[0] == 404
    assert "Put this match online" not in phone.texts("body")[0]
    phone.open()
    phone.sees("Several phones, tournaments and clubs need a Kasino Referee server")


def test_a_lesson_practice_and_a_mishap_need_no_host(phone):
    phone.open("/learn/2/?game=kasino")
    phone.tap_cards("5S 3H")
    phone.press("Take these")
    phone.sees("Right!")
    phone.open("/practise/?game=kasino&seed=1&do=answer")
    phone.sees("The answer")
    phone.new_match(record("karusele"))
    phone.ask_referee()
    for name in ("Something went wrong", "A build without the card", "Eero"):
        phone.press(name)
    phone.sees("Penalty or bonus: Eero −1")
    phone.open_pad()
    phone.tap_tokens("J20 cards")
    phone.save()
    phone.sees_totals(12, 17)


def test_exports_arrive_as_files_and_a_record_comes_back(phone):
    key = phone.new_match(record(deals=[TEN_NIL | {"at": "2026-12-24T18:20:00Z"}]))
    phone.open_menu()
    phone.wait_for("[href*='xlsx?zone=']")  # or the page would put its own zone over this one
    phone.run("document.querySelector('[href*=xlsx]').search = 'zone=Europe/Vilnius'")
    [_, row] = openpyxl.load_workbook(phone.download("[href*=xlsx]")).active.values
    assert row[2:6] == (10, 10, 0, 0)
    assert abs(row[-1] - datetime(2026, 12, 24, 20, 20)) < timedelta(seconds=1)
    assert "Aino" in phone.download("[href*=csv]").read_text("utf-8-sig")
    exported = phone.download("[href*='record.json']")
    assert exported.name == "kasino-2026-12-24-aino-eero.json"

    phone.open("/import/")
    phone.type("[type=file]", exported)
    phone.tap("main .button--main")
    phone.sees_totals(10, 0)
    assert phone.key != key
    assert phone.record(phone.key) == json.loads(exported.read_bytes())


def test_the_language_is_remembered(phone):
    phone.new_match(record())
    phone.open_menu()
    phone.change_language("lt")
    phone.leave_pad()
    phone.wait_for("html[lang=lt]")
    phone.sees_totals(0, 0)
    phone.restart()
    phone.open()
    phone.sees("Taisyklės")
    phone.open("/import/")
    phone.run("document.querySelector('main form').submit()")
    phone.sees("Šis laukas privalomas")  # from Django's own catalog
