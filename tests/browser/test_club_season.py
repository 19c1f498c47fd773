"""A club moves in, plays its weekly evening on three phones and paper, and reads its league."""

from collections import Counter

import pytest

from tests.browser.club_screens import PENSIONERS, weekly_results

pytestmark = pytest.mark.slow

WEEKS = 6


def history_as_a_sheet(wins):
    rows, day_above = ["Kerhon tulokset", "", "Pvm;Pari 1;Pari 2;Tulos"], None
    for day, members, totals in weekly_results(WEEKS):
        sides = [[PENSIONERS[member - 1] for member in side] for side in members]
        wins.update(sides[totals.index(max(totals))])
        written = f"{day.day}.{day.month}.{day.year}" if day != day_above else ""
        rows.append(";".join([written, *map(" & ".join, sides), "{}-{}".format(*totals)]))
        day_above = day
    return "\r\n".join(rows).encode("utf-8-sig")


def seated(phone):
    """The names by side, for each table on the page."""
    return phone.run(
        """const names = (side) => [...side.querySelectorAll(".whole")]
             .map((name) => name.textContent.replace("\\u00a0&", ""));
           return [...document.querySelectorAll(".table")]
             .map((table) => [...table.querySelectorAll(".seats li")].map(names));"""
    )


def league_wins(phone):
    phone.wait_for(".ranking")
    wins = [int(text.split()[-1]) for text in phone.texts(".rank__wins")]
    assert wins == sorted(wins, reverse=True)
    return Counter(dict(zip(phone.texts(".rank__name"), wins, strict=True)))


def test_a_history_an_evening_of_24_and_the_league(new_phone, server):
    secretary, history, tonight = new_phone(timezone_id="Europe/Helsinki"), Counter(), Counter()
    page = secretary.page
    secretary.from_home("Club")
    page.get_by_label("Name of the club").fill("Koivukylä")
    page.get_by_label("Members").fill("\n".join(PENSIONERS))
    secretary.press("Create the club")
    secretary.sees("only key")
    export = f"clubs/{page.url.split('/')[-2]}"

    def has_its_zone():
        assert server.api("GET", export)[1].get("time_zone") == "Europe/Helsinki"

    secretary.eventually(has_its_zone)
    secretary.press("Import past results")
    file = {"name": "kerho.csv", "mimeType": "text/csv", "buffer": history_as_a_sheet(history)}
    page.set_input_files("[name=file]", file)
    secretary.press("Check the results")
    secretary.tap("[type=radio][value=kasino]", ".dock .button--main")
    secretary.press(f"Add {WEEKS * 15} results")
    secretary.sees("results added")

    secretary.press("Send the link")
    [members_link] = secretary.texts(".address")
    scorers = [new_phone(), new_phone()]
    for phone in scorers:
        phone.open(members_link)
        phone.press("Evening", exact=True)
        phone.sees("No evening is under way")
    secretary.press("Back")
    secretary.press("Play an evening")
    secretary.press("Tick everyone")
    secretary.press("Begin the evening (24)")
    secretary.sees("Kasino", within=".evening__ways")
    secretary.press("Start these tables")
    for number, phone in enumerate(scorers, 1):
        phone.press(f"Open the match: Table {number}")

    partners = []
    for is_last_round in (False, True):
        secretary.sees("Tap your table")
        tables = seated(secretary)
        pairs = [frozenset(side) for sides in tables for side in sides]
        assert sorted(name for pair in pairs for name in pair) == sorted(PENSIONERS)
        partners += pairs
        for phone, sides in zip(scorers, tables, strict=False):
            phone.open_pad()
            phone.type_points(16, 3)
            phone.save()
            phone.sees_winner(*sides[0])
            phone.press("See what is next")
            phone.sees("Wait for the other tables")
            tonight.update(sides[0])

        secretary.press("Type results from paper")
        for row, sides in zip(page.locator(".grid__row").all()[2:], tables[2:], strict=True):
            for box, total in zip(row.locator(".result__total").all(), ("9", "17"), strict=True):
                box.fill(total)
            tonight.update(sides[1])
        secretary.press("Save the results")
        secretary.sees("Results saved: 4")
        if not is_last_round:
            for phone, sides in zip(scorers, seated(secretary), strict=False):
                phone.sees("Next at this table")
                assert seated(phone) == [sides]
            scorers[0].press("Start all the tables")
            scorers[1].press("Score this match")
    assert len(set(partners)) == 24

    secretary.press("End the evening")
    scorers[0].sees("The evening is over")
    secretary.press("League")
    assert league_wins(secretary) == tonight
    secretary.press("The season before")
    secretary.sees("Season 2024")
    assert league_wins(secretary) == history
    [(champion, most), (_second, fewer)] = history.most_common(2)
    assert most > fewer
    secretary.sees(champion, within=".champion")
