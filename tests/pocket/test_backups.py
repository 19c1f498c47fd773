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


def respell(phone, key, was, name):
    phone.open(f"/m/{key}/players/")
    phone.type(f"main [value={was}]", name)
    phone.press("Save")
    phone.choose("The same person")
    phone.press("Save")
    phone.wait_for(".totals, .finish")


def begin_following(phone, key, table="2H 5C KD 9S"):
    phone.open(f"/m/{key}/follow/")
    phone.tap_cards(table)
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
    for phone in (one, other):  # they agree on the numbers
        assert all_scores(phone) == [(7, 13), (8, 12)]
        phone.sees_exactly(".matches .badge", ["Version 2", "Version 1"])
        phone.press("Version 1")
        phone.sees_totals(8, 12)
        phone.sees("This is version 1 of the match.")
        phone.sees("They differ from deal 2 on.")
        phone.press("Version 2")
        phone.sees_totals(7, 13)
    other.press("Delete this version")
    other.sees("Version 2 Only this version goes.")
    other.press("Delete it for good")
    other.sees("The match is deleted.")
    assert all_scores(other) == [(8, 12)]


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
    other.sees("1 match was brought up to date")
    assert other.record(key) == one.record(key)
    other.open(f"/m/{key}/follow/")
    other.sees("47 cards to play")

    one.open(f"/m/{key}/")
    one.enter_deal()  # the very deal that the other phone is following
    one.sees_next_deal(2)
    other.restore(backup(one))
    other.sees("1 match was brought up to date")
    other.open(f"/m/{key}/follow/")
    other.sees("Deal 1 has been saved from another page")
    other.sees("47 cards to play")


def test_an_older_backup_brings_back_no_moves_that_were_undone_or_thrown_away(chromium):
    key = chromium.new_match(record())
    begin_following(chromium, key)
    take(chromium, key, "7D")
    older = backup(chromium)

    chromium.open(f"/m/{key}/follow/")
    chromium.press("Undo", exact=True)
    chromium.sees("48 cards to play")
    take(chromium, key, "9D")
    chromium.restore(older)
    chromium.sees_exactly(".notice--success", ["1 match was here already."])

    chromium.open(f"/m/{key}/follow/?open=stop")
    chromium.press("Throw these moves away")
    chromium.sees_totals(0, 0)
    chromium.restore(older)
    chromium.sees_exactly(".notice--success", ["1 match was here already."])
    chromium.open(f"/m/{key}/follow/")
    chromium.sees("These are on the table")


def test_a_correction_that_is_not_saved_still_corrects_its_deal(new_phone):
    one, other = new_phone(), new_phone()
    other.new_match(record(deals=[THREE_SEVEN] * 2, sides=[["Ona"], ["Jonas"]]))  # takes the ids
    key = one.new_match(record(target=50))
    one.enter_deal()
    one.correct_deal(1)
    one.count(cards=24)  # and left unsaved
    other.restore(backup(one))
    other.sees("1 match was restored. 1 deal that is not scored yet came along")
    other.open(f"/m/{key}/")
    other.enter_deal()
    other.sees_totals(8, 12)

    one.restore(backup(other))
    one.sees_exactly(".notice--success", ["1 match was restored. 1 match was brought up to date."])
    for phone in (one, other):
        phone.open(f"/m/{key}/")
        phone.open_slip(phone.slip("Deal 1: a correction"))
        phone.save()
        phone.sees_totals(7, 13)
        phone.sees_no_slips()


def test_a_deleted_match_goes_on_from_where_its_backup_stood(chromium):
    key = chromium.new_match(record(deals=[TEN_NIL], target=50))
    older = backup(chromium)
    chromium.open(f"/m/{key}/")
    for number in (2, 3):
        chromium.enter_deal(number=number)
    chromium.sees_next_deal(4)
    chromium.fetch(f"/m/{key}/delete/", "POST")
    chromium.restore(older)
    chromium.sees("1 match was restored")
    chromium.carry_on(key)
    chromium.enter_deal(number=2)
    chromium.sees_totals(14, 6)


def test_a_deal_that_a_full_phone_could_not_store_is_scored_on_the_next(new_phone):
    full, other = new_phone(), new_phone()
    key = full.new_match(record())
    with full.disk_full():
        full.open(f"/m/{key}/")
        full.enter_deal()
        full.sees("Not stored")
        file = backup(full)
    other.restore(file)
    other.sees("1 deal that is not scored yet came along")
    other.carry_on(key)
    other.sees_totals(4, 6)
    other.restore(file)
    other.sees_exactly(".notice--success", ["1 match was here already."])
    other.run("localStorage.clear()")  # as if there had been no room to note the backup
    other.restore(file)
    other.sees_exactly(".notice--success", ["1 match was here already."])


def test_a_run_counts_a_match_once_and_takes_a_respelling_to_all_its_matches(new_phone):
    one, other = new_phone(), new_phone()
    first = one.new_match(record(deals=[TEN_NIL] * 2))
    one.press("Play again")
    one.sees_totals(0, 0)
    second = one.key
    other.restore(backup(one))
    respell(one, second, "Aino", "Ainó")
    other.restore(backup(one))
    other.sees("1 match was brought up to date. 1 match was here already.")
    assert other.record(first)["sides"] == [["Ainó"], ["Eero"]]

    for phone, cards in ((one, 24), (other, 25)):
        phone.open(f"/m/{first}/deals/1/edit/")
        phone.count(cards=cards)
        phone.save()
        phone.sees_winner("Ainó")
    other.restore(backup(one))
    other.sees("both versions are kept")
    other.press("Version 1")  # the one from the backup
    other.sees_exactly(".tally li", ["Ainó 1", "Eero 0"])
    other.press("Play again")  # it stays in the run
    other.sees_totals(0, 0)
    other.open(f"/m/{other.key}/more/")
    other.sees_exactly(".tally li", ["Ainó 1", "Eero 0"])
    for _ in range(2):  # with both versions, and then with the second alone
        other.open(f"/m/{second}/more/")
        other.sees_exactly(".tally li", ["Ainó 1", "Eero 0"])
        other.fetch(f"/m/{first}/delete/", "POST")


def test_a_restore_does_not_undo_a_respelling_whose_match_is_deleted(chromium):
    first = chromium.new_match(record(deals=[TEN_NIL] * 2))
    chromium.press("Play again")
    chromium.sees_totals(0, 0)
    second = chromium.key
    respell(chromium, first, "Eero", "Pappa")
    older = backup(chromium)
    respell(chromium, second, "Pappa", "Eero")
    chromium.fetch(f"/m/{second}/delete/", "POST")
    for file, said in ((backup(chromium), "here already"), (older, "1 match was restored")):
        chromium.restore(file)
        chromium.sees(said)
        assert chromium.record(first)["sides"] == [["Aino"], ["Eero"]]
    assert "Pappa" not in str(chromium.record(second))


def test_moves_stay_when_the_other_phone_has_thrown_them_away_for_another_deal(new_phone):
    one, other = new_phone(), new_phone()
    key = one.new_match(record())
    begin_following(one, key)
    take(one, key, "7D")
    other.restore(backup(one))
    other.sees("1 match was restored")
    other.open(f"/m/{key}/follow/?open=stop")
    other.press("Throw these moves away")
    other.sees_totals(0, 0)
    begin_following(other, key, "3H 6C QD 8S")
    one.restore(backup(other))
    one.sees("both versions are kept")
    one.open(f"/m/{key}/follow/")
    one.sees("47 cards to play")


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
        good[:-1]: "damaged or cut short",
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

    chromium.run(f"localStorage['{'x' * 22}/slips/1'] = '[]'")  # a slip that no page could show
    (tmp_path / "sent").write_bytes(good[:-2] + b'{"x/slips/1": {"state": "draft"}}')
    chromium.restore(tmp_path / "sent")
    chromium.sees_exactly(".notice--success", ["1 match was here already."])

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


def test_a_backup_is_offered_after_a_match_if_the_last_one_is_old(chromium):
    def is_offered():
        chromium.run("return new Promise((go) => setTimeout(go, 600))")  # for the browser's answer
        return chromium.shows(".backup-offer a")

    chromium.new_match(record(deals=[TEN_NIL]))
    assert not is_offered()
    chromium.enter_deal(tokens="AS AH AD AC 2S 10D")
    chromium.sees_winner("Aino")
    assert chromium.download(".backup-offer a").suffix == ".sqlite3"
    chromium.sees("Send a copy off this phone")
    chromium.reload()
    assert not is_offered()

    chromium.run(
        "const name = Object.keys(localStorage).find((name) => name.endsWith('last backup'));"
        "localStorage[name] -= 25 * 60 * 60 * 1000"
    )
    chromium.reload()
    chromium.sees("save a backup")
    chromium.devtools("Browser.grantPermissions", permissions=["durableStorage"])
    chromium.reload()
    assert not is_offered()
