"""Which form a pad is, and what it opens with."""

from typing import Any

from django.http import QueryDict

from referee.score.deals import Deal
from referee.score.piles import tallies, who_has_most
from scoring.keys import new_key
from scoring.matches.forms.adjust import adjust_data
from scoring.matches.forms.claim import ClaimForm
from scoring.matches.forms.entry import EntryForm, Way, most_data
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.forms.pile import PileForm
from scoring.matches.forms.piles import PilesForm
from scoring.matches.forms.typed import TypedForm
from scoring.matches.own_piles import OwnPiles
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import NamedSide, Scoresheet

Fields = dict[str, Any]

KINDS: dict[str, type[EntryForm]] = {
    form.kind: form for form in (PilesForm, ClaimForm, OwnPileForm)
}


def sent_form(book: Scorebook, number: int, data: QueryDict | Fields) -> EntryForm:
    form_class = KINDS.get(str(data.get("kind")), PilesForm)
    if form_class is PilesForm and data.get("way") == Way.TYPED:
        form_class = TypedForm
    return form_class(book, number, data)


def blank_fields(book: Scorebook, kind: str, side: NamedSide | None = None) -> Fields:
    if side is None and kind == ClaimForm.kind:  # the leader is the likeliest to claim
        side = max(book.sides, key=lambda side: book.score.totals[side.number])
    side = side or book.sides[0]
    return {
        "kind": kind,
        "token": new_key(),
        "seen": book.match.revision,
        "stint": book.stint or None,
        "side": side.id,
    }


def own_pile_fields(book: Scorebook, side: NamedSide) -> Fields:
    """With what the side has handed in before, or else what the other sides have said."""
    own_piles = book.own_piles()
    fields = blank_fields(book, OwnPileForm.kind, side)
    fields["over"] = own_piles.fingerprint_of(side.number)
    pile, sweeps, last_capture, most = own_piles.everyone[side.number]
    fields[f"sweeps-{side.id}"] = sweeps
    if pile is None:
        return fields | said_by_others(own_piles, side)
    fields |= PileForm.data_for(pile, OwnPileForm.kind, book.rules)
    return fields | most_data(most, book.sides) | _last_capture(book, last_capture)


def said_by_others(own_piles: OwnPiles, side: NamedSide) -> Fields:
    """For a side with no pile of its own yet. The last to hand in is offered the rest."""
    book, most = own_piles.book, own_piles.most
    said = (own_pile.last_capture for own_pile in own_piles.everyone)
    fields = _last_capture(book, next((last for last in said if last is not None), None))
    if left := own_piles.left_for(side):
        fields |= {"rest": "on", "own-points": left.point_cards}
        piles = [own_pile.pile for own_pile in own_piles.everyone]
        piles[side.number] = None
        most = who_has_most(tallies(piles, book.rules), most)
    return fields | most_data(most, book.sides)


def correction_fields(book: Scorebook, number: int) -> Fields:
    book = book.at(number)
    deal = book.deal(number)
    if deal.claim:
        fields = blank_fields(book, ClaimForm.kind, book.sides[deal.claim.side])
        fields |= PileForm.data_for(deal.claim.pile, ClaimForm.kind, book.rules)
    elif deal.points:
        fields = blank_fields(book, PilesForm.kind) | {"way": Way.TYPED}
        fields |= {f"typed-{side.id}": deal.points[side.number] for side in book.sides}
        fields |= {f"carry-{name}": pot or None for name, pot in deal.carry._asdict().items()}
    else:
        fields = _piles_fields(book, deal) | adjust_data(deal, book.sides)
    fields |= {f"sweeps-{side.id}": deal.sweeps.count(side.number) for side in book.sides}
    return fields | {"replaces": book.entries[number - 1].pk}


def _piles_fields(book: Scorebook, deal: Deal) -> Fields:
    given = [side for side in book.sides if deal.piles[side.number] is not None]
    fields = blank_fields(book, PilesForm.kind, given[0])
    for side in given:
        fields |= PileForm.data_for(deal.piles[side.number], f"pile{side.id}", book.rules)
    if given == book.sides:
        fields["way"] = Way.CHECK
    return fields | most_data(deal.most, book.sides) | _last_capture(book, deal.last_capture)


def _last_capture(book: Scoresheet, side: int | None) -> Fields:
    return {} if side is None else {"last_capture": book.sides[side].id}


def as_pairs(fields: Fields) -> list[tuple[str, str]]:
    """As a browser would send them."""
    pairs = []
    for name, value in fields.items():
        values = value if isinstance(value, list | tuple) else [value]
        pairs += [(name, str(one)) for one in values if one not in (None, "")]
    return pairs
