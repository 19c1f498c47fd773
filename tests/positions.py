"""One-line positions: `dispute("7D takes 2H 5C", table="2H 5C KD")`."""

from referee.formats.positions import read_dispute
from referee.play.rulings import judge


def move(text):
    play, verb, *cards = [*text.split(), ""]
    return {"play": play} | ({verb.removesuffix("s"): cards[:-1]} if verb else {})


def dispute(text, table=None, game="karusele", hand=None, mine="", theirs="", **more):
    """The table is the cards that the move names, unless it is given."""
    asked = move(text)
    builds = [
        {"cards": cards.split(), "mine": own}
        for own, listed in ((True, mine), (False, theirs))
        for cards in listed.split(",")
        if cards
    ]
    built = [card for build in builds for card in build["cards"]]
    named = [card for card in asked.get("take", asked.get("build", [])) if card not in built]
    return {
        "table": named if table is None else table.split(),
        "builds": builds,
        "hand": hand and hand.split(),
        "last_hand": more.pop("last_hand", False),
        "move": asked,
        "rules": {"game": game, **more},
    }


def ruling(*args, **kwargs):
    return judge(*read_dispute(dispute(*args, **kwargs)))
