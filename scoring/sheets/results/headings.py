"""The words of headings: English, Finnish, Lithuanian and Swedish, without accents."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from scoring.wording.name_order import plain

_SUM = re.compile(
    r"((grand|sub|season) ?)?(totals?|sum|summa|suma|(is )?viso|yht(eensa)?|kaikki|average|avg"
    r"|keskiarvo|vidurkis|wins|voitot|voittoja|pergales|pisteet yhteensa|bendra suma"
    r"|totalt|snitt|vinster)\b"
    # These are labels only on their own, as "Games night" may name an evening.
    r"|(games|matches|(games |matches )?played|losses|pelit|ottelut|tappiot|zaista):?$"
)
_LITHUANIAN = re.compile(r"iš viso|žaid[ėi]|tašk|laimė|nugalėt|varžov|šeštad|mėn\b", re.I)


class Word(Enum):
    """What a word of a heading is about."""

    OTHER = (
        r"table|board|round|notes?|comments?|remarks?|venue|place|location|host|dealer|scorer|referee"
        r"|diff\w*|margin|sweeps?|deals|week|weekday|season|duration|rating|event|row|id"
        r"|evening|ilta|vakaras"
        r"|poyta|kierros|huom\w*|kommen\w+|lisatie\w+|muistiin\w+|paikka|jakaja|kirjuri|ero"
        r"|erotus|piste-?ero|mok(ki|it)|jaot|jakoja|viikko|vko|viikonpaiva|kausi|rivi|kesto"
        r"|stal(as|o)|turas|rat(as|o)|raundas|pastab\w+|koment\w+|vieta|skirtumas"
        r"|savait\w+|sezonas|eil"
        r"|bord|omgang|rond|plats|vecka|sasong|anteckning\w*|givare|tabbar"
    )
    NUMBER = r"no|nr|nro|num|number|numero|numeris"
    TIME = r"time|klo|kello|aika|laikas"
    DATE = r"date|day|when|played|timestamp|pvm|paiva\w*|pelipaiva|aikaleima|data|diena|datum"
    YEAR = r"year|month|vuosi|kuukausi|kk|metai|menuo"
    TOTAL = (
        r"scores?|points?|pts|totals?|results?|final|piste\w*|pist|(loppu)?tulo(s|kset)|yht"
        r"|yhteensa|summa|task(ai|u)|tsk|rezultat\w+|viso|suma|poang|resultat|totalt"
    )
    WINNER = (
        r"winners?|winning|won|win|voittaj\w+|voitti|laime\w+|pergale|nugale\w+|vinnare|segrare"
    )
    LOSER = r"losers?|losing|lost|runners?|haviaj\w+|havi(si|o|nnyt|nneet)|pralaime\w+|forlorare"
    PARTNER = r"partners?|partneri\w*|kumppani\w*|pelipari|porininkas"
    OPPONENT = r"opponents?|against|vastusta\w+|vastapari|varzov\w+|priesinink\w+|motstandare"
    TEAM = r"teams?|pairs?|sides?|joukkue\w*|pari[nt]?|puol(i|en)|komand\w+|por(a|os)|puses?|lag"
    PLAYER = r"players?|names?|who|pelaaj\w+|nim(i|et)|zaidej\w+|vard(as|ai)|dalyvi\w+|spelare|namn"
    GAME = r"games?|match|variant|(kortti)?peli|ottelu|zaidimas|partija|rungtynes|macas"


_PATTERNS = {word: re.compile(word.value) for word in Word}
_MARKS = {
    mark: number
    for number, marks in enumerate(
        (
            "1 a i one first home we us koti kotijoukkue me pirmas pirma pirmo mes namai hemma",
            "2 b ii two second away they them vieras vierasjoukkue he antras antra jie sveciai"
            " borta",
            "3 c iii three third trecias",
            "4 d iv four fourth ketvirtas",
            "5 e five fifth",
            "6 f six sixth",
        ),
        1,
    )
    for mark in marks.split()
}
_SIDES_BY_NAME = re.compile(
    r"home|away|we|us|they|them|(koti|vieras)(joukkue)?|namai|sveciai|hemma|borta"
)
_PAIR = re.compile(r"\b(pairs?|pari[nt]?|por(a|os)|par)\b")
_FILLERS = {
    "s",
    "up",
    "of",
    "the",
    "for",
    "is",
    "kas",
    "kuka",
    "st",
    "nd",
    "rd",
    "th",
    "n",
    "o",
    "p",
}


class Heading(NamedTuple):
    words: tuple[Word, ...] = ()
    marks: tuple[int, ...] = ()
    """The numbers in it, where A is 1 and so is Home. "Team B, player 1" has 2 and 1."""
    is_known: bool = False
    """It has words of a heading and no others, so it is nobody's name."""

    def says(self, *words: Word) -> bool:
        return any(word in self.words for word in words)


@lru_cache(maxsize=8192)
def heading_of(cell: str) -> Heading:
    words, marks, has_others = [], [], False
    for part in re.findall(r"[^\W\d_]+|\d+|#", plain(cell[:100])):
        word = next((word for word in Word if _PATTERNS[word].fullmatch(part)), None)
        if part in _MARKS:
            marks.append(_MARKS[part])
            word = Word.TEAM if _SIDES_BY_NAME.fullmatch(part) else None
        elif part == "#":
            word = Word.NUMBER
        elif word is None and part not in _FILLERS:
            has_others = True
        if word:
            words.append(word)
    return Heading(tuple(words), tuple(marks), bool(words) and not has_others)


@lru_cache(maxsize=8192)
def is_sum_label(cell: str) -> bool:
    return bool(_SUM.match(plain(cell[:40])))


def is_bare_sum_label(cell: str) -> bool:
    """It is a label such as "Total:" or "Total points", and no sentence that begins like one."""
    is_nothing_else = bool(_SUM.fullmatch(plain(cell[:40]).rstrip(".:")))
    return is_nothing_else or (is_sum_label(cell) and heading_of(cell).is_known)


def is_initial_of_side(cell: str, heading: str) -> bool:
    """Below Home and Away, a winner A is the away side and not the first one."""
    side = plain(heading[:100]).split(" ")[0]
    return bool(_SIDES_BY_NAME.fullmatch(side)) and cell.casefold() == side[0]


def says_pair(heading: str) -> bool:
    """A team or a side may be one person, but a pair is two."""
    return bool(_PAIR.search(plain(heading[:100])))


def has_lithuanian_letters(cell: str) -> bool:
    """In the words of a heading, where they cannot be an accident of the encoding."""
    return bool(_LITHUANIAN.search(cell))
