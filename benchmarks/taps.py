"""How soon a tap on the pad shows its points, in Chromium with the processor slowed four times."""

from playwright.sync_api import Browser, sync_playwright

from benchmarks.site import running_site
from benchmarks.timing import report
from tests.phone.browsers.chromium import launch
from tests.phone.new import chromium_phone
from tests.records import record
from tests.servers import Server

SLOWDOWN, TAPS, DEALS_BEFORE = 4, 60, 30
TABLES = {
    "Karuselė, two sides": {"game": "karusele", "sides": 2},
    "Kasino, four sides": {"game": "kasino", "sides": 4},
    "Kasino, six sides and two packs": {"game": "kasino", "sides": 6, "packs": 2},
}

# From the finger's lifting until the frame with the new points has been painted.
STOPWATCH = """
window.times = [];
const points = () => document.querySelector(".pile__points").textContent;
addEventListener("pointerup", ({ timeStamp }) => {
  const before = points();
  const look = () => {
    if (points() === before) requestAnimationFrame(look);
    else setTimeout(() => times.push(performance.now() - timeStamp));
  };
  requestAnimationFrame(look);
});
"""


def time_taps(browser: Browser, server: Server, table: dict) -> list[float]:
    deals = [{"points": [1] * table["sides"]}] * DEALS_BEFORE
    links = server.new_match(record(deals=deals, target=1000, **table))
    phone = chromium_phone(browser, server.url)
    phone.open_match(links, f"deals/{DEALS_BEFORE + 1}/enter/")
    phone.sees_pad()
    phone.run(STOPWATCH)
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    tokens = phone.page.locator("[data-do=token]").all()
    for tap in range(TAPS):
        tokens[tap % len(tokens)].tap()
        phone.page.wait_for_function(f"() => times.length > {tap}")
    times = phone.run("return times")
    phone.page.context.close()
    return times


def main() -> None:
    with running_site() as server, sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        for name, table in TABLES.items():
            report(name, time_taps(browser, server, table), goal=100)


if __name__ == "__main__":
    main()
