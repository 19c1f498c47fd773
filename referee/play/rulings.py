"""The one check of whether a move is legal. Listings, replays and simulations all go through it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.cards import BROOM, Card, Cards
from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import sums
from referee.play.positions import Build, Position


@dataclass(frozen=True)
class Ruling:
    legal: bool
    code: str
    law: Law
    values: Mapping[str, Any] = field(default_factory=dict)
    also: tuple[Law, ...] = ()
    """Other lines of the rulebook that the verdict rests on."""
    groups: tuple[Cards, ...] = ()
    sweep: bool = False

    @property
    def assumes_whole_table(self) -> bool:
        """One more card on the table could turn it."""
        return self.legal and self.law in (Law.BROOM, Law.BROOM_ON_EMPTY, Law.MUST_CAPTURE)

    def choices(self, rules: Rules) -> list[Law]:
        return [law for law in dict.fromkeys((self.law, *self.also)) if law in rules.choices]


def judge(position: Position, move: Move) -> Ruling:
    """For a position without faults. Raises `Refused` if it takes the hand to judge a build."""
    if position.hand is not None and move.play not in position.hand:
        return _no("not_in_hand", Law.TURN, card=move.play)
    if move.build and not position.rules.builds:
        return _no("no_builds_in_game", Law.NO_BUILDS, game=position.rules.game)
    named = move.take or move.build
    for place, card in enumerate(named):
        if card not in position.everything:
            return _no("not_on_table", Law.TURN, card=card)
        if card in named[:place]:
            return _no("named_twice", Law.CAPTURE, card=card)
    for build in position.builds:
        if build.mine and not set(build.cards) <= set(move.take):
            return _no("build_duty", Law.BUILD_DUTY, total=position.rules.worth(build.cards))
    if move.build:
        return _building(position, move)
    return _capturing(position, move) if move.take else _trailing(position, move.play)


def can_capture(rules: Rules, play: Card, loose: Cards, builds: Sequence[Build]) -> bool:
    if play == BROOM:
        return bool(loose or builds)
    if (value := rules.hand_values.get(play)) is None:
        return any(card.rank == play.rank for card in loose)
    return any(rules.worth(build.cards) == value for build in builds) or sums.can_make(
        rules.values_of(loose), value
    )


def as_cards(groups: Iterable[sums.Values], cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Fills groups of values with cards, taking those of one value in the order given."""
    waiting: dict[int | None, list[Card]] = {}
    for card in reversed(cards):
        waiting.setdefault(rules.table_values.get(card), []).append(card)
    return tuple(tuple(waiting[value].pop() for value in group) for group in groups)


def _no(code: str, law: Law, *also: Law, **values: Any) -> Ruling:
    return Ruling(False, code, law, values, also)


def _yes(code: str, law: Law, *also: Law, **values: Any) -> Ruling:
    return Ruling(True, code, law, values, also)


def _jokers(rules: Rules, *cards: Card) -> list[Law]:
    return [Law.JOKERS] if any(not c.suit and c in rules.table_values for c in cards) else []


def _trailing(position: Position, play: Card) -> Ruling:
    rules = position.rules
    could = can_capture(rules, play, position.table, position.builds)
    if play == BROOM and could:
        return _no("broom_trailed", Law.BROOM)
    if play == BROOM:
        return _yes("broom_kept" if rules.broom_kept else "broom_stays", Law.BROOM_ON_EMPTY)
    if not could:
        return _yes("trailed", Law.MUST_CAPTURE if rules.must_capture else Law.TURN, card=play)
    if rules.must_capture:
        return _no("must_capture", Law.MUST_CAPTURE, card=play)
    return _yes("trailed_freely", Law.FREE_TRAIL, card=play)


def _capturing(position: Position, move: Move) -> Ruling:
    rules, taken = position.rules, set(move.take)
    left = tuple(card for card in position.everything if card not in taken)
    if move.play == BROOM and left:
        return _no("broom_part", Law.BROOM, cards=left)
    if move.play == BROOM:
        return Ruling(True, "broom_takes", Law.BROOM, groups=(move.take,))

    found = _by_value(position, move) if move.play in rules.hand_values else _by_rank(rules, move)
    if not found.legal:
        return found
    loose_left = tuple(card for card in position.table if card not in taken)
    builds_left = [build for build in position.builds if build.cards[0] not in taken]
    fewer = [Law.FEWER_GROUPS] if _more_on_offer(rules, move, loose_left, builds_left) else []
    cleared = position.whole_table and not left and rules.scores_sweeps
    too_late = cleared and position.last_hand and not rules.last_hand_sweeps
    also = (*found.also, *fewer, *([Law.LAST_HAND] if too_late else []))
    sweep = cleared and not too_late
    return Ruling(True, found.code, found.law, found.values, also, found.groups, sweep)


def _more_on_offer(rules: Rules, move: Move, loose: Cards, builds: Sequence[Build]) -> bool:
    if move.play in rules.hand_values:
        return can_capture(rules, move.play, loose, builds)
    alike = len(move.take) + sum(card.rank == move.play.rank for card in loose)
    return any(len(move.take) < count <= alike for count in rules.face_takes)


def _by_rank(rules: Rules, move: Move) -> Ruling:
    if other := next((card for card in move.take if card.rank != move.play.rank), None):
        return _no("other_rank", Law.FACE_CARDS, play=move.play, card=other)
    if len(move.take) not in rules.face_takes:
        return _no("one_or_three" if 3 in rules.face_takes else "only_one", Law.FACE_CARDS)
    return Ruling(True, "same_rank", Law.FACE_CARDS, groups=tuple((card,) for card in move.take))


def _by_value(position: Position, move: Move) -> Ruling:
    rules, play, value = position.rules, move.play, position.rules.hand_values[move.play]
    if stray := next((card for card in move.take if card not in rules.table_values), None):
        return _no("no_value", Law.NO_VALUE, card=stray)
    builds = _named_builds(position, move.take)
    if broken := _broken(builds, move.take, rules):
        return broken
    for build in builds:
        if (total := rules.worth(build.cards)) < value and rules.worth(move.take) % value == 0:
            return _no("build_as_term", Law.BUILD_NO_TERM, total=total)
        if total != value:
            return _no("other_build", Law.BUILD_CAPTURE, total=total, play=play, number=value)

    loose = tuple(card for card in move.take if card in position.table)
    jokers = _jokers(rules, play, *move.take)
    if (split := sums.split(rules.values_of(loose), value)) is None:
        return _why_not(rules, play, loose, jokers)
    groups = (*(build.cards for build in builds), *as_cards(split, loose, rules))
    also = [*jokers]
    if builds and len(groups) > 1:
        also.append(Law.BUILD_WITH_GROUPS)
    if len(split) > 1 and any(len(group) > 1 for group in split):
        also.append(Law.SEVERAL_GROUPS)
    return Ruling(
        True,
        "takes_groups" if len(groups) > 1 else "takes_build" if builds else "takes_group",
        Law.BUILD_CAPTURE if builds else Law.CAPTURE,
        {"play": play, "number": value},
        tuple(also),
        groups,
    )


def _why_not(rules: Rules, play: Card, loose: Cards, also: list[Law]) -> Ruling:
    """The most telling cause, for cards that do not split into groups of the played value."""
    value, on_table, values = (
        rules.hand_values[play],
        rules.table_values[play],
        rules.values_of(loose),
    )
    facts = {"play": play, "number": value, "on_table": on_table, "total": sum(values)}
    if on_table != value:
        twin = next((card for card in loose if card.rank == play.rank), None)
        others = rules.values_of(card for card in loose if card.rank != play.rank)
        if twin and sums.split(others, value) is not None:
            return _no("own_rank", Law.HAND_VALUES, card=twin, **facts)
        if sums.split(values, on_table) is not None:
            return _no("hand_value", Law.HAND_VALUES, **facts)
    if max(values) > value:
        highest = loose[values.index(max(values))]
        return _no("too_high", Law.CAPTURE, *also, card=highest, high=max(values), **facts)
    if len(values) == 1:
        code = "other_value"
    elif sum(values) % value == 0:
        code = "no_split"
    else:
        code = "too_little" if sum(values) < value else "no_multiple"
    return _no(code, Law.CAPTURE, *also, card=loose[0], terms=values, **facts)


def _building(position: Position, move: Move) -> Ruling:
    rules, cards = position.rules, (move.play, *move.build)
    if stray := next((card for card in cards if card not in rules.table_values), None):
        return _no("no_value", Law.NO_VALUE, card=stray)
    builds = _named_builds(position, move.build)
    if broken := _broken(builds, move.build, rules):
        return broken
    if builds and not rules.raise_builds:
        return _no("no_raising", Law.BUILD_RAISE)
    if builds and len(builds[0].cards) < len(move.build):
        return _no("raised_with_more", Law.BUILD_RAISE)

    law, total = Law.BUILD_RAISE if builds else Law.BUILD, rules.worth(cards)
    facts = {"terms": rules.values_of(cards), "total": total}
    if total not in rules.hand_values.values():
        return _no("no_such_value", law, **facts)
    if position.hand is None:
        raise Refused([Fault(Code.HAND_NEEDED, ("hand",))])
    if len(position.hand) == 1:
        return _no("last_card", law)
    # The played card is worth less than the total, so it cannot be the one found here.
    held = next((card for card in position.hand if rules.hand_values.get(card) == total), None)
    if held is None:
        return _no("not_held", law, **facts)
    also = [*_jokers(rules, *cards), *([] if held.suit else [Law.JOKER_BUILD])]
    return _yes("built", law, *also, **facts)


def _named_builds(position: Position, named: Cards) -> list[Build]:
    return [build for build in position.builds if not set(named).isdisjoint(build.cards)]


def _broken(builds: Sequence[Build], named: Cards, rules: Rules) -> Ruling | None:
    for build in builds:
        if left := tuple(card for card in build.cards if card not in named):
            return _no(
                "build_broken", Law.BUILD_CAPTURE, total=rules.worth(build.cards), cards=left
            )
    return None
