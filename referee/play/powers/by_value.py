"""A card with a value takes groups and builds of that value."""

from collections.abc import Iterable, Sequence
from itertools import chain

from referee.cards import Cards
from referee.games.laws import Law
from referee.games.parts.values import Worth
from referee.play import sums
from referee.play.best_takes import best_takes
from referee.play.groups import Groups, groups_of, most_groups_of
from referee.play.merits import best_first
from referee.play.positions import Build, Position
from referee.play.powers.power import Power
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no, unfit_for_sums


class ByValue(Power):
    @property
    def worth(self) -> Worth:
        return self.rules.values.from_hand[self.card]

    def can_capture(self, loose: Cards, builds: Sequence[Build]) -> bool:
        return any(self._can_capture_as(value, loose, builds) for value in self.worth)

    def capturing(self, take: Cards, reading: Reading) -> Ruling:
        if refusal := unfit_for_sums(take, reading):
            return refusal
        for value in self.worth:
            if all(build.value == value for build in reading.builds):
                groups = groups_of(reading.loose, value, self.rules.values)
                if groups is not None:
                    return self._taken(value, groups, take, reading)
        also = self.rules.values.laws_on((self.card, *take))
        if len(self.worth) > 1:
            low, high = self.worth
            return no(
                Reason.NEITHER_VALUE, Law.ONE_VALUE, *also, play=self.card, low=low, high=high
            )
        return self._other_build(reading) or self._why_not(reading.loose, also)

    def largest_take(self, position: Position) -> Cards:
        loose, takes = best_first(position.table, self.rules), []
        for value in self.worth:
            built = (build.cards for build in position.builds if build.value == value)
            takes.append(tuple(chain(*built, *most_groups_of(loose, value, self.rules.values))))
        return max(takes, key=len)

    def best_takes(self, position: Position, most: int) -> tuple[Iterable[Cards], bool]:
        return best_takes(position, self.worth, most)

    def _can_capture_as(self, value: int, loose: Cards, builds: Sequence[Build]) -> bool:
        worths = self.rules.values.worths(loose)
        return any(build.value == value for build in builds) or sums.can_make(worths, value)

    def _taken(self, value: int, loose: Groups, take: Cards, reading: Reading) -> Ruling:
        values, builds = self.rules.values, reading.builds
        several = len(builds) + len(loose) > 1
        rests_on = {
            Law.BUILD_WITH_GROUPS: builds and several,
            Law.SEVERAL_GROUPS: len(loose) > 1 and any(len(group) > 1 for group in loose),
            Law.FEWER_GROUPS: self._can_capture_as(value, reading.loose_left, reading.builds_left),
        }
        one = Reason.TAKES_BUILD if builds else Reason.TAKES_GROUP
        return Ruling(
            True,
            Reason.TAKES_GROUPS if several else one,
            Law.BUILD_CAPTURE if builds else Law.CAPTURE,
            {"play": self.card, "number": value},
            (*values.laws_on((self.card, *take)), *(law for law, so in rests_on.items() if so)),
            (*(group for build in builds for group in build.groups(values) or ()), *loose),
            value=value,
        )

    def _other_build(self, reading: Reading) -> Ruling | None:
        [value] = self.worth
        named = self.rules.values.total(reading.loose) + sum(b.value for b in reading.builds)
        for total in (build.value for build in reading.builds if build.value != value):
            if total < value and named % value == 0:
                return no(Reason.BUILD_AS_TERM, Law.BUILD_NO_TERM, total=total)
            facts = {"total": total, "play": self.card, "number": value}
            return no(Reason.OTHER_BUILD, Law.BUILD_CAPTURE, **facts)
        return None

    def _why_not(self, loose: Cards, also: list[Law]) -> Ruling:
        """The most telling cause, for cards that do not split into groups of the played value."""
        play, values, [value] = self.card, self.rules.values, self.worth
        on_table, terms = values.on_table[play][0], values.lowest(loose)
        facts = {"play": play, "number": value, "on_table": on_table, "total": sum(terms)}
        if on_table != value:
            alike = next((card for card in loose if card.rank == play.rank), None)
            others = tuple(card for card in loose if card.rank != play.rank)
            if alike and groups_of(others, value, values) is not None:
                return no(Reason.OWN_RANK, Law.HAND_VALUES, card=alike, **facts)
            if groups_of(loose, on_table, values) is not None:
                return no(Reason.HAND_VALUE, Law.HAND_VALUES, **facts)
        if max(terms) > value:
            highest = loose[terms.index(max(terms))]
            return no(Reason.TOO_HIGH, Law.CAPTURE, *also, card=highest, high=max(terms), **facts)
        if any(len(worth) > 1 and worth[1] <= value for worth in values.worths(loose)):
            code = Reason.NO_COUNTING
        elif len(terms) == 1:
            code = Reason.OTHER_VALUE
        elif sum(terms) % value == 0:
            code = Reason.NO_SPLIT
        else:
            code = Reason.TOO_LITTLE if sum(terms) < value else Reason.NO_MULTIPLE
        return no(code, Law.CAPTURE, *also, card=loose[0], terms=terms, **facts)
