"""A club of 24 with two seasons behind it, screen by screen. See `screens`."""

from datetime import date, timedelta
from random import Random

from tests.records import TEN_NIL, record

PENSIONERS = [
    *("Aino", "Eero", "Ona", "Jonas", "Kerttu", "Toivo", "Rasa", "Mantas", "Sirkka", "Reino"),
    *("Birutė", "Vytautas", "Helmi", "Eino", "Eglė", "Tomas", "Anja", "Veikko", "Rūta", "Darius"),
    *("Marja-Liisa Hämäläinen", "Konstantinas Žemaitaitis", "Väinö Korhonen", "Päivi"),
]


def weekly_results(weeks, first=date(2024, 6, 6)):
    """Each is a day, four members in pairs, and totals. The last member comes only once."""
    random = Random(weeks)
    for week in range(weeks):
        here = random.sample(range(1, len(PENSIONERS)), 20)
        here[0] = len(PENSIONERS) if week == weeks - 1 else here[0]
        for _round in range(3):
            random.shuffle(here)
            for seat in range(0, len(here), 4):
                a, b, c, d = here[seat : seat + 4]
                totals = random.sample([random.randint(16, 19), random.randint(5, 15)], 2)
                yield first + timedelta(weeks=week), [[a, b], [c, d]], totals


def pensioners(server, weeks):
    """Returns the path of the club's secret link."""
    matches = [
        {
            "members": members,
            "record": record(sides=[[PENSIONERS[m - 1] for m in side] for side in members])
            | {"date": day.isoformat()},
            "result": {"totals": totals, "winner": totals.index(max(totals))},
        }
        for day, members, totals in weekly_results(weeks)
    ]
    sent = {
        "name": "Koivukylän eläkeläiset",
        "members": [{"id": number, "name": name} for number, name in enumerate(PENSIONERS, 1)],
        "matches": matches,
        "house_rules": [{"game": "kasino"}],
        "time_zone": "Europe/Helsinki",
        "best_evenings": [{"from": 2024, "count": 20}],
    }
    return f"/c/{server.api('POST', 'clubs', sent)[1]['key']}/"


def a_clubs_seasons(phone, server):
    club = pensioners(server, weeks=34)
    server.post(club + "tournament/", name="Kevätturnaus", game="kasino", members=[1, 2, 3, 4])
    phone.open(club)
    yield "the table by rating"
    phone.tap(".ranking__head a", ".scopes summary")
    yield "the table by wins, with its seasons"
    for path in ("league/", "league/chart/", "league/members/22/", "league/best-evenings/"):
        phone.open(f"{club}{path}?season=2024")
        yield f"a season: {path}"
    phone.open(club + "league/evenings/")
    yield "past evenings"
    phone.tap(".dated a")
    phone.wait_for(".tally-lines")
    yield "a past evening"
    for path in ("champions/", "tournaments/", "more/", "share/"):
        phone.open(club + path)
        yield f"a large club: {path}"


def a_clubs_evening(phone, server):
    page, club = phone.page, pensioners(server, weeks=0)
    phone.open(club + "evening/")
    yield "before the evening"
    phone.tap(".dock a")
    phone.tap(*(f"[name=here][value='{member}']" for member in range(13, 25)), "#present summary")
    page.fill("[name=guests]", "Liisan sisko")
    yield "who is here"
    phone.tap(".dock button")
    phone.wait_for(".next")
    yield "the proposed tables"
    phone.tap("#go")
    phone.wait_for(".table__link")
    keys = [link.get_attribute("href")[3:-1] for link in page.locator(".table__link").all()]
    leaver = page.locator(".table").last.locator(".whole").last.inner_text()
    for key, deals in zip(keys, (2, 1, 0), strict=True):
        for number in range(1, deals + 1):
            server.api("PUT", f"matches/{key}/deals/{number}", TEN_NIL)
    phone.open(f"/m/{keys[0]}/")
    yield "a finished table"
    phone.tap(".dock .button--main")
    phone.wait_for(".question")
    yield "waiting for the other tables"

    phone.open(club + "evening/present/")
    phone.choose(leaver)
    phone.tap(".dock button")
    phone.wait_for(".evening__leaver")
    yield "somebody has left"
    phone.tap(".evening__leaver")
    phone.wait_for("[name=substitute]")
    yield "an empty seat"
    phone.tap("[name=substitute]")
    phone.tap("#early summary")
    yield "the evening in mid-round"

    phone.tap(".dock a")
    phone.wait_for(".grid")
    for box, total in zip(page.locator(".result__total").all()[2:], (17, 9, 12, 16), strict=True):
        box.fill(str(total))
    yield "results from paper"
    phone.tap(".dock button")
    phone.wait_for(".result__question")
    yield "a question about a result"
    phone.tap(".result__question button")
    phone.wait_for(".next")
    phone.open(f"/m/{keys[0]}/next/")
    yield "what is next for a table"
    phone.open(club + "evening/")
    phone.tap("[formaction$='end/']")
    phone.wait_for("[formaction$='resume/']")
    yield "an evening that is over"
