"""Every figure of a club, folded from its matches in the order of play."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from referee.clubs.outcomes import Outcome
from referee.clubs.ratings import SURE_AFTER, Rating, rated


class Step(NamedTuple):
    """One match of one member."""

    outcome: Outcome
    side: int
    points: int
    """Their rating after it."""

    @property
    def won(self) -> bool:
        return self.outcome.places[self.side] == 0

    def partners(self, member: int) -> list[int]:
        return [other for other in self.outcome.members[self.side] if other and other != member]

    def opponents(self) -> list[int]:
        sides = enumerate(self.outcome.members)
        return [other for side, players in sides if side != self.side for other in players if other]


@dataclass
class Career:
    member: int
    rating: Rating = field(default_factory=Rating)
    steps: list[Step] = field(default_factory=list)
    won: int = 0
    run: int = 0
    """Wins in a row, up to now."""

    @property
    def played(self) -> int:
        return len(self.steps)

    @property
    def is_unsure(self) -> bool:
        return self.played < SURE_AFTER


class Kind(StrEnum):
    BEST_DEAL = "best-deal"
    COMEBACK = "comeback"
    RUN = "run"
    SWEEPS = "sweeps"


class Feat(NamedTuple):
    """A club's record. Whoever got there first holds it."""

    figure: int
    members: tuple[int, ...]
    outcome: Outcome
    """Of a run, its last match."""


@dataclass(frozen=True)
class Tally:
    careers: Mapping[int, Career] = field(default_factory=dict)
    feats: Mapping[Kind, Feat] = field(default_factory=dict)

    def after(self, outcomes: Iterable[Outcome]) -> "Tally":
        """This one stays as it is, and only the careers that go on are copied."""
        careers, feats = dict(self.careers), dict(self.feats)

        def career(member: int) -> Career:
            if (known := careers.get(member)) is None:
                careers[member] = Career(member)
            elif known is self.careers.get(member):
                careers[member] = replace(known, steps=[*known.steps])
            return careers[member]

        for outcome in outcomes:
            sides = {
                side: [career(member) if member else Career(0) for member in players]
                for side, players in enumerate(outcome.members)
                if players
            }
            _play(outcome, sides)
            for kind, feat in _feats(outcome, sides):
                if feat.members and feat.figure > (feats[kind].figure if kind in feats else 0):
                    feats[kind] = feat
        return Tally(careers, feats)

    def ranked(self) -> list[Career]:
        """By rating, but a newcomer's luck does not put them on top."""

        def order(career: Career) -> tuple[bool, float, int]:
            return career.is_unsure, -career.rating.proven, career.member

        return sorted(self.careers.values(), key=order)


def _play(outcome: Outcome, sides: Mapping[int, list[Career]]) -> None:
    """A guest counts as a newcomer each time."""
    before = [[career.rating for career in players] for players in sides.values()]
    after = rated(before, [outcome.places[side] for side in sides])
    for (side, players), ratings in zip(sides.items(), after, strict=True):
        won = outcome.places[side] == 0
        for career, rating in zip(players, ratings, strict=True):
            career.rating, career.won, career.run = rating, career.won + won, (career.run + 1) * won
            career.steps.append(Step(outcome, side, rating.points))


def _feats(outcome: Outcome, sides: Mapping[int, list[Career]]) -> Iterable[tuple[Kind, Feat]]:
    for side, players in sides.items():
        members = tuple(career.member for career in players if career.member)
        if outcome.best_deals:
            yield Kind.BEST_DEAL, Feat(outcome.best_deals[side], members, outcome)
            yield Kind.SWEEPS, Feat(outcome.sweeps[side], members, outcome)
        if outcome.places[side] == 0:
            yield Kind.COMEBACK, Feat(outcome.comeback, members, outcome)
            for career in (career for career in players if career.member):
                yield Kind.RUN, Feat(career.run, (career.member,), outcome)


class Company(NamedTuple):
    member: int
    played: int
    won: int


def company(career: Career, as_partners: bool) -> list[Company]:
    """The most frequent first."""
    played, won = Counter[int](), Counter[int]()
    for step in career.steps:
        for other in step.partners(career.member) if as_partners else step.opponents():
            played[other] += 1
            won[other] += step.won
    return [Company(other, count, won[other]) for other, count in played.most_common()]
