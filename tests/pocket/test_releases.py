"""What the first pocket edition stored on a phone, and gave as a backup."""

import base64
import gzip
import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parent / "released/1"
DATABASE = gzip.decompress((RELEASE / "backup.sqlite3.gz").read_bytes())

# As that version laid it out. It must not follow store.js.
STORE = """
const root = document.documentElement.dataset.pocket;
const bytes = Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0));
return new Promise((resolve) => {
  indexedDB.open(`kasino-pocket ${root}`).onsuccess = ({ target }) => {
    const transaction = target.result.transaction("all", "readwrite");
    const all = transaction.objectStore("all");
    all.clear();
    for (let at = 0; at < bytes.length; at += 32768)
      all.put(bytes.slice(at, at + 32768), at / 32768);
    all.put({ turn: "released", length: bytes.length }, "head");
    transaction.oncomplete = () => resolve();
  };
});
"""


@pytest.mark.parametrize("way", ["stored", "backed up"])
def test_it_opens_whole(chromium, tmp_path, way):
    if way == "stored":
        chromium.run(STORE, base64.b64encode(DATABASE).decode())
        chromium.restart()
    else:
        (tmp_path / "backup").write_bytes(DATABASE)
        chromium.restore(tmp_path / "backup")
        chromium.sees("1 match was restored")
    [(key, record)] = json.loads((RELEASE / "records.json").read_bytes()).items()
    chromium.carry_on(key)
    chromium.sees_totals(3, 7)
    assert chromium.record(key) == record
    for page, said in (("history/", "Deal 1 corrected"), ("follow/", "47 cards to play")):
        chromium.open(f"/m/{key}/{page}")
        chromium.sees(said)
