import asyncio
import threading
from functools import partial

import pytest
from django.conf import settings

from scoring.hosting.server import lane
from scoring.hosting.server.lane import Lane
from tests.records import TEN_NIL, record
from tests.servers import serving


def test_a_deal_goes_before_what_was_waiting(monkeypatch):
    monkeypatch.setattr(lane, "HELD_UP_SECONDS", 100)
    done, queued = [], threading.Event()

    async def play():
        worker = Lane(4)
        jobs = [asyncio.create_task(worker.run(queued.wait, first=True))]
        for name in ("page", "poll", "deal"):
            jobs.append(asyncio.create_task(worker.run(partial(done.append, name), name == "deal")))
        await asyncio.sleep(0)
        queued.set()
        await asyncio.gather(*jobs)

    asyncio.run(play())
    assert done == ["deal", "page", "poll"]


def test_jobs_that_are_held_up_leave_the_last_thread_to_work():
    together = threading.Barrier(4, timeout=20)

    async def play():
        worker = Lane(4)
        with pytest.raises(ZeroDivisionError):
            await worker.run(lambda: 1 / 0)
        return await asyncio.gather(*(worker.run(together.wait) for _ in range(4)))

    assert sorted(asyncio.run(play())) == [0, 1, 2, 3]


def test_the_quick_answer_to_a_poll_is_the_one_that_the_site_would_give(tmp_path):
    with serving(tmp_path) as server:
        links = server.new_match(record())

        def statuses(seen, version=settings.STATIC_VERSION):
            keys = (links["key"], links["watch_key"], "k" * 22)
            query = f"seen={seen}&show=board&v={version}&revision=1"
            return [server.request("GET", f"/m/{key}/pulse/?{query}")[0] for key in keys]

        assert statuses(1) == [204, 204, 404]
        assert statuses(1, version="earlier") == [200, 200, 404]
        server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
        assert (statuses(1), statuses(2)) == ([200, 200, 404], [204, 204, 404])
        server.post(f"/m/{links['key']}/share/replace/")
        assert statuses(3) == [404, 204, 404]
