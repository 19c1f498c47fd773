"""Importing past results into a club, undoing that, and downloading them again."""

import io
from datetime import timedelta

import openpyxl
import pytest
from django.apps import apps
from django.utils import timezone

from scoring.clubs.models import ResultImport
from scoring.clubs.moving_in import names
from scoring.clubs.moving_in.spellings import Spellings
from scoring.clubs.services import past_results
from scoring.matches.models import Match, Result
from scoring.people.models import Person
from tests.scoring.clubs.circle import Circle
from tests.scoring.clubs.moving import HEADINGS, Import, results_of, undo
from tests.scoring.helpers import call, text_of
from tests.scoring.sheets.test_results import CASES, SHEETS

SHEET = HEADINGS + "2.3.2024;Aino;Eero;16;9|;Aino;Eero;16;9|9.3.2024;Mary;Aino;17;12"
NOTHING_NEW = "There is nothing new to add"


@pytest.fixture
def circle():
    return Circle()


def members(circle):
    return [member.name for member in circle.club.roster()]


def tallies(circle):
    export = circle.export()
    named = {member["id"]: member["name"] for member in export["members"]}
    played = (line for line in export["table"] if line["played"])
    return {named[line["member"]]: (line["played"], line["won"], line["rating"]) for line in played}


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case["file"])
def test_the_usual_sheets_come_in_with_no_question_but_the_game(circle, case):
    assert "results added" in Import(circle, (SHEETS / case["file"]).read_bytes()).add()
    assert results_of(circle) == [
        (one["date"], one["sides"], one["totals"], one["winner"]) for one in case["results"]
    ]
    assert circle.survives_export()


def test_it_shows_what_will_be_added_and_stores_nothing_until_then(circle):
    asked = Import(circle, "Our results|" + SHEET, game=None)
    assert asked.questions[0].chosen == "karusele"
    shown = asked.answer("Kasino").text
    for words in ("3 results · Kasino", "New members: 1 Mary", "2 rows left out", "Our results"):
        assert words in shown
    assert not Match.objects.exists()
    assert "3 results added." in asked.add()
    assert {name: line[:2] for name, line in tallies(circle).items()} == {
        "Aino": (3, 2),
        "Eero": (2, 0),
        "Mary": (1, 1),
    }
    assert "Past results imported: 3. New members: 1." in circle.read("log/")


def test_day_or_month_is_asked_and_can_be_changed(circle):
    asked = Import(circle, (SHEETS / "day-or-month.csv").read_bytes())
    assert "Which day is 3/2/2024?" in asked.text
    first, second = map(str, asked.questions[0].options.values())
    asked.answer(first).answer("Kasino").send(**{"ask-again": ""})
    asked.answer(second).answer("Kasino").add()
    assert [result[0] for result in results_of(circle)] == ["2024-03-02", "2024-04-02"]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["21.12.", "28.12.", "4.1."], ["2023-12-21", "2023-12-28", "2024-01-04"]),
        (["11.1.", "4.1.", "28.12."], ["2022-12-28", "2023-01-04", "2023-01-11"]),
    ],
)
def test_dates_without_a_year_go_on_from_the_first(circle, dates, expected):
    asked = Import(circle, HEADINGS + "|".join(f"{day};Aino;Eero;16;9" for day in dates))
    assert "Its year is a guess" in asked.answer("2023").text
    asked.send(confirm="", row=3).answer("Kasino").add()
    assert [result[0] for result in results_of(circle)] == expected


def test_a_row_with_no_winner_is_asked_about(circle):
    asked = Import(circle, HEADINGS + "2.3.2024;Aino;Eero;16;16|;Ona;Eero;;" + "|;Ona;Sven;5;5" * 7)
    assert "Who won?" in asked.text
    assert "Who won?" in asked.send().text
    asked.answer("Eero", "Ona", "Leave it out", "Leave it out").send(**{"answer-winners": "out"})
    assert "Row 10 has no winner." in asked.answer("Kasino").text
    asked.add()
    assert [result[2:] for result in results_of(circle)] == [([16, 16], 1), (None, 0)]


@pytest.mark.parametrize(
    ("text", "answer", "sides"),
    [
        ("Date;Aino;Ona;Eero;Sven|2.3.2024;16;9;16;9", 0, [["Aino", "Eero"], ["Ona", "Sven"]]),
        ("Date;Aino;Ona;Eero|2.3.2024;16;0;9", 0, [["Aino"], ["Eero"]]),
        ("Date;Aino;Ona;Eero|2.3.2024;16;0;9", 1, [["Aino"], ["Ona"], ["Eero"]]),
        ("2.3.2024;Aino, Ona;Eero, Sven;16-9", 0, [["Aino", "Ona"], ["Eero", "Sven"]]),
        ("2.3.2024;Aino-Ona;Eero-Sven;16-9", 0, [["Aino", "Ona"], ["Eero", "Sven"]]),
        ("2.3.2024;Anna-Liisa;Jukka-Pekka;16-9", 1, [["Anna-Liisa"], ["Jukka-Pekka"]]),
        (
            "Pvm;Pari 1;Pari 2;Tulos|2.3.2024;Aino Ona;Eero Sven;16-9",
            0,
            [["Aino", "Ona"], ["Eero", "Sven"]],
        ),
        ("2.3.2024;Aho, Liisa;Esko, Pekka;16-9", 1, [["Aho, Liisa"], ["Esko, Pekka"]]),
    ],
)
def test_what_only_the_user_knows_of_the_sides(circle, text, answer, sides):
    asked = Import(circle, text)
    asked.answer(list(asked.questions[0].options.values())[answer]).answer("Kasino").add()
    assert results_of(circle)[0][1] == sides


def test_the_columns_can_be_chosen(circle):
    asked = Import(circle, "Datum;Verlierer;Gewinner|2.3.2024;Aino;Eero")
    assert "What is in each column?" in asked.text
    asked.send(column0="date", column1="loser", column2="winner", row=1, confirm="")
    asked.answer("Kasino").add()
    assert results_of(circle) == [("2024-03-02", [["Aino"], ["Eero"]], None, 1)]


def test_many_bad_rows_are_shown_a_page_at_a_time_or_passed_at_once(circle):
    asked = Import(circle, SHEET + "|;Aino;Aino;16;9" * 300)
    assert asked.text.count("has the same name twice") == 20
    asked.send(confirm="all").answer("Kasino")
    assert "301 rows left out" in asked.text
    assert "Not listed here: 201" in asked.text


def test_rows_with_no_date_get_the_day_that_is_given_and_keep_it(circle):
    sheet = "Winner;Loser|Aino;Eero"
    asked = Import(circle, sheet)
    assert "Give the day" in asked.send(**{"answer-day": "2999-01-01"}).text
    asked.send(**{"answer-day": "2020-05-06"}).answer("Kasino").add()
    assert results_of(circle)[0][0] == "2020-05-06"
    assert NOTHING_NEW in Import(circle, sheet).text


def test_a_sheet_with_no_dates_that_has_grown_adds_only_its_new_rows(circle):
    sheet, days = "Winner;Loser", ["2020-05-06", "2020-05-13", "2020-05-20"]
    for day in days:
        sheet += "|Aino;Eero"
        asked = Import(circle, sheet)
        assert "1 result has no date." in asked.text
        assert "1 result added." in asked.send(**{"answer-day": day}).answer("Kasino").add()
    assert [result[0] for result in results_of(circle)] == days
    assert NOTHING_NEW in Import(circle, sheet).text


def test_the_clubs_tomorrow_is_in_the_future(circle):
    tomorrow = circle.club.today() + timedelta(days=1)
    asked = Import(circle, f"{SHEET}|{tomorrow};Aino;Eero;16;9")
    assert "3 results added." in asked.send(confirm="all").answer("Kasino").add()


def test_a_game_that_the_sheet_names_is_not_asked_and_limits_the_players(circle):
    asked = Import(
        circle,
        "Date;Game;Aino;Eero;Ona;Jonas;Sven|2.3.2024;Karuselė;5;2;3;4;21|;Kasino;7;2;3;4;16",
        game=None,
    )
    assert "Row 2 has too many players for its game: Karuselė." in asked.text
    assert "1 result added." in asked.add()


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("Päivi Aho", ["Paivi Aho", "Päivi Ahi", "Piävi Aho", "Aho, Päivi", "Päivi A.", "Päivi"]),
        ("Ona", ["Oona", "Ona Petraitė"]),
    ],
)
def test_near_spellings(name, others):
    index = Spellings()
    for known in (name, "Ina", "Player 1", "Pekka Aho"):
        index.add(known)
    assert all(index.near(other) == [name] for other in others)
    assert index.near("Player 2") == index.near("Player 12") == []


def test_a_near_spelling_is_offered_never_assumed_and_remembered(circle):
    sheet = HEADINGS + "2.3.2024;Jonass;Eero;16;9|;Aimo;Eero;16;9|;Eino;Aino;16;9"
    asked = Import(circle, sheet)
    assert [(one.subject, one.chosen) for one in asked.questions] == [("Jonass", ""), ("Aimo", "")]
    assert 'name="add"' not in asked.send().page.text
    asked.answer("Jonas", "Somebody else").add()
    assert members(circle)[5:] == ["Aimo", "Eino"]
    assert tallies(circle)["Jonas"][:2] == (1, 1)
    assert not Import(circle, HEADINGS + "9.3.2024;Jonass;Aimo;16;9").questions
    undo(circle)
    assert Import(circle, sheet).questions[0].subject == "Jonass"


def test_two_spellings_of_a_new_name_can_be_one_member(circle):
    rows = "2.3.2024;Paivi;Eero;16;9|;Päivi;Eero;16;8|;päivi;Eero;16;7|;Päivi;Ona;16;7"
    Import(circle, HEADINGS + rows).answer("Päivi").add()
    assert members(circle)[5:] == ["Päivi"]
    assert tallies(circle)["Päivi"][:2] == (4, 4)


@pytest.mark.parametrize("short", ["St. Rimkus", "Stasys Rim.", "Rimkus S."])
def test_a_shortened_name_is_offered_its_member(short):
    index = Spellings()
    index.add("Stasys Rimkus"), index.add("Petras Rimkus")
    assert index.near(short) == ["Stasys Rimkus"]


def test_one_who_left_long_ago_comes_as_retired_and_the_page_says_so(circle):
    asked = Import(circle, HEADINGS + "2.3.2020;Kazys;Eero;16;9|2.3.2024;Zofija;Ona;16;9")
    assert "last year: Kazys" in asked.text
    asked.add()
    assert [member.name for member in circle.club.roster() if member.retired] == ["Kazys"]


def test_a_new_name_can_be_any_member_or_a_guest(circle):
    sheet = HEADINGS + "2.3.2024;Granny;Mary;16;9|;Granny;Ona;16;9"
    asked = Import(circle, sheet).send(**{"answer-names": "all"}).answer("Ona", "A guest")
    assert 'Row 3 has the same name twice: "Ona"' in asked.text
    asked.add()
    assert len(members(circle)) == 5
    assert circle.export()["matches"][0]["members"] == [[3], [None]]
    assert NOTHING_NEW in Import(circle, sheet).text


def test_those_for_whom_the_roster_has_no_room_are_guests(circle, monkeypatch):
    monkeypatch.setattr(names, "MAX_MEMBERS", 6)
    sheet = HEADINGS + "2.3.2024;Mary;Tom;16;9|;Tom;Ona;16;9"
    asked = Import(circle, sheet)
    assert "those who have played least are guests" in asked.text
    asked.add()
    assert members(circle)[5:] == ["Tom"]
    assert NOTHING_NEW in Import(circle, sheet).text


def test_a_sheet_that_has_grown_adds_only_its_new_rows(circle):
    Import(circle, SHEET).add()
    assert NOTHING_NEW in Import(circle, SHEET, game=None).text
    grown = Import(circle, SHEET + "|2.3.2024;Eero;Aino;9;16|;Eero;Aino;16;9")
    assert "3 results are in the club already." in grown.text
    assert "2 results added." in grown.add()


@pytest.mark.parametrize(
    "change",
    [
        lambda circle: circle.post("members/1/rename/", name="Granny"),
        lambda circle: circle.post("members/6/merge/", other=3),
        lambda circle: circle.post("members/3/merge/", other=6),
        lambda circle: circle.erase(1),
    ],
    ids=["renamed", "merged", "merged into", "erased"],
)
def test_the_same_file_adds_nothing_after_a_change_of_the_roster(circle, change):
    Import(circle, SHEET).add()
    before = circle.club.roster()
    change(circle)
    assert circle.club.roster() != before
    assert NOTHING_NEW in Import(circle, SHEET, game=None).text
    assert NOTHING_NEW in Import(circle, circle.get("matches.xlsx").content, game=None).text


def test_an_erased_members_rows_stay_known_when_the_name_comes_back(circle):
    Import(circle, SHEET).add()
    circle.erase(6)
    grown = SHEET + "|16.3.2024;Mary;Ona;16;2"
    assert "1 result added." in Import(circle, grown).add()
    assert NOTHING_NEW in Import(circle, grown).text


def test_an_erased_members_match_stands_for_the_unknown_name_first(circle):
    Import(circle, SHEET).add()
    circle.erase(6)
    Import(circle, HEADINGS + "9.3.2024;Ona;Aino;17;12|;Mary;Aino;17;12").add()
    assert tallies(circle)["Ona"][:2] == (1, 1)
    assert "Mary" not in members(circle)


def test_the_same_file_adds_nothing_after_a_name_has_passed_to_another_member(circle):
    Import(circle, SHEET).add()
    circle.post("members/1/rename/", name="Granny")
    circle.post("members/3/rename/", name="Aino")
    assert members(circle)[:3] == ["Granny", "Eero", "Aino"]
    assert NOTHING_NEW in Import(circle, SHEET).text


def test_an_import_and_its_undoing_leave_an_evening_under_way_alone(circle):
    tables = circle.begin_evening(4)
    evening = circle.club.evening
    Import(circle, f"{SHEET}|{circle.club.today()};Ona;Mary;16;9").add()
    assert (circle.tables(), circle.club.evening) == (tables, evening)
    undo(circle)
    assert (circle.tables(), circle.club.evening) == (tables, evening)


def test_two_phones_add_a_sheet_once(circle):
    first, second, third = (
        Import(circle, SHEET),
        Import(circle, SHEET),
        Import(circle, SHEET + "|;Ona;Sven;16;1"),
    )
    first.add()
    assert NOTHING_NEW in second.add()
    assert "The club has changed meanwhile" in third.add()
    assert Match.objects.count() == 3
    assert "1 result added." in third.add()


def test_one_that_arrives_while_another_is_writing_is_told_to_wait(circle, monkeypatch):
    first, second, told = Import(circle, SHEET), Import(circle, SHEET), []
    store = past_results._store

    def store_after_the_other_phone(job, batch):
        second.send()  # it sees the new member, and no result yet
        told.append(second.add())
        store(job, batch)

    monkeypatch.setattr(past_results, "_store", store_after_the_other_phone)
    first.add()
    assert "Wait a moment, and try again." in told[0]
    assert Match.objects.count() == 3


def test_an_import_that_was_cut_short_is_finished_by_the_same_file(circle):
    Import(circle, SHEET.rpartition("|")[0]).add()
    ResultImport.objects.update(at_work=True, changed_at=timezone.now() - timedelta(minutes=2))
    assert "1 result added." in Import(circle, SHEET).add()


def test_undoing_removes_its_matches_and_the_members_who_have_nothing_else(circle):
    circle.play(1, 2)
    before, people = tallies(circle), Person.objects.count()
    Import(circle, SHEET + "|;Tom;Kim (guest);16;9").add()
    assert "4 results" in circle.read("import/")
    number = circle.club.imports.get().pk
    assert "The import is undone." in undo(circle)
    assert "The import is undone." in circle.post(f"import/{number}/undo/")
    assert (tallies(circle), Person.objects.count(), Match.objects.count()) == (before, people, 1)
    assert circle.read("log/").count("An import was undone. Results removed: 4.") == 1

    Import(circle, SHEET + "|;Tom;Eero;16;9").add()
    circle.play(6, 1)
    kept = members(circle)[:6]
    undo(circle)
    assert members(circle) == kept


def test_only_the_secret_link_imports_and_undoes(circle):
    Import(circle, SHEET).add()
    number = circle.club.imports.get().pk
    for key in (circle.club.member_key, circle.club.public_key):
        assert circle.client.get(f"/c/{key}/import/").status_code == 403
        assert circle.client.post(f"/c/{key}/import/{number}/undo/").status_code == 403
        assert circle.client.get(f"/c/{key}/matches.xlsx").status_code == 200
    Circle().post(f"import/{number}/undo/")
    assert Match.objects.count() == 3


def test_deleting_the_club_leaves_nothing_of_an_import(circle):
    Import(circle, SHEET).add()
    circle.post("delete/")
    for app in ("clubs", "matches", "people"):
        assert not any(m._base_manager.exists() for m in apps.get_app_config(app).get_models())


def test_a_bad_file_is_refused_on_the_first_page(circle):
    asked = Import(circle, b"%PDF-1.4")
    assert asked.page.status_code == 400
    assert "Save it as CSV or xlsx." in asked.text
    assert "no results in this sheet" in text_of(circle.client.post(circle.path + "import/"))


ODD_NAMES = ["=1+1", "Smith & Sons", "Aho, Aino", "Rūta ir Co", "007", "<b>Total</b>", "#N/A"]


@pytest.mark.parametrize("language", ["en", "fi", "lt"])
def test_the_download_is_read_back(language):
    circle = Circle([f"Member {number}" for number in range(len(ODD_NAMES))])
    for number, name in enumerate(ODD_NAMES, 1):
        circle.post(f"members/{number}/rename/", name=name)
    assert members(circle) == ODD_NAMES
    circle.play(1, 2, 3, 4)
    circle.play(2, 3, game="karusele")
    circle.score(circle.start(2, 3, game="karusele"), 130, 2)
    circle.play(1, 2, 3, 4, 5, 6)
    circle.play(7, 2, 3, 4, 5, 6, pairs="")
    circle.play(5, 6, 7, guests="Mary")
    Import(
        circle,
        "Date;Player 1;Partner 1;Player 2;Partner 2;Player 3;Partner 3"
        ";Points 1;Points 2;Points 3;Winner"
        "|2.3.2024;=1+1;;007;;#N/A;;;;;007|;Smith & Sons;;Aho, Aino;;;;17;-3;;Aho, Aino"
        "|;Kim (guest);;Kim (guest);;007;;16;16;2;2|;007 (guest);;007;;;;16;9;;",
    ).add()
    circle.client.cookies["django_language"] = language
    content = circle.client.get(circle.public + "matches.xlsx").content
    circle.client.cookies["django_language"] = "en"

    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert sheet.max_row == 10
    assert not any(cell.data_type in "fe" for row in sheet.rows for cell in row)
    assert NOTHING_NEW in Import(circle, content, game=None).text
    empty = Circle(["Somebody", "Another"])
    assert "9 results added." in Import(empty, content, game=None).add()
    assert tallies(empty) == tallies(circle)


def test_a_tournaments_results_are_in_the_download(circle):
    hall = circle.tournament(1, 2, 3, 4)
    hall.next_round()
    hall.finish_round()
    empty = Circle(["Somebody", "Another"])
    Import(empty, circle.get("matches.xlsx").content, game=None).add()
    assert len(tallies(circle)) == 4
    assert tallies(empty) == tallies(circle)


def test_an_imported_result_has_the_rows_of_one_that_is_stored_the_usual_way(circle):
    def rows(match):
        own = (
            "id",
            "match_id",
            "key",
            "watch_key",
            "series",
            "idempotency_key",
            "changed_at",
            "at",
        )
        found = (
            Match.objects.filter(pk=match.pk),
            Result.objects.filter(match=match),
            match.changes,
        )
        return [
            {name: value for name, value in row.items() if name not in own}
            for some in found
            for row in some.values()
        ]

    Import(circle, HEADINGS + "2.3.2024;Aino;Eero;16;9").add()
    assert call(circle.client, "POST", "clubs", circle.export()).status_code == 201
    imported, restored = Match.objects.order_by("pk")
    assert rows(imported) == rows(restored)
    assert "Aino" in text_of(circle.client.get(f"/m/{imported.watch_key}/"))
