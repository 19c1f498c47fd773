"""Every screen in a state worth looking at, for the tests that visit them all.

Each function leaves the phone on one screen after another, and yields its name. They use
selectors and not words, so that they work in any language.
"""

from random import Random

from referee import read_record
from referee.formats.deals import write_deal
from referee.simulation import simulate_deal
from tests.browser.club_screens import a_clubs_evening, a_clubs_seasons
from tests.browser.moving_in_screens import moving_in
from tests.browser.table_screens import LONG_NAMES, TABLE_TOURS
from tests.records import TEN_NIL, THREE_SEVEN, record


def tap(phone, *selectors):
    for selector in selectors:
        phone.tap(selector)
        phone.page.wait_for_function("() => !document.querySelector('.htmx-request, .stale')")


def asking(phone, server):
    phone.open("/ask/?game=karusele")
    yield "a new question"
    tap(phone, ".game-menu summary")
    yield "the games"
    tap(phone, ".game-menu summary", "[value='card:7D']")
    yield "a played card"
    tap(phone, "#played")
    yield "what the card does"
    tap(phone, "[value='does:take']", *(f"[value='card:{code}']" for code in ("7C", "5H", "2C")))
    yield "a capture that is legal so far"
    tap(phone, "[value='yes:in_build']", "[value='card:5H']", "[value='card:2C']")
    yield "picking a build"
    tap(phone, "[value=done]")
    yield "a legal capture"
    phone.open("/ask/?play=J20&table=10H,10S,10D,KD")
    yield "what a card could take"
    phone.open("/ask/?game=kasino")
    tap(phone, "#does-could-take", "[value='card:AH']", "[value='card:9D']")
    yield "tapping a hand"
    tap(phone, *(f"[value='card:{code}']" for code in ("KS", "2S", "AC", "8H", "5D", "4C", "4H")))
    yield "what a hand could take"
    phone.open("/ask/?play=KD&take=KH,KS,KC&three_faces=false&own=game%3Dkarusele")
    yield "under other rules"
    phone.open("/ask/?game=cassino&play=KS&does=trail&stack=5H,3C&theirs=9D")
    yield "whose build"
    phone.open("/rules/agree/")
    yield "agreeing the rules"
    phone.open("/ask/?game=kasino&play=QS&take=8H,8C,8D,4H&table=AS,3D,9C&ties=drop")
    yield "an illegal capture"
    phone.open("/ask/?play=AD&build=3H,4S&theirs=3H,4S&hand=8C,9D&table=7S,2C")
    yield "a build that cannot be raised"
    phone.open("/ask/?play=AD&take=AD")
    yield "an impossible position"
    phone.open_match(server.new_match(record(sides=LONG_NAMES)), "ask/")
    tap(phone, "[value='card:AD']", "[value='card:AS']")
    yield "a question from a match"
    tap(phone, "#new", *(f"[value='card:{code}']" for code in ("9H", "6C", "3D")))
    tap(phone, "[value='yes:whole']")
    yield "whether it is a sweep"
    tap(phone, "[form=save]")
    phone.page.wait_for_selector(".totals")
    phone.open(f"/m/{phone.key}/history/")
    yield "a saved ruling"
    for query in ("game=karusele&players=pairs&raise_builds=true", "game=kasino&players=3"):
        phone.open(f"/rules/?{query}")
        yield f"rulebook {query}"


def mishaps(phone, server):
    phone.open("/ask/mishaps/?game=karusele")
    yield "what went wrong"
    tap(phone, "[href*='wrong-capture/']")
    phone.page.wait_for_selector(".remedy")
    yield "a remedy"
    deals = [{"points": [16, 14]}] * 2
    links = server.new_match(record("karusele", sides=LONG_NAMES, deals=deals))
    for name in ("misdeal", "wrong-score", "false-build"):
        phone.open_match(links, "ask/")
        tap(phone, ".does a", f"[href*='{name}/']")
        phone.page.wait_for_selector(".remedy")
        yield f"{name} in a match"
    tap(phone, ".answer.side-1")
    phone.page.wait_for_selector(".slip")
    yield "a penalty that waits for its deal"


def learning(phone, server):
    def answers(*selectors):
        with phone.page.expect_navigation():
            tap(phone, *selectors)

    phone.open("/learn/?game=karusele")
    yield "the first lesson"
    answers("[value='9S']", "[value=play]")
    yield "a wrong try"
    phone.open("/learn/3/?game=kasino")
    answers("[value='9C']", "[value=play]")
    yield "too few cards"
    phone.open("/learn/3/?game=kasino&do=answer")
    yield "the answer"
    phone.open("/learn/6/?game=kasino&do=play&tapped=9S,5D")
    yield "an ace in hand"
    phone.open("/learn/8/?game=kasino&do=hint")
    yield "a sweep"
    for number in (8, 9, 10):
        phone.open(f"/learn/{number}/?game=karusele")
        yield f"lesson {number}"
    phone.open("/practise/12/?game=kasino&seed=1&do=hint")
    yield "practice"


def following(phone, server):
    match = record("karusele", sides=LONG_NAMES)
    links = server.new_match(match)
    phone.open_match(links, "follow/")
    tap(phone, *(f"[value={code!r}]" for code in ["2H", "5C", "7S", "KD", "3D", "4S", "9H", "AC"]))
    yield "opening cards"
    tap(phone, ".dock button", "button[value='7D']")
    phone.page.wait_for_selector(".played")
    yield "what a card can do"
    tap(phone, "summary", "[value='9H']", "[value=take]")
    phone.page.wait_for_selector(".notice--error")
    yield "a refused move"
    tap(phone, "[value='9H']", "[value='2H']", "[value=build]")
    phone.page.wait_for_selector("#next-card")
    yield "after a build"
    tap(phone, "button[value='8D']", "[value=trail]", "#wind summary", "#moves [value='0']")
    tap(phone, ".mending summary")
    yield "mending a move"
    phone.open_match(links)
    yield "a scoreboard while a deal is followed"
    played = simulate_deal(read_record(match).rules, 4, 2, 1, Random(1))
    phone.open_match(
        server.new_match(match | {"deals": [write_deal(played)]}), "deals/1/moves/?step=9"
    )
    yield "stepping through"


def cassino(phone, server):
    phone.open("/ask/?game=cassino&play=3H&build=5C,8D&build-value=8&hand=8S")
    yield "a multiple build"
    phone.open("/rules/?game=cassino")
    yield "Cassino's rulebook"
    phone.open_match(server.new_match(record("cassino", sides=LONG_NAMES)), "follow/")
    tap(phone, *(f"[value={code!r}]" for code in ["3C", "5C", "7S", "KD"]), ".dock button")
    tap(phone, "button[value='3H']", "summary", "[name=picked][value='3C']", "[value=build]")
    phone.page.wait_for_selector("[name=value]")
    yield "which value was announced"
    tap(phone, "[name=value]")
    phone.page.wait_for_selector("#next-card")
    yield "after an announced build"
    tap(phone, "button[value='3D']", "summary", ".pick--build input")
    yield "a build is picked"


def organising(phone, server):
    page = phone.page
    phone.open("/tournaments/new/")
    page.fill("[name=name]", "Joulukasino Žemaitijoje")
    page.select_option("[name=game]", "kasino")
    yield "new tournament"
    if not phone.shows("[name=pairs]"):
        tap(phone, "summary")
    tap(phone, "[name=pairs][value=no]")
    for name, value in (("rounds", "1"), ("cut", "4"), ("minutes", "40")):
        page.fill(f"[name={name}]", value)
    tap(phone, "[name=third_place]")
    yield "new tournament, unfolded"
    tap(phone, ".button--main")
    page.wait_for_selector(".step")
    desk = page.url
    yield "empty desk"
    tap(phone, ".step .button--main")
    names = [*LONG_NAMES[0], *LONG_NAMES[1], "Ona Šimkutė", "Jonas", "Jonas"]
    page.fill("[name=text]", "Pikkujoulut 2026\nAino;Aho;Espoo\n;Šimkutė;Kaunas\nEero;Aho;Turku")
    tap(phone, ".button--main")
    page.wait_for_selector(".cells")
    yield "which columns"
    tap(phone, "[name=confirm]")
    page.wait_for_selector(".asked")
    yield "which rows"
    page.goto(desk + "entrants/")
    page.fill("[name=text]", "\n".join(["Name", *names]))
    yield "entrants"
    tap(phone, ".button--main")
    page.wait_for_selector(".reading")
    yield "preview"
    tap(phone, "#onward .button--main", "#next")
    page.wait_for_selector("#swap")
    yield "the draw"
    tap(phone, "#swap")
    page.wait_for_selector("[name=other]")
    yield "swapping"
    page.goto(desk)
    tap(phone, "#next")
    page.wait_for_selector("a.table__number")
    tap(phone, "#next")
    page.wait_for_selector(".clock")
    page.goto(desk + "rounds/1/tables/1/")
    yield "a table with no result"
    match = page.get_attribute(".address a", "href")
    for number in (1, 2):
        server.api("PUT", f"matches/{match.split('/')[4]}/deals/{number}", TEN_NIL)
    page.goto(match)
    yield "a table's match, to be confirmed"
    page.goto(match + "call/")
    page.fill("[name=note]", "Deal 2?")
    yield "calling"
    tap(phone, "[name=dispute]")
    page.wait_for_selector(".refereed")
    page.goto(desk)
    yield "desk with a dispute"
    page.goto(desk + "rounds/1/results/")
    yield "a grid with a dispute"

    def type_result(round_number, table, *totals):
        page.goto(f"{desk}rounds/{round_number}/tables/{table}/")
        for field, total in zip(page.locator("[name^=total]").all(), totals, strict=True):
            field.fill(str(total))
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.goto(desk + "rounds/1/tables/1/")
    yield "a table"
    for round_number, tables in ((1, 3), (2, 2)):
        for table in range(1, tables + 1):
            type_result(round_number, table, 16, table * 3)
            if (round_number, table) == (1, 1):
                yield "ending a dispute"
                tap(phone, "button[name=sure]")
                page.wait_for_selector(".step")
        tap(phone, "#next")
        page.wait_for_selector("#swap")
        tap(phone, "#next")
        page.wait_for_selector("a.table__number")
    type_result(2, 1, 2, 16)
    yield "a changed winner"
    page.once("dialog", lambda dialog: dialog.accept())
    for path in (
        *("more/", "share/", "figures/", "clock/", "entrants/", "entrants/1/rename/"),
        *("standings/", "cross-table/", "bracket/", "entrants/1/", "links/", "settings/", "log/"),
        *("rounds/1/", "rounds/1/cards/", "rounds/1/seating/", "rounds/1/sheets/", "delete/"),
        "projector/",
    ):
        page.goto(desk + path)
        yield path
    page.goto(page.url.removesuffix("projector/") + "?name=a")
    yield "finding a table"


def event(server, names, **settings):
    """Returns its key, with the first round published."""
    entrants = [{"id": n, "players": [name]} for n, name in enumerate(names, 1)]
    settings = {"rules": {"game": "kasino"}, **settings}
    _, links = server.api(
        "POST", "tournaments", {"name": "Joulukasino", "settings": settings, "entrants": entrants}
    )
    server.api("PUT", f"tournaments/{links['key']}/rounds/1")
    return links["key"]


def deciding(phone, server):
    page, names = phone.page, [*LONG_NAMES[0], *LONG_NAMES[1], "Ona Šimkutė", "Jonas"]
    key = event(server, names, rounds=1, cut=2)
    desk, played = f"/t/{key}/", server.table_keys(f"/t/{key}/", 1)[0]
    for number in (1, 2):
        server.api("PUT", f"matches/{played}/deals/{number}", TEN_NIL)
    for table in (1, 2, 3):
        server.api("PUT", f"tournaments/{key}/rounds/1/tables/{table}", {"totals": [9, 16]})
    phone.open(desk)
    yield "a tie at the cut"
    tap(phone, "[formaction$='/tie/lots/']")
    page.wait_for_selector("[formaction$='/tie/again/']")
    yield "after lots"
    phone.open(f"/m/{played}/")
    yield "an overruled match"
    phone.open(desk + "rounds/1/tables/2/")
    page.locator("[name^=total]").last.fill("1600")
    page.keyboard.press("Enter")
    page.wait_for_selector("[name=sure]")
    yield "a total that is hard to believe"
    page.once("dialog", lambda dialog: dialog.accept())

    key = event(server, names[:2], rounds=1)
    server.api("PUT", f"tournaments/{key}/rounds/1/tables/1", {"totals": [9, 16]})
    phone.open(
        f"/t/{key}/entrants/{server.export(f'/t/{key}/')['standings'][0]['entrant']}/penalty/"
    )
    yield "a penalty"
    page.fill("[name=points]", "2")
    page.fill("[name=reason]", "Late")
    tap(phone, ".button--main")
    page.wait_for_selector("[name=go_ahead]")
    yield "a change of places"

    key = event(server, [f"{names[n % 4]} {n}" for n in range(16)], table_size=4, rounds=5)
    server.api("PATCH", f"tournaments/{key}/entrants/1", {"fixed_table": 9, "sits_out": [3]})
    phone.open(f"/t/{key}/")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(phone, "#round-menu summary")
    yield "the round's menu"
    tap(phone, "[formaction$='redraw/']")
    page.wait_for_selector("#swap")
    yield "seats by a plan"
    phone.open(f"/t/{key}/entrants/1/")
    yield "one who cannot move"
    phone.open(f"/t/{key}/entrants/1/sit-out/")
    yield "sitting out"


VILLAGE = ["Aino", "Eero", "Ona Šimkutė", "Jonas", "Väinö", *LONG_NAMES[0], *LONG_NAMES[1]]
OCCASION = {
    "date": "2026-12-27",
    "place": "Seuratalo, Koivukylä",
    "note": "From 6 pm. Bring a cup.",
}


def planned(server, entrants, more=OCCASION, **settings):
    """Returns its keys."""
    listed = [{"id": n, "players": players} for n, players in enumerate(entrants, 1)]
    sent = {"name": "Tapaninkasino", "entrants": listed, **more}
    settings = {"rules": {"game": "kasino"}, **settings}
    links = server.api("POST", "tournaments", sent | {"settings": settings})[1]
    return links["key"], links["public_key"]


def an_evening(phone, server):
    page, more = phone.page, OCCASION | {"sign_up": {"open": True, "cap": 10}}
    key, public = planned(server, [[n] for n in VILLAGE], more, drawn_partners=True, rounds=2)
    desk, hall = f"/t/{key}/", f"/t/{public}/"
    phone.open(hall)
    yield "the public page, before the day"
    phone.open(hall + "sign-up/")
    yield "signing up"
    page.fill("[name=name]", "Rūta")
    tap(phone, ".button--main")
    page.wait_for_selector(".whereabouts")
    yield "signed up"
    server.post(hall + "sign-up/", name="Kęstutis")
    server.post(desk + "links/helper/", helper="new")
    for path in ("", "sign-ups/", "poster/", "links/", "entrants/"):
        phone.open(desk + path)
        yield f"before the day: {path}"
    phone.open(desk + "check-in/")
    tap(phone, *(f"#tick-{number}" for number in (1, 2, 3, 4, 6, 7, 8, 9, 10, 11)))
    yield "check-in"
    phone.open(desk)
    tap(phone, "#next")
    page.wait_for_selector("[name=absent]")
    yield "those who have not come"
    tap(phone, "[value=out]")
    page.wait_for_selector("#swap")
    yield "drawn partners"
    server.api("PUT", f"tournaments/{key}/rounds/1")
    phone.open(hall)
    yield "where do I sit"
    phone.open(desk + "rounds/1/results/")
    yield "a round's results"
    for box, total in zip(page.locator(".result__total").all(), (16, 16, 1600, 3), strict=True):
        box.fill(str(total))
    tap(phone, ".button--main")
    page.wait_for_selector(".result__question")
    yield "a round's results, with questions"
    page.locator(".result__total").first.fill("x")
    tap(phone, ".button--main")
    page.wait_for_selector(".result .notice--error")
    yield "a pair's forfeit"
    page.once("dialog", lambda dialog: dialog.accept())
    phone.open(desk + "rounds/1/tables/1/")
    tap(phone, "#stand-in summary")
    yield "with partners: a table"
    for path in ("rounds/1/cards/", "rounds/1/seating/"):
        phone.open(desk + path)
        yield f"with partners: {path}"
    for number in (1, 2):
        server.api("PUT", f"tournaments/{key}/rounds/{number}")
        for table in (1, 2):
            result = {"totals": [16, 3 * table + number]}
            server.api("PUT", f"tournaments/{key}/rounds/{number}/tables/{table}", result)
    for path in ("", "cross-table/", "standings/", "share/"):
        phone.open(hall + path)
        yield f"after the evening: {path}"


def a_championship(phone, server):
    page, pairs = phone.page, [[name, VILLAGE[n - 4]] for n, name in enumerate(VILLAGE[:6])]
    settings = {"system": "round-robin", "groups": 2, "cut": 2, "best_of": 3, "pairs": True}
    key, public = planned(server, pairs, **settings)
    desk, calls = f"/t/{key}/", f"tournaments/{key}/rounds"
    phone.open(desk + "groups/")
    yield "the groups"
    server.post(desk + "links/helper/", helper="new")
    phone.open(desk + "links/")
    helper = page.get_attribute("#helper .address a", "href")
    for number in (1, 2, 3):
        for table, drawn in enumerate(server.api("PUT", f"{calls}/{number}")[1]["tables"], 1):
            totals = [20 - 2 * entrant for entrant in drawn["entrants"]]
            server.api("PUT", f"{calls}/{number}/tables/{table}", {"totals": totals})
    for path in ("standings/", "cross-table/", "projector/"):
        phone.open(f"/t/{public}/{path}")
        yield f"in groups: {path}"
    server.api("PUT", f"{calls}/4")
    first = server.table_keys(desk, 4)[0]
    for number in (1, 2):
        server.api("PUT", f"matches/{first}/deals/{number}", TEN_NIL)
    page.goto(helper)
    yield "a helper's desk"
    tap(phone, "#next")
    page.wait_for_selector(".button--main[href]")
    phone.open(f"/m/{first}/")
    yield "the first match of three"
    for path in ("rounds/4/tables/1/", "rounds/4/results/", "bracket/"):
        page.goto(helper + path)
        yield f"best of three: {path}"
    phone.open(f"/t/{public}/")
    yield "picking a name"
    phone.open(desk + "log/")
    yield "which link did what"


PAIRS = [
    *(["Kerttu", "Toivo"], ["Rasa", "Mantas"], ["Sirkka", "Reino"], ["Ona Šimkutė", "Jonas"]),
    *(["Aino", "Eero"], ["Birutė", "Vytautas"], ["Helmi", "Eino"], ["Eglė", "Tomas"], *LONG_NAMES),
]


def a_player(phone, server):
    page = phone.page
    key, public = planned(server, PAIRS, pairs=True, rounds=4, cut=4, third_place=True)
    hall, calls = f"/t/{public}/", f"tournaments/{key}/rounds"

    def play(number):
        for table, drawn in enumerate(server.api("PUT", f"{calls}/{number}")[1]["tables"], 1):
            strongest = max(drawn["entrants"], key=lambda entrant: entrant * number % 7)
            totals = [16 + table if e == strongest else e + number for e in drawn["entrants"]]
            server.api("PUT", f"{calls}/{number}/tables/{table}", {"totals": totals})

    for number in (1, 2, 3):
        play(number)
    server.api("PUT", f"{calls}/4")
    phone.open(hall)
    yield "picking a pair"
    fifth = server.export(f"/t/{key}/")["standings"][4]["entrant"]
    tap(phone, f"[name=entrant][value='{fifth}']")
    page.wait_for_selector(".whereabouts")
    yield "my table"
    tap(phone, "a.your-place")
    page.wait_for_selector("#own-results")
    yield "my place"
    phone.open(hall + "standings/")
    yield "the standings"
    tap(phone, ".standing[aria-current] summary")
    yield "why I am fifth"
    phone.open(hall + "more/")
    yield "more"
    for number in (4, 5, 6):
        play(number)
    for path in ("", "standings/", "bracket/"):
        phone.open(hall + path)
        yield f"when it is over: {path}"
    phone.open(f"/t/{key}/")
    yield "the desk when it is over"


def a_club(phone, server):
    page = phone.page
    phone.open_match(server.new_match(record(deals=[TEN_NIL] * 2, sides=[["Aino"], ["Eetu"]])))
    phone.open("/clubs/new/")
    page.fill("[name=name]", "Koivukylän kasinistit")
    page.fill("[name=members]", "\n".join(VILLAGE))
    yield "a new club"
    tap(phone, ".button--main")
    page.wait_for_selector(".tabs")
    club = page.url
    yield "an empty club"
    page.goto(club + "bring-in/")
    yield "matches to bring in"
    tap(phone, ".button--main")
    page.wait_for_selector("[name=named]")
    yield "who is who"
    tap(phone, "[name=named]", "[href$='start/']")
    page.wait_for_selector(".people")
    page.select_option("[name=game]", "kasino")
    tap(phone, *(f"[name=members][value='{member}']" for member in (6, 1, 7, 2)))
    yield "tapping members"
    tap(phone, ".dock button")
    page.wait_for_selector(".totals")
    for number in (1, 2):
        server.api("PUT", f"matches/{phone.key}/deals/{number}", TEN_NIL)
    page.goto(club + "evening/present/")
    tap(phone, *(f"[name=here][value='{member}']" for member in range(3, 8)), ".dock button")
    tap(phone, "#go")
    page.wait_for_selector(".totals")
    for number, sent in enumerate((THREE_SEVEN, TEN_NIL, TEN_NIL), 1):
        server.api("PUT", f"matches/{phone.key}/deals/{number}", sent)
    page.goto(page.url + "next/")
    yield "what is next at the only table"
    for path in (
        "evening/",
        "evening/game/",
        "",
        "members/1/",
        "matches/",
        "members/",
        "tournament/",
    ):
        page.goto(club + path)
        yield f"a club: {path}"
    tap(phone, "[name=pairs][value=yes]", *(f"[name=members][value='{n}']" for n in (1, 4, 2)))
    yield "a club's tournament in pairs"
    for path in ("members/1/", "settings/", "settings/secret-link/"):
        page.goto(club + path)
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        yield f"a club, unfolded: {path}"
    for path in ("members/1/erase/", "delete/"):
        page.goto(club + path)
        yield f"a club: {path}"


def people(phone, server):
    page, ended = phone.page, record(deals=[TEN_NIL] * 2, sides=[["Aino"], [VILLAGE[5] + "a"]])
    members = [{"id": number, "name": name} for number, name in enumerate(VILLAGE, 1)]
    matches = [{"members": [[5], [None]], "record": ended}]
    sent = {"name": "Koivukylän kasinistit", "members": members, "matches": matches}
    club = f"/c/{server.api('POST', 'clubs', sent)[1]['key']}/"
    phone.open(club + "guests/")
    yield "a club's guests"

    phone.open(club + "paper/")
    tap(phone, *(f"[name=members][value='{member}']" for member in (6, 7)))
    yield "who played on paper"
    tap(phone, ".dock button")
    page.wait_for_selector(".result__total")
    yield "a result from paper"
    for box, total in zip(page.locator("[name^=total]").all(), ("17", "9"), strict=True):
        box.fill(total)
    tap(phone, ".dock button")
    page.wait_for_selector(".played")
    yield "matches, with one from paper"

    match = server.post(club + "start/", members=[6, 7], game="kasino")[1]
    phone.open(match + "players/")
    page.fill("[name=name0]", "Veikko")
    tap(phone, ".button--main")
    page.wait_for_selector("[name=asked]")
    yield "a changed name in a match"

    made = server.post(club + "tournament/", name="Cup", game="kasino", members=[1, 2, 6, 7])
    desk = made[1].removesuffix("settings/")
    server.api("PUT", f"tournaments/{desk.split('/')[2]}/rounds/1")
    server.post(desk + "entrants/2/penalty/", points=1, reason=f"{VILLAGE[5]} & Aino: 10 min")
    phone.open(desk + "entrants/3/rename/")
    page.fill("[name=name1]", VILLAGE[8])
    tap(phone, ".button--main")
    page.wait_for_selector("[name=asked]")
    tap(phone, "[value=other]")
    page.select_option("[name=from_round]", "2")
    yield "a changed name in a tournament"
    tap(phone, "[name=asked]")
    page.wait_for_selector(".whereabouts")
    yield "an entrant with a substitute"

    server.post(club + "start/", members=[2], guests=VILLAGE[5].split()[0] + " B", game="kasino")
    for path in ("members/6/erase/", "log/"):
        phone.open(club + path)
        yield f"people: {path}"


def a_new_phone(phone, server):
    phone.open()
    yield "an empty home page"
    phone.open("/links/")
    tap(phone, "main summary")
    yield "bringing links"
    club = {"name": "Koivukylän kasinistit", "members": [{"id": 1, "name": "Aino"}]}
    phone.open(f"/c/{server.api('POST', 'clubs', club)[1]['key']}/")
    phone.open(f"/t/{event(server, VILLAGE[:4])}/")
    first = server.new_match(record(deals=[TEN_NIL] * 2, sides=LONG_NAMES))
    phone.open_match(first)
    phone.open(server.post(f"/m/{first['key']}/rematch/")[1] + "earlier/")
    yield "earlier matches"
    for path in ("links/sheet/", "links/"):
        phone.open(f"/{path}")
        yield path
    tap(phone, ".button--gold")
    yield "a code for another phone"
    [code] = phone.texts(".typed-code")
    phone.page.context.clear_cookies(name="phone")
    phone.open(f"/links/use/?code={code.replace(' ', '')}")
    yield "a code from another phone"
    tap(phone, ".button--gold")
    yield "links that have arrived"


TOURS = [
    *TABLE_TOURS,
    moving_in,
    *(asking, mishaps, learning, following, cassino),
    *(organising, deciding, an_evening, a_championship, a_player, a_club, people),
    *(a_clubs_evening, a_clubs_seasons, a_new_phone),
]
