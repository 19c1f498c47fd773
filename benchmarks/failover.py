"""The hall on two servers behind Caddy, while one is killed and started again.

Run it under `python -m tests.postgres`.
"""

import os
import signal
import sys
import time
from contextlib import ExitStack

import uvloop

from benchmarks.browser import Door
from benchmarks.crowd import WARM_UP, Crowd
from benchmarks.hall import account, read_options, set_scene, summarise
from benchmarks.site import running_site
from tests.caddy import HOST, caddy, origin
from tests.postgres import VARIABLE, free_port
from tests.servers import serving


def main() -> None:
    options, port = read_options(__doc__), free_port()
    if VARIABLE not in os.environ:
        sys.exit(__doc__)
    env = {"KASINO_URL": origin(port), "KASINO_WORKERS": "1"}
    with running_site(**env) as steady, ExitStack() as running:
        folder = steady.log.parent
        doomed = running.enter_context(serving(folder, **env))
        proxy = running.enter_context(caddy(folder, port, steady.port, doomed.port))

        def kill_and_restart() -> None:
            time.sleep(WARM_UP + 20)
            os.killpg(doomed.process.pid, signal.SIGKILL)
            time.sleep(5)
            running.enter_context(serving(folder, port=doomed.port, **env))

        crowd = Crowd(Door(port, HOST, proxy.trust), set_scene(proxy, options))
        uvloop.run(crowd.play(kill_and_restart))
        summarise(crowd)
        account(crowd, proxy, {})


if __name__ == "__main__":
    main()
