"""A sentence for every fault. Each takes the fault's values by name."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault, Path
from scoring.wording.sentences import Sentence, filled, printable

MOST_CARD_FAULTS = 2
_FOLLOWING = (Code.MISSING_CARDS, Code.MISSING_SPADES, Code.EXTRA_CARDS, Code.EXTRA_SPADES)

PILE_FAULTS: dict[Code, Sentence] = {
    Code.NOT_IN_PACK: _("The %(card)s is not in this pack."),
    Code.NOT_A_POINT_CARD: _("The %(card)s is not a point card."),
    Code.TWICE_IN_PILE: _("%(side)s: the %(card)s is in this pile twice."),
    Code.IN_TWO_PILES: _("The %(card)s is in two piles: %(sides)s."),
    Code.IN_SEVERAL_PILES: _("The %(card)s is in several piles: %(sides)s."),
    Code.IN_NO_PILE: _("The %(card)s is in no pile."),
    Code.MANY_IN_NO_PILE: _("Still in no pile: %(cards_held)s."),
    Code.MANY_IN_SEVERAL_PILES: _("In more than one pile: %(cards_held)s."),
    Code.OPEN_PILES: _("Only one pile can be left to be worked out."),
    Code.MISSING_CARDS: ngettext_lazy(
        "These piles hold %(cards_held)s; one is missing.",
        "These piles hold %(cards_held)s; %(count)s are missing.",
        "count",
    ),
    Code.MISSING_SPADES: ngettext_lazy(
        "These piles hold %(spades_held)s; one is missing.",
        "These piles hold %(spades_held)s; %(count)s are missing.",
        "count",
    ),
    Code.EXTRA_CARDS: _("That makes %(cards_held)s, which is %(count)s too many."),
    Code.EXTRA_SPADES: _("That makes %(spades_held)s, which is %(count)s too many."),
    Code.TOO_FEW_SPADES: _(
        "%(side)s: the spade count is %(count)s, but the pile holds the %(cards)s."
    ),
    Code.TOO_FEW_CARDS: _(
        "%(side)s: the card count is %(count)s, but the spades and point cards alone make "
        "%(needed)s."
    ),
    Code.REST_TOO_FEW_SPADES: _(
        "%(side)s: the spades left for this pile come to %(count)s, but it must hold the %(cards)s."
    ),
    Code.REST_TOO_FEW_CARDS: _(
        "%(side)s: the cards left for this pile come to %(count)s, but the spades and point cards "
        "left for it make %(needed)s."
    ),
    Code.UNCLAIMED_TOO_FEW_SPADES: _(
        "The spades outside this pile come to %(count)s, but must include the %(cards)s."
    ),
    Code.UNCLAIMED_TOO_FEW_CARDS: _(
        "The cards outside this pile come to %(count)s, but the spades and point cards outside it "
        "make %(needed)s."
    ),
    Code.UNCLAIMED_SWEEPS: _("Too few cards are left for the other sides' sweeps."),
    Code.SWEEPS_NEED_CARDS: ngettext_lazy(
        "%(side)s: %(count)s sweep needs a pile of at least %(needed)s cards.",
        "%(side)s: %(count)s sweeps need a pile of at least %(needed)s cards.",
        "count",
    ),
    Code.SEVERAL_SWEEP_HOLDERS: _(
        "Sweeps knock each other down, so only one side can have any standing."
    ),
    Code.LAST_CAPTURE_NEEDED: _("Say who made the last capture: it scores a point."),
    Code.LAST_CAPTURE_DISPUTED: _("The sides disagree on who made the last capture."),
    Code.LAST_CAPTURE_EMPTY: _("%(side)s: an empty pile cannot hold the last capture."),
    Code.CARDS_NEEDED: _("Count the cards, or say who has most."),
    Code.SPADES_NEEDED: _("Count the spades, or say who has most."),
    Code.EXTRA_SPADES_UNCOUNTED: _("Extra spades score, so the spades must be counted."),
    Code.MOST_CARDS_IMPOSSIBLE: _(
        "Most cards: %(sides)s. That does not fit the pack, with these cards and counts."
    ),
    Code.MOST_SPADES_IMPOSSIBLE: _(
        "Most spades: %(sides)s. That does not fit the pack, with these cards and counts."
    ),
    Code.MOST_IMPOSSIBLE: _("These majorities, cards and counts cannot all come from one pack."),
    Code.MOST_CARDS_DISPUTED: _("The sides disagree on who has most cards."),
    Code.MOST_SPADES_DISPUTED: _("The sides disagree on who has most spades."),
    Code.NOTHING_CARRIES: _("Under these rules no points carry to the next deal."),
    Code.NO_SWEEPS_IN_GAME: _("%(game)s has no sweeps, unless its house rules score them."),
    Code.NO_CLAIMS_IN_GAME: _("%(game)s has no claims."),
}

DOUBTS: dict[Code, Sentence] = {
    Code.LONE_CARD: _("%(side)s: a pile of one card is odd, as a capture brings at least two."),
    Code.UNUSUAL_SUM: _("These add up to %(given)s, and a deal usually gives %(usual)s."),
    Code.SUM_NEEDS_SWEEPS: _("These add up to %(given)s. Without sweeps, a deal gives %(usual)s."),
    Code.POTS_EMPTIED: _("This empties the pot of %(pot)s, unless you say that it carries on."),
}

FORMAT_FAULTS: dict[Code, Sentence] = {
    Code.EMPTY_DOCUMENT: _("This is empty, where JSON was expected."),
    Code.NOT_JSON: _(
        "This is not valid JSON. The first fault is at line %(line)s, column %(column)s."
    ),
    Code.NOT_UNICODE: _("This is not UTF-8 text. Save it as UTF-8 and try again."),
    Code.NESTED_TOO_DEEP: _("This JSON is nested too deeply."),
    Code.NUMBER_TOO_LONG: _("This JSON holds a number with too many digits."),
    Code.REPEATED_FIELD: _("The field %(value)s is given twice."),
    Code.REQUIRED: _("This field is required."),
    Code.NOT_AN_OBJECT: _("Expected an object, not %(value)s."),
    Code.NOT_A_LIST: _("Expected a list, not %(value)s."),
    Code.VALUE_TOO_LARGE: _("This is far larger than anything that belongs here."),
    Code.NOT_TEXT: _("Expected text, not %(value)s."),
    Code.UNKNOWN_FIELD: _("There is no field %(value)s. The valid ones are %(valid)s."),
    Code.UNKNOWN_OPTION: _("This game has no option %(value)s. The valid ones are %(valid)s."),
    Code.BAD_CHOICE: _("%(value)s is not valid here. The valid values are %(valid)s."),
    Code.BAD_NUMBER: _("Expected a whole number from %(low)s to %(high)s, not %(value)s."),
    Code.BAD_CARD: _("%(value)s is not a card. Cards are written like AS, 10D, J15 or BROOM."),
    Code.EMPTY_TEXT: _("This cannot be empty."),
    Code.TEXT_TOO_LONG: _("This is longer than the limit of %(limit)s characters."),
    Code.BAD_CHARACTERS: _("This holds a control character or broken Unicode."),
    Code.TOO_MANY_ITEMS: _("This list is longer than the limit of %(limit)s items."),
    Code.TOO_MANY_DEALS: _("A match can hold at most %(limit)s deals."),
    Code.TOO_MANY_CHANGES: _("The players of a match can change at most %(limit)s times."),
    Code.BAD_SIDES: _(
        "Sides are single players or pairs, each as a list of names. "
        "There must be two or more, with at most %(limit)s players in all."
    ),
    Code.PILES_OR_CLAIM: _("A deal has exactly one of piles, a claim or points."),
    Code.DOES_NOT_GO_WITH: _("A deal with %(expected)s cannot have %(value)s."),
    Code.NUMBER_PER_SIDE: _("There must be one number for each of the %(count)s sides."),
    Code.BAD_LEADERS: _("Name the side that has most, or each of the tied sides once."),
    Code.BAD_TIME: _("Expected a time with a zone, like 2026-12-24T18:05:00Z, not %(value)s."),
    Code.PILE_PER_SIDE: _("There must be one pile for each of the %(count)s sides."),
    Code.NOT_A_PILE: _("A pile is a tally, a list of cards or null, not %(value)s."),
    Code.TAKE_AND_BUILD: _("A move either takes or builds, not both."),
    Code.VALUE_WITHOUT_BUILD: _("Only a move that builds can announce a value."),
    Code.REPEATED_ID: _("An earlier deal has the id %(value)s too."),
    Code.MORE_FAULTS: _("There are more faults than these."),
    Code.PAIRS_NEED_FOUR: _("Pairs need four players, or six."),
    Code.WRONG_FORMAT: _("The format is %(value)s, where %(expected)s was expected."),
    Code.NEWER_VERSION: _(
        "This is version %(value)s of the format, and this program reads up to version %(limit)s. "
        "Upgrade Kasino Referee."
    ),
}

REQUEST_FAULTS: dict[Code, Sentence] = {
    Code.BAD_REQUEST: _("The server could not understand this request."),
    Code.BODY_TOO_LARGE: _("This is larger than the limit of %(limit)s MB."),
    Code.EXPORT_TOO_LARGE: _(
        "The file would be over %(limit)s MB, and could not be imported. Ask the host for a backup."
    ),
    Code.TOO_MANY_MATCHES: _("One address can start at most %(limit)s matches an hour."),
    Code.TOO_MANY_TOURNAMENTS: _("One address can start at most %(limit)s tournaments an hour."),
    Code.TOO_MANY_CLUBS: _("One address can start at most %(limit)s clubs an hour."),
    Code.TOO_MANY_SIGN_UPS: _(
        "One address can sign up at most %(limit)s entries an hour. Ask the organiser to add you."
    ),
    Code.NOT_FOR_A_HELPER: _("A helper's link cannot do this. Ask the organiser."),
    Code.TOO_MANY_GUESSES: _(
        "Too many wrong passphrases came from this address. Try again in an hour."
    ),
    Code.PASSPHRASE_NEEDED: _("This site needs its passphrase as a bearer token to start a match."),
    Code.WRONG_METHOD: _("This address takes only %(valid)s."),
    Code.READ_ONLY: _("This link is for watching. It cannot change anything."),
    Code.RESULT_CONFIRMED: _(
        "The result is confirmed. Only the organiser, or the match's club, can reopen it."
    ),
    Code.ORGANISER_ONLY: _("This match is part of a tournament. Ask the organiser."),
    Code.DEAL_SAVED_MEANWHILE: _(
        "That deal was saved in the meantime, and differs from your pile."
    ),
    Code.PILE_HANDED_IN: _("Another phone has handed in a different pile for this side."),
    Code.PILES_HANDED_IN: _("Piles that were handed in for this deal differ from yours."),
    Code.PLAYERS_CHANGED: _("Other players sat down after this was entered."),
    Code.DEAL_BEING_FOLLOWED: _("A deal is being followed. Finish or abandon it first."),
    Code.RULES_CHANGED: _("The house rules changed after this was entered."),
    Code.RESTORED_SINCE: _("It has been restored in the meantime."),
    Code.PILES_CHANGED: _("A pile changed just now. Look again before you save."),
    Code.FORM_EXPIRED: _(
        "The form could not be accepted. Allow cookies for this site, go back and reload the page."
    ),
    Code.NOT_FOUND: _("There is nothing at this address. It may have been mistyped or deleted."),
    Code.SERVER_ERROR: _("The server failed. Go back and try again in a moment."),
    Code.STORAGE_FAILED: _(
        "The server cannot reach its database, or its disk is full. Nothing was changed. "
        "Go back and try again in a moment."
    ),
    Code.UNKNOWN_HOST: _(
        "The server does not know this host name. Whoever runs it can set KASINO_URL."
    ),
    Code.OTHER_DEAL_STORED: _("A different deal is already stored under this number."),
    Code.SKIPS_AHEAD: _("This number skips ahead: the next deal is %(next)s."),
    Code.ALREADY_IN_MATCH: _("The same deal is already in the match, as deal %(number)s."),
    Code.MATCH_CHANGED: _("The match has changed in the meantime. Look at it again first."),
    Code.BAD_HOUSE_RULE: _("Go back and check this house rule: %(rule)s"),
    Code.OTHER_RULES: _("This ruling is under other rules than those of the match."),
    Code.NO_RULING_YET: _("There is no verdict to save yet."),
    Code.DEAL_MOVED_ON: _(
        "The deal had moved on since that page was drawn. This is how it stands."
    ),
    Code.REVISION_NEEDED: _("Send the revision of the match in an If-Match header."),
}

POSITION_FAULTS: dict[Code, Sentence] = {
    Code.IN_TWO_PLACES: _("The %(card)s cannot be in two places at once."),
    Code.NO_BUILDS_IN_GAME: _("%(game)s has no builds."),
    Code.EMPTY_BUILD: _("A build has no value without cards."),
    Code.VALUELESS_IN_BUILD: _("The %(card)s has no value, so it cannot be in a build."),
    Code.BAD_BUILD_VALUE: _("The cards of this build do not make its value of %(total)s."),
    Code.TABLE_TOO_LARGE: _("With two packs, a table can hold at most %(limit)s cards."),
    Code.HAND_NEEDED: _("A build depends on the player's other cards. Add the hand."),
    Code.BAD_TURN_ORDER: _("The order of turns must name each of the %(number)s seats once."),
    Code.OPENING_SIZE: _("Cards face up at the start: %(count)s are needed, not %(given)s."),
}

CLUB_FAULTS: dict[Code, Sentence] = {
    Code.TOO_MANY_MEMBERS: _("A club can have at most %(limit)s members."),
    Code.CLUB_FULL: _("A club can have at most %(limit)s matches."),
    Code.UNKNOWN_MEMBER: _("Member %(value)s is not on the roster."),
    Code.MEMBER_TWICE: _("The same member is here twice: %(name)s"),
    Code.BAD_TIME_ZONE: _("%(value)s is not the name of a time zone, such as Europe/Helsinki."),
    Code.TABLE_STILL_OPEN: _(
        "These players are at table %(number)s. Type its result under Evening."
    ),
    Code.PLAYERS_NOT_FREE: _("Gone home, or playing at another table: %(names)s"),
    Code.MEMBERS_UNLIKE_SIDES: _("The members must be listed as the match's sides are."),
    Code.MEMBER_NAME_TAKEN: _("There is a member called %(name)s already. Add an initial."),
    Code.PLAYED_TOGETHER: _("These two have played in the same match, so they are not one person."),
    Code.IN_ONE_TOURNAMENT: _(
        "These two are entered in one tournament, so they are not one person."
    ),
    Code.NAME_ERASED: _("The club has erased this name, so it cannot be changed."),
    Code.CLUB_CHANGED: _("The club has changed in the meantime. Look at it again first."),
    Code.TOO_MANY_PRESENT: _(
        "An evening is for at most %(limit)s players. For more, run a tournament."
    ),
}

TOURNAMENT_FAULTS: dict[Code, Sentence] = {
    Code.TOO_MANY_ENTRANTS: _("A tournament can have at most %(limit)s entrants."),
    Code.TOO_FEW_ENTRANTS: _("A tournament needs at least two entrants."),
    Code.TOO_FEW_FOR_PARTNERS: _("Changing partners takes at least four players."),
    Code.TOO_FEW_FOR_GROUPS: _("Each group needs at least two entrants."),
    Code.PARTNERS_ALONE: _(
        "With changing partners, players enter alone and play two against two, without groups."
    ),
    Code.PARTNERS_NO_KNOCKOUT: _("Partners cannot change in a knockout."),
    Code.GROUPS_ROUND_ROBIN: _("A group plays a round robin, with two entrants at a table."),
    Code.CUT_NOT_SHARED: _("The same number must go on from each group."),
    Code.BEST_OF_KNOCKOUT: _("Best of three needs a knockout, with two entrants at a table."),
    Code.ACROSS_GROUPS: _("Entrants of different groups cannot meet before the knockout."),
    Code.MATCH_NOT_NEEDED: _("An earlier match has decided this table, so this one is not played."),
    Code.WHICH_MATCH: _("This best of three is entered match by match. Say which match it is."),
    Code.ODD_FOR_PAIRS: _("Pairs need an even number of players, and there are %(count)s."),
    Code.SIGN_UP_CLOSED: _("Sign-up is closed. Ask the organiser."),
    Code.SIGNED_UP_ALREADY: _(
        "This name is on the list already. If that is somebody else, add an initial or a home town."
    ),
    Code.WAITING_LIST_FULL: _("The waiting list is full too. Ask the organiser."),
    Code.BAD_DATE: _("Write a date as 2026-12-24."),
    Code.PAIRS_AT_TWO: _("Pairs play two to a table."),
    Code.RESULTS_MISSING: _("Round %(number)s still needs a result from these tables: %(tables)s."),
    Code.TOTALS_NEEDED: _("Type a total for everyone who played, or tick a forfeit."),
    Code.WINNER_NEEDED: _("Every match has one winner. If the totals are level, name who won."),
    Code.TOURNAMENT_CHANGED: _(
        "The tournament has changed in the meantime. Look at it again first."
    ),
    Code.TOURNAMENT_OVER: _("The tournament is over. There is nothing left to draw."),
    Code.ROUND_BEGUN: _("Cards have been played in this round, so its draw stays."),
    Code.TIE_AT_THE_CUT: _(
        "Entrants are level on every tie-break at the cut. The organiser must settle who goes on."
    ),
    Code.WRONG_NUMBER_THROUGH: _("Choose as many as there are places: %(count)s."),
    Code.TOO_MANY_SIT_OUT: _("So many sit out round %(number)s that nobody has a match to play."),
    Code.SITS_OUT_KNOCKOUT: _("Nobody can sit out a round of a knockout. Give a forfeit instead."),
    Code.TABLE_TAKEN: _("Table %(number)s is already fixed for %(side)s."),
    Code.TABLE_UNSETTLED: _(
        "The result at table %(tables)s in round %(number)s is disputed. Settle that first."
    ),
    Code.ROUND_TOO_EARLY: _("The next round is round %(number)s."),
    Code.ROUNDS_PLAYED: _("There cannot be fewer rounds than are already published: %(count)s."),
    Code.KNOCKOUT_UPSET: _(
        "That would change a knockout round that is already drawn. Do it at the organiser's desk."
    ),
    Code.TOTAL_PER_PLAYER: _("There must be a total for each entrant who played: %(count)s."),
    Code.DRAW_HAS_SWAPS: _(
        "That would discard the organiser's swaps in the draw. Do it at the organiser's desk."
    ),
    Code.KNOCKOUT_BEGUN: _("The knockout has begun, so nobody else can enter."),
    Code.NAME_TAKEN: _("Another entrant has this name. Add an initial or a home town."),
    Code.PLAYERS_PER_ENTRANT: _("Names per entrant in this tournament: %(count)s."),
    Code.ENTRANT_TWICE: _("The same entrant is here twice."),
    Code.PLAYS_ALREADY: _("%(name)s has another place in this tournament by then."),
    Code.UNKNOWN_ENTRANT: _("Entrant %(value)s is not on the list, or not at this table."),
    Code.BAD_TABLE: _(
        "The entrants, forfeits, totals and winner of this table do not fit together."
    ),
    Code.BAD_ROUND: _("This round does not fit the system or the round before it."),
    Code.NOT_A_LIST_FILE: _("This file is not a list that can be read. Save it as CSV or xlsx."),
    Code.WORKBOOK_TOO_LARGE: _("This workbook unpacks to more than the limit of %(limit)s MB."),
    Code.WORKBOOK_TOO_HEAVY: _(
        "This workbook takes too much memory or time to read. It may have a stray cell far from "
        "the list. Copy the names and paste them, or save them as CSV."
    ),
    Code.UNKNOWN_ENCODING: _("%(value)s is not an encoding of text. Try utf-8 or windows-1257."),
    Code.WRONG_ENCODING: _(
        "This file cannot be read as %(value)s. Save it as UTF-8 and try again."
    ),
    Code.LIST_TOO_LARGE: _("This list holds more than %(limit)s MB of text. Keep only the names."),
    Code.TOO_MANY_COLUMNS: _("This list has more than %(limit)s columns. Keep only the names."),
    Code.TOO_MANY_CELLS: _("This sheet has more than %(limit)s cells. Bring it in parts."),
    Code.TOO_MANY_SHEETS: _("This workbook has more than %(limit)s sheets. Keep only the list."),
    Code.NO_NAMES: _("There are no names in this list."),
    Code.NO_NAME_ON_LINE: _("Line %(line)s has no name where the others do: %(value)s"),
    Code.NOT_A_PAIR: _("Line %(line)s is not two names: %(value)s. Put & or ; between partners."),
    Code.NAME_TOO_LONG: _(
        "Line %(line)s: %(value)s is longer than the limit of %(limit)s characters."
    ),
    Code.NAME_UNFIT: _("Line %(line)s: %(value)s holds a control character or broken Unicode."),
}

RESULT_FAULTS: dict[Code, Sentence] = {
    Code.NO_RESULTS: _(
        "There are no results in this sheet. A row needs the players, and their totals or a winner."
    ),
    Code.RESULTS_TOO_LONG: _("This sheet has more than %(limit)s rows. Bring it in parts."),
    Code.RESULTS_TOO_WIDE: _("This sheet has more than %(limit)s columns. Keep only the results."),
    Code.RESULTS_TOO_LARGE: _(
        "This sheet holds more than %(limit)s MB of text. Bring it in parts."
    ),
    Code.ROW_LINE_UP: _("Row %(line)s is not 2 to 6 players, all alone or all in pairs."),
    Code.ROW_SAME_PERSON: _("Row %(line)s has the same name twice: %(value)s."),
    Code.ROW_BAD_TOTAL: _("Row %(line)s: %(value)s cannot be read as points."),
    Code.ROW_TOTAL_MISSING: _("Row %(line)s does not have one total for each side."),
    Code.ROW_SCORE_IS_DATE: _(
        "Row %(line)s: the spreadsheet has turned the score into the date %(value)s. "
        "Format the column as text, and type the score again."
    ),
    Code.ROW_NO_WINNER: _("Row %(line)s has no winner."),
    Code.ROW_BAD_DATE: _("Row %(line)s: %(value)s cannot be read as a date."),
    Code.ROW_FUTURE_DATE: _("Row %(line)s: the date %(value)s is in the future."),
    Code.ROW_UNKNOWN_GAME: _("Row %(line)s: %(value)s is not one of the games here."),
    Code.ROW_TOO_MANY_PLAYERS: _("Row %(line)s has too many players for its game: %(game)s."),
    Code.IMPORT_UNDER_WAY: _(
        "Results were being imported or removed just now. Wait a moment, and try again."
    ),
}

SENTENCES = (
    CLUB_FAULTS
    | RESULT_FAULTS
    | TOURNAMENT_FAULTS
    | PILE_FAULTS
    | DOUBTS
    | POSITION_FAULTS
    | FORMAT_FAULTS
    | REQUEST_FAULTS
)

_ONCE_TOO_OFTEN = _("The %(card)s is in these piles more than twice: %(sides)s.")
OF_TWINS: dict[Code, Sentence] = {
    Code.TWICE_IN_PILE: _("%(side)s: the %(card)s is in this pile more than twice."),
    Code.IN_TWO_PILES: _ONCE_TOO_OFTEN,
    Code.IN_SEVERAL_PILES: _ONCE_TOO_OFTEN,
    Code.IN_NO_PILE: _("The %(card)s is there only once, and its twin is in no pile."),
    Code.IN_TWO_PLACES: _("The %(card)s cannot be there more than twice."),
}


def explain(fault: Fault) -> str:
    return filled((OF_TWINS if fault.twins else SENTENCES)[fault.code], fault.values)


def explain_briefly(faults: Sequence[Fault]) -> list[str]:
    """Where every card is listed, one fault for each would bury the page."""
    stray = [fault for fault in faults if fault.code == Code.IN_NO_PILE]
    twice = [fault for fault in faults if fault.code in (Code.IN_TWO_PILES, Code.IN_SEVERAL_PILES)]
    summed = []
    for code, found in ((Code.MANY_IN_SEVERAL_PILES, twice), (Code.MANY_IN_NO_PILE, stray)):
        if len(found) > MOST_CARD_FAULTS:
            summed.append(Fault(code, (), {"cards_held": len(found)}))
            faults = [f for f in faults if f not in found and f.code not in _FOLLOWING]
    return [explain(fault) for fault in (*summed, *faults)]


def explain_with_place(fault: Fault) -> str:
    """For a whole record, where the reader needs to know which part is meant."""
    if fault.code in PILE_FAULTS and fault.path[:1] == ("deals",):
        place = gettext("Deal %(number)s") % {"number": int(fault.path[1]) + 1}
        return f"{place}. {explain(fault)}"
    return f"{path_text(fault.path)}: {explain(fault)}" if fault.path else explain(fault)


def path_text(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path)
    return printable("".join(steps).removeprefix("."))
