"""The service worker and the wake lock, which need a secure origin."""

import pytest
from playwright.sync_api import expect

from tests.phone.match_screens import total_in_html
from tests.records import TEN_NIL, record

pytestmark = pytest.mark.slow

KEPT = """async () => {
  const cache = await caches.open("pages");
  const read = async (request) => [request.url, await (await cache.match(request, { ignoreVary: true })).text()];
  return Object.fromEntries(await Promise.all((await cache.keys()).map(read)));
}"""  # noqa: E501


@pytest.fixture
def phone(new_phone):
    return new_phone("127.0.0.1", viewport={"width": 390, "height": 664})


def visit(phone, path):
    phone.open(path)
    phone.page.wait_for_selector("html[data-kept]")


def cut_off(phone):
    phone.page.context.route("**/*", lambda route: route.abort())  # the worker's own requests too


def speak_finnish(phone):
    phone.change_language("fi")
    phone.page.wait_for_selector("html[lang=fi][data-kept]")


def add_deal(server, links, number):
    assert server.api("PUT", f"matches/{links['key']}/deals/{number}", TEN_NIL)[0] < 300


def kept_once(phone, address, text):
    for _ in range(100):
        if text in (page := phone.page.evaluate(KEPT).get(address, "")):
            return page
        phone.page.wait_for_timeout(100)
    raise AssertionError(f"{address} was not kept with {text}")


def is_styled(phone):
    return (
        phone.page.evaluate("getComputedStyle(document.querySelector('.top')).display") != "block"
    )


def test_pages_work_with_the_storage_full_and_no_old_score_stays(phone, server):
    links = server.new_match(record(target=100))
    visit(phone, f"/m/{links['key']}/")
    phone.open("/import/")
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.origin, "quotaSize": 1})
    write = "caches.open('x').then((c) => c.put('/x', new Response('x'))).catch((e) => e.name)"
    assert phone.page.evaluate(write) == "QuotaExceededError"

    add_deal(server, links, 1)
    visit(phone, f"/m/{links['key']}/")
    phone.sees_totals(10, 0)
    assert is_styled(phone)
    add_deal(server, links, 2)
    phone.sees_totals(20, 0)
    visit(phone, f"/m/{server.new_match(record())['key']}/")
    phone.sees_totals(0, 0)
    cut_off(phone)
    phone.open_match(links)
    phone.sees("this page is not kept")


@pytest.mark.parametrize("fault", ["Promise.reject(new Error('off'))", "new Promise(() => {})"])
@pytest.mark.parametrize("method", ["caches.open", "caches.match", "Cache.prototype.put"])
def test_a_cache_that_fails_or_hangs_holds_up_nothing(phone, server, method, fault):
    visit(phone, "/")
    phone.page.context.service_workers[0].evaluate(f"() => {{ {method} = () => {fault}; }}")
    phone.open_match(server.new_match(record(deals=[TEN_NIL])))
    phone.sees_totals(10, 0)
    assert is_styled(phone)
    assert phone.page.evaluate("performance.getEntriesByType('navigation')[0].duration") < 3900


def test_one_look_at_the_scoreboard_is_enough_to_score_with_no_connection(phone, server):
    """Every script that these pages import must have been kept along with them."""
    links, missing = server.new_match(record()), []
    visit(phone, f"/m/{links['key']}/")
    cut_off(phone)

    def note_failure(request):
        was_left = request.failure == "net::ERR_ABORTED"  # its page was left while it loaded
        if "/static/" in request.url and not was_left:
            missing.append(request.url)

    phone.page.on("requestfailed", note_failure)
    phone.open()
    phone.press("Carry on")
    phone.open_menu()
    phone.press("Rulebook")
    phone.sees("Setting up")
    phone.open_match(links)
    phone.open_pad()
    phone.tap_tokens("AS cards spades")
    phone.reload()
    phone.sees_points("+4", "+6")
    phone.save()
    phone.sees_waiting("Deal 1")
    phone.open_match(links)
    phone.sees_offline_totals(4, 6)
    assert missing == []
    phone.page.context.unroute_all(behavior="wait")
    phone.sees_totals(4, 6)


def test_with_nothing_kept_the_apology_is_in_every_language(phone):
    visit(phone, "/")
    phone.page.evaluate("caches.delete('apology')")
    cut_off(phone)
    phone.open("/import/")
    expect(phone.page.locator("p[lang]")).to_have_count(3)


def test_every_kept_page_follows_the_language(phone, server):
    matches = [server.new_match(record(deals=[TEN_NIL])) for _ in range(2)]
    for links in matches:
        visit(phone, f"/m/{links['key']}/")
    before = phone.page.evaluate(KEPT)
    visit(phone, "/import/")
    speak_finnish(phone)
    after = phone.page.evaluate(KEPT)
    assert len(after) == len(before)
    assert [address for address, page in after.items() if '<html lang="fi"' not in page] == []

    cut_off(phone)
    phone.open_match(matches[0])
    phone.sees_totals(10, 0)
    phone.open(phone.spare_pad_address())
    phone.wait_for("html[lang=fi]")
    phone.sees_pad()
    phone.open("/import/")
    expect(phone.page.locator("html[lang=fi] a[href='']")).to_be_visible()
    assert is_styled(phone)
    phone.page.context.unroute_all(behavior="wait")
    phone.tap("a[href='']")
    expect(phone.page.locator("[type=file]")).to_be_visible()


def test_the_kept_scoreboard_follows_the_score_but_not_an_old_tabs_language(phone, server):
    links = server.new_match(record(target=100))
    visit(phone, f"/m/{links['key']}/")
    address = phone.url
    add_deal(server, links, 1)
    kept_once(phone, address, total_in_html(10))
    phone.new_tab()
    visit(phone, "/")
    speak_finnish(phone)
    add_deal(server, links, 2)
    assert '<html lang="fi"' in kept_once(phone, address, total_in_html(20))


def test_what_the_first_release_kept_is_taken_over(phone, server):
    path = f"/m/{server.new_match(record(deals=[TEN_NIL]))['key']}/"
    phone.open("/healthz")
    phone.page.evaluate(
        """async (path) => {
          const cache = await caches.open("pages");
          const old = () => new Response("old", { headers: { "Content-Type": "text/html" } });
          for (const address of [path, `${path}pad/?v=old`]) await cache.put(address, old());
        }""",
        path,
    )
    visit(phone, "/")
    assert "old" not in phone.page.evaluate(KEPT).values()
    cut_off(phone)
    phone.open(path)
    phone.sees_totals(10, 0)


def test_after_an_upgrade_the_kept_pages_are_fetched_again(phone, server):
    visit(phone, f"/m/{server.new_match(record(deals=[TEN_NIL]))['key']}/")
    address = phone.url
    phone.page.evaluate(
        """async (address) => {
          const old = () => new Response("old", { headers: { "Content-Language": "en" } });
          await (await caches.open("pages")).put(address, old());
          await caches.delete("apology");
          await (await caches.open("apology")).put("/offline/?v=old", old());
        }""",
        address,
    )
    visit(phone, "/import/")
    assert total_in_html(10) in phone.page.evaluate(KEPT)[address]


def test_a_tap_asks_for_the_wake_lock_whenever_it_is_not_held(phone, server):
    phone.page.add_init_script(
        """window.locks = [];
        addEventListener("pointerdown", () => (window.tapped = true), true);
        navigator.wakeLock.request = async () => {
          if (!window.tapped) throw new DOMException("", "NotAllowedError");
          return locks[locks.push({ released: false }) - 1];
        };"""
    )
    phone.open_match(server.new_match(record()))
    for _ in range(2):
        phone.touch(phone.page.locator("h1"))
        assert phone.page.evaluate("locks.length") == 1
    phone.page.evaluate("locks[0].released = true")
    phone.touch(phone.page.locator("h1"))
    assert phone.page.evaluate("locks.length") == 2
