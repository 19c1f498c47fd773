"""The words that players use, in all three languages at once."""

from typing import NamedTuple

from referee.games.rules import Rules


class Term(NamedTuple):
    en: str
    lt: str
    fi: str


COMMON = (
    Term("match", "partija", "peli"),
    Term("deal", "padalijimas", "jako"),
    Term("turn", "ėjimas", "vuoro"),
    Term("dealer", "dalijantysis", "jakaja"),
    Term("pack", "malka", "pakka"),
    Term("table", "stalas", "pöytä"),
    Term("hand", "ranka", "käsi"),
    Term("to capture", "kirsti", "kerätä"),
    Term("to trail", "padėti ant stalo", "jättää pöytään"),
    Term("pile", "krūvelė", "pino"),
    Term("points", "taškai, fantai", "pisteet"),
    Term("pair", "pora", "pari"),
    Term("spades", "vynai", "pata"),
    Term("diamonds", "būgnai", "ruutu"),
    Term("hearts", "čirvai", "hertta"),
    Term("clubs", "kryžiai", "risti"),
    Term("ace", "tūzas", "ässä"),
    Term("jack", "valetas", "jätkä"),
    Term("queen", "dama", "kuningatar"),
    Term("king", "karalius", "kuningas"),
    Term("face cards", "ponai", "kuvakortit"),
    Term("ten of diamonds", "karuselė", "ruutukymppi, iso kasino"),
    Term("two of spades", "šnapsas", "patakakkonen, pieni kasino"),
    Term("most cards", "daugiausia kortų", "korttivoitto"),
    Term("most spades", "daugiausia vynų", "patavoitto"),
)
EXTRAS = (Term("joker", "džokeris", "jokeri"), Term("broom", "šluota", "luuta"))
BUILDS = (
    Term("to build", "sudėti derinį", "rakentaa"),
    Term("a build", "derinys, krūva", "rakennelma"),
)
SWEEPS = (Term("sweep", "–", "mökki"), Term("to knock down", "–", "kaataa"))
CLAIMS = (Term("to claim the win", "skelbti pergalę", "ilmoittaa voitto"),)


def terms_of(rules: Rules) -> list[Term]:
    used = {
        COMMON: True,
        EXTRAS: bool(rules.pack.extras),
        BUILDS: bool(rules.builds),
        SWEEPS: rules.scores_sweeps,
        CLAIMS: rules.ending.claims,
    }
    return [term for terms, wanted in used.items() if wanted for term in terms]
