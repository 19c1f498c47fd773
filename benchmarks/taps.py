"""How soon a tap on the pad shows its points, in a Chromium that gets a quarter of one core."""

import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.site import running_site
from benchmarks.slow_phone import on_one_core, sharing_the_core
from benchmarks.timing import report
from tests.phone.new import lasting_phone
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
TOKENS = 'return [...document.querySelectorAll("[data-do=token]")].map((token) => token.value)'
ARITHMETIC = """
const began = performance.now();
for (let n = 0; n < 1e8; n++) window.sum = n % 7;
return performance.now() - began;
"""


def time_taps(phone: Phone, server: Server, table: dict) -> list[float]:
    deals = [{"points": [1] * table["sides"]}] * DEALS_BEFORE
    links = server.new_match(record(deals=deals, target=1000, **table))
    phone.open_match(links, f"deals/{DEALS_BEFORE + 1}/enter/")
    phone.sees_pad()
    phone.run(STOPWATCH)
    for token in islice(cycle(phone.run(TOKENS)), TAPS):
        phone.tap_tokens(token)
        time.sleep(0.5)  # asking would take the processor from it
    times = phone.run("return times")
    assert len(times) == TAPS, f"Only {len(times)} taps changed the points."
    return times


def main() -> None:
    with (
        running_site() as server,
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        lasting_phone("chromium", Path(folder), server.url, on_one_core()) as phone,
    ):
        phone.open("/")
        alone = min(phone.run(ARITHMETIC) for _ in range(3))
        with sharing_the_core(loops=SLOWDOWN - 1):
            slowed = min(phone.run(ARITHMETIC) for _ in range(3))
            print(f"A script runs {slowed / alone:.1f} times slower than on a free core.")
            for name, table in TABLES.items():
                report(name, time_taps(phone, server, table), goal=100)


if __name__ == "__main__":
    main()
