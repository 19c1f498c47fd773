"""Sharing the result of a match."""

import struct
from base64 import b64decode

from tests.records import TEN_NIL, record

TEXT = "Kasino to 16. Aino wins!\nAfter 2 deals:\nAino 20\nEero 0"
SHARE_SHEET = "navigator.share = async (shared) => (window.shared = shared);"
TAKES_FILES = "navigator.canShare = () => true;"
SHARED_FILE = """
const reader = new FileReader();
reader.readAsDataURL(window.shared.files[0]);
return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
"""


def share(phone, server, browser_has):
    phone.page.add_init_script(browser_has)
    phone.open_match(server.new_match(record(deals=[TEN_NIL] * 2)))
    phone.page.wait_for_load_state("networkidle")
    phone.press("Share")


def test_the_result_is_shared_as_a_picture_where_the_browser_takes_files(phone, server):
    share(phone, server, SHARE_SHEET + TAKES_FILES)
    kind, content = phone.run(SHARED_FILE).split(",")
    picture = b64decode(content)
    width, height = struct.unpack(">II", picture[16:24])
    assert (kind, width) == ("data:image/png;base64", 1080)
    assert height >= width * 0.9
    assert len(picture) > 50_000  # an empty canvas of that size takes a tenth of this
    assert phone.run("return [Object.keys(shared), shared.text]") == [["text", "files"], TEXT]


def test_it_is_shared_as_a_text_where_the_browser_takes_none(phone, server):
    share(phone, server, SHARE_SHEET)
    assert phone.run("return window.shared") == {"text": TEXT}


def test_it_is_copied_where_there_is_no_share_sheet(phone, server):
    note_copy = "addEventListener('copy', ({ target }) => (window.copied = target.value));"
    share(phone, server, note_copy)
    phone.sees("Result copied")
    assert phone.run("return window.copied") == TEXT
