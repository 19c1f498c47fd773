"""The one form of a game's house rules. `parts/rules_form.html` draws it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.games.game import Game
from referee.games.options import Option, Value
from referee.games.parts.ending import FIXED_DEALS, NO_TARGET
from referee.games.rules import Rules
from referee.games.worths import PREFIX, WORTHS, cards_of
from scoring.web.forms import NumberField
from scoring.wording.options import PHRASES, WITH_NUMBER, describe_option, worth_name
from scoring.wording.pad import PRIZE_ICONS
from scoring.wording.questions import QUESTIONS, QuestionWords

_ICONS = {**PRIZE_ICONS, "sweep": "sweep", "last_capture": PRIZE_ICONS["last"]}


def as_text(value: Value) -> str:
    """As a form or an address has it."""
    return value if isinstance(value, str) else json.dumps(value)


class Token(NamedTuple):
    """Something that scores, with the field for its points."""

    key: str
    field: forms.BoundField
    usual: Value
    card: str
    icon: str


class Answer(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    departure: str
    """How it differs from the book. Empty for the usual answer."""


@dataclass(frozen=True)
class Question:
    name: str
    field: forms.BoundField
    words: QuestionWords
    answers: list[Answer]
    """Empty where the answer is a number."""

    def departure(self) -> str:
        """For a number, which a script puts in the place of the #."""
        return WITH_NUMBER[self.name] % {"number": "#"}


class RulesForm(forms.Form):
    """The house rules of one game, made from its options. What is not sent is as usual."""

    def __init__(
        self,
        game: Game,
        data: Any = None,
        chosen: Mapping[str, Value] | None = None,
        asks_deals: bool = False,
        prefixed: bool = True,
    ) -> None:
        """With `asks_deals`, a match can be for a number of `deals`, and `chosen` may have that."""
        super().__init__(data, prefix=game.name if prefixed else None, initial=dict(chosen or {}))
        self.game = game
        self.fields.update({option.name: _field_for(option) for option in game.options})
        for option in game.worths:
            field = NumberField(WORTHS, worth_name(option.name.removeprefix(PREFIX)))
            field.initial = option.default
            self.fields[option.name] = field
        if asks_deals:
            most = max(FIXED_DEALS[-1], self.initial.get("deals") or 0)  # an import may have more
            self.fields["deals"] = NumberField(range(1, most + 1), _("Or so many deals"))

    def chosen(self) -> dict[str, Value]:
        """The options that were answered, and the worths that are not the book's."""
        answered = {
            option.name: self.cleaned_data[option.name]
            for option in self.game.every_option
            if self.cleaned_data[option.name] not in (None, "")
        }
        for option in self.game.worths:
            if answered.get(option.name) == option.default:
                del answered[option.name]
        return answered

    def max_deals(self) -> int | None:
        return self.cleaned_data.get("deals")

    def rules(self, sides: int) -> Rules:
        """A number of deals takes the place of the target, unless that is given too."""
        no_target = {"target": NO_TARGET} if self.max_deals() else {}
        return self.game.rules(no_target | self.chosen(), sides)

    def tokens(self) -> list[Token]:
        tokens = []
        for option in self.game.worths:
            key = option.name.removeprefix(PREFIX)
            card = next(iter(cards_of(key)), "")
            usual = option.usual({}, sides=2)
            tokens.append(Token(key, self[option.name], usual, card, _ICONS.get(key, "")))
        return tokens

    def first_questions(self) -> list[Question]:
        return [self._question(name) for name in self.game.often_differ]

    def length(self) -> list[Question]:
        return [self._question(name) for name in ("target", "deals") if name in self.fields]

    def other_questions(self) -> list[Question]:
        asked = (*self.game.often_differ, "target")
        return [self._question(one.name) for one in self.game.options if one.name not in asked]

    def others_stand_out(self) -> bool:
        """Whether the folded questions hold a mistake or a departure, which must not be missed."""
        for question in self.other_questions():
            departs = any(answer.is_chosen and answer.departure for answer in question.answers)
            if (
                departs
                or question.field.errors
                or (not question.answers and question.field.value())
            ):
                return True
        return False

    def _question(self, name: str) -> Question:
        field = self[name]
        words = QUESTIONS.get(name) or QuestionWords(field.label)
        option = next((option for option in self.game.options if option.name == name), None)
        if option is None or isinstance(option.values, range):
            return Question(name, field, words, [])
        usual = "" if callable(option.default) else as_text(option.default)
        chosen = usual if field.value() in (None, "") else as_text(field.value())
        answers = [] if usual else [Answer("", str(words.if_blank), not chosen, "")]
        # The usual answer comes first.
        for value in sorted(option.values, key=lambda value: as_text(value) != usual):
            text, label = as_text(value), words.answers.get(value) or PHRASES[name][value]
            departure = "" if text == usual else describe_option(name, value)
            answers.append(Answer(text, str(label), text == chosen, departure))
        return Question(name, field, words, answers)


def _field_for(option: Option) -> forms.Field:
    label = QUESTIONS[option.name].question
    if isinstance(option.values, range):
        return NumberField(option.values, label)
    by_text = {as_text(value): value for value in option.values}
    choices = [(text, text) for text in by_text]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=by_text.get, required=False)
