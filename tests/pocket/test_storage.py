"""Nothing that the app has acknowledged is lost, whatever then happens."""

import time
from random import Random

import pytest

from tests.records import TEN_NIL, record
from tests.servers import until

pytestmark = pytest.mark.slow

SAVES = 200
STOPS = {"chromium": 40, "webkit": 15}
"""WebKit's are dearer, as each is the death of the whole browser."""

# As the outbox sends them, one after another. Each deal's points say which it is.
KEEP_SAVING = """
const [key, first, last] = arguments;
const root = document.documentElement.dataset.pocket;
const run = (window.run = { acknowledged: first - 1, over: false });
(async () => {
  for (let n = first; n <= last && !run.over; n++) {
    const fields = `token=deal${n}&version=1&kind=piles&way=typed&typed-0=-${n}&typed-1=0`;
    const body = new URLSearchParams(fields);
    const request = { method: "POST", body, headers: { "X-Outbox": "1" } };
    const reply = await fetch(`${root}m/${key}/deals/${n}/save/`, request);
    if (reply.headers.get("X-Outbox") === "received") run.acknowledged = n;
    else break;
  }
})().catch(() => {}).finally(() => (run.over = true));
"""
LOAD_STORE = """
window.registration = { scope: location.origin + document.documentElement.dataset.pocket };
return import(arguments[0]).then((store) => void (window.store = store));
"""
WRITE_EARLY = """
return store.readDatabase().then((now) => store.writeDatabase(now, early.bytes)).then(Boolean);
"""
DRAWN_AHEAD = """
return store.readNote("pages").then((note) => Boolean((window.drawn = note)?.pages[arguments[0]]));
"""
DAMAGE = """
return caches.keys().then(async ([name]) => {
  const cache = await caches.open(name);
  const file = (await cache.keys()).find(({ url }) => url.includes(arguments[0]));
  const sound = await cache.match(file);
  const bytes = new Uint8Array(await sound.arrayBuffer()).fill(0, 3e6, 8e6);
  await cache.put(file, new Response(bytes, { headers: sound.headers }));
});
"""
LOSE_THE_ENGINE = """
return caches.keys().then(async ([name]) => {
  const cache = await caches.open(name);
  for (const file of await cache.keys()) if (/\\.bin/.test(file.url)) await cache.delete(file);
});
"""
EMPTY_CACHES = (
    "return caches.keys().then((all) => Promise.all(all.map((one) => caches.delete(one))))"
)


def load_store(chromium, host):
    """Gives a page that does not poll the worker's own way into the storage."""
    [store] = host.folder.glob("worker-*/store.js")
    chromium.open("/backups/")
    chromium.devtools("Network.enable")
    chromium.devtools("Network.setBypassServiceWorker", bypass=True)
    with host.serving():
        chromium.run(LOAD_STORE, f"{host.url}{store.parent.name}/store.js")
    chromium.devtools("Network.setBypassServiceWorker", bypass=False)


def test_each_acknowledged_deal_is_there_once_after_stops_at_random(phone):
    key, chance = phone.new_match(record()), Random(16)
    stops = sorted(chance.sample(range(1, SAVES - 5), STOPS[phone.engine.name]))
    acknowledged = cut_short = 0
    for stop in [*stops, SAVES]:
        phone.open("/backups/")
        last = min(SAVES, max(stop, acknowledged) + 4)
        phone.run(KEEP_SAVING, key, acknowledged + 1, last)  # sends again what had no reply
        while phone.run("return run.acknowledged < arguments[0] && !run.over", stop):
            time.sleep(0.01)
        time.sleep(chance.uniform(0, 0.06))
        acknowledged = phone.run("return run.acknowledged")
        assert acknowledged >= stop
        phone.stop_worker()
        if phone.engine.name == "chromium":  # the page lives on, and may have heard more
            phone.run("run.over = true")
            acknowledged = phone.run("return run.acknowledged")
        phone.open("/backups/")
        stored = [-deal["points"][0] for deal in phone.record(key)["deals"]]
        assert stored == list(range(1, len(stored) + 1))
        assert len(stored) >= acknowledged
        cut_short += len(stored) < last
    assert len(stored) == SAVES
    assert cut_short > len(stops) / 2, "The stops came too late to test anything."


def test_two_tabs_share_one_score_and_settle_a_clash(phone):
    key = phone.new_match(record())
    phone.open_pad()
    phone.enter_pile(24, 8, "AS")
    first = phone.new_tab()
    phone.open(f"/m/{key}/")
    phone.open_pad()
    phone.count(cards=30)  # on top of the first tab's draft
    phone.save()
    phone.sees_totals(4, 6)

    phone.switch_to(first)
    phone.save()
    phone.tap("[data-as-next]")
    phone.sees_totals(7, 13)
    assert [deal["piles"][0]["cards"] for deal in phone.record(key)["deals"]] == [30, 24]


def test_on_a_full_disk_nothing_is_said_to_be_saved_and_the_deal_waits(chromium):
    phone = chromium
    key = phone.new_match(record(deals=[TEN_NIL]))
    with phone.disk_full():
        phone.open(f"/m/{key}/")
        phone.enter_deal()
        phone.sees_on_slip("Deal 2", "storage is full")
        phone.sees("Deal 1", within=".deals")  # the real scoreboard, and not its stand-in
        phone.sees("With deals that are not saved yet")
        phone.sees_offline_totals(14, 6)
        assert len(phone.record(key)["deals"]) == 1
        phone.screenshot("full-disk")
        phone.start_match("kasino", "Ona", "Jonas")
        phone.sees("The phone’s storage is full")
        phone.screenshot("unstored")
        phone.wait_for("[name=name1][value=Ona]")  # ready to be sent again
        phone.open("/backups/")
        phone.sees("1 match on this phone")
        assert b"Aino" in phone.download("[download]").read_bytes()
    phone.open(f"/m/{key}/")
    phone.sees_totals(14, 6)
    assert len(phone.record(key)["deals"]) == 2


def test_a_change_by_another_worker_is_read_and_not_written_over(chromium, host):
    """An old version's worker may still be finishing. Here the page plays that part."""
    key = chromium.new_match(record())
    load_store(chromium, host)
    chromium.run("return store.readDatabase().then((read) => void (window.early = read))")
    chromium.run(KEEP_SAVING, key, 1, 1)
    until(lambda: chromium.run("return run.acknowledged"))

    assert chromium.run("return store.writeDatabase(early, early.bytes)") is None
    assert len(chromium.record(key)["deals"]) == 1
    assert chromium.run(WRITE_EARLY)
    assert chromium.record(key)["deals"] == []


def test_the_last_pages_open_with_no_engine_but_never_out_of_date(chromium):
    key = chromium.new_match(record())
    chromium.enter_deal()
    chromium.sees_totals(4, 6)
    time.sleep(2)  # they are drawn in a quiet moment
    chromium.run(LOSE_THE_ENGINE)
    chromium.restart()
    chromium.carry_on(key)
    chromium.sees_totals(4, 6)
    chromium.enter_deal()
    chromium.sees("Not stored yet")
    chromium.open(f"/m/{key}/history/")
    chromium.sees("The app could not start")
    chromium.screenshot("apology")
    assert b"Aino" in chromium.download("[href$=backup]").read_bytes()


def test_a_page_drawn_ahead_is_not_shown_once_the_match_has_changed(chromium, host):
    key = chromium.new_match(record())
    load_store(chromium, host)
    until(lambda: chromium.run(DRAWN_AHEAD, f"{host.url}m/{key}/"))
    chromium.run(KEEP_SAVING, key, 1, 1)
    until(lambda: chromium.run("return run.acknowledged"))
    chromium.stop_worker()
    chromium.run("return store.writeNote('pages', drawn)")  # in case they were drawn anew in time
    assert "Score deal 2" in chromium.fetch(f"/m/{key}/")[1]


HOLD_THE_PAD_BACK = """
window.wakes = 0;
ServiceWorker.prototype.postMessage = () => wakes++;
window.setInterval = () => {};
const [fetchNow, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
window.fetch = async (page, options) => {
  if (String(page).includes("/pad/")) await released;
  return fetchNow(page, options);
};
"""


def test_the_engine_is_woken_once_the_scoreboard_holds_its_pad(chromium):
    """A waking engine keeps the worker from answering, and so would hold up the pad's scripts."""
    key = chromium.new_match(record())
    chromium.devtools("Page.addScriptToEvaluateOnNewDocument", source=HOLD_THE_PAD_BACK)
    chromium.open(f"/m/{key}/")
    chromium.run("return new Promise((resolve) => setTimeout(resolve, 500))")
    assert chromium.run("return wakes") == 0
    chromium.run("release()")
    until(lambda: chromium.run("return wakes"))


def test_a_damaged_memory_is_done_without_and_a_damaged_engine_is_owned_up_to(chromium):
    key = chromium.new_match(record(deals=[TEN_NIL]))
    for damaged, said in (("/memory", "Match imported"), ("/python.bin", "could not start")):
        chromium.run(DAMAGE, damaged)
        chromium.restart()
        chromium.open(f"/m/{key}/history/")
        chromium.sees(said)


def test_files_that_another_app_has_cleared_are_fetched_again(chromium, host):
    key = chromium.new_match(record(deals=[TEN_NIL]))
    chromium.run(EMPTY_CACHES)
    chromium.restart()
    with host.serving():
        chromium.open(f"/m/{key}/history/")
        chromium.sees("Match imported with 1 deal")
        until(lambda: chromium.fetch("/healthz")[0] == 200)
        time.sleep(2)
    chromium.restart()
    chromium.open(f"/m/{key}/")
    chromium.enter_deal()
    chromium.sees_totals(14, 6)


def test_a_form_on_another_site_changes_nothing(chromium, host):
    key = chromium.new_match(record())
    form = (
        f"<form method=post action='{host.url}m/{key}/delete/'><button>Win a prize</button></form>"
    )
    other = type(host)(host.root.with_name("other"), host.folder)
    (other.folder / "prize.html").write_text(form)
    with other.serving():
        chromium.open(f"{other.url}prize.html")
        chromium.tap("button")
        until(lambda: chromium.url.startswith(host.url))
    chromium.open(f"/m/{key}/")
    chromium.sees_totals(0, 0)


def test_a_deal_for_a_match_that_another_tab_deleted_says_so(chromium):
    key = chromium.new_match(record())
    chromium.open_pad()
    chromium.enter_pile(30, 8, "AS")
    chromium.fetch(f"/m/{key}/delete/", "POST")
    chromium.save()
    chromium.sees_on_slip("Deal 1", "This match is no longer on the phone")
