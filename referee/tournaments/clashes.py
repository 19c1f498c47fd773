"""Settings that do not go together."""

from collections.abc import Iterator

from referee.fault_codes import Code
from referee.tournaments.records import Settings, System


def clashes(settings: Settings) -> Iterator[tuple[str, Code]]:
    """Each with the setting that has to give way."""
    large = settings.table_size > 2
    if settings.pairs and large:
        yield "pairs", Code.PAIRS_AT_TWO
    if settings.drawn_partners and (settings.pairs or large or settings.groups):
        yield "drawn_partners", Code.PARTNERS_ALONE
    if settings.drawn_partners and settings.has_knockout:
        yield "cut" if settings.cut else "system", Code.PARTNERS_NO_KNOCKOUT
    if settings.groups and (large or settings.system is not System.ROUND_ROBIN):
        yield "groups", Code.GROUPS_ROUND_ROBIN
    if settings.groups and settings.cut and settings.cut % settings.groups:
        yield "cut", Code.CUT_NOT_SHARED
    if settings.best_of > 1 and (large or not settings.has_knockout):
        yield "best_of", Code.BEST_OF_KNOCKOUT
