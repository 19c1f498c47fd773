"""The lesson, and practice after it. The address is all that is kept of either."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from referee.cards import among
from referee.teaching.lessons import Idea, ideas_of, puzzle_of
from referee.teaching.practice import practice_table
from referee.teaching.puzzles import Puzzle
from scoring.disputes.presenters.exercise import Exercise
from scoring.disputes.presenters.rulebook import Rulebook
from scoring.disputes.views.table import frame, table_and_match
from scoring.matches.table_rules import TableRules
from scoring.web import phones
from scoring.web.addresses import address, read_cards
from scoring.web.forms import whole_number
from scoring.wording.lessons import IDEAS, details_of

SEEDS = TABLES_OF_A_SEED = 100_000


@require_safe
@phones.with_phone
def lesson(request: HttpRequest, phone: phones.Phone, number: int = 1) -> HttpResponse:
    table, visit = table_and_match(request, phone)
    ideas = ideas_of(table.rules)
    context = {
        **frame("lesson", table, visit),
        "rulebook": Rulebook(table.rules, table.players, table.sides, table.deals),
        "practice": address("practice", table.query()),
    }
    if number > len(ideas):
        return render(request, "disputes/learnt.html", context)
    idea = ideas[number - 1]
    context |= {
        "exercise": _exercise(request, puzzle_of(idea, table.rules), table),
        "words": IDEAS[idea],
        "hint": IDEAS[idea].hint,
        "details": details_of(idea, table.rules),
        "shows_points": idea is Idea.POINTS,
        "number": number,
        "count": len(ideas),
        "kept": table.query(),
        "next": address("lesson", table.query(), number + 1),
    }
    return render(request, "disputes/lesson.html", context)


@require_safe
@phones.with_phone
def practice(request: HttpRequest, phone: phones.Phone, number: int = 1) -> HttpResponse:
    table, visit = table_and_match(request, phone)
    if not (seed := whole_number(request.GET.get("seed"))):
        seed = 1 + secrets.randbelow(SEEDS)
        return redirect(address("practice", {**table.query(), "seed": seed}, number))
    kept = {**table.query(), "seed": seed}
    exercise = _exercise(request, practice_table(table.rules, seed, number), table)
    context = {
        **frame("practice", table, visit),
        "exercise": exercise,
        "hint": exercise.hint(),
        "number": number,
        "kept": kept,
        "next": address("practice", kept, number % TABLES_OF_A_SEED + 1),
    }
    return render(request, "disputes/practice.html", context)


def _exercise(request: HttpRequest, puzzle: Puzzle, table: TableRules) -> Exercise:
    """`do` is the button: `play`, `hint` or `answer`."""
    tapped = among(read_cards(request.GET, "tapped", table.rules), puzzle.position.table)
    do = request.GET.get("do")
    mark = puzzle.mark(tapped) if do == "play" else None
    return Exercise(puzzle, table, tapped, mark, wants_hint=do == "hint", gave_up=do == "answer")
