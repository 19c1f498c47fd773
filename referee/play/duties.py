"""What owning a build asks of a player."""

from referee.games.laws import Law
from referee.games.parts.builds import Duty
from referee.moves import Move
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no


def shirked(move: Move, reading: Reading, duty: Duty) -> Ruling | None:
    """What an owner may not do at all, whether or not the cards add up."""
    if duty is Duty.HOLD:
        owned = () if move.named else reading.position.builds
        code = Reason.OWNER_TRAILS
    else:
        untaken = (*reading.builds_left, *(build for build, _ in reading.broken))
        owned = tuple(b for b in reading.position.builds if b in untaken or not move.take)
        code = Reason.BUILD_DUTY
    return next((no(code, Law.BUILD_DUTY, total=b.value) for b in owned if b.mine), None)


def uncovered(move: Move, reading: Reading) -> Ruling | None:
    """A build that its owner would no longer hold a card for. One card serves all of its value."""
    position = reading.position
    values = position.rules.values
    for build in (build for build in reading.builds_left if build.mine):
        # An unknown hand held a card for it, and still does unless that may be the one played.
        unknown = position.hand is None and build.value not in position.lacks
        if unknown and not values.holder([move.play], build.value):
            continue
        if not position.keeps(build.value, move.play):
            return no(Reason.NO_CARD_KEPT, Law.BUILD_DUTY, total=build.value)
    return None
