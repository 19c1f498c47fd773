"""The pad for a browser without scripts: every pile on one page, as an ordinary form."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.cards import Cards, Count
from referee.score.piles import named_cards
from scoring.matches.forms.entry import EntryForm, Way
from scoring.matches.forms.pile import Given, PileForm
from scoring.matches.forms.typed import TypedForm
from scoring.matches.presenters.pad import Prize, card_tokens, prize_tokens
from scoring.matches.scoresheet import NamedSide


class PrizeInput(NamedTuple):
    prize: Prize
    field: str
    points: int
    checked: bool


class PlainPile(NamedTuple):
    side: NamedSide
    form: PileForm | None
    """None for a pile whose cards are not asked."""
    given: str
    cards: Cards
    prizes: list[PrizeInput]
    sweeps: int | None
    """None where they are not asked."""


@dataclass(frozen=True)
class PlainPad:
    form: EntryForm

    @property
    def way(self) -> str:
        return str(self.form.cleaned_data.get("way", ""))

    @property
    def sweeps_stopped(self) -> bool:
        return self.form.book.rules.sweeps_stopped(self.form.before.totals)

    def hidden_fields(self) -> list[tuple[str, object]]:
        names = ["token", "seen", "replaces", "over", "way"]
        if self.form.kind == "own":
            names.append("side")
        values = [(name, self.form.cleaned_data.get(name)) for name in names]
        values.append(("stint", self.form.book.stint or None))
        return [(name, value) for name, value in values if value not in (None, "")]

    def is_adjusted(self) -> bool:
        return any(value for name, value in self.form.data.items() if name.startswith("adjust-"))

    def cards(self) -> Cards:
        return tuple(card_tokens(self.form.book.rules))

    def counts(self) -> list[Count]:
        """What is counted in a pile. A claim needs both."""
        return list(Count if self.form.kind == "claim" else self.form.book.rules.awards.counts)

    def typed_fields(self) -> list[object]:
        if not isinstance(self.form, TypedForm):
            return []
        names = [f"typed-{side.id}" for side in self.form.book.sides]
        names += [f"carry-{count}" for count in self.form.book.rules.awards.carrying]
        return [self.form[name] for name in names]

    def piles(self) -> list[PlainPile]:
        asked = self._asked_piles()
        return [self._pile(side, asked.get(side)) for side in self.form.book.sides]

    def _asked_piles(self) -> dict[NamedSide, PileForm]:
        piles = dict(self.form.piles)
        if self.form.kind == "piles" and self.way != Way.CHECK:
            not_given = [side for side, pile in piles.items() if not pile.is_given]
            del piles[(not_given or self.form.book.sides)[-1]]
        return piles

    def _pile(self, side: NamedSide, pile: PileForm | None) -> PlainPile:
        form, rules = self.form, self.form.book.rules
        is_whole = pile is not None and (pile.is_whole or self.way == Way.WHOLE)
        is_someone_elses = form.kind == "own" and pile is None
        asks_sweeps = rules.scores_sweeps and not (self.sweeps_stopped or is_someone_elses)
        prizes = [] if form.kind == "claim" else prize_tokens(rules)
        return PlainPile(
            side,
            pile,
            Given.WHOLE if is_whole else Given.TOKENS,
            named_cards(pile.pile()) if pile else (),
            [self._prize(prize, side) for prize in prizes],
            form.sweeps_of(side) if asks_sweeps else None,
        )

    def _prize(self, prize: Prize, side: NamedSide) -> PrizeInput:
        form = self.form
        if prize.name == "last" and (last_capture := form.book.rules.awards.last_capture):
            checked = form.side_in("last_capture") == side
            return PrizeInput(prize, "last_capture", last_capture.points, checked)
        count = Count(prize.name)
        points = form.book.rules.awards.majorities[count].points + form.before.carry.of(count)
        return PrizeInput(prize, f"most-{count}", points, side.number in form.most.of(count))
