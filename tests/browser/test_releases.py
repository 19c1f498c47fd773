"""What a phone held under each release must arrive in every later one. Never change those files.

`outbox.json` has the phone's localStorage, and for each match what the players tapped into it.
`outbox.sqlite3.gz` is the server's database at the same moment.

A match has the `deals` and `totals` that must stand once everything is sent. It may also have:
- `draft`, `correction`, `own_pile`: what was begun and not saved;
- `own_piles_make`: the deal that a waiting own pile makes with those already handed in;
- `held`: a `deal` that the server did not take, and the `state` in which it stays on the phone.
"""

import gzip

import pytest

from tests.phone.browsers.chromium import PLAIN_HOST
from tests.phone.playwright_engine import page_may_change
from tests.scoring.hosting.test_releases import RELEASES, as_far_as, load
from tests.servers import serving

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")  # no two tests open the same match
def server(browser, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    database = gzip.decompress((release / "outbox.sqlite3.gz").read_bytes())
    (folder / "kasino.sqlite3").write_bytes(database)
    with serving(folder) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def phone(new_phone, server, release):
    held = load(release, "outbox.json")["localStorage"]
    items = [{"name": name, "value": value} for name, value in held.items()]
    origin = {"origin": f"http://{PLAIN_HOST}:{server.port}", "localStorage": items}
    return new_phone(storage_state={"origins": [origin]})


@pytest.fixture
def matches(release):
    return load(release, "outbox.json")["matches"]


def nothing_waits(phone, match):
    phone.sees_totals(*match["totals"])
    held = [match["held"]["state"]] if "held" in match else []
    phone.sees_slips(*held)


def cards_as_sets(value):
    """The order in which cards were tapped is not kept."""
    if isinstance(value, dict):
        return {name: cards_as_sets(part) for name, part in value.items()}
    if isinstance(value, list):
        is_cards = all(isinstance(part, str) for part in value)
        return sorted(value) if is_cards else [cards_as_sets(part) for part in value]
    return value


def assert_stored(state, deals, name):
    tapped, stored = cards_as_sets(deals), cards_as_sets(state["record"]["deals"])
    assert as_far_as(tapped, stored) == tapped, name


def shows_pile(phone, pile, side=0):
    assert phone.asked_side() == side
    phone.sees_tokens(" ".join(pile["point_cards"]))
    counts = [f"{pile[count]} {count}" for count in ("cards", "spades") if count in pile]
    phone.sees_exactly(f".pile[data-side='{side}'] .pile__note", [", ".join(counts)])
    if "sweeps" in pile:
        phone.sees_sweeps(*pile["sweeps"])


def shows_held_deal(phone, held):
    for side, pile in enumerate(held["deal"]["piles"]):
        if pile and held["state"] == "conflict":
            phone.sees(f"{pile['cards']} cards, {pile['spades']} spades")
        elif pile:
            phone.tap_side(side)
            shows_pile(phone, pile, side)


def shows_what_was_not_saved(phone, match):
    if draft := match.get("draft"):
        phone.open_pad()
        shows_pile(phone, draft)
    if correction := match.get("correction"):
        phone.open_match(match, f"deals/{correction['deal']}/edit/")
        shows_pile(phone, correction)
    if own := match.get("own_pile"):
        phone.open_match(match, f"deals/{own['deal']}/together/")
        phone.open_own_pile(own["side"])
        shows_pile(phone, own, own["side"])
    if held := match.get("held"):
        [slip] = phone.sees_slips(held["state"])
        phone.open_slip(slip)
        shows_held_deal(phone, held)


def save_own_piles(phone, match):
    phone.open_match(match, f"deals/{len(match['deals']) + 1}/together/")
    phone.save_own_piles()
    phone.page.wait_for_url(f"**/m/{match['key']}/")


def reload(phone):
    with page_may_change():  # the scoreboard reloads itself once the last deal has arrived
        phone.reload()


def check_match(phone, server, name, match):
    phone.open_match(match)
    nothing_waits(phone, match)
    state = server.state(match["key"])
    assert_stored(state, match["deals"], name)
    assert state["score"]["winner"] == match.get("winner"), name

    phone.eventually(lambda: reload(phone))
    nothing_waits(phone, match)
    shows_what_was_not_saved(phone, match)
    assert server.state(match["key"]) == state, name

    if deal := match.get("own_piles_make"):
        save_own_piles(phone, match)
        assert_stored(server.state(match["key"]), [*match["deals"], deal], name)


def test_waiting_deals_arrive_once_and_drafts_are_back(phone, server, matches):
    for name in matches:
        check_match(phone, server, name, matches[name])
