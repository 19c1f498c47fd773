import pytest
from django.apps import apps
from hypothesis import given, settings

from referee.games import GAMES
from referee.teaching.lessons import Idea
from referee.teaching.puzzles import Mark
from scoring.matches.table_rules import TableRules
from scoring.web.addresses import address
from scoring.wording.lessons import IDEAS, MARKS
from tests.scoring.helpers import stored, text_of
from tests.strategies import rule_sets


def test_everything_has_its_words():
    assert (set(IDEAS), set(MARKS)) == (set(Idea), set(Mark))


def solve(client, path):
    """Returns the address that comes next."""
    page = client.get(path)
    tapped = ",".join(page.context["exercise"].puzzle.answer.named)
    assert "Right!" in text_of(client.get(f"{path}&do=play&tapped={tapped}")), path
    return page.context["next"]


@settings(max_examples=12)
@given(rule_sets())
def test_the_lesson_leads_through_its_tables_to_practice_under_the_same_rules(client, rules):
    path = address("lesson", TableRules.of(rules).query())
    while "exercise" in (page := client.get(path)).context:
        path = solve(client, path)
    assert "Now you can play" in text_of(page)
    path = client.get(page.context["practice"]).url
    for _ in range(2):
        path = solve(client, path)
    assert client.get(path).context["table"].rules == TableRules.of(rules).rules


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "It can take something"),
        ("tapped=9C", "Good, but it can take more"),
        ("tapped=9C,10C", "Not quite The ten of clubs alone is 10"),
    ],
)
def test_a_wrong_try_is_answered_with_a_hint_and_kept(client, query, words):
    page = client.get(f"/learn/3/?game=kasino&do=play&{query}")
    assert words in text_of(page)
    assert "Hint: There is a 9" in text_of(page)
    assert page.text.count(" checked") == query.count("C")


def test_the_hint_comes_before_the_answer(client):
    def shown_after(do):
        page = text_of(client.get(f"/learn/2/?do={do}"))
        return [words for words in ("Which two", "Show the answer", "5 + 3 = 8") if words in page]

    assert shown_after("") == []
    assert shown_after("hint") == ["Which two", "Show the answer"]
    assert shown_after("answer") == ["5 + 3 = 8"]


def test_the_lesson_has_the_tables_own_rules_and_points(client):
    match = stored("karusele", three_faces=False, worth={"J20": 12})
    lesson = client.get(f"/m/{match.key}/ask/", follow=True).context["lesson"]
    query = lesson.partition("?")[2]
    assert "takes one card of its own rank" in text_of(client.get(f"/learn/5/?{query}"))
    assert "20 12 pts 15 5 pts" in text_of(client.get(f"/learn/9/?{query}"))


@pytest.mark.parametrize("game", GAMES)
def test_learning_stores_nothing(client, game):
    solve(client, solve(client, f"/learn/?game={game}"))
    solve(client, client.get(f"/practise/?game={game}").url)
    assert not any(model.objects.exists() for model in apps.get_models())


def test_a_right_answer_says_what_scores_and_a_sweep_has_the_games_own_limits(client):
    page = text_of(client.get("/learn/9/?game=kasino&do=play&tapped=4D,2S"))
    assert "3 cards go to your pile. The two of spades scores 1 point." in page
    page = text_of(client.get("/learn/8/?game=kasino"))
    assert "or cancels one of your opponent's instead. In the last hand" in page


@pytest.mark.parametrize(
    ("game", "words"),
    [("cassino", "is 1"), ("kasino", "on the table is 1"), ("swedish-kasino", "may count as 1")],
)
def test_each_game_is_taught_its_own_ace(client, game, words):
    assert f"An ace {words}." in text_of(client.get(f"/learn/3/?game={game}"))


def test_practice_has_no_last_table(client):
    assert client.get(solve(client, "/practise/999999999/?seed=1")).status_code == 200


def test_a_card_that_is_not_on_the_table_is_not_tapped(client):
    assert "Right!" in text_of(client.get("/learn/?do=play&tapped=7C,7C,KH"))
    assert client.get("/learn/?do=play&tapped=1X").status_code == 400
