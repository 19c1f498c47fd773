"""What the pad's template hands to its script."""

from functools import lru_cache

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from referee.cards import Card
from referee.games.rules import Rules
from scoring.matches.scoresheet import NamedSide
from scoring.wording.pad import ask_for_pile, pad_words, short_points

register = template.Library()

register.filter(short_points)


@register.simple_tag
def words_for_script() -> SafeString:
    return _words_in(get_language())


@lru_cache
def _words_in(language: str | None) -> SafeString:
    return json_script(pad_words(), "words")


@register.filter
def question_for(side: NamedSide) -> str:
    return ask_for_pile(side.name, is_pair=len(side.players) > 1)


@register.filter
def worth_under(card: Card, rules: Rules) -> str:
    return short_points(rules.point_cards[card])
