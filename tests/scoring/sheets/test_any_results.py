"""Made-up sheets of results in many shapes. Each is read rightly, or the user is asked."""

from datetime import date, timedelta
from random import Random

import pytest

from tests.scoring.sheets.test_results import reply

NAMES = ["Aino", "Eero", "Ona", "Jonas", "Rūta", "Päivi", "Yrjö", "Voitto", "May", "Anna-Liisa"]
WORDS = {
    "en": "Date|Player {}|Pair {}|Score {}|Result|Winner|Loser|No|Table|Round|Notes|Venue|Total",
    "fi": "Pvm|Pelaaja {}|Pari {}|Pisteet {}|Tulos|Voittaja|Häviäjä|Nro|Pöytä|Kierros|Huom.|Paikka"
    "|Yhteensä",
    "lt": "Data|{} žaidėjas|Pora {}|Taškai {}|Rezultatas|Laimėtojas|Pralaimėtojas|Eil. Nr.|Stalas"
    "|Turas|Pastabos|Vieta|Iš viso",
    "unknown": "Tag|Spieler {}|Paar {}|Punkte {}|Ergebnis|Sieger|Verlierer|Lfd|Tisch|Runde"
    "|Bemerkung|Ort|Summe",
}
KEYS = "date player pair total score winner loser number table round notes venue sum"
DATES = ["{d.day}.{d.month}.{d.year}", "{d}", "{d:%Y %m %d}", "{d.day} {d:%B %Y}", "{d:%d.%m.%y}"]


def made_up_results(random, shape):
    size = 1 if shape == "persons" else random.choice([1, 2])
    count = random.choice([2, 2, 3]) if shape in ("totals", "persons") else 2
    day, results = date(2023, 1, 1) + timedelta(random.randrange(400)), []
    for _ in range(random.choice([2, 3, 5, 12, 40])):
        day += timedelta(random.choice([0, 0, 7]))
        people = random.sample(NAMES, size * count)
        people = sorted(people, key=NAMES.index) if shape == "persons" else people
        # Somebody who always has a few points could be a table's number, and is asked about.
        totals = random.sample(range(10 if shape == "persons" else 0, 16), count)
        totals[winner := random.randrange(count)] = random.randrange(16, 23)
        results.append(
            {
                "date": day.isoformat(),
                "sides": [people[n * size : (n + 1) * size] for n in range(count)],
                "totals": None if shape == "winners" else totals,
                "winner": winner,
            }
        )
    return results


def main_columns(random, shape, results, words):
    """Each is a heading and its cells."""
    joiner, dash = random.choice([" & ", " ja ", "/"]), random.choice(["-", "–", ":", " - "])
    sides = [[joiner.join(side) for side in one["sides"]] for one in results]
    totals = [one["totals"] for one in results]
    if shape == "persons":
        points = [dict(zip(*row, strict=True)) for row in zip(sides, totals, strict=True)]
        return [(name, [row.get(name, "") for row in points]) for name in NAMES]
    if shape == "winners":
        for one in results:
            one["winner"] = 0
        return [(words[key], [s[n] for s in sides]) for n, key in enumerate(("winner", "loser"))]
    word = words["pair" if len(results[0]["sides"][0]) == 2 else "player"]
    numbers = range(len(sides[0]))
    names = [(word.format(n + 1), [row[n] for row in sides]) for n in numbers]
    if shape == "score":
        return [*names, (words["score"], [dash.join(map(str, row)) for row in totals])]
    points = [(words["total"].format(n + 1), [row[n] for row in totals]) for n in numbers]
    in_turn = [column for both in zip(names, points, strict=True) for column in both]
    return random.choice([names + points, points + names, in_turn])


def extra_columns(random, shape, results, words):
    rows = range(len(results))
    extras = [
        (words["number"], [n + 1 for n in rows]),
        (words["table"], [random.randint(1, 6) for _ in rows]),
        (words["round"], [n // 2 % 3 + 1 for n in rows]),
        (words["notes"], [random.choice(["", "", "close one", "Aino was late"]) for _ in rows]),
        (words["venue"], [random.choice(["Library", "Town hall"]) for _ in rows]),
    ]
    if shape != "winners":
        named = [" & ".join(one["sides"][one["winner"]]) for one in results]
        numbered = [one["winner"] + 1 for one in results]
        extras.append(
            (words["winner"], named if shape == "persons" else random.choice([named, numbered]))
        )
    return random.sample(extras, random.choice([0, 0, 1, 2, 3]))


def made_up_sheet(random, language, shape):
    words = dict(zip(KEYS.split(), WORDS.get(language, WORDS["en"]).split("|"), strict=True))
    results = made_up_results(random, shape)
    columns = main_columns(random, shape, results, words)
    style, ditto = random.choice(DATES), random.random() < 0.3
    days = [style.format(d=date.fromisoformat(one["date"])) for one in results]
    days = ["" if ditto and n and day == days[n - 1] else day for n, day in enumerate(days)]
    for extra in [(words["date"], days), *extra_columns(random, shape, results, words)]:
        columns.insert(random.choice([0, len(columns)]), extra)

    rows = [list(row) for row in zip(*(cells for _heading, cells in columns), strict=True)]
    if language != "none":
        headings = [heading for heading, _cells in columns]
        if len(rows) > 5 and random.random() < 0.3:
            rows.insert(4, headings)
        rows.insert(0, headings)
    if random.random() < 0.3:
        sums = [sum(cell for cell in cells if isinstance(cell, int)) or "" for _, cells in columns]
        if "" in sums:
            sums[sums.index("")] = words["sum"]
            rows.append(sums)
    return "|".join(";".join(map(str, row)) for row in rows), results


@pytest.mark.parametrize("language", [*WORDS, "none"])
@pytest.mark.parametrize("shape", ["totals", "score", "winners", "persons"])
def test_no_sheet_is_misread_and_none_with_known_headings_is_asked_about(language, shape):
    random = Random(language + shape)
    for _ in range(60):
        text, results = made_up_sheet(random, language, shape)
        found = reply(text)
        if language in ("en", "fi", "lt"):
            assert found.get("unsure") is False, text
        assert found.get("unsure", True) or found["results"] == results, text
