"""One turn of play."""

from dataclasses import dataclass

from referee.cards import Card, Cards


@dataclass(frozen=True)
class Move:
    """A card that captures `take`, builds on `build`, or with neither is trailed."""

    play: Card
    take: Cards = ()
    build: Cards = ()
    value: int | None = None
    """Announced for the build. None stands for the sum of its cards."""

    @property
    def named(self) -> Cards:
        return self.take or self.build
