"""Rounds in which no two entrants share a table twice (the social golfer problem).

Each field is stored as a few base rounds and an abelian group that turns them into the rest.
A base round has a letter for each entrant, and those with the same letter share a table. The
group is a product of cyclic groups of the given orders. The last `fixed` entrants never move;
the others fall into runs as long as the group, and an entrant's place in its run is a group
element, written with the first order as its lowest digit. Adding one element to every place
gives another round, or the same one again, which is dropped.

The base rounds were found by search and are verified by the test. Every field has the most
rounds possible: (entrants - 1) // (size - 1), but for 12 at three and 20 at four, which are
known to stop one short of that.
"""

from functools import cache
from typing import NamedTuple


class _Base(NamedTuple):
    orders: tuple[int, ...]
    fixed: int
    rounds: list[str]


# By entrants and table size.
_BASES = {
    (9, 3): _Base((8,), 1, ["aabcbbacc"]),
    (12, 3): _Base((2, 2), 0, ["abcddacbcabd"]),
    (15, 3): _Base((7,), 1, ["abbcbdeaceedcda"]),
    (18, 3): _Base((2, 4), 2, ["abcddabeedfebccffa", "ababcdeebaffcdcdef"]),
    (21, 3): _Base((21,), 0, ["abcdcefeagadbdfcfgegb", "abcdbeeacfecggafbgfdd"]),
    (24, 3): _Base((11,), 2, ["abacdefbgffgcgbedhcahhde"]),
    (27, 3): _Base((13,), 1, ["abacdeeadfghfgieichbbihgfdc"]),
    (30, 3): _Base((14,), 2, ["abcdefgffbhgcihaegijejbajdchdi"]),
    (33, 3): _Base((32,), 1, ["abbcdefghicaigiajhhfdgcebkfjkekjd"]),
    (36, 3): _Base((17,), 2, ["abcbdebfghacihjkaldjeelkilhfdgcgjfki"]),
    (39, 3): _Base((19,), 1, ["abcdecfggcafbhijdjklmammidhelifjlhgekbk"]),
    (42, 3): _Base((20,), 2, ["abcdefgdhijkkjaelejmaifnllbhnfincgkmcmdghb"]),
    (45, 3): _Base(
        (11,),
        1,
        [
            "abcdefghcijbkialmkhbnkldhnaelcoojdfiegjfngmom",
            "abcdeefeghfifbhjgkllamihaignomoncobkkmndjdljc",
        ],
    ),
    (48, 3): _Base((23,), 2, ["abcdefeghhdfhijklgebmindkgaonocppanpmlbjcokimflj"]),
    (51, 3): _Base((25,), 1, ["abccdefghijgkelmlbnkbfoikgpnnfhdaeolaqhjmjpcqpdioqm"]),
    (54, 3): _Base((26,), 2, ["abcdefghijkbklmnboppahdmgdiaqhernrcgllipnfmqjfejoqrkoc"]),
    (57, 3): _Base(
        (27,),
        3,
        [
            "abcdefghgdijaklmnbolaeppjqprcbqhfnenqlormikgcjirhssodsmkf",
            "abcdefghiabcdefghiabcdefghijklmnopqrjklmnopqrjklmnopqrsss",
        ],
    ),
    (60, 3): _Base((29,), 2, ["abcdefegghijfklmjncbnocalkfpqrerlskgrothhpadsqitqnmtsbojmdip"]),
    (63, 3): _Base((31,), 1, ["abcdefgbhhijikadlmcnojaipqroqprhogfsnjtpulsdtusfumkkbnegecqtlrm"]),
    (16, 4): _Base((4, 4), 0, ["ababcdcdababcdcd", "abcdcaacbadcdbbd"]),
    (20, 4): _Base((5,), 0, ["aabcbddeceeeacabbdcd"]),
    (24, 4): _Base((7,), 3, ["abcdaaeffefadbbdeccfcbed"]),
    (28, 4): _Base((3, 3), 1, ["aabcdedceadfafdbggebecgffgcb"]),
    (32, 4): _Base(
        (4,),
        0,
        [
            "abacdcdbebecfcfbdgdhegehfgfhagah",
            "aabcdefbddghafeghcedbfcbchfagehg",
            "abcdaefagfdcghbgbbhchgceffedeadh",
        ],
    ),
    (36, 4): _Base((11,), 3, ["abcdefgffegbghdiacgbhbhecfdahieiiadc"]),
    (40, 4): _Base((39,), 1, ["abccdbdebfgchaiggeiefidjgbahjjfhfdhecjia"]),
    (44, 4): _Base(
        (7,),
        2,
        [
            "abcbdefdghfeeihaibjfijegkjddcjchikhggbacakfk",
            "aabcdecbfghbhefifeajjidijkhaddkbgcjgkicgfhke",
        ],
    ),
    (48, 4): _Base((15,), 3, ["abcdeefghifjcecgakhlldbfedcklkbgjfiihadlhkjijagb"]),
    (52, 4): _Base((17,), 1, ["abcdefghhgfedcbaiijkdlahbmmbhaldkjcjjcegmflkiklfmgei"]),
    (56, 4): _Base((18,), 2, ["abbcdedfgchifeajeklilahfbmnammingebkcjgljfndclnikkdmhjhg"]),
    (60, 4): _Base(
        (30,),
        0,
        [
            "abcdbefghijibklmjgljkfcihbhjedialgcnfdeaknnanhmdcgoflkmeoomo",
            "abbccddeeffgghhiijjkkllmmnnooabecfdgehfigjhkiljmknlomanbocad",
            "abcdeafcgehfigjhkiljmknlombndogmhniojbkdlamcneofbgdhaicjekfl",
        ],
    ),
    (64, 4): _Base((21,), 1, ["abcdefghijkkjihgfedcbalfmndkohpbbphokdnmflajlcpoimegnngemiopclja"]),
}


@cache
def design(entrants: int, size: int) -> tuple[tuple[tuple[int, ...], ...], ...]:
    """Rounds that each split range(entrants) into tables of `size`, with no pair together twice.

    Empty unless the size is 3 or 4 and the field is a multiple of it, up to 64, that has more
    than one such round.
    """
    base = _BASES.get((entrants, size))
    if base is None:
        return ()
    rounds = base.rounds
    moving = entrants - base.fixed
    weight = 1
    for order in base.orders:
        # Adding to one digit rotates each stretch in which the higher digits are the same.
        span = weight * order
        rounds = [
            "".join(
                letters[start + shift : start + span] + letters[start : start + shift]
                for start in range(0, moving, span)
            )
            + letters[moving:]
            for letters in rounds
            for shift in range(0, span, weight)
        ]
        weight = span
    return tuple(dict.fromkeys(map(_tables, rounds)))


def _tables(letters: str) -> tuple[tuple[int, ...], ...]:
    # Tables open in the order of their lowest entrant, so a repeated round compares equal.
    tables: dict[str, list[int]] = {}
    for entrant, letter in enumerate(letters):
        tables.setdefault(letter, []).append(entrant)
    return tuple(map(tuple, tables.values()))
