"""A rule set: a choice of parts, which shared code reads instead of asking for the game's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.cards import Card, Cards
from referee.games.clauses import Clause, Said
from referee.games.laws import Law
from referee.games.options import Value
from referee.games.parts.awards import Awards, Need, SweepRule, Sweeps
from referee.games.parts.builds import Builds
from referee.games.parts.ending import NO_TARGET, EndingRule
from referee.games.parts.pack import Pack
from referee.games.parts.takes import Takes
from referee.games.parts.values import Values

_ORDER = {law: place for place, law in enumerate(Law)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    game: str
    options: Mapping[str, Value]
    """Every option of the game, spelled out."""
    pack: Pack
    values: Values
    takes: Takes
    builds: Builds | None = None
    awards: Awards
    ending: EndingRule
    choices: Mapping[Law, int]
    """The lines that are our choice, each from so many players."""

    def __hash__(self) -> int:
        return hash((self.game, *self.options.values()))

    @property
    def target(self) -> int:
        return self.ending.target or NO_TARGET

    @property
    def point_cards(self) -> Mapping[Card, int]:
        return self.awards.point_cards

    @cached_property
    def all_point_cards(self) -> Cards:
        """With their twins."""
        return self.pack.with_twins(self.point_cards)

    @property
    def scores_sweeps(self) -> bool:
        return Need.SWEEPS in self.awards.needs

    @property
    def scores_last_capture(self) -> bool:
        return Need.LAST_CAPTURE in self.awards.needs

    @property
    def sweeps(self) -> Sweeps:
        return self.awards.sweeps or Sweeps(SweepRule.NONE)

    @property
    def deal_scoring(self) -> object:
        """Equal for rule sets that ask the same of a deal, and give it the same points."""
        return (self.pack.cards, self.awards)

    def sweeps_stopped(self, totals: Sequence[int]) -> bool:
        """Whether they score nothing in a deal that begins on these totals."""
        limit = self.sweeps.stop_at
        return self.scores_sweeps and limit is not None and max(totals) >= limit

    def in_deal(self, totals: Sequence[int]) -> "Rules":
        """As they score in a deal that begins on these totals."""
        if not self.sweeps_stopped(totals):
            return self
        others = (award for award in self.awards.listed if award is not self.sweeps)
        return replace(self, awards=Awards.of(*others, Sweeps(SweepRule.NONE)))

    def is_choice(self, law: Law, players: int = 2) -> bool:
        return law in self.choices and players >= self.choices[law]

    def rulebook(self, players: int, sides: int, max_deals: int | None = None) -> list[Said]:
        no_builds = [Said(Law.NO_BUILDS, Clause.NO_BUILDS)]
        said = [
            *self.pack.lines(players, sides),
            *self.values.lines(),
            *self.takes.lines(self.values.faces),
            *(self.builds.lines(self.values) if self.builds else no_builds),
            *self.awards.lines(self.pack, sides),
            *self.ending.within(max_deals).lines(self.pack),
        ]
        return sorted(said, key=lambda sentence: _ORDER[sentence.law])
