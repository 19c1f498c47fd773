"""The layout of the pad on which a deal is entered."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language

from referee.cards import Count
from referee.formats.rules import write_rules
from referee.games.parts.awards import Need
from referee.score.deal_checks import WORKED_OUT
from referee.score.doubts import usual_points
from scoring.keys import fingerprint
from scoring.matches.forms.entry import MOST_SWEEPS, TIE, EntryForm
from scoring.matches.forms.pile import PileForm
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.web.static_files import static_version
from scoring.wording.names import COUNT_NAMES, MOST_NAMES, figure

KEYS_PER_PAGE = {Count.CARDS: 21, Count.SPADES: 13}
"""With a key for the page on either side, three rows of eight, and two."""


class CountPage(NamedTuple):
    counts: range
    likely: bool
    fewer: str
    """The label of the key that leads to the page before, if there is one."""
    more: str


class ByEye(NamedTuple):
    value: str
    side: NamedSide | None
    """None for a tie."""
    checked: bool


class Asked(NamedTuple):
    """One thing that is counted in a pile, and the keys for it."""

    name: str
    label: str
    most_label: str
    by_eye: list[ByEye]
    pages: list[CountPage]


@dataclass(frozen=True)
class Pad:
    """It depends on the rules and the sides, but on no deal, so a phone can reuse it offline."""

    form: EntryForm

    most_sweeps = MOST_SWEEPS

    @property
    def sides(self) -> list[NamedSide]:
        """Those whose cards and sweeps it takes."""
        return [self.form.active] if self.form.kind == "own" else self.form.book.sides

    def piles(self) -> list[tuple[PileForm, NamedSide | None]]:
        form = self.form
        return list(zip(form.piles, self.sides if form.kind == "piles" else [None], strict=True))

    def figures(self) -> list[tuple[NamedSide, str, int, object]]:
        """Each side with its total, its sweeps and its typed points."""
        form = self.form
        return [
            (
                s,
                figure(form.before.totals[s.number]),
                form.sweeps_of(s),
                self._sent(f"typed-{s.id}"),
            )
            for s in self.sides
        ]

    def pots(self) -> list[tuple[str, str, object]]:
        carrying = self.form.book.rules.awards.carrying
        return [(count, str(MOST_NAMES[count]), self._sent(f"carry-{count}")) for count in carrying]

    def counts(self) -> list[Asked]:
        """Just those that the awards need."""
        return [
            Asked(
                count.value,
                str(COUNT_NAMES[count]),
                str(MOST_NAMES[count]),
                self._by_eye(count) if need is Need.WHO_HAS_MOST else [],
                self._pages(count),
            )
            for count, need in self.form.book.rules.awards.counts.items()
        ]

    def needs(self) -> str:
        """What makes a slip complete, for a pad that has no preview to say so."""
        rules, piles = self.form.book.rules, len(self.form.piles)
        return json.dumps(
            {
                "counts": list(rules.awards.counts),
                "piles": max(1, piles - WORKED_OUT),
                "lastCapture": rules.scores_last_capture and self.form.kind == "piles",
            }
        )

    def _pages(self, count: Count) -> list[CountPage]:
        """One page is centred on an even share, so that most piles take one tap."""
        whole = self.form.book.rules.pack.whole(count)
        size = KEYS_PER_PAGE[count]
        if whole <= size:
            return [CountPage(range(whole + 1), True, "", "")]
        start = whole // len(self.form.book.sides) - size // 2
        start = start if start >= size // 3 else 0
        firsts = sorted({0, *range(start % size if start > size else start, whole + 1, size)})
        pages = list(map(range, firsts, [*firsts[1:], whole + 1]))
        fewer = ["", *(f"≤{page[-1]}" for page in pages)]
        more = [*(f"≥{n}" for n in firsts[1:]), ""]
        return [CountPage(p, p[0] == start, fewer[n], more[n]) for n, p in enumerate(pages)]

    def _by_eye(self, count: Count) -> list[ByEye]:
        form, tapped = self.form, self.form.cleaned_data.get(f"most-{count}", ())
        keys = [ByEye(str(side.id), side, str(side.id) in tapped) for side in form.book.sides]
        if len(keys) == 2 and form.book.rules.pack.whole(count) % 2 == 0:
            keys.insert(1, ByEye(TIE, None, TIE in tapped))
        return [] if form.kind == "claim" else keys

    def _sent(self, name: str) -> object:
        value = self.form.data.get(name)
        return "" if value is None else value


def pad_version(book: Scoresheet) -> str:
    """Changes with the rules, the seats, the language and the static files."""
    drawn_from = [write_rules(book.rules), book.record.sides]
    return fingerprint("pad", [get_language(), drawn_from, book.side_ids, static_version()])


def spare_pad_address(book: Scoresheet, key: str) -> str:
    return f"{reverse('spare-pad', args=[key])}?v={pad_version(book)}"


def spare_address(form: EntryForm, key: str) -> str:
    """Of the spare pad that is of the same kind as `form`."""
    kind = "" if form.kind == "piles" else f"&kind={form.kind}"
    side = f"&side={form.active.id}" if form.kind == "own" else ""
    return spare_pad_address(form.book, key) + kind + side


def known(book: Scoresheet) -> str:
    """What a phone remembers of a match, to go on from when the signal goes."""
    score = book.score
    return json.dumps(
        {
            "revision": book.revision,
            "next": book.next_number,
            "entries": [slot.pk for slot in book.entries],
            "won": score.winner is not None,
            "totals": dict(zip(book.side_ids, map(figure, score.totals), strict=True)),
            "usual": usual_points(book.rules, score.carry),
            "pots": any(score.carry),
            "pad": pad_version(book),
        }
    )
