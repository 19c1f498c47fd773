"""Which builds and which loose cards a move names.

With one pack there is one answer. With two, a named card may be a loose one or its twin in a
build, and the move is legal if any reading of it is.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

from referee.cards import Cards, without
from referee.moves import Move
from referee.play.positions import Build, Position

MOST_TRIED = 256
"""Where every reading is wanted. Play never comes near it."""


class Reading(NamedTuple):
    position: Position
    builds: tuple[Build, ...] = ()
    loose: Cards = ()
    broken: tuple[tuple[Build, Cards], ...] = ()
    """Those of `builds` that are named only in part, each with the cards that are left out."""

    @property
    def loose_left(self) -> Cards:
        return without(self.position.table, self.loose)

    @property
    def builds_left(self) -> tuple[Build, ...]:
        return without(self.position.builds, self.builds)


def readings(position: Position, move: Move) -> Iterator[Reading]:
    """Enough that one is legal if any is. The named cards must be on the table."""
    if _is_open(position, move.named):
        for sure, may_join in _plans(position, move):
            if (named := _left_by(sure, move.named)) is not None:
                seen = set()
                for builds, loose in _covers(position, named, without(may_join, sure), set()):
                    # A verdict asks only what the loose cards are worth.
                    if (worths := tuple(sorted(position.rules.values.worths(loose)))) not in seen:
                        seen.add(worths)
                        yield Reading(position, (*sure, *builds), loose)
    yield plainest(position, move.named)


def whole_readings(position: Position, named: Cards) -> Iterator[Reading]:
    """Every one that breaks no build. Each leaves another table behind."""
    within = [build for build in position.builds if not without(build.cards, named)]
    chosen = chain.from_iterable(combinations(within, n) for n in range(len(within) + 1))
    for builds in islice(chosen, MOST_TRIED):
        loose = _left_by(builds, named)
        if loose is not None and not without(loose, position.table):
            yield Reading(position, builds, loose)


def _is_open(position: Position, named: Cards) -> bool:
    built = (card for card in position.built if card in named)
    return position.rules.pack.has_twins and any(position.everything.count(c) > 1 for c in built)


def _plans(position: Position, move: Move) -> Iterator[tuple[Sequence[Build], list[Build]]]:
    """The builds that the move had best include, with those that it may.

    Other builds are taken only where no loose twin will do: a build's cards make groups of its
    value, so reading them as loose ones never spoils a move.
    """
    values = position.rules.values
    for value in [values.announced(move)] if move.build else values.from_hand.get(move.play, ()):
        fitting = [build for build in position.builds if build.value == value]
        if move.build:
            rises = values.on_table.get(move.play, ())
            yield from (([b], fitting) for b in position.builds if value - b.value in rises)
        elif own := [build for build in fitting if build.mine]:
            yield own, fitting
        yield [], fitting


def _left_by(builds: Sequence[Build], named: Cards) -> Cards | None:
    """None unless all of the builds are among the named cards."""
    built = [card for build in builds for card in build.cards]
    left = without(named, built)
    return left if len(left) + len(built) == len(named) else None


def _covers(
    position: Position, named: Cards, builds: Sequence[Build], tried: set[Cards]
) -> Iterator[tuple[tuple[Build, ...], Cards]]:
    """The ways to account for the named cards that are not loose, each with the cards left."""
    if (state := tuple(sorted(named))) in tried:
        return
    tried.add(state)
    if not (not_loose := without(named, position.table)):
        yield (), named
    for build in builds if not_loose else ():
        if not_loose[0] in build.cards and (left := _left_by([build], named)) is not None:
            for more, loose in _covers(position, left, without(builds, [build]), tried):
                yield (build, *more), loose


def plainest(position: Position, named: Cards) -> Reading:
    """Loose cards where there are such, and whole builds before broken ones."""
    builds, broken = [], []
    for build in sorted(position.builds, key=lambda build: bool(without(build.cards, named))):
        if not set(build.cards).isdisjoint(without(named, position.table)):
            builds.append(build)
            if left_out := without(build.cards, named):
                broken.append((build, left_out))
            named = without(named, build.cards)
    return Reading(position, tuple(builds), named, tuple(broken))
