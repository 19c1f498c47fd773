"""The three ways in which a played card can capture."""

from referee.cards import Card
from referee.games.rules import Rules
from referee.play.powers.broom import Broom
from referee.play.powers.by_rank import ByRank
from referee.play.powers.by_value import ByValue
from referee.play.powers.power import Power


def power_of(card: Card, rules: Rules) -> Power:
    if card == rules.takes.broom:
        return Broom(card, rules)
    return ByValue(card, rules) if card in rules.values.from_hand else ByRank(card, rules)
