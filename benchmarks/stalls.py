"""The hall, while 200 uploads and 200 downloads stall and a large tournament is imported."""

import select
import socket
import time
from functools import partial

import uvloop

from benchmarks.browser import Door
from benchmarks.crowd import SECONDS, WARM_UP, Crowd
from benchmarks.hall import account, read_options, set_scene, summarise
from benchmarks.site import running_site
from tests.scoring.hosting.test_stalls import downloads, sent, upload
from tests.servers import Server
from tests.tournaments import played_export

STALLED = 200


def stall(server: Server, key: str) -> None:
    time.sleep(WARM_UP)
    half = upload(f"/api/v1/matches/{key}/deals/1", 100) + b"{"
    phones: dict[int, tuple[socket.socket, float]] = {}
    watch, lasted = select.poll(), []
    for content in [half, downloads()] * STALLED:
        phone = sent(server, content)
        phones[phone.fileno()] = phone, time.monotonic()
        watch.register(phone, select.POLLRDHUP)
        time.sleep(0.02)
    while phones and (ended := watch.poll(SECONDS * 1000)):
        for number, _ in ended:
            watch.unregister(number)
            phone, since = phones.pop(number)
            lasted.append(time.monotonic() - since)
            phone.close()
    print(
        f"Dropped {len(lasted)} of {2 * STALLED}, after {min(lasted):.0f} to {max(lasted):.0f} s."
    )


def import_file(server: Server, export: bytes) -> None:
    time.sleep(WARM_UP + 5)
    began = time.monotonic()
    status, _ = server.upload("/tournaments/import/", export)
    print(f"Importing {len(export) / 2**20:.1f} MB: {status} in {time.monotonic() - began:.0f} s.")


def main() -> None:
    options = read_options(__doc__)
    with running_site() as server:
        scene, export = set_scene(server, options), played_export(1024, rounds=9, deals=3)
        crowd = Crowd(Door(server.port), scene)
        troubles = partial(stall, server, scene.keys[0]), partial(import_file, server, export)
        uvloop.run(crowd.play(*troubles))
        summarise(crowd)
        account(crowd, server, {})


if __name__ == "__main__":
    main()
