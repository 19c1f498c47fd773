"""A question as it stands in the address of the referee's page."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import QueryDict

from referee.cards import Cards, among, without
from referee.formats.moves import BUILD_VALUES
from scoring.disputes.question import MOST_BUILDS, Does, Fact, Question, Stack
from scoring.matches.table_rules import TableRules
from scoring.web.addresses import address, query_string, read_cards
from scoring.web.forms import whole_number

OWNERS = {"mine": True, "theirs": False, "stack": None}
ANSWERS = {"1": True, "on": True, "true": True, "no": False}


def read_question(query: QueryDict) -> Question:
    table_rules = TableRules.read(query)
    play, take, build, marked, table, hand = (
        read_cards(query, name, table_rules.rules)
        for name in ("play", "take", "build", "marked", "table", "hand")
    )
    stacks = tuple(
        Stack(cards, read_value(query.get(f"{name}-value")), mine)
        for owner, mine in OWNERS.items()
        for name in _names(owner)
        if name in query and (cards := read_cards(query, name, table_rules.rules))
    )
    question = Question(
        table_rules,
        next(iter(play), None),
        stacks=stacks,
        marked=take or build or marked,
        value=read_value(query.get("build-value")),
        hand=without(hand, play[:1]) if hand else None,
        holds={
            value: name == "holds"
            for name in ("holds", "lacks")
            for text in query.get(name, "").split(",")[: len(table_rules.rules.values.playable)]
            if (value := read_value(text))
        },
        facts={f: ANSWERS[said] for f in Fact if (said := query.get(f, "")) in ANSWERS},
        own_rules=TableRules.read(QueryDict(own)) if (own := query.get("own")) else None,
    )
    table += without(build, table + question.built) if take else ()
    question = replace(question, loose=_loose(question, table))
    does = next((does for does in Does if does == query.get("does")), None)
    return replace(question, does=does or _plain(question, bool(build and not take)))


def read_value(text: str | None) -> int | None:
    return value if (value := whole_number(text)) and value in BUILD_VALUES else None


def question_query(question: Question) -> dict[str, object]:
    rest = without(question.loose, without(question.marked, question.built))
    named = question.does.value if question.marks else "marked"
    cards = {
        "play": question.played,
        named: question.marked,
        "table": rest if _loose(question, rest) == question.loose else question.loose,
        "hand": () if question.hand is None else question.held,
    }
    values: dict[str, object] = {"build-value": question.value}
    for owner, mine in OWNERS.items():
        stacks = (stack for stack in question.stacks if stack.mine is mine)
        for name, stack in zip(_names(owner), stacks, strict=False):
            cards[name], values[f"{name}-value"] = stack.cards, stack.value
    plain = _plain(question, named == Does.BUILD and bool(question.marked))
    return {
        **question.table_rules.query(),
        **{name: ",".join(some) for name, some in cards.items()},
        "does": "" if question.does is plain else question.does.value,
        **values,
        "holds": ",".join(map(str, question.position.holds)),
        "lacks": ",".join(map(str, question.position.lacks)),
        **{fact.value: "1" if so else "no" for fact, so in question.facts.items()},
        "own": question.own_rules and query_string(question.own_rules.query()),
    }


def question_address(question: Question) -> str:
    return address("ask", question_query(question))


def fitted(question: Question) -> Question:
    """Without what its rules have no place for, after a change of house rules."""
    rules = question.rules
    stacks = [
        stack if rules.builds.announced else stack._replace(value=None)
        for stack in question.stacks
        if rules.builds and all(card in rules.values.on_table for card in stack.cards)
    ]
    question = replace(question, loose=question.lying, stacks=()).with_stacks(stacks)
    loose = among(without(question.loose, question.built), rules.pack)
    return replace(
        question,
        play=question.play if question.play in rules.pack else None,
        does=Does.TAKE if question.does is Does.BUILD and not rules.builds else question.does,
        loose=loose,
        marked=among(question.marked, loose + question.built),
        value=question.value if rules.builds and rules.builds.announced else None,
        hand=question.hand and among(question.hand, rules.pack),
        holds=question.holds if rules.builds else {},
    )


def _names(owner: str) -> Iterator[str]:
    return (f"{owner}{number if number > 1 else ''}" for number in range(1, MOST_BUILDS + 1))


def _loose(question: Question, table: Cards) -> Cards:
    """A marked card lies on the table, also where the address does not repeat it."""
    return without(question.marked, question.built + table) + table


def _plain(question: Question, builds: bool) -> Does:
    """What is asked, unless the address says."""
    if question.marked or not question.play:
        return Does.BUILD if builds else Does.TAKE
    if question.lying:
        return Does.COULD_TAKE
    return Does.TRAIL if question.facts.get(Fact.WHOLE) else Does.TAKE
