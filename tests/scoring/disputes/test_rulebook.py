import html
import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cards import without
from referee.games import GAMES
from referee.games.laws import Law
from referee.moves import Move
from referee.play.positions import Build, Position
from referee.play.rulings import judge
from scoring.disputes.presenters.examples import EXAMPLES, examples_of
from scoring.matches.models import Match
from scoring.web.rules_form import as_text
from scoring.wording.laws import lines_by_law
from tests.scoring.helpers import book_of, stored, text_of


def rule_sets():
    """Each game with any two of its options changed."""
    for game in GAMES.values():
        changes = [(option.name, value) for option in game.options for value in option.values[:4]]
        yield from (game.rules(dict(two), 2) for two in combinations(changes, 2))


RULE_SETS = list(rule_sets())


def test_every_example_shows_what_it_says_under_every_rule_set():
    shown, laws = set(), set()
    for rules in RULE_SETS:
        for law, line in lines_by_law(rules, max_deals=3).items():
            laws.add(law)
            for legal, example in examples_of(line.clauses):
                position, move = example.position(rules), example.move()
                ruling = judge(position, move)
                assert not list(position.faults(move.play))
                assert ruling.legal == legal, (example, rules.options)
                assert law in (ruling.law, *ruling.also) or ruling.law is Law.CAPTURE
                shown.add(example)
    assert shown == {example for _, _, example in EXAMPLES}
    assert laws == set(Law)


@given(st.sampled_from(RULE_SETS), st.randoms(use_true_random=True))
def test_every_ruling_links_to_lines_that_are_in_the_rulebook(rules, random):
    lines = lines_by_law(rules)
    for _ in range(40):
        play, other, *table = random.sample(rules.pack.cards, 6)
        built = tuple(table[2:]) if rules.builds and all(rules.values.worths(table[2:])) else ()
        builds = (Build(built, rules.values.total(built), random.random() < 0.2),) if built else ()
        position = Position(rules, without(table, built), builds, (play, other), last_hand=True)
        named = tuple(random.sample(table, random.randrange(5)))
        ruling = judge(position, random.choice([Move(play, named), Move(play, build=named)]))
        assert {ruling.law, *ruling.also} <= set(lines)


@pytest.mark.parametrize(
    ("game", "options", "players", "sides", "law", "marked"),
    [
        ("kasino", {}, 2, 2, Law.LEAD, True),
        ("karusele", {}, 2, 2, Law.LEAD, False),
        ("kasino", {}, 2, 2, Law.SWEEP_SCORE, False),
        ("kasino", {}, 4, 2, Law.SWEEP_SCORE, True),
        ("kasino", {"extra_spades": True}, 2, 2, Law.EXTRA_SPADES, False),
        ("kasino", {"extra_spades": True}, 3, 3, Law.EXTRA_SPADES, True),
        ("karusele", {"pack": "55-no-broom"}, 2, 2, Law.TARGET, True),
        ("karusele", {}, 2, 2, Law.TARGET, False),
        ("swedish-kasino", {}, 2, 2, Law.TWO_VALUES, False),
        ("swedish-kasino", {"big_values": True}, 2, 2, Law.BIG_VALUES, True),
        ("kasino", {}, 4, 4, Law.DEALING, False),
        ("kasino", {}, 5, 5, Law.DEALING, True),
        ("kasino", {"packs": 2}, 2, 2, Law.TARGET, True),
    ],
)
def test_our_choices_are_marked(game, options, players, sides, law, marked):
    assert lines_by_law(GAMES[game].rules(options, sides), players, sides)[law].choice == marked


def test_the_page_follows_the_pack_and_the_players(client):
    page = text_of(client.get("/rules/?game=karusele&pack=54&players=3"))
    assert "add these: joker 15 and joker 11." in page
    assert "lay 6 face up" in page
    assert "Each of the 3 players" in page
    assert "first side to reach 60" in page
    assert "The broom takes" not in page


def test_a_match_opens_its_own_rulebook(client):
    match = stored(sides=3, draw="pakka")
    link = re.search(r'href="(/rules/[^"]+)', client.get(f"/m/{match.watch_key}/more/").text)[1]
    page = text_of(client.get(html.unescape(link)))
    assert "from the stock, which is the cards not yet dealt" in page
    assert "Most spades: two sides that tie get 1 each" in page
    assert "mökki" in page


def test_a_chosen_rule_outlives_a_change_of_players(client):
    two = client.get("/rules/?game=kasino&sweeps=cancel&must_capture=true")
    three = client.get(two.context["line_ups"][1][2])
    assert re.search("Each of the 3 .* may not be trailed.* Only one side can", text_of(three))


@pytest.mark.parametrize("game", GAMES)
def test_it_opens_with_the_game_in_pictures_and_ends_with_the_note_on_our_choices(client, game):
    page = client.get(f"/rules/?game={game}")
    head = page.text.partition("rulebook__head")[2].partition("</section>")[0]
    assert head.count('class="move') == 3
    assert "our choice" not in head
    assert text_of(page).index("Winning") < text_of(page).index("marks a line")


def test_karusele_says_that_clearing_the_table_scores_nothing(client):
    assert "Clearing the table scores nothing" in text_of(client.get("/rules/?game=karusele"))
    assert "table scores nothing" not in text_of(client.get("/rules/?game=karusele&sweeps=count"))


def test_pot_and_stock_are_explained_before_they_are_used():
    for rules in RULE_SETS:
        text = " ".join(line.text for line in lines_by_law(rules).values())
        for word, explained in (("pots?", "wait in a pot"), ("stock", "from the stock")):
            if first := re.search(rf"\b{word}\b", text):
                assert text[: first.end()].endswith(explained)


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_on_the_agreement_starts_a_match_with_it(client, game):
    def questions(address):
        form = client.get(address).context["rules_form"]
        assert len(form.first_questions()) == 3
        return form.first_questions() + form.other_questions()

    for question in questions(client.get(f"/rules/?game={game}").context["agree"]):
        for answer in (answer for answer in question.answers if answer.value):
            query = f"?game={game}&{question.name}={answer.value}"
            assert (question.name, answer.value) in [
                (sent.name, one.value)
                for sent in questions(f"/rules/agree/{query}")
                for one in sent.answers
                if one.is_chosen
            ]
            form = client.get(f"/{query}").context["form"]
            answered = (field for field in form.rules_forms[game] if field.value() is not None)
            fields = {field.html_name: as_text(field.value()) for field in answered}
            names = {"name1": "Aino", "name2": "Eero", "line_up": "2"}
            url = client.post("/", {"game": form["game"].value(), **names, **fields}).url
            rules = book_of(Match.objects.get(key=url.split("/")[2])).rules
            assert as_text(rules.options[question.name]) == answer.value
