"""The pocket edition: its download, and how soon it answers. The pages time themselves.

Usage: python -m benchmarks.pocket [chromium|webkit] [--one-core] [--matches N] [--edition FOLDER]
"""

import argparse
import gzip
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.slow_phone import on_one_core, sharing_the_core
from benchmarks.timing import milliseconds, report, verdict
from tests.phone.match_screens import OPEN_PAD, TOTALS
from tests.phone.new import LASTING_BROWSERS, lasting_phone
from tests.phone.pad_screen import PAD, SAVE
from tests.phone.phone import Phone
from tests.pocket.host import Host, build
from tests.records import THREE_SEVEN, record
from tests.servers import until

ROUNDS = 8
# By the wall clock, as WebKit starts a page's own clock only once the worker has answered.
GO = "const now = Date.now(); window.old = true; location.assign(arguments[0]); return now"
LOADED = """
const loaded = performance.getEntriesByType("navigation")[0]?.loadEventEnd;
return !window.old && loaded && performance.timeOrigin + loaded;
"""
# The next view may be a new page, or may take this one's place.
CLICK = """
sessionStorage.tapped = Date.now();
window.shown = 0;
const look = () => document.querySelector(arguments[1]) && (window.shown ||= Date.now());
new MutationObserver(look).observe(document.documentElement, { childList: true });
document.querySelector(arguments[0]).click();
"""
SINCE_CLICK = """
const [navigation] = performance.getEntriesByType("navigation");
const ready = performance.timeOrigin + navigation.domContentLoadedEventEnd;
return (window.shown || ready) - sessionStorage.tapped;
"""
FORGET_MEMORY = """
const memory = `${document.documentElement.dataset.pocket}memory`;
return caches.keys().then(async ([name]) => (await caches.open(name)).delete(memory));
"""


def loading(phone: Phone, path: str) -> float:
    began = phone.run(GO, f"{phone.origin}/{path}")
    time.sleep(0.3)
    return until(lambda: phone.run(LOADED)) - began


def clicking(phone: Phone, target: str, outcome: str) -> float:
    phone.run(CLICK, target, outcome)
    time.sleep(1)  # asking would take the processor from it
    phone.wait_for(outcome)
    return phone.run(SINCE_CLICK)


def stop(phone: Phone, page: bool = True) -> None:
    time.sleep(3)  # the table looks at the score
    if page:
        phone.open("about:blank")
    phone.stop_worker()
    time.sleep(1)


def enter_deal(phone: Phone, pad: list[float], scored: list[float]) -> None:
    began = time.monotonic()
    pad.append(clicking(phone, OPEN_PAD, PAD))
    phone.enter_pile(30, 8, "AS")
    time.sleep(max(0, began + 5 - time.monotonic()))
    scored.append(clicking(phone, SAVE, TOTALS))


def measure(phone: Phone, host: Host, matches: int, goals: bool) -> None:
    def show(name: str, times: list[float], goal: float | None = None) -> None:
        report(f"  {name}", times, goal if goals else None)

    with host.serving():
        print(f"  install over loopback: {milliseconds(phone.install) / 1000:.1f} s")
    sent = [content for _, content in host.sent]
    plain, packed = (sum(map(len, all)) / 1e6 for all in (sent, map(gzip.compress, sent)))
    print(f"  download: {packed:.1f} MB compressed, {plain:.1f} MB not", verdict(packed, 10))
    for _ in range(matches):
        phone.import_match(record(deals=[THREE_SEVEN] * 8, target=50))
    board = f"m/{phone.new_match(record(deals=[THREE_SEVEN] * 4, target=500))}/"

    cold, last, pad, scored = [], [], [], []
    for _ in range(ROUNDS):
        stop(phone)
        cold.append(loading(phone, f"{board}history/"))
    show("cold start, to a page that needs the engine", cold, 2500)
    pages = ("", board, f"{board}deals/5/enter/", f"{board}history/", "ask/", "rules/")
    show("warm page", [loading(phone, page) for _ in range(ROUNDS) for page in pages], 150)

    for _ in range(ROUNDS):
        stop(phone)
        last.append(loading(phone, board))
        enter_deal(phone, pad, scored)
    if phone.engine.name == "chromium":  # also under an open page, as when the phone was locked
        for _ in range(ROUNDS):
            stop(phone, page=False)
            enter_deal(phone, pad, scored)
    show("after a stop, the last scoreboard", last)
    show("after a stop, the pad takes taps", pad, 500)
    show("after a stop, a deal of five seconds is scored", scored, 500)

    assert phone.run(FORGET_MEMORY)
    stop(phone)
    show("cold start without the kept memory", [loading(phone, f"{board}history/")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=LASTING_BROWSERS, nargs="?", default="chromium")
    parser.add_argument("--one-core", action="store_true")
    parser.add_argument("--matches", type=int, default=20, help="stored first; at most 599")
    parser.add_argument("--edition", type=Path, help="one that is built already")
    asked = parser.parse_args()
    print(f"{asked.browser}{', one busy core' * asked.one_core}, {asked.matches} matches")
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        host = Host(folder / "www", asked.edition or build(folder / "pocket"))
        launcher, loops = (on_one_core(), 1) if asked.one_core else ([], 0)
        with (
            sharing_the_core(loops),
            lasting_phone(asked.browser, folder / "phone", host.url, launcher) as phone,
        ):
            measure(phone, host, asked.matches, asked.browser == "chromium" and not asked.one_core)


if __name__ == "__main__":
    main()
