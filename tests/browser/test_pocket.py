"""The pocket edition as an https site hands it out: putting a match online, and every screen."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests import marks
from tests.browser.test_accessibility import LAYOUT_FAULTS
from tests.browser.test_hosted import trusting
from tests.caddy import HOST, caddy, origin
from tests.phone.browsers.chromium import launch
from tests.phone.new import chromium_phone
from tests.phone.phone import Phone
from tests.phone.playwright_engine import PlaywrightEngine
from tests.postgres import free_port
from tests.records import TEN_NIL, record
from tests.servers import serving

pytestmark = [pytest.mark.slow, marks.linux, marks.needs("caddy", "certutil")]

LONG_NAMES = [["Marja-Liisa Hämäläinen"], ["Konstantinas Žemaitis"]]
AS_AN_IPHONE = """
Object.defineProperty(navigator, "standalone", { value: sessionStorage.iPhone === "app" });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""


@pytest.fixture
def site(browser, edition, tmp_path):
    """Gives the server, and a way to get a phone that trusts it."""
    port = free_port()
    shutil.copytree(edition, tmp_path / "pocket")
    with (
        serving(tmp_path, KASINO_URL=origin(port), KASINO_PASSPHRASE="ilgas vakarėlis") as server,
        caddy(tmp_path, port, server.port) as proxy,
        launch(browser.browser_type, HOST, trusting(proxy.authority, tmp_path)) as chromium,
    ):

        def new_phone(**settings):
            return chromium_phone(chromium, proxy.url, patience=60, **settings)

        yield proxy, new_phone
    assert "Traceback" not in server.log.read_text()


def start(phone):
    phone.fill_start_form("kasino", "Aino", "Eglė")
    phone.send_start_form()
    phone.sees_totals(0, 0)
    return phone.url


def test_a_match_begun_in_flight_mode_goes_online_once(site):
    proxy, new_phone = site
    phone = new_phone()
    phone.from_home_menu("The pocket edition")
    phone.wait_until_installed()
    phone.sees("Ready to use with no signal")
    with phone.offline():
        board = start(phone)
        assert phone.page.evaluate("navigator.onLine") is False
        phone.enter_deal()
        phone.sees_totals(4, 6)
        assert not phone.page.locator("#trouble").is_visible()
        phone.from_menu("Put this match online")
        phone.page.wait_for_url("**/online/")
        phone.press("Put this match online")
        phone.sees("The site cannot be reached")

    for typed, said in (("", "asks for its passphrase"), ("trumpas", "not the passphrase")):
        if typed:
            phone.page.get_by_label("Passphrase").fill(typed)
        phone.press("Put this match online")
        phone.sees(said)
    phone.page.get_by_label("Passphrase").fill("Ilgas vakarėlis")
    phone.page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (...sent) => {
        window.fetch = real;
        window.lost = (await (await real(...sent)).json()).key;
        throw new TypeError("The reply is lost.");
      };
    }""")
    phone.press("Put this match online")
    phone.sees("The site cannot be reached")
    key = phone.page.evaluate("lost")

    stale = Phone(PlaywrightEngine(phone.page.context.new_page()), proxy.url)
    stale.open(f"{board}deals/2/enter/")
    stale.page.evaluate("document.querySelector('[data-live]').remove()")  # it hears no news
    phone.press("Put this match online")
    phone.page.wait_for_url(f"{proxy.url}/m/{key}/")
    phone.sees_totals(4, 6)
    stale.tap_tokens("AS cards spades")
    stale.save()
    stale.sees("This match is online now. Enter the deal there.")
    stale.open(board)
    stale.sees("This match is online")
    stale.sees_on_slip("Deal 2", "Enter the deal there.")

    other = new_phone()
    other.open(f"/m/{key}/")
    other.enter_deal()
    phone.sees_totals(8, 12)

    phone.open("/pocket/")
    phone.touch(phone.page.locator(".badge", has_text="Online"))
    phone.press("Read the copy")
    phone.sees_offline_totals(8, 12)
    phone.sees_on_slip("Deal 2", "Enter the deal there.")
    assert not phone.offers_a_deal()
    phone.open(board)
    phone.press("No signal?")
    phone.press("Go on with the copy")
    phone.sees_totals(8, 12)  # with the deal that had waited
    phone.enter_deal(24)
    phone.sees_totals(19, 11)  # the winner's first
    assert len(proxy.state(key)["record"]["deals"]) == 2


def put_online(phone):
    phone.open_menu()
    phone.tap("a[href$='/online/']", "#online .button--main")


def test_going_online_keeps_the_tally_the_language_and_the_passphrase(site):
    proxy, new_phone = site
    phone = new_phone()
    phone.open("/pocket")
    phone.wait_until_installed()
    phone.change_language("fi")
    phone.page.wait_for_function(
        "navigator.serviceWorker.getRegistration('/pocket').then((one) => one?.active)"
    )
    with phone.offline():
        phone.open("/pocket")
        assert phone.is_at_home()

    phone.origin += "/pocket"
    phone.new_match(record(deals=[TEN_NIL] * 2))
    phone.tap("#rematch")
    phone.sees_totals(0, 0)
    copy = phone.key
    put_online(phone)
    phone.type("#passphrase", "ilgas vakarėlis")
    phone.tap("#online .button--main")
    phone.page.wait_for_url(f"{proxy.url}/m/*/")
    phone.wait_for("html[lang=fi]")
    phone.open_menu()
    phone.sees_exactly(".tally li", ["Aino 1", "Eero 0"])

    phone.open()
    phone.new_match(record(sides=[["Ona"], ["Jonas"]]))
    phone.new_match(record(sides=[["Sven"], ["Mary"]]))
    put_online(phone)
    phone.page.wait_for_url(f"{proxy.url}/m/*/")
    phone.open("/?new")
    assert phone.texts(".matches .fill > b")[0] == "Ona – Jonas"

    phone.open(f"/m/{copy}/")
    phone.tap("main .danger")
    with phone.page.expect_response("**/pulse/**") as poll:
        pass
    assert poll.value.status == 204
    with phone.page.expect_download() as download:
        phone.tap("[download]")
    assert json.loads(download.value.path().read_bytes())["sides"] == [["Aino"], ["Eero"]]
    phone.tap("main button.danger")
    phone.wait_for("body.home")
    assert phone.fetch(f"/m/{copy}/")[0] == 404


def backup(phone):
    phone.open("/backups/")
    with phone.page.expect_download() as download:
        phone.tap("[download]")
    return download.value.path()


def screens(phone):
    page = phone.page
    page.add_init_script(
        "navigator.serviceWorker.register = () => new Promise(() => {})"
        "; if (sessionStorage.go) delete navigator.serviceWorker.register"
    )
    phone.open("/pocket/")
    page.locator("progress:visible").wait_for()
    yield "installing"
    page.evaluate("sessionStorage.go = 1")
    page.reload()
    phone.wait_until_installed()
    yield "first home"
    board = start(phone)
    yield "scoreboard"
    for path in ("", "backups/", "matches/"):
        phone.open(f"/pocket/{path}")
        page.wait_for_timeout(200)  # for the browser's word on keeping the matches
        yield path.strip("/") or "home"
    page.goto(f"{board}online/")
    page.click("main .button--main")
    page.locator("#passphrase").wait_for()
    yield "put online"
    page.fill("#passphrase", "ilgas vakarėlis")
    page.click("main .button--main")
    phone.sees_totals(0, 0)
    page.goto(board)
    page.click("main summary")
    yield "online"

    phone.origin += "/pocket"
    phone.new_match(record(deals=[TEN_NIL] * 2, sides=LONG_NAMES))
    page.locator(".backup-offer a").wait_for()
    yield "finish"
    key = phone.new_match(record(deals=[TEN_NIL], sides=LONG_NAMES))
    files = []
    for cards, totals in ((24, (13, 7)), (30, (14, 6))):  # two ways on from the same backup
        if files:
            phone.fetch(f"/m/{key}/delete/", "POST")
            phone.restore(files[0])
            phone.wait_for("body.home")
        files.append(backup(phone))
        phone.open(f"/m/{key}/")
        phone.enter_deal(cards)
        phone.sees_totals(*totals)
        files.append(backup(phone))
    phone.restore(files[1])
    phone.wait_for("body.home")
    yield "restored"
    phone.open(f"/m/{key}/")
    yield "versions"

    page.add_init_script(AS_AN_IPHONE)
    for where in ("tab", "app"):
        page.evaluate("(where) => { sessionStorage.iPhone = where }", where)
        for path in ("", "home-screen/"):
            phone.open(f"/{path}")
            yield f"iphone {where} {path.strip('/') or 'home'}"
    page.evaluate("""async () => {
      sessionStorage.iPhone = "tab";
      for (const one of await navigator.serviceWorker.getRegistrations()) await one.unregister();
    }""")
    phone.open()
    page.locator("[data-in-this-tab]:visible").wait_for()
    yield "iphone first visit"


@pytest.mark.parametrize(
    ("width", "language", "scheme"),
    [(390, "en", "light"), (320, "lt", "dark"), (320, "fi", "light")],
)
def test_its_own_screens_fit_and_pass_axe(site, width, language, scheme):
    size = {"width": width, "height": 664}
    phone = site[1](viewport=size, locale=language, color_scheme=scheme)
    for screen in screens(phone):
        phone.screenshot(f"pocket-{language}-{screen}")
        assert phone.overflow()[0] == 0, screen
        assert not phone.page.evaluate(LAYOUT_FAULTS, []), screen
        results = Axe().run(phone.page)
        assert not results.violations_count, f"{screen}\n{results.generate_report()}"
