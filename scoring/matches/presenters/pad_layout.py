"""The layout of the pad on which a deal is entered."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from referee.cards import SPADES_IN_PACK
from referee.score.doubts import usual_points
from scoring.keys import fingerprint
from scoring.matches.forms.entry import MOST_SWEEPS, TIE, EntryForm
from scoring.matches.forms.pile import PileForm
from scoring.matches.scorebook import NamedSide, Scorebook
from scoring.web.static_files import static_version
from scoring.wording.names import figure

KEYS_PER_PAGE = 21  # with a key for the page on either side, three rows of eight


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


@dataclass(frozen=True)
class Pad:
    """It depends on the rules and the sides, but on no deal, so a phone can reuse it offline."""

    form: EntryForm

    spade_counts = range(SPADES_IN_PACK + 1)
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
        rules = self.form.book.rules
        kinds = (
            ("cards", _("Most cards"), rules.most_cards),
            ("spades", _("Most spades"), rules.most_spades),
        )
        return [(n, label, self._sent(f"carry-{n}")) for n, label, rule in kinds if rule.carries]

    def count_pages(self) -> list[CountPage]:
        """Card counts in pages, one centred on an even share so that most piles take one tap."""
        pack = len(self.form.book.rules.pack)
        start = pack // len(self.form.book.sides) - KEYS_PER_PAGE // 2
        start = start if start >= KEYS_PER_PAGE // 3 else 0
        firsts = sorted({0, *range(start, pack + 1, KEYS_PER_PAGE)})
        pages = list(map(range, firsts, [*firsts[1:], pack + 1]))
        fewer, more = (
            ["", *(f"≤{page[-1]}" for page in pages)],
            [*(f"≥{n}" for n in firsts[1:]), ""],
        )
        return [CountPage(p, p[0] == start, fewer[n], more[n]) for n, p in enumerate(pages)]

    def most_cards(self) -> list[ByEye]:
        return self._by_eye("cards", len(self.form.book.rules.pack))

    def most_spades(self) -> list[ByEye]:
        must_count = self.form.book.rules.extra_spades_beyond is not None
        return [] if must_count else self._by_eye("spades", SPADES_IN_PACK)

    def _by_eye(self, name: str, whole: int) -> list[ByEye]:
        form, tapped = self.form, self.form.cleaned_data.get(f"most-{name}", ())
        keys = [ByEye(str(side.id), side, str(side.id) in tapped) for side in form.book.sides]
        if len(keys) == 2 and whole % 2 == 0:
            keys.insert(1, ByEye(TIE, None, TIE in tapped))
        return [] if form.kind == "claim" else keys

    def _sent(self, name: str) -> object:
        value = self.form.data.get(name)
        return "" if value is None else value


def pad_version(book: Scorebook) -> str:
    """Changes with the rules, the seats, the language and the static files."""
    drawn_from = [book.match.setup[name] for name in ("rules", "sides")]
    return fingerprint("pad", [get_language(), drawn_from, book.match.side_ids, static_version()])


def spare_pad_address(book: Scorebook, key: str) -> str:
    return f"{reverse('spare-pad', args=[key])}?v={pad_version(book)}"


def spare_address(form: EntryForm, key: str) -> str:
    """Of the spare pad that is of the same kind as `form`."""
    kind = "" if form.kind == "piles" else f"&kind={form.kind}"
    side = f"&side={form.active.id}" if form.kind == "own" else ""
    return spare_pad_address(form.book, key) + kind + side


def known(book: Scorebook) -> str:
    """What a phone remembers of a match, to go on from when the signal goes."""
    score = book.score
    return json.dumps(
        {
            "revision": book.match.revision,
            "next": book.next_number,
            "entries": [slot.pk for slot in book.entries],
            "won": score.winner is not None,
            "totals": dict(zip(book.match.side_ids, map(figure, score.totals), strict=True)),
            "usual": usual_points(book.rules, score.carry),
            "pots": any(score.carry),
            "pad": pad_version(book),
        }
    )
