"""A match page with 100 matches stored and with 100,000, on two servers asked in turn."""

import tempfile
from functools import partial

from benchmarks.site import running_site
from benchmarks.timing import milliseconds, report
from benchmarks.visitor import Visitor
from referee import read_record
from tests.records import CARDS_TIED, record
from tests.servers import serving

FEW, MANY = 100, 100_000
BATCH = 1998
PLAYED = record(deals=[CARDS_TIED] * 4, target=1000)


def fill(count: int) -> None:
    from django.db import transaction

    from scoring.matches import services
    from scoring.web.models import Bookmark

    for _ in range(count // BATCH):
        with transaction.atomic():
            played = read_record(PLAYED)
            started = [services.unstored_match(played, [None, None]) for _ in range(BATCH)]
            services.store_matches(started)
            stored = [one.match for one in started]
            Bookmark.objects.bulk_create(
                Bookmark(phone=m.series, key=key) for m in stored for key in (m.key, m.watch_key)
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(folder) as small, running_site() as large:
        fill(MANY - FEW)
        servers = {FEW: small, MANY: large}
        keys = {
            n: [server.new_match(PLAYED)["key"] for _ in range(FEW)]
            for n, server in servers.items()
        }
        visitors = {n: Visitor(server.port) for n, server in servers.items()}
        times: dict[int, list[float]] = {n: [] for n in servers}
        for turn in range(FEW):
            for n, visitor in visitors.items():
                times[n].append(milliseconds(partial(visitor.send, f"/m/{keys[n][turn]}/")))
        for n in servers:
            report(f"first sight of a match among {n}", times[n][10:])


if __name__ == "__main__":
    main()
