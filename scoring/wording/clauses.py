"""A sentence for everything that a game's parts can say."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from referee.games.clauses import Clause
from scoring.wording.sentences import Sentence

PACK: dict[Clause, Sentence] = {
    Clause.PLAYING_ALONE: _("Each of the %(number)s players plays alone."),
    Clause.TWO_PAIRS: _("Two pairs play. Partners sit opposite each other and share one pile."),
    Clause.THREE_PAIRS: _("Three pairs play. Partners sit opposite each other and share one pile."),
    Clause.AIM: _(
        "You capture cards from the table into your pile, and score the pile after each deal. "
        "Whoever owns a pile is a side."
    ),
    Clause.ONE_PACK: _("Use one pack of 52 cards, without jokers."),
    Clause.TWO_PACKS: _("Shuffle two packs of 52 cards together, without jokers."),
    Clause.PACK_WITH_EXTRAS: _("Use one pack of 52 cards, and add these: %(cards)s."),
    Clause.TWO_PACKS_WITH_EXTRAS: _("Use two packs of 52 cards, and add these to each: %(cards)s."),
    Clause.TWINS: _(
        "Every card has a twin, and the two are interchangeable. A point card scores each time."
    ),
    Clause.FACE_UP: _("Deal four cards to everyone, and lay %(number)s face up on the table."),
    Clause.NEW_HANDS: _("When all hands are empty, deal four more each, but none to the table."),
    Clause.DRAWING: _(
        "After each turn, draw one card from the stock, which is the cards not yet dealt."
    ),
    Clause.LEAD: _("The player on the dealer's left begins, and play goes clockwise."),
    Clause.NEXT_DEALER: _("After each deal, the next player to the left deals."),
}

VALUES: dict[Clause, Sentence] = {
    Clause.JOKER_STAYS: _("A joker that is dealt face up stays on the table."),
    Clause.JOKER_OR_BROOM_STAYS: _("A joker or broom that is dealt face up stays on the table."),
    Clause.NUMBERS: _("An ace is worth 1, and a number card is worth its number."),
    Clause.NUMBERS_ON_TABLE: _(
        "An ace on the table is worth 1, and a number card is worth its number."
    ),
    Clause.NUMBER_CARDS: _("A number card is worth its number."),
    Clause.FACE_VALUES: _("A jack is 11, a queen 12 and a king 13."),
    Clause.HIGH_FROM_HAND: _(
        "Played from hand, an ace is 14, the two of spades 15 and the ten of diamonds 16. "
        "On the table they are 1, 2 and 10, so none can take a lone card of its own rank."
    ),
    Clause.ACES_EITHER: _(
        "An ace is 1 or 14 as the player likes, in hand and on the table, each ace for itself."
    ),
    Clause.BIG_EITHER: _(
        "The two of spades is 2 or 15, and the ten of diamonds 10 or 16, in hand and on the table."
    ),
    Clause.ONE_VALUE: _("The card that is played has one value for the whole capture."),
    Clause.JOKERS: _("A joker is worth its number, in hand and on the table. It is not wild."),
    Clause.VALUELESS_FACES: _("Face cards have no value, and are never in a sum."),
    Clause.VALUELESS_BROOM: _("The broom has no value, and is never in a sum."),
    Clause.VALUELESS_FACES_AND_BROOM: _(
        "Face cards and the broom have no value, and are never in a sum."
    ),
}

TAKES: dict[Clause, Sentence] = {
    Clause.TURN: _(
        "On your turn, play one card from your hand. Either it captures cards from the table, "
        "or you trail it: you leave it there, face up."
    ),
    Clause.CAPTURE: _(
        "A card captures cards of its own value, or a group of cards that add up to it. "
        "No card serves in two groups. The played card goes to your pile with what it took."
    ),
    Clause.SEVERAL_GROUPS: _("One card may take several groups at once, single cards and sums."),
    Clause.FACE_TAKES_ONE: _("A face card takes one card of its own rank, and nothing else."),
    Clause.FACE_TAKES_ONE_OR_THREE: _(
        "A face card takes only its own rank: one card, or all three, but never two."
    ),
    Clause.FACE_TAKES_ANY: _("A face card takes any number of its own rank, and nothing else."),
    Clause.MUST_CAPTURE: _("A card that can capture anything may not be trailed."),
    Clause.FREE_TRAIL: _("You may trail a card even if it could capture."),
    Clause.FEWER_GROUPS: _("You may take fewer groups than are there."),
    Clause.BROOM: _(
        "The broom takes everything on the table, builds too. "
        "It cannot take a part, or be trailed while cards lie there."
    ),
    Clause.BROOM_KEPT: _(
        "Played on an empty table, the broom goes to your pile, but is not a capture."
    ),
    Clause.BROOM_STAYS: _(
        "Played on an empty table, the broom stays there and goes with the leftovers."
    ),
    Clause.LEFTOVERS: _(
        "When all cards are played, whoever captured last takes the leftovers from the table."
    ),
    Clause.NO_CAPTURES: _("If nobody captured at all, the leftovers go to the dealer's pile."),
}

BUILDS: dict[Clause, Sentence] = {
    Clause.NO_BUILDS: _("There is no building: a card is never put on top of others."),
    Clause.BUILD: _(
        "Instead of capturing, you may put your card on loose table cards if together they add up "
        "to another card in your hand. That makes a build."
    ),
    Clause.ANNOUNCED_BUILD: _(
        "Instead of capturing, you may join your card with cards from the table and announce a "
        "value. That makes a build. You must hold another card of that value yourself: nobody "
        "builds on a partner's card."
    ),
    Clause.VALUES_IN_BUILDS: _(
        "A card in a build counts as it does on the table, and the card held for it as from hand."
    ),
    Clause.MULTIPLE_BUILD: _(
        "A build is single if its cards add up to its value, and multiple if they fall into "
        "several groups that each do. Builds that already have the value may join, or lie apart."
    ),
    Clause.JOKER_BUILD: _("With the right joker in hand you may build these too: %(values)s."),
    Clause.TAKE_NEXT_TURN: _("You must take your build on your next turn, if it is still there."),
    Clause.HOLD_A_CARD: _(
        "The last player to add to a build owns it, and may own several. An owner may not trail, "
        "and after every move must still hold a card for each."
    ),
    Clause.BUILD_CAPTURE: _(
        "Anyone may take a build, the builder's partner too: whole, with a card of its value."
    ),
    Clause.BUILD_NO_TERM: _("A build is never one term of a larger sum."),
    Clause.BUILD_WITH_GROUPS: _("Groups and other builds of the same value may go with it."),
    Clause.NO_RAISING: _("A build cannot be raised."),
    Clause.RAISE_ALONE: _(
        "You may raise someone else's build with one card from your hand, and no loose card, "
        "if you hold the new total. Then it is you who must take it."
    ),
    Clause.RAISE_SINGLE: _(
        "Your card alone may raise one single build, your own too, if you hold the new value. "
        "No loose card helps in that, but groups and builds of the new value may join. "
        "A multiple build is never raised."
    ),
}

AWARDS: dict[Clause, Sentence] = {
    Clause.POINT_CARDS: _("These cards score for the pile that holds them:"),
    Clause.BOTH_MAJORITIES: _(
        "The pile with most cards scores %(cards)s, and the pile with most spades scores "
        "%(spades)s. Point cards count toward both, like any other card."
    ),
    Clause.MOST_CARDS: _("The pile with most cards scores %(cards)s."),
    Clause.MOST_SPADES: _("The pile with most spades scores %(spades)s."),
    Clause.SWEEP: _(
        "A capture that clears the table is a sweep. Mark it with one card face up in your pile. "
        "Taking the leftovers is never a sweep."
    ),
    Clause.NO_BROOM_SWEEP: _("Clearing the table with the broom is no sweep."),
    Clause.LATE_SWEEPS: _("Sweeps count in the last hand too."),
    Clause.NO_LATE_SWEEPS: _(
        "In the last hand, when no cards are left to deal, there are no sweeps."
    ),
    Clause.SWEEPS_CANCEL: _(
        "Each standing sweep scores %(number)s. Only one side can have any: a sweep by another "
        "side knocks one of them down instead of scoring."
    ),
    Clause.SWEEPS_COUNT: _("Every sweep scores %(number)s."),
    Clause.SWEEPS_ALL_HAVE: _(
        "Each sweep scores %(number)s, but first every side loses as many as the side with "
        "fewest has."
    ),
    Clause.NO_SWEEPS: _("Clearing the table scores nothing."),
    Clause.SWEEPS_STOP: _(
        "Sweeps score nothing in a deal that begins with any side on %(number)s or more."
    ),
    Clause.EXTRA_SPADES: _("Each spade that a pile holds beyond %(number)s scores 1 more."),
    Clause.LAST_CAPTURE: _("The side that captured last scores %(number)s."),
    Clause.TWO_SHARE: _("two sides that tie get %(number)s each."),
    Clause.ONLY_TWO_SHARE: _(
        "two sides that tie get %(number)s each, and if more tie, nobody scores."
    ),
    Clause.TIE_CARRIES: _("in a tie nobody scores now, and the points carry to the next deal."),
    Clause.TIE_DROPS: _("in a tie nobody scores."),
    Clause.ONE_POT: _(
        "Points that carry wait in a pot. It grows with every further tie, "
        "and goes to the next outright winner."
    ),
    Clause.TWO_POTS: _(
        "Points that carry wait in a pot, one for cards and one for spades. It grows with every "
        "further tie, and goes to the next outright winner."
    ),
}

ENDING: dict[Clause, Sentence] = {
    Clause.TARGET: _("Add up the points deal by deal. The first side to reach %(target)s wins."),
    Clause.FIXED_DEALS: ngettext_lazy(
        "Play %(number)s deal. The highest total wins, and level leaders mean another deal.",
        "Play %(number)s deals. The highest total wins, and level leaders mean another deal.",
        "number",
    ),
    Clause.DEAL_LIMIT: _(
        "If nobody has won after deal %(number)s, the highest total wins, "
        "and level leaders mean another deal."
    ),
    Clause.HIGHEST_WINS: _(
        "If several reach it in one deal, the highest total wins. "
        "If the highest totals are level, everyone plays another deal."
    ),
    Clause.LEADERS_COUNT_OUT: _(
        "If several reach it in one deal, the highest total wins. "
        "Sides that are level on it count out."
    ),
    Clause.ALL_COUNT_OUT: _(
        "If several reach it in one deal, they all count out, whatever their totals."
    ),
    Clause.COUNT_OUT: _("Counting out goes in this order: point cards, most cards, most spades."),
    Clause.COUNT_OUT_STEPS: _(
        "Start from the totals before the deal, and add one step at a time. Sweeps go with the "
        "point cards, any extra spades with most spades, and any last capture comes last. Once a "
        "side is at the target, only the highest stay in. If several are left at the end, "
        "everyone plays another deal."
    ),
    Clause.CLAIM: _(
        "A side that has reached the target may stop in the middle of a deal and claim."
    ),
    Clause.CLAIM_COUNT: _(
        "A claim counts point cards, standing sweeps and any extra spades; most cards with "
        "%(cards)s or more and most spades with %(spades)s or more, with any points carried "
        "from ties. It must also beat every other total. The others score nothing for that deal. "
        "A claim that falls short costs nothing, and the deal goes on."
    ),
}

SENTENCES = PACK | VALUES | TAKES | BUILDS | AWARDS | ENDING
