"""What the standings, the podium and the tabs say."""

import csv
import io
import re

import pytest
from django.test import Client

from tests.scoring.helpers import text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall

BY_DIFFERENCE = {"tie_break1": "difference"}


def played(entrants, *losing_totals, **settings):
    """One round, in which the first side of each table has 16."""
    hall = Hall(entrants, **{"rounds": 3, **BY_DIFFERENCE, **settings})
    hall.next_round()
    for number, total in enumerate(losing_totals, 1):
        hall.type_result(number, 16, total)
    return hall


def rows(hall, client=None):
    """The markup of each line of the standings, and of the cut."""
    page = (client or Client()).get(hall.public + "standings/").text
    return re.findall(r'<li class="(?:standing|cut).*?</li>', page)


def words(markup):
    return " ".join(re.sub("<.*?>", " ", markup).split())


def notes(hall):
    sheet = hall.get("standings.csv").content.decode("utf-8-sig")
    return [row[-1] for row in list(csv.reader(io.StringIO(sheet)))[1:]]


def names(hall):
    return [hall.book.names[line.entrant] for line in hall.book.standings]


def test_a_line_has_its_marks_and_says_why_it_stands_between_its_neighbours():
    hall = played(4, 4, 9)
    first, second, third, _fourth = names(hall)
    assert 'aria-label="win"' in rows(hall)[1]
    assert words(rows(hall)[1]) == (
        f"2 {second} 1 +7 "
        f"Behind {first}: wins are level, so point difference decides "
        f"({first} +12; {second} +7). "
        f"Ahead of {third}: wins decide ({second} 1; {third} 0). All their results"
    )
    entrant = hall.book.standings[1].entrant
    assert f"{second} +7). Ahead of" in text_of(hall.get(f"entrants/{entrant}/"))


def test_point_difference_has_no_column_where_another_tie_break_comes_first():
    hall = played(4, 4, 9, tie_break1="opponents", tie_break2="difference")
    assert words(rows(hall)[0]).startswith(f"1 {names(hall)[0]} 1 Ahead of")


def test_those_who_are_level_are_told_so_and_nobody_has_a_place_before_a_result():
    hall = played(4)
    assert words(rows(hall)[0]) == "Player 1 0 0 All their results"
    hall.type_result(1, 16, 4), hall.type_result(2, 16, 4)
    assert f"Level with {names(hall)[1]} on everything" in words(rows(hall)[0])


def test_the_line_at_the_cut_passes_over_one_who_has_withdrawn():
    hall = played(8, 1, 2, 3, 4, cut=2)
    assert words(rows(hall)[2]) == "Top 2 reach the final"
    hall.post(f"entrants/{hall.book.standings[0].entrant}/withdraw/")
    assert [words(row) for row in rows(hall)].index("Top 2 reach the final") == 3


def test_the_line_at_the_cut_does_not_part_those_who_are_level():
    hall = played(8, 1, 5, 5, 9, cut=2)
    assert words(rows(hall)[3]) == "Level at the cut: 2. Places for them: 1."
    assert ["--leading" in row for row in rows(hall)[:3]] == [True, False, False]


def test_a_sentence_says_so_where_a_penalty_is_in_the_wins():
    hall = played(4, 4, 9)
    hall.insist(f"entrants/{hall.book.standings[0].entrant}/penalty/", points=1, reason="Late")
    assert " −7). Penalties are taken off first." in words(rows(hall)[1])


def test_a_shared_last_place_is_marked_as_a_loss():
    hall = played(7, table_size=4)
    hall.type_result(1, 16, 9, 5, 5)
    labels = re.findall('aria-label="(.*?)"', "".join(rows(hall)))
    assert sorted(labels) == ["a middle place", *["in play"] * 3, "loss", "loss", "win"]


def test_one_who_is_struck_out_is_not_on_the_podium():
    hall = played(3, system="round-robin")
    hall.finish_round()
    hall.insist("entrants/1/withdraw/"), hall.insist("entrants/1/strike/")
    finish(hall)
    assert "Player 1" not in Client().get(hall.public).text


def test_each_group_has_a_cut_of_its_own():
    hall = played(8, 1, 2, 3, 4, system="groups", groups=2, through=2)
    cuts = [n for n, row in enumerate(rows(hall)) if words(row) == "Top 2 reach the semi-finals"]
    assert cuts == [2, 7]


def test_only_the_readers_own_line_is_marked_and_their_table_is_at_the_foot():
    hall, phone = played(12, 1), Client()
    phone.post(hall.public + "me/", {"entrant": (own := hall.table(2).table.entrants)[0]})
    assert not any("aria-current" in row for row in rows(hall))
    [marked] = [row for row in rows(hall, phone) if "aria-current" in row]
    assert f'data-entrant="{own[0]}"' in marked
    page = text_of(phone.get(hall.public + "standings/"))
    assert f"You: table 2 against Player {own[1]}" in page


def test_a_pairs_names_are_text_and_each_is_kept_whole():
    hall = played(["Anna Maija & <u>Eero", "Ona & Jonas"], 4, pairs="yes", rounds=1)
    whole = '<span class="whole">Anna Maija&nbsp;&amp;</span> <span class="whole">&lt;u&gt;Eero'
    for path in ("", "standings/", "figures/", "entrants/", "check-in/", "rounds/1/results/"):
        page = hall.get(path).text
        assert (whole in page, "<u>" in page) == (True, False), path


def finish(hall):
    while not hall.book.over:
        hall.next_round()
        hall.finish_round()


def test_each_place_in_a_knockout_has_its_own_words():
    hall = played(10, 5, 5, 5, 5, 5, rounds=1, cut=4, third_place="on")
    hall.post("tie/lots/")
    finish(hall)
    assert notes(hall)[:5] == [
        "Winner, passed the cut by lots",
        "Runner-up, passed the cut by lots",
        "Third place, passed the cut by lots",
        "Fourth place, passed the cut by lots",
        "missed the cut by lots",
    ]
    assert words(rows(hall)[0]).startswith(f"1 {names(hall)[0]} Winner Passed the cut by lots.")


def test_the_winner_of_a_semi_final_goes_on_before_the_final_is_drawn():
    hall = played(4, 9, system="knockout")
    assert sorted(notes(hall)) == ["Goes on", *["Semi-finals"] * 3]


def test_nobody_in_the_knockout_is_said_to_have_missed_the_cut():
    hall = played(6, 1, 5, 5, rounds=1, cut=2)
    hall.post("tie/lots/")
    hall.post(f"entrants/{hall.book.standings[0].entrant}/withdraw/")
    finish(hall)
    assert "missed" not in "".join(notes(hall))


def test_there_is_no_line_where_everyone_goes_on():
    assert len(rows(played(4, 1, 2, cut=8))) == 4


def test_a_semi_final_that_is_corrected_after_the_final_names_no_false_finalist():
    hall = Hall(4, system="knockout")
    finish(hall)
    assert notes(hall) == ["Winner", "Runner-up", "Semi-finals", "Semi-finals"]
    hall.insist("rounds/1/tables/1/result/", total1=1, total4=16)
    by_name = dict(zip(names(hall), notes(hall), strict=True))
    assert (
        by_name["Player 4"]
        == "Semi-finals, stands as the winner there, but somebody else played on"
    )
    assert by_name["Player 1"].endswith("though the match before now stands as a loss")


def test_the_front_page_of_a_finished_event_is_its_podium():
    hall = played(4, 4, 9, rounds=2)
    assert "podium__step" not in Client().get(hall.public).text
    finish(hall)
    first, second, third, _fourth = names(hall)
    for page in (Client().get(hall.public), hall.get(), hall.helper().get()):
        assert f"is over. {first} 1 {second} 2 {third} 3 " in text_of(page)


def test_hiding_the_withdrawn_never_hides_the_winner():
    hall = played(6, 1, 2, 3, rounds=1)
    first, *_others, last = (line.entrant for line in hall.book.standings)
    for entrant in (first, last):
        hall.insist(f"entrants/{entrant}/withdraw/")
    settings = {"rounds": 1, **BY_DIFFERENCE, "hide_withdrawn": "on"}
    hall.insist("settings/", **SETTINGS | settings)
    assert [words(row)[0] for row in rows(hall)] == list("12345")
    projector = text_of(Client().get(hall.public + "projector/"))
    assert f"Player {first} Final standings: wins 1 Player {first}" in projector


@pytest.mark.parametrize("settings", [{"cut": 2}, {"system": "knockout"}, {}])
def test_nobody_has_more_than_four_tabs(settings):
    hall = played(4, **settings)
    for page in (Client().get(hall.public), hall.get(), hall.helper().get()):
        tabs = page.text.partition('class="tabs')[2].partition("</nav>")[0]
        assert 3 <= tabs.count("<a ") <= 4
