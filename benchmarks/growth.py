"""A match page with 100 matches stored, and with 100,000."""

from functools import partial

from benchmarks.site import running_site
from benchmarks.timing import milliseconds, report
from benchmarks.visitor import Visitor
from referee import read_record
from tests.records import CARDS_TIED, record

PAGES = 100
BATCH = 2000


def main() -> None:
    with running_site() as server:
        from django.db import transaction

        from scoring.matches import transactions
        from scoring.matches.models import Bookmark, Match

        played, visitor = (
            read_record(record(deals=[CARDS_TIED] * 4, target=1000)),
            Visitor(server.port),
        )
        for _ in range(20):
            visitor.send(
                server.new_match(record(deals=[CARDS_TIED]))["url"].removeprefix(server.url)
            )
        for wanted in (100, 100_000):
            while (missing := wanted - PAGES - Match.objects.count()) > 0:
                with transaction.atomic():
                    stored = transactions.start_refereed([played] * min(BATCH, missing))
                    Bookmark.objects.bulk_create(
                        Bookmark(phone=m.series, match=m, can_score=True) for m in stored
                    )
            keys = [transactions.start_match(played).key for _ in range(PAGES)]
            times = [milliseconds(partial(visitor.send, f"/m/{key}/")) for key in keys]
            report(f"first sight of a match among {Match.objects.count()}", times)


if __name__ == "__main__":
    main()
