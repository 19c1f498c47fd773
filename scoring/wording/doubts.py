"""A sentence for everything that play cannot reach."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from referee.play.doubts import Doubt, Odd
from scoring.wording.sentences import Sentence

SENTENCES: dict[Odd, Sentence] = {
    Odd.LARGE_HAND: _("A hand has at most four cards, and this one has %(number)s."),
    Odd.LONE_CARD_BUILT: _("A build has at least two cards."),
    Odd.BUILD_OF_NO_CARD: _("No card is worth %(number)s, so nobody could have built that."),
    Odd.NO_CARD_LEFT: _("Every card worth %(number)s is on the table, so nobody can hold one."),
    Odd.OWNER_LACKS_CARD: _("Whoever owns a build of %(number)s must hold a card for it."),
    Odd.SEVERAL_OWNED: _("A build is taken on the next turn, so nobody owns several."),
}


def explain_doubts(doubts: Iterable[Doubt]) -> list[str]:
    """Two that read alike are said once."""
    sentences = (SENTENCES[doubt.odd] % {"number": doubt.number} for doubt in doubts)
    return list(dict.fromkeys(sentences))
