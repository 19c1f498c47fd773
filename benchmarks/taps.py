"""How soon a tap on the pad shows its points, when the page gets a quarter of one core."""

import os
import time
from itertools import cycle, islice
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.site import running_site
from benchmarks.slow_phone import shared_core, sharing_the_core
from benchmarks.timing import report
from tests.phone.browsers.chromium import launch
from tests.phone.new import chromium_phone
from tests.phone.phone import Phone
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
ARITHMETIC = """
const began = performance.now();
for (let n = 0; n < 5e8; n++) window.sum = n % 7;
return performance.now() - began;
"""


def slow_down_pages() -> None:
    """Chromium's other processes stay free: here they do in software what a phone's chips do."""
    for process in psutil.Process().children(recursive=True):
        if "--type=renderer" in " ".join(process.cmdline()):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, {shared_core()})


def time_taps(phone: Phone, server: Server, table: dict) -> list[float]:
    deals = [{"points": [1] * table["sides"]}] * DEALS_BEFORE
    links = server.new_match(record(deals=deals, target=1000, **table))
    phone.open_match(links, f"deals/{DEALS_BEFORE + 1}/enter/")
    phone.sees_pad()
    slow_down_pages()
    phone.run(STOPWATCH)
    tokens = [token.bounding_box() for token in phone.page.locator("[data-do=token]").all()]
    for box in islice(cycle(tokens), TAPS):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(0.5)  # asking would take the processor from it
    times = phone.run("return times")
    assert len(times) == TAPS, f"Only {len(times)} taps changed the points."
    return times


def main() -> None:
    with running_site() as server, sync_playwright() as playwright:
        phone = chromium_phone(launch(playwright.chromium), server.url)
        phone.open("/")
        slow_down_pages()
        alone = median(phone.run(ARITHMETIC) for _ in range(3))
        with sharing_the_core(loops=SLOWDOWN - 1):
            slowed = median(phone.run(ARITHMETIC) for _ in range(3))
            print(f"A script runs {slowed / alone:.1f} times slower than on a free core.")
            for name, table in TABLES.items():
                report(name, time_taps(phone, server, table), goal=100)


if __name__ == "__main__":
    main()
