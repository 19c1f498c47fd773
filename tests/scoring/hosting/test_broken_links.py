"""Clubs of release 2 in which a link by name had broken, after the upgrade.

broken-links.json has, for each club of that database, its keys and what release 2 showed.
"""

import io
import re
from html import unescape

import openpyxl
import pytest

from tests.scoring.hosting.released import install
from tests.scoring.hosting.test_releases import RELEASES, as_far_as, imported, load
from tests.servers import serving

RELEASE = RELEASES[1]
BEFORE = load(RELEASE, "broken-links.json")


class OldClub:
    def __init__(self, server, name):
        self.server, self.before = server, BEFORE[name]
        self.path = f"/c/{self.before['key']}/"

    def table(self):
        """Played and won, by name."""
        file = self.server.request("GET", self.path + "table.xlsx")[1]
        rows = openpyxl.load_workbook(io.BytesIO(file)).active.iter_rows(2, values_only=True)
        return {name: [played, won] for _, name, played, won, *_ in rows if name}

    def read(self, path=""):
        return unescape(self.server.page(self.path + path))

    def post(self, path, **fields):
        assert self.server.post(self.path + path, **fields)[0] == 302

    def erase(self, member):
        questions = re.findall(r'name="(\S+)" value="erase"', self.read(f"members/{member}/erase/"))
        self.post(f"members/{member}/erase/", **dict.fromkeys(questions, "erase"))

    def export(self):
        return self.server.api("GET", f"clubs/{self.before['key']}")[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    install(RELEASE / "broken-links.sqlite3.gz", folder)
    with serving(folder) as running:
        yield running


def opened(server, name):
    """Checks what holds for every club, before its test changes it."""
    club, before = OldClub(server, name), BEFORE[name]
    if desk := before.get("desk"):
        assert as_far_as(before["tournament"], server.export(desk)) == before["tournament"]
    home = server.request("GET", "/", None, {"Cookie": f"phone={before['phone']}"})[1]
    assert club.path in home.decode()
    assert imported(server, "clubs", club.export()) == club.export()
    old_matches = before["export"]["matches"]
    assert (
        as_far_as(old_matches, imported(server, "clubs", before["export"])["matches"])
        == old_matches
    )
    return club


def test_a_respelling_by_an_accent_is_mended(server):
    """Zygimantas became Žygimantas after round 1, and won all three rounds."""
    club = opened(server, "accent")
    assert club.table() == club.before["table"] | {"Zygimantas": [3, 3]}
    club.erase(1)
    assert "ygimantas" not in str(club.export()) + str(server.export(club.before["desk"]))


def test_a_new_name_that_may_be_another_persons_is_left_for_the_club_to_claim(server):
    """Aleksandra became Sasha in a tournament."""
    club = opened(server, "uncertain")
    assert club.table() == club.before["table"]
    assert "Sasha" in club.read("guests/")
    club.post("guests/claim/", name="Sasha", member=1)
    assert club.table() == {"Aleksandra": [1, 1], "Ona": [1, 0]}


def test_wins_that_were_counted_for_the_wrong_person_can_be_given_back(server):
    """Veikko took Aino's seat, and won that match and the rematch."""
    club = opened(server, "replaced")
    assert club.table() == club.before["table"]
    assert "Veikko" in club.read("guests/")
    club.post("guests/disown/", name="Veikko", member=1)
    assert club.table() == {"Aino": [1, 1], "Eero": [3, 0]}


def test_erasing_reaches_a_rematch_that_was_taken_out(server):
    club = opened(server, "taken out")
    assert club.table() == club.before["table"]
    club.erase(1)
    rematch = str(server.state(club.before["rematch"]))
    assert ("Helmi" in rematch, "Eero" in rematch) == (False, True)


def test_two_who_were_merged_at_one_table_get_their_match_back(server):
    club = opened(server, "merged")
    assert club.table() == club.before["table"]
    club.post("members/1/separate/", other=2)
    assert club.table() == {"Aino": [2, 2], "Aino A": [1, 0], "Ona": [1, 0]}


def test_an_erased_member_is_told_from_one_who_is_called_by_their_number(server):
    club = opened(server, "erased")
    assert club.table() == {"#2": [1, 1], "Former member 2": [2, 1], "Ona": [1, 0]}


def test_a_match_that_was_typed_as_one_deal_is_no_best_deal(server):
    club = opened(server, "paper")
    assert club.table() == club.before["table"]
    best_deal = club.read().partition("Best deal")[2]
    assert re.findall(r"\b(?:124|9)\b", best_deal)[:1] == ["9"]


def test_drawn_pairs_and_a_best_of_three_count_as_they_did(server):
    club = opened(server, "pairs")
    assert club.table() == club.before["table"]
