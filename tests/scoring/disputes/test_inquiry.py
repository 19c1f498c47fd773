"""The referee's questions, held against positions in which everything is known."""

import re
from itertools import combinations
from random import Random

import pytest
from django.http import QueryDict

from referee.games import GAMES
from referee.moves import Move
from referee.play import legal_moves
from referee.play.replay import Play
from referee.play.rulings import judge
from referee.simulation import simulate_deal
from scoring.disputes.inquiry import Open
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import Fact, Question
from scoring.disputes.taps import Asking
from scoring.matches.table_rules import TableRules
from scoring.web.addresses import address

OWN = "Did this player have a build of their own waiting?"
TABLES = [
    ("karusele", {}),
    ("karusele", {"raise_builds": True, "must_capture": True}),
    ("kasino", {"builds": True}),
    ("swedish-kasino", {"must_capture": True}),
    ("cassino", {"sweeps": "count"}),
]


def reloaded(asking):
    return Asking.read(QueryDict(address("ask", asking.query()).partition("?")[2]))


def after(query, taps):
    asking = Asking.read(QueryDict(query))
    for tap in taps.split():
        asking = reloaded(asking.after(f"card:{tap}" if tap.isupper() else tap))
    return asking


def asked(query, taps):
    question = Verdict(after(query, taps).question).next_question()
    return question and question.words


@pytest.mark.parametrize(
    ("query", "taps", "words"),
    [
        ("", "7D 5H 2C", None),
        ("", "7D 5H 3C", None),
        ("", "10C 5H 3C 2D", "Were any of these in a build?"),
        ("game=kasino", "10C 5H 3C 2D", "A sweep? Was that the whole table?"),
        ("game=kasino&sweeps=none", "10C 5H 3C 2D", None),
        ("game=kasino", "7D 7C yes:whole", "Was it the last hand, with no cards left to deal?"),
        ("game=swedish-kasino", "7D 7C yes:whole", None),
        ("", "3D does:build 5C", "Does the player hold an eight?"),
        ("", "7D 7C pick:build 3H 4S done:marked", None),
        ("", "7D 7C pick:build 3H 4S done", "Whose build was it?"),
        ("", "KD does:trail", OWN),
        ("", "KD does:trail pick:build 3H 4S done theirs:0", OWN),
        ("game=kasino", "KD does:trail", None),
        ("must_capture=true", "5D does:trail 5H 3C", "Were any of these in a build?"),
        ("", "3D does:build 5C holds:8 unplay 3H", "Does the player hold an eight?"),
        ("game=cassino", "3D does:build 3C", "Which value did the player announce?"),
        ("game=cassino", "3D does:build 3C value:3", "Does the player hold another three?"),
        (
            "game=cassino",
            "8D 4H 4S yes:in_build done",
            "What was that build worth before this move?",
        ),
        ("game=kasino&builds=true", "9S does:build 5H", "Does the player hold a card worth 14?"),
    ],
)
def test_only_what_the_verdict_depends_on_is_asked(query, taps, words):
    assert asked(query, taps) == words


def disputes(rules, seed):
    """Positions from real play, each with moves that are right, nearly right and wild."""
    random = Random(seed)
    deal = simulate_deal(rules, 2, 2, 0, random)
    play = Play.opened(rules, 2, 2, deal.table)
    for turn, made in enumerate(deal.moves):
        hand = tuple(move.play for move in deal.moves[turn : turn // 8 * 8 + 8 : 2])
        position = play.position(hand)
        things = [(card,) for card in position.table] + [b.cards for b in position.builds]
        tried = [made, Move(made.play), *list(legal_moves.builds(position))[:2]]
        for some in random.sample(pairs := list(combinations(things, 2)), min(4, len(pairs))):
            tried += [Move(made.play, sum(some, ()))]
            tried += [Move(made.play, build=sum(some, ()))] * bool(rules.builds)
        yield from ((position, move) for move in tried)
        play = play.after(made, play.judge(made))


def told_truly(position, move):
    """Taps the cards in dispute, and then only answers. An own build is shown unasked."""
    asking = Asking(Question(TableRules.of(position.rules)))

    def tap(*taps):
        nonlocal asking
        for one in taps:
            asking = reloaded(asking.after(one))

    def show(builds):
        for build in builds:
            if not set(build.cards) & set(asking.question.built):
                tap("pick:build", *(f"card:{card}" for card in build.cards), "done")

    does = "take" if move.take else "build" if move.build else "trail"
    tap(f"card:{move.play}", f"does:{does}", *(f"card:{card}" for card in move.named))
    show(build for build in position.builds if build.mine and move.named)
    if not move.named:
        tap(*(f"card:{card}" for card in position.table[:1]))
    while follow_up := (verdict := Verdict(asking.question)).follow_up:
        about, number = follow_up[:2]
        if about in (Open.WORTH, Open.OWNER):
            cards = set(asking.question.stacks[number].cards)
            [build] = (build for build in position.builds if set(build.cards) == cards)
            owner = "mine" if build.mine else "theirs"
            tap(f"worth:{number}:{build.value}" if about is Open.WORTH else f"{owner}:{number}")
        elif about is Open.VALUE:
            tap(f"value:{position.rules.values.announced(move)}")
        elif about is Open.HOLDS:
            tap(f"{'holds' if position.keeps(number, move.play) else 'lacks'}:{number}")
        elif about is Fact.WHOLE:
            show(position.builds)
            rest = (card for card in position.table if card not in asking.question.lying)
            tap("pick:table", *(f"card:{card}" for card in rest), "done", "yes:whole")
        elif about in (Fact.IN_BUILD, Fact.OWNS_BUILD):
            show(b for b in position.builds if b.mine or set(b.cards) & set(move.named))
            tap(f"no:{about}")
        else:
            tap(f"{'yes' if position.last_hand else 'no'}:{about}")
    if move.build and verdict.question.value not in (None, position.rules.values.announced(move)):
        tap(f"value:{position.rules.values.announced(move)}")  # the page shows which it took
        return None
    return verdict.ruling


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_true_answers_lead_to_the_true_verdict(game, options):
    seen = set()
    for position, move in disputes(GAMES[game].rules(options, 2), seed=3):
        if ruling := told_truly(position, move):
            truth = judge(position, move)
            assert (ruling.legal, ruling.sweep) == (truth.legal, truth.sweep), (position, move)
            seen.add(ruling.legal)
    assert seen == {True, False}


def wandering(query, seed):
    """Taps whatever the page offers."""
    random, asking = Random(seed), Asking.read(QueryDict(query))
    cards = [f"card:{card}" for card in ["2H", "3H", "3C", "5C", "8D", "8S", "AS", "KD", "KH"]]
    for _ in range(60):
        page = yield asking
        asking = asking.after(random.choice(random.choice([cards, page])))


@pytest.mark.parametrize("query", ["", "game=cassino", "game=kasino&packs=2&builds=true"])
def test_any_taps_leave_a_question_that_its_address_holds(client, query):
    walk = wandering(query, seed=1)
    asking = next(walk)
    for _ in range(59):
        assert reloaded(asking) == asking
        page = client.get(address("ask", asking.query()), headers={"HX-Request": "true"})
        taps = re.findall(r'name="tap" value="([^"]+)', page.text)
        asking = walk.send([tap for tap in taps if tap != "new"])


@pytest.mark.parametrize(
    "look",
    [
        "does:build does:trail does:could-take does:take",
        "pick:build 5H 9C cancel",
        "pick:hand 9C cancel",
        "pick:table 9C cancel",
        "pick:value cancel",
        "yes:in_build cancel",
    ],
)
def test_looking_changes_nothing(look):
    start = "game=cassino&play=10C&take=5H,3C,2D&table=KD&holds=8&whole=1"
    assert after(start, look) == after(start, "")


def test_with_two_packs_a_twin_is_a_card_of_its_own():
    question = after("game=kasino&packs=2&builds=true", "7H 7H pick:build 3C 4S done 3C").question
    assert (question.play, question.loose, question.built) == ("7H", ("7H", "3C"), ("3C", "4S"))
    assert question.marked_by_place == (("7H", "3C"), [()])
