"""Starts an installed `kasino-referee` away from the checkout, and checks that it is whole.

Usage: python -m tests.installed PATH_OF_THE_COMMAND
"""

import re
import sys
import tempfile

from tests.records import TEN_NIL, record
from tests.servers import serving


def check(server):
    key = server.new_match(record(deals=[TEN_NIL]))["key"]
    for path in ("/", f"/m/{key}/", f"/m/{key}/deals/2/enter/"):
        status, page = server.request("GET", path)
        files = set(re.findall(r'"(/static/[^"#]+)', page.decode()))
        assert (status, len(files) > 5) == (200, True), path
        for file in files:
            assert server.request("GET", file)[0] == 200, file
    for language in ("lt", "fi"):
        page = server.request("GET", "/", headers={"Accept-Language": language})[1]
        assert f'lang="{language}"'.encode() in page
        assert b"Start the match" not in page, f"no {language} translation"


def check_compiled_libraries(server):
    """A Swiss draw needs rustworkx, and so numpy. A large one runs in a process of its own."""
    desk = server.new_tournament(128)
    assert server.post(desk + "rounds/1/draw/")[0] == 302
    server.post(desk + "rounds/1/publish/")
    assert len(server.table_keys(desk, 1)) >= 64
    assert server.request("GET", desk + "tournament.xlsx")[1].startswith(b"PK")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder, [sys.argv[1]]) as running:
        check(running)
        check_compiled_libraries(running)
    print("The installed wheel serves its pages, static files and translations.")
