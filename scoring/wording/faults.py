"""A sentence for every fault. Each takes the fault's values by name."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from referee.faults import Fault, Path
from scoring.wording.sentences import Sentence, filled, printable

MOST_CARD_FAULTS = 2
_FOLLOWING = ("missing_cards", "missing_spades", "extra_cards", "extra_spades")

PILE_FAULTS: dict[str, Sentence] = {
    "not_in_pack": _("The %(card)s is not in this pack."),
    "not_a_point_card": _("The %(card)s is not a point card."),
    "twice_in_pile": _("%(side)s: the %(card)s is in this pile twice."),
    "in_two_piles": _("The %(card)s is in two piles: %(sides)s."),
    "in_several_piles": _("The %(card)s is in several piles: %(sides)s."),
    "in_no_pile": _("The %(card)s is in no pile."),
    "many_in_no_pile": _("Still in no pile: %(cards_held)s."),
    "many_in_several_piles": _("In more than one pile: %(cards_held)s."),
    "open_piles": _("Only one pile can be left to be worked out."),
    "missing_cards": ngettext_lazy(
        "These piles hold %(cards_held)s; one is missing.",
        "These piles hold %(cards_held)s; %(count)s are missing.",
        "count",
    ),
    "missing_spades": ngettext_lazy(
        "These piles hold %(spades_held)s; one is missing.",
        "These piles hold %(spades_held)s; %(count)s are missing.",
        "count",
    ),
    "extra_cards": _("That makes %(cards_held)s, which is %(count)s too many."),
    "extra_spades": _("That makes %(spades_held)s, which is %(count)s too many."),
    "too_few_spades": _(
        "%(side)s: the spade count is %(count)s, but the pile holds the %(cards)s."
    ),
    "too_few_cards": _(
        "%(side)s: the card count is %(count)s, but the spades and point cards alone make "
        "%(needed)s."
    ),
    "rest_too_few_spades": _(
        "%(side)s: the spades left for this pile come to %(count)s, but it must hold the %(cards)s."
    ),
    "rest_too_few_cards": _(
        "%(side)s: the cards left for this pile come to %(count)s, but the spades and point cards "
        "left for it make %(needed)s."
    ),
    "unclaimed_too_few_spades": _(
        "The spades outside this pile come to %(count)s, but must include the %(cards)s."
    ),
    "unclaimed_too_few_cards": _(
        "The cards outside this pile come to %(count)s, but the spades and point cards outside it "
        "make %(needed)s."
    ),
    "unclaimed_sweeps": _("Too few cards are left for the other sides' sweeps."),
    "sweeps_need_cards": ngettext_lazy(
        "%(side)s: %(count)s sweep needs a pile of at least %(needed)s cards.",
        "%(side)s: %(count)s sweeps need a pile of at least %(needed)s cards.",
        "count",
    ),
    "several_sweep_holders": _(
        "Sweeps knock each other down, so only one side can have any standing."
    ),
    "last_capture_needed": _("Say who made the last capture: it scores a point."),
    "last_capture_disputed": _("The sides disagree on who made the last capture."),
    "last_capture_empty": _("%(side)s: an empty pile cannot hold the last capture."),
    "cards_needed": _("Count the cards, or say who has most."),
    "spades_needed": _("Count the spades, or say who has most."),
    "extra_spades_uncounted": _("Extra spades score, so the spades must be counted."),
    "most_cards_impossible": _(
        "Most cards: %(sides)s. That does not fit the pack, with these cards and counts."
    ),
    "most_spades_impossible": _(
        "Most spades: %(sides)s. That does not fit the pack, with these cards and counts."
    ),
    "most_impossible": _("These majorities, cards and counts cannot all come from one pack."),
    "most_cards_disputed": _("The sides disagree on who has most cards."),
    "most_spades_disputed": _("The sides disagree on who has most spades."),
    "nothing_carries": _("Under these rules no points carry to the next deal."),
    "no_sweeps_in_game": _("%(game)s has no sweeps."),
    "no_claims_in_game": _("%(game)s has no claims."),
}

DOUBTS: dict[str, Sentence] = {
    "lone_card": _("%(side)s: a pile of one card is odd, as a capture brings at least two."),
    "unusual_sum": _("These add up to %(given)s, and a deal usually gives %(usual)s."),
    "sum_needs_sweeps": _("These add up to %(given)s. Without sweeps, a deal gives %(usual)s."),
    "pots_emptied": _("This empties the pot of %(pot)s, unless you say that it carries on."),
}

FORMAT_FAULTS: dict[str, Sentence] = {
    "empty_document": _("This is empty, where JSON was expected."),
    "not_json": _(
        "This is not valid JSON. The first fault is at line %(line)s, column %(column)s."
    ),
    "not_unicode": _("This is not UTF-8 text. Save it as UTF-8 and try again."),
    "nested_too_deep": _("This JSON is nested too deeply."),
    "number_too_long": _("This JSON holds a number with too many digits."),
    "repeated_field": _("The field %(value)s is given twice."),
    "required": _("This field is required."),
    "not_an_object": _("Expected an object, not %(value)s."),
    "not_a_list": _("Expected a list, not %(value)s."),
    "value_too_large": _("This is far larger than anything that belongs here."),
    "not_text": _("Expected text, not %(value)s."),
    "unknown_field": _("There is no field %(value)s. The valid ones are %(valid)s."),
    "unknown_option": _("This game has no option %(value)s. The valid ones are %(valid)s."),
    "bad_choice": _("%(value)s is not valid here. The valid values are %(valid)s."),
    "bad_number": _("Expected a whole number from %(low)s to %(high)s, not %(value)s."),
    "bad_card": _("%(value)s is not a card. Cards are written like AS, 10D, J15 or BROOM."),
    "empty_text": _("This cannot be empty."),
    "text_too_long": _("This is longer than the limit of %(limit)s characters."),
    "bad_characters": _("This holds a control character or broken Unicode."),
    "too_many_items": _("This list is longer than the limit of %(limit)s items."),
    "too_many_deals": _("A match can hold at most %(limit)s deals."),
    "bad_sides": _("Sides are two to four single players or two pairs, each as a list of names."),
    "piles_or_claim": _("A deal has exactly one of piles, a claim or points."),
    "does_not_go_with": _("A deal with %(expected)s cannot have %(value)s."),
    "number_per_side": _("There must be one number for each of the %(count)s sides."),
    "bad_leaders": _("Name the side that has most, or each of the tied sides once."),
    "bad_time": _("Expected a time with a zone, like 2026-12-24T18:05:00Z, not %(value)s."),
    "pile_per_side": _("There must be one pile for each of the %(count)s sides."),
    "not_a_pile": _("A pile is a tally, a list of cards or null, not %(value)s."),
    "take_and_build": _("A move either takes or builds, not both."),
    "repeated_id": _("An earlier deal has the id %(value)s too."),
    "more_faults": _("There are more faults than these."),
    "pairs_need_four": _("Pairs need four players."),
    "wrong_format": _("The format is %(value)s, where %(expected)s was expected."),
    "newer_version": _(
        "This is version %(value)s of the format, and this program reads up to version %(limit)s. "
        "Upgrade Kasino Referee."
    ),
}

REQUEST_FAULTS: dict[str, Sentence] = {
    "bad_request": _("The server could not understand this request."),
    "body_too_large": _("This is larger than the limit of %(limit)s MB."),
    "too_many_matches": _("One address can start at most %(limit)s matches an hour."),
    "too_many_tournaments": _("One address can start at most %(limit)s tournaments an hour."),
    "too_many_guesses": _(
        "Too many wrong passphrases came from this address. Try again in an hour."
    ),
    "passphrase_needed": _("This site needs its passphrase as a bearer token to start a match."),
    "wrong_method": _("This address takes only %(valid)s."),
    "read_only": _("This link is for watching. It cannot change anything."),
    "result_confirmed": _("The result is confirmed. Only the organiser can reopen this match."),
    "organiser_only": _("This match is part of a tournament. Ask the organiser."),
    "deal_saved_meanwhile": _("That deal was saved in the meantime, and differs from your pile."),
    "pile_handed_in": _("Another phone has handed in a different pile for this side."),
    "piles_handed_in": _("Piles that were handed in for this deal differ from yours."),
    "players_changed": _("Other players sat down after this was entered."),
    "rules_changed": _("The house rules changed after this was entered."),
    "restored_since": _("It has been restored in the meantime."),
    "piles_changed": _("A pile changed just now. Look again before you save."),
    "form_expired": _(
        "The form could not be accepted. Allow cookies for this site, go back and reload the page."
    ),
    "not_found": _("There is nothing at this address. It may have been mistyped or deleted."),
    "server_error": _("The server failed. Go back and try again in a moment."),
    "storage_failed": _(
        "The server cannot reach its database, or its disk is full. Nothing was changed. "
        "Go back and try again in a moment."
    ),
    "unknown_host": _(
        "The server does not know this host name. Whoever runs it can set KASINO_URL."
    ),
    "other_deal_stored": _("A different deal is already stored under this number."),
    "skips_ahead": _("This number skips ahead: the next deal is %(next)s."),
    "already_in_match": _("The same deal is already in the match, as deal %(number)s."),
    "match_changed": _("The match has changed in the meantime. Look at it again first."),
    "bad_house_rule": _("Go back and check this house rule: %(rule)s"),
    "other_rules": _("This ruling is under other rules than those of the match."),
    "no_ruling_yet": _("There is no verdict to save yet."),
    "deal_moved_on": _("The deal had moved on since that page was drawn. This is how it stands."),
    "revision_needed": _("Send the revision of the match in an If-Match header."),
}

POSITION_FAULTS: dict[str, Sentence] = {
    "in_two_places": _("The %(card)s cannot be in two places at once."),
    "no_builds_in_game": _("%(game)s has no builds."),
    "empty_build": _("A build has no value without cards."),
    "valueless_in_build": _("The %(card)s has no value, so it cannot be in a build."),
    "hand_needed": _("A build depends on the player's other cards. Add the hand."),
    "opening_size": _("Cards face up at the start: %(count)s are needed, not %(given)s."),
}

TOURNAMENT_FAULTS: dict[str, Sentence] = {
    "too_many_entrants": _("A tournament can have at most %(limit)s entrants."),
    "too_few_entrants": _("A tournament needs at least two entrants."),
    "pairs_at_two": _("Pairs play two to a table."),
    "results_missing": _("Round %(number)s still needs a result from these tables: %(tables)s."),
    "totals_needed": _("Type a total for everyone who played, or tick a forfeit."),
    "winner_needed": _("Every match has one winner. If the totals are level, name who won."),
    "tournament_changed": _("The tournament has changed in the meantime. Look at it again first."),
    "tournament_over": _("The tournament is over. There is nothing left to draw."),
    "round_begun": _("Cards have been played in this round, so its draw stays."),
    "knockout_begun": _("The knockout has begun, so nobody else can enter."),
    "name_taken": _("Another entrant has this name. Add an initial or a home town."),
    "players_per_entrant": _("Names per entrant in this tournament: %(count)s."),
    "entrant_twice": _("The same entrant is here twice."),
    "unknown_entrant": _("Entrant %(value)s is not on the list, or not at this table."),
    "bad_table": _("The entrants, forfeits, totals and winner of this table do not fit together."),
    "bad_round": _("This round does not fit the system or the round before it."),
    "not_a_list_file": _("This file is not a list that can be read. Save it as CSV or xlsx."),
    "workbook_too_large": _("This workbook unpacks to more than the limit of %(limit)s MB."),
    "no_names": _("There are no names in this list."),
    "no_name_on_line": _("Line %(line)s has no name where the others do: %(value)s"),
    "not_a_pair": _("Line %(line)s is not two names: %(value)s. Put & or ; between partners."),
    "name_too_long": _(
        "Line %(line)s: %(value)s is longer than the limit of %(limit)s characters."
    ),
    "name_unfit": _("Line %(line)s: %(value)s holds a control character or broken Unicode."),
}

SENTENCES = (
    TOURNAMENT_FAULTS | PILE_FAULTS | DOUBTS | POSITION_FAULTS | FORMAT_FAULTS | REQUEST_FAULTS
)


def explain(fault: Fault) -> str:
    return filled(SENTENCES[fault.code], fault.values)


def explain_briefly(faults: Sequence[Fault]) -> list[str]:
    """Where every card is listed, one fault for each would bury the page."""
    stray = [fault for fault in faults if fault.code == "in_no_pile"]
    twice = [fault for fault in faults if fault.code in ("in_two_piles", "in_several_piles")]
    summed = []
    for code, found in (("many_in_several_piles", twice), ("many_in_no_pile", stray)):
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
