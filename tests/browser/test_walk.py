"""Two phones at random. The match ends with the deals that were saved and not taken back.

KASINO_TEST_WALKS=200 walks that many seeds, from KASINO_TEST_FIRST_WALK or else from 0.
`-s` shows what each walk did.
"""

import json
import os

import pytest

from tests.browser.walk.walker import Walk

WALKS = int(os.environ.get("KASINO_TEST_WALKS", "3"))
FIRST = int(os.environ.get("KASINO_TEST_FIRST_WALK", "0"))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + WALKS))
@pytest.mark.slow
def test_walk(new_phone, server, seed):
    walk = Walk(seed, new_phone, server)
    try:
        walk.run()
    except Exception as failure:
        failure.add_note("\n".join(walk.log))
        raise
    finally:
        print(f"\nSeed {seed}: {json.dumps(walk.tally)}")
    assert "Traceback" not in server.log.read_text()
