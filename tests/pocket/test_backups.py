import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.records import TEN_NIL, THREE_SEVEN, record

pytestmark = pytest.mark.slow

RELEASES = Path(__file__).parents[1] / "releases"


def backup(phone):
    phone.open("/backups/")
    return phone.download("[download]")


def all_scores(phone):
    phone.open("/matches/")
    return sorted(phone.listed_scores())


def history(phone, key):
    phone.open(f"/m/{key}/history/")
    return phone.texts("main")


def begin_following(phone, key):
    phone.open(f"/m/{key}/follow/")
    phone.tap_cards("2H 5C KD 9S")
    phone.tap("main .button--main")
    phone.sees("48 cards to play")


def take(phone, key, card):
    phone.open(f"/m/{key}/follow/")
    phone.tap(f"button[name=play][value='{card}']")
    phone.sees("What does it do?")
    phone.tap("button[name=take]")
    phone.sees("47 cards to play")


def test_everything_moves_to_another_phone_beside_what_it_has(phone, new_phone):
    key = phone.new_match(record(deals=[TEN_NIL]))
    phone.enter_deal()
    phone.correct_deal(2)
    phone.count(cards=24)
    phone.save()
    phone.sees_totals(13, 7)
    begin_following(phone, key)
    take(phone, key, "7D")
    gone = phone.new_match(record(sides=[["Forgotten"], ["Eero"]]))
    phone.fetch(f"/m/{gone}/delete/", "POST")
    file = backup(phone)
    assert b"Forgotten" not in file.read_bytes()

    other = new_phone()
    own = other.new_match(record(deals=[THREE_SEVEN], sides=[["Ona"], ["Jonas"]]))
    other.restore(file)
    other.sees("1 match was restored")
    assert len(all_scores(other)) == 2
    assert other.record(key) == phone.record(key)
    assert len(other.record(own)["deals"]) == 1
    for line in ("Deal 2 corrected", "30 cards, 8 spades", "24 cards, 8 spades"):
        assert line in history(other, key)[0]
    other.open(f"/m/{key}/follow/")
    other.sees("47 cards to play")
    other.restore(file)
    other.sees("1 match was here already")


def test_a_restore_takes_the_later_match_and_keeps_both_if_they_parted(new_phone):
    one, other = new_phone(), new_phone()
    key = one.new_match(record(target=50))
    first = backup(one)
    other.restore(first)
    one.open(f"/m/{key}/")
    one.enter_deal()
    one.sees_totals(4, 6)
    one.restore(first)
    one.sees("1 match was here already")
    other.restore(backup(one))
    other.sees("1 match was brought up to date")

    for phone, cards, totals in ((one, 30, (8, 12)), (other, 24, (7, 13))):
        phone.open(f"/m/{key}/")
        phone.enter_deal(cards)
        phone.sees_totals(*totals)
    parted = backup(one)
    for said in ("both versions are kept", "1 match was here already"):
        other.restore(parted)
        other.sees(said)
        assert all_scores(other) == [(7, 13), (8, 12)]
    one.restore(backup(other))
    one.sees("both versions are kept. 1 match was here already")
    assert all_scores(one) == [(7, 13), (8, 12)]


def test_a_restore_minds_the_moves_of_a_followed_deal(new_phone):
    one, other = new_phone(), new_phone()
    key = one.new_match(record())
    begin_following(one, key)
    before = backup(one)
    other.restore(before)
    take(one, key, "7D")
    other.restore(backup(one))
    other.sees("1 match was brought up to date")

    one.fetch(f"/m/{key}/delete/", "POST")
    one.restore(before)
    one.open(f"/m/{key}/totals/")
    one.type("main input[type=text], main input[type=number]", "1")
    one.tap("main .button--main")
    one.sees("The starting totals are saved")
    other.restore(backup(one))  # more history, but fewer moves
    other.sees("both versions are kept")
    other.open(f"/m/{key}/follow/")
    other.sees("47 cards to play")


def test_a_wrong_or_damaged_file_is_named_and_changes_nothing(chromium, tmp_path):
    key = chromium.new_match(record(deals=[TEN_NIL]))
    good = backup(chromium).read_bytes()

    def edited(sql):
        (path := tmp_path / "edited").write_bytes(good)
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(sql)
        return path.read_bytes()

    wrong = {
        b"": "The submitted file is empty",
        b'{"rules": {}}': "That is not a backup",
        gzip.decompress((RELEASES / "1/kasino.sqlite3.gz").read_bytes()): "That is not a backup",
        good[: len(good) // 2]: "damaged or cut short",
        edited("UPDATE matches_entry SET deal = '{}'"): "damaged or cut short",
        edited("UPDATE matches_match SET key = '../'"): "damaged or cut short",
        edited("UPDATE matches_match SET totals = '7'"): "damaged or cut short",
        edited("UPDATE matches_change SET kind = 'other'"): "damaged or cut short",
    }
    for content, cause in wrong.items():
        (tmp_path / "sent").write_bytes(content)
        chromium.restore(tmp_path / "sent")
        chromium.sees(cause)
        chromium.sees("1 match on this phone")
    assert len(chromium.record(key)["deals"]) == 1

    (tmp_path / "backup.sqlite3").write_bytes(good)
    chromium.open("/import/")
    chromium.type("[type=file]", tmp_path / "backup.sqlite3")
    chromium.tap("main .button--main")
    chromium.sees("A backup goes to “Back up and restore”")
    assert not re.search("UTF-8|tournament", chromium.texts("main")[0])


@pytest.mark.parametrize("granted", [True, False])
def test_it_says_whether_the_browser_will_keep_the_matches(chromium, host, granted):
    if granted:
        chromium.devtools("Browser.grantPermissions", permissions=["durableStorage"])
    chromium.new_match(record())
    chromium.open("/backups/")
    chromium.sees("has agreed never to clear them" if granted else "refused to promise")
    assert chromium.run("return navigator.storage.persisted()") is granted
    if not granted:
        chromium.open()
        chromium.sees("has not promised to keep your matches")
