"""A championship hall against the real `serve`. The load runs on the same cores as the server."""

import argparse
import sys
import tempfile

import uvloop

from benchmarks.browser import Door
from benchmarks.crowd import SECONDS, Crowd, Scene
from benchmarks.site import cpu_seconds, megabytes, running_site, stored_swiss
from benchmarks.timing import percentile, report, verdict
from tests.servers import Server, serving

GOALS = {"saving a deal": 60, "desk, redrawn": 150}


def read_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--large", action="store_true", help="512 tables and 2,000 phones")
    parser.add_argument("--deals", type=float, default=20, help="saved a second, in all")
    return parser.parse_args()


def set_scene(server: Server, options: argparse.Namespace) -> Scene:
    tables, phones = (512, 2000) if options.large else (256, 1000)
    tournament = stored_swiss(2 * tables, played=4)
    desk, public = f"/t/{tournament.key}/", f"/t/{tournament.public_key}/"
    server.post(desk + "rounds/5/draw/")
    server.post(desk + "rounds/5/publish/")
    keys = server.table_keys(desk, 5)
    pages = {key: server.page(f"/m/{key}/") for key in keys}
    pages |= {"projector": server.page(public + "projector/"), "desk": server.page(desk)}
    return Scene(keys, phones, options.deals, desk, public, pages)


def summarise(crowd: Crowd, goal: float | None = None) -> None:
    times = crowd.all_times()
    report(f"  all {len(times) / SECONDS:.0f} requests a second", times, goal)
    print(f"  errors: {dict(crowd.errors) or 'none'}")


def account(crowd: Crowd, server: Server, goals: dict[str, float]) -> None:
    for kind, times in sorted(crowd.times.items()):
        report(f"  {kind} ({len(times)})", times, goals.get(kind))
    print(f"  the slowest save: {max(crowd.times['saving a deal']):.0f} ms")
    stored = {key: len(server.state(key)["record"]["deals"]) for key in crowd.scene.keys}
    once = all(stored[key] - crowd.saved[key] in (0, key in crowd.unanswered) for key in stored)
    print(f"  deals acknowledged: {crowd.saved.total()}; each stored once: {once}")


def main() -> None:
    large = (options := read_options(__doc__)).large
    with running_site() as server:
        from django.db import connection

        scene = set_scene(server, options)
        crowd, idle = Crowd(Door(server.port), scene), cpu_seconds(server)
        uvloop.run(crowd.play())
        busy = cpu_seconds(server) - idle
        print(f"{len(scene.keys)} tables on {connection.display_name}, {SECONDS} s:")
        summarise(crowd, 150)
        account(crowd, server, {} if large else GOALS)
        print(f"  memory afterwards: {megabytes(server):.0f} MB", verdict(megabytes(server), 400))
        print(f"  processor time, with the warm-up: {busy:.0f} s")

    bare = [sys.executable, "-m", "benchmarks.bare"]
    with tempfile.TemporaryDirectory() as folder, serving(folder, bare) as server:
        print("A bare view under the same requests:")
        uvloop.run((floor := Crowd(Door(server.port), scene)).play())
        summarise(floor)
        print(f"  memory afterwards: {megabytes(server):.0f} MB")
    times = percentile(crowd.all_times(), 0.95) / percentile(floor.all_times(), 0.95)
    print(
        f"The site's p95 is {times:.1f} times the bare view's",
        verdict(times, None if large else 10),
    )


if __name__ == "__main__":
    main()
