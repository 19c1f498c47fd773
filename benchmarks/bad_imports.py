"""Importing JSON that is no tournament, in many shapes, under a cap on memory.

The file has 48 MB, or as many as the first argument says.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.site import peak_megabytes
from benchmarks.timing import verdict
from tests.large_files import shapes
from tests.servers import COMMAND, serving

CAP = 300 * 10**6
CAPPED = f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({CAP}, {CAP})); "


def main(megabytes: str = "48") -> None:
    capped = [sys.executable, "-c", CAPPED + COMMAND[2]]
    with tempfile.TemporaryDirectory() as folder, serving(folder, capped) as server:
        for name, content in shapes(int(megabytes) * 2**20):
            with ThreadPoolExecutor(1) as browser:
                began, peak = time.monotonic(), 0.0
                upload = browser.submit(server.upload, "/tournaments/import/", content)
                while not upload.done():
                    peak = max(peak, peak_megabytes(server))
                    time.sleep(0.02)
            took, (status, page) = time.monotonic() - began, upload.result()
            assert status == 400, name
            said = re.search(r'class="errorlist".*?<li>(.*?)</li>', page)[1]
            print(f"{name}: {took:.1f} s {verdict(took, 2)}, {peak:.0f} MB {verdict(peak, 300)}")
            print(f"  {said[:100]}")
            time.sleep(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
