"""Whether a card must capture, and what one without a value does."""

from dataclasses import dataclass
from enum import Enum

from referee.cards import Card
from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Option

MUST_CAPTURE = Option("must_capture", False)
BROOM_ON_EMPTY = Option("broom_on_empty", "stays", ("stays", "kept"))


def three_faces(usually: bool) -> Option:
    return Option("three_faces", usually)


class Faces(Enum):
    """How many of its own rank a face card without a value may take."""

    ONE = (1,)
    ONE_OR_THREE = (1, 3)
    ANY = (1, 2, 3, 4, 5, 6, 7)


_FACES = {
    Faces.ONE: Clause.FACE_TAKES_ONE,
    Faces.ONE_OR_THREE: Clause.FACE_TAKES_ONE_OR_THREE,
    Faces.ANY: Clause.FACE_TAKES_ANY,
}


@dataclass(frozen=True, kw_only=True)
class Takes:
    must_capture: bool = False
    faces: Faces = Faces.ONE
    broom: Card | None = None
    """The card that takes the whole table."""
    broom_kept: bool = False
    """Played on an empty table, it goes to the pile."""

    def kept_alone(self, card: Card | None) -> bool:
        """Whether `card` reaches a pile without capturing."""
        return self.broom_kept and card is not None and card == self.broom

    def lines(self, faces_have_values: bool) -> Lines:
        yield Said(Law.TURN, Clause.TURN)
        yield Said(Law.CAPTURE, Clause.CAPTURE)
        yield Said(Law.SEVERAL_GROUPS, Clause.SEVERAL_GROUPS)
        if not faces_have_values:
            yield Said(Law.FACE_CARDS, _FACES[self.faces])
        if self.must_capture:
            yield Said(Law.MUST_CAPTURE, Clause.MUST_CAPTURE)
        else:
            yield Said(Law.FREE_TRAIL, Clause.FREE_TRAIL)
        yield Said(Law.FEWER_GROUPS, Clause.FEWER_GROUPS)
        if self.broom:
            yield Said(Law.BROOM, Clause.BROOM)
            on_empty = Clause.BROOM_KEPT if self.broom_kept else Clause.BROOM_STAYS
            yield Said(Law.BROOM_ON_EMPTY, on_empty)
        yield Said(Law.LEFTOVERS, Clause.LEFTOVERS)
        yield Said(Law.NO_CAPTURES, Clause.NO_CAPTURES)
