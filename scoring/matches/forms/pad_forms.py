"""Which form a pad is, and what it opens with."""

from typing import Any

from django.http import QueryDict

from referee.score.piles import Tally
from scoring.keys import new_key
from scoring.matches.forms.entry import ClaimForm, EntryForm, PilesForm, most_data
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.forms.pile import PileForm
from scoring.matches.forms.typed import TypedForm
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import NamedSide

KINDS: dict[str, type[EntryForm]] = {
    form.kind: form for form in (PilesForm, ClaimForm, OwnPileForm)
}


def sent_form(book: Scorebook, number: int, data: QueryDict) -> EntryForm:
    form_class = KINDS.get(data.get("kind", ""), PilesForm)
    return (TypedForm if form_class is PilesForm and data.get("typed") else form_class)(
        book, number, data
    )


def blank_form(book: Scorebook, kind: str, side: NamedSide | None = None) -> EntryForm:
    if kind == ClaimForm.kind:  # the leader is the likeliest to claim
        side = max(book.sides, key=lambda side: book.score.totals[side.number])
    return KINDS[kind](book, book.next_number, _opening(book, side or book.sides[0]))


def own_pile_form(book: Scorebook, side: NamedSide) -> OwnPileForm:
    """With what the side has handed in before, and the majorities that any side has."""
    own_piles = book.own_piles()
    pile, sweeps, last, most = own_piles.everyone[side.number]
    data = {
        **_opening(book, side),
        **PileForm.data_for(pile, "own", book.rules),
        **most_data(most if side.number in own_piles.handed_in else own_piles.most, book.sides),
        "over": own_piles.fingerprint_of(side.number),
        "whole": isinstance(pile, tuple),
        f"sweeps-{side.id}": sweeps,
        "last_capture": None if last is None else book.sides[last].id,
    }
    return OwnPileForm(book, book.next_number, data)


def correction_form(book: Scorebook, number: int) -> EntryForm:
    deal, sides = book.deal(number), book.sides
    given = [side for side, pile in zip(sides, deal.piles, strict=False) if pile is not None]
    first = sides[deal.claim.side] if deal.claim else next(iter(given), sides[0])
    data = _opening(book, first) | {"replaces": book.entries[number - 1].pk}
    data |= {f"sweeps-{side.id}": deal.sweeps.count(side.number) for side in sides}
    if deal.claim:
        return ClaimForm(
            book, number, data | PileForm.data_for(deal.claim.pile, "claim", book.rules)
        )
    if deal.points:
        data |= {f"typed-{side.id}": deal.points[side.number] for side in sides}
        data |= {f"carry-{name}": pot or None for name, pot in deal.carry._asdict().items()}
        return TypedForm(book, number, data)
    for side in given:
        data |= PileForm.data_for(deal.piles[side.number], f"pile{side.id}", book.rules)
    data |= {
        **most_data(deal.most, sides),
        "whole": not isinstance(deal.piles[first.number], Tally),
        "check": None not in deal.piles,
        "last_capture": None if deal.last_capture is None else sides[deal.last_capture].id,
    }
    return PilesForm(book, number, data)


def _opening(book: Scorebook, side: NamedSide) -> dict[str, Any]:
    return {"token": new_key(), "seen": book.match.revision, "side": side.id}
