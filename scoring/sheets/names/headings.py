"""The words of titles and headings: English, Lithuanian and Finnish, without accents."""

import re
from enum import Enum

from scoring.wording.name_order import plain

_TITLE = re.compile(
    r"tournament|turnyr|turnau|championship|cempionat|mestaruu|kisat\b|\b(entrants|participants)\b"
    r"|dalyviai|osallistujat|ilmoittautuneet|sarasas|:$|^# "
    r"|^(total|sum|summa|suma|is viso|yhteensa)\b"
)
# These are also people's names, so a row with one is asked about and never dropped.
_PERHAPS_TITLE = re.compile(
    r"\b(list|champions?|cup|open|league|night|club|games?|cards?|players|reserves)\b"
    r"|[ck]ass?ino|lista\b|kerho|klubas"
    r"|^(men|women|ladies|juniors|seniors|miehet|naiset|juniorit|vyrai|moterys|jauniai)$"
)
_COMING = re.compile(r"coming|attend|rsvp|dalyvau|atvyk|ateis|tulet|tulossa|osallistut")
_NO = re.compile(r"(no|not|maybe|ne|gal|galbut|ei|en|ehka)\b")
_SECOND = re.compile(r"\b(2|ii|b|two|second|antras)\b")


class Heading(Enum):
    """A heading with words of several kinds is of the first of them."""

    OTHER = (
        "nr no number numeris numero club klubas seura email e mail address el pastas sahkoposti "
        "sahkopostiosoite timestamp aikaleima phone telefonas puhelin city town miestas kaupunki"
    )
    TEAM = "team komanda komandos joukkue joukkueen"
    SURNAME = "last lastname surname family pavarde sukunimi"
    PARTNER = "partner partneris partnerio kumppani kumppanin parin"
    PAIR = "pair pairs pora poros pari parit"
    FIRST_NAME = "first firstname given forename vardas etunimi"
    NAME = (
        "name names player players entrant entrants participant participants plays vardai "
        "zaidejas zaidejo zaidejai zaidzia dalyvis dalyvio dalyviai nimi nimet nimesi pelaaja "
        "pelaajan pelaajat pelaa osallistuja osallistujan osallistujat"
    )


_WORDS = {heading: set(heading.value.split()) for heading in Heading}
_FILLER = (
    "your jusu tavo oma full koko second pirmas antras one two and ir ja who kas kuka a b i ii s"
)
_KNOWN = set(_FILLER.split()).union(*_WORDS.values())


def heading_of(cell: str) -> Heading | None:
    words = _words(cell)
    kinds = [heading for heading in Heading if words & _WORDS[heading]] if words <= _KNOWN else []
    if Heading.SURNAME in kinds and Heading.FIRST_NAME in kinds:
        return Heading.NAME  # "Vardas, pavardė"
    return kinds[0] if kinds else None


def has_heading_word(cell: str) -> bool:
    """As "Competitor Name" has, and also the name "Gary Player"."""
    return not _words(cell).isdisjoint(_WORDS[Heading.NAME] | _WORDS[Heading.PARTNER])


def is_title(cell: str) -> bool:
    return bool(_TITLE.search(plain(cell)))


def may_be_title(cell: str) -> bool:
    return bool(heading_of(cell) or _PERHAPS_TITLE.search(plain(cell)))


def asks_who_comes(heading: str) -> bool:
    return bool(_COMING.search(plain(heading[:100])))


def says_no(answer: str) -> bool:
    return bool(_NO.match(plain(answer[:20])))


def is_of_second_player(heading: str) -> bool:
    return bool(_SECOND.search(plain(heading[:100])))


def is_of_partner(heading: str) -> bool:
    return not _words(heading).isdisjoint(_WORDS[Heading.PARTNER])


def _words(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", plain(cell[:100])))
