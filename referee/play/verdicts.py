"""What a ruling says: yes or no, why, and by which line of the rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from referee.cards import Cards
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.play.groups import Groups
from referee.play.readings import Reading


class Reason(StrEnum):
    # Allowed
    TAKES_GROUP = auto()
    TAKES_GROUPS = auto()
    TAKES_BUILD = auto()
    SAME_RANK = auto()
    BROOM_TAKES = auto()
    BROOM_STAYS = auto()
    BROOM_KEPT = auto()
    TRAILED = auto()
    TRAILED_FREELY = auto()
    TRAILED_ANYWAY = auto()
    BUILT = auto()
    BUILT_SINGLE = auto()
    BUILT_MULTIPLE = auto()
    STANDS = auto()

    # Not allowed
    NOT_IN_HAND = auto()
    NOT_ON_TABLE = auto()
    NOT_IN_PACK = auto()
    ALREADY_SEEN = auto()
    BOTH_SEEN = auto()
    NAMED_TWICE = auto()
    NO_TWIN = auto()
    MUST_CAPTURE = auto()
    BROOM_TRAILED = auto()
    BROOM_PART = auto()
    OTHER_RANK = auto()
    ONE_OR_THREE = auto()
    ONLY_ONE = auto()
    NO_VALUE = auto()
    OWN_RANK = auto()
    HAND_VALUE = auto()
    TOO_HIGH = auto()
    OTHER_VALUE = auto()
    TOO_LITTLE = auto()
    NO_MULTIPLE = auto()
    NO_SPLIT = auto()
    NEITHER_VALUE = auto()
    NO_COUNTING = auto()
    NO_BUILDS_IN_GAME = auto()
    BUILD_DUTY = auto()
    OWNER_TRAILS = auto()
    NO_CARD_KEPT = auto()
    TOO_MANY_OWNED = auto()
    BUILD_BROKEN = auto()
    BUILD_AS_TERM = auto()
    OTHER_BUILD = auto()
    NO_RAISING = auto()
    RAISED_WITH_MORE = auto()
    MULTIPLE_RAISED = auto()
    RAISED_TO_OTHER = auto()
    NOT_THE_SUM = auto()
    NO_GROUPS = auto()
    NO_SUCH_VALUE = auto()
    LAST_CARD = auto()
    NOT_HELD = auto()
    VALUE_GONE = auto()
    ANNOUNCED_NOT_IN_PACK = auto()
    ANNOUNCED_NOT_HELD = auto()
    ANNOUNCED_GONE = auto()
    HELD_BY_ANOTHER = auto()

    # Why a card takes no more than it does
    NOTHING_MAKES = auto()
    NOTHING_MAKES_FROM_HAND = auto()
    NOTHING_MAKES_EITHER = auto()
    NO_SAME_RANK = auto()
    SHARED_CARD = auto()
    SHARED_TWIN = auto()
    ONLY_ON_TABLE = auto()
    ONE_VALUE_AT_ONCE = auto()
    FACE_TAKES_NO_SUM = auto()
    BUILD_IS_WHOLE = auto()


@dataclass(frozen=True)
class Ruling:
    legal: bool
    code: Reason
    law: Law
    values: Mapping[str, Any] = field(default_factory=dict)
    also: tuple[Law, ...] = ()
    """Other lines of the rulebook that the verdict rests on."""
    groups: Groups = ()
    """Those that are captured."""
    built: Groups = ()
    value: int | None = None
    """Of each group, captured or built. None where values play no part."""
    sweep: bool = False
    reading: Reading | None = field(default=None, compare=False, repr=False)
    """The one that a legal move was allowed in."""

    @property
    def assumes_whole_table(self) -> bool:
        """One more card on the table could turn it."""
        return self.legal and self.law in (Law.BROOM, Law.BROOM_ON_EMPTY, Law.MUST_CAPTURE)

    def choices(self, rules: Rules) -> list[Law]:
        return [law for law in dict.fromkeys((self.law, *self.also)) if rules.is_choice(law)]


def no(code: Reason, law: Law, *also: Law, **values: Any) -> Ruling:
    return Ruling(False, code, law, values, also)


def yes(code: Reason, law: Law, *also: Law, **values: Any) -> Ruling:
    return Ruling(True, code, law, values, also)


def unfit_for_sums(cards: Cards, reading: Reading) -> Ruling | None:
    """What stands in the way of a capture by value and of a build alike."""
    valued = reading.position.rules.values.on_table
    if stray := next((card for card in cards if card not in valued), None):
        return no(Reason.NO_VALUE, Law.NO_VALUE, card=stray)
    for build, left_out in reading.broken:
        return no(Reason.BUILD_BROKEN, Law.BUILD_CAPTURE, total=build.value, cards=left_out)
    return None
