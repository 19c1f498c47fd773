"""Making and raising builds."""

from dataclasses import replace

from referee.games.laws import Law
from referee.games.parts.builds import Builds, Duty
from referee.moves import Move
from referee.play.groups import Groups, groups_of, terms_of
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no, unfit_for_sums, yes


def building(move: Move, reading: Reading, builds: Builds) -> Ruling:
    position, cards = reading.position, (move.play, *move.build)
    values = position.rules.values
    value = values.announced(move)
    if refusal := unfit_for_sums(cards, reading):
        return refusal
    found = (_joined if builds.announced else _summed)(move, reading, value, builds)
    if isinstance(found, Ruling):
        return found

    single, raised = len(found) == 1, any(build.value != value for build in reading.builds)
    law = Law.BUILD_RAISE if raised else Law.BUILD if single else Law.BUILD_MULTIPLE
    facts = {"terms": terms_of(cards, value, values), "total": value}
    if value not in values.playable:
        return no(Reason.NO_SUCH_VALUE, law, **facts)
    if position.hand == (move.play,):
        return no(Reason.LAST_CARD, law)
    if not position.keeps(value, move.play):
        return no(Reason.NOT_HELD if single else Reason.ANNOUNCED_NOT_HELD, law, **facts)
    also = [*values.laws_on(cards), *([Law.JOKER_BUILD] * (value in values.jokers.values()))]
    owned = Reason.BUILT_SINGLE if builds.duty is Duty.HOLD else Reason.BUILT
    ruling = yes(owned if single else Reason.BUILT_MULTIPLE, law, *also, **facts)
    return replace(ruling, built=found, value=value)


def _summed(move: Move, reading: Reading, value: int, builds: Builds) -> Groups | Ruling:
    """Where a build is always one group."""
    values, cards = reading.position.rules.values, (move.play, *move.build)
    if reading.builds and not builds.raising:
        return no(Reason.NO_RAISING, Law.BUILD_RAISE)
    if reading.builds and len(reading.builds[0].cards) < len(move.build):
        return no(Reason.RAISED_WITH_MORE, Law.BUILD_RAISE)
    if terms_of(cards, value, values) is None:
        facts = {"terms": values.lowest(cards), "total": values.total(cards), "number": value}
        return no(Reason.NOT_THE_SUM, Law.BUILD, **facts)
    return (cards,)


def _joined(move: Move, reading: Reading, value: int, builds: Builds) -> Groups | Ruling:
    """Where the value is announced, and any groups and builds of it may join."""
    values = reading.position.rules.values
    others = [build for build in reading.builds if build.value != value]
    groups = [g for b in reading.builds if b.value == value for g in b.groups(values) or ()]
    loose = reading.loose if others else (move.play, *reading.loose)
    if others and not builds.raising:
        return no(Reason.NO_RAISING, Law.BUILD_RAISE)
    if len(others) > 1:
        return no(Reason.RAISED_WITH_MORE, Law.BUILD_RAISE)
    for build in others:
        if not build.is_single(values):
            return no(Reason.MULTIPLE_RAISED, Law.BUILD_RAISE, total=build.value)
        if value - build.value not in (rises := values.on_table[move.play]):
            facts = {"play": move.play, "total": build.value, "high": build.value + rises[0]}
            return no(Reason.RAISED_TO_OTHER, Law.BUILD_RAISE, number=value, **facts)
        groups.insert(0, (move.play, *build.cards))
    if not groups and terms_of(loose, value, values):
        return (loose,)
    if value not in values.playable:
        return no(Reason.ANNOUNCED_NOT_IN_PACK, Law.BUILD, total=value)
    if (split := groups_of(loose, value, values)) is None:
        return no(Reason.NO_GROUPS, Law.BUILD_MULTIPLE, terms=values.lowest(loose), number=value)
    return (*groups, *split)
