"""Which columns hold the names, and whether that guess is safe enough not to ask."""

from scoring.sheets.choices import NOTHING, ColumnGuess
from scoring.sheets.names.headings import Heading, heading_of, is_of_second_player
from scoring.sheets.names.layouts import WORDY, Layout, full_names, is_full_name, layout_of, mostly
from scoring.sheets.names.readings import Role, partners_in
from scoring.sheets.rows import Sheet


def guess_columns(sheet: Sheet, pairs: bool) -> ColumnGuess:
    layout = layout_of(sheet)
    visible = [n for n in layout.wordy if not sheet.columns[n].hidden]
    roles = _roles(layout, visible or list(layout.wordy), pairs)
    is_safe = not roles or (bool(visible) and _is_safe(layout, roles))
    return ColumnGuess([roles.get(n, NOTHING) for n in range(len(sheet.columns))], is_safe)


def _roles(layout: Layout, columns: list[int], pairs: bool) -> dict[int, Role]:
    players = _under(layout, columns, Heading.NAME, Heading.FIRST_NAME)
    players += _under(layout, columns, Heading.PARTNER)
    labels = _under(layout, columns, Heading.PAIR)
    if not players and not labels:
        labels = _under(layout, columns, Heading.TEAM)
    others = [n for n in columns if n not in players + labels]
    others.sort(key=lambda n: _likeness(layout, n), reverse=True)
    if pairs:
        names = _columns_of_pairs(layout, players, labels, others)
    else:
        names = (players + labels + others)[:1]
    surnames = [n for n in _under(layout, columns, Heading.SURNAME) if n not in names]
    first = Role.FIRST_NAME if surnames else Role.NAME
    return {
        **dict(zip(surnames[: len(names)], (Role.SURNAME, Role.PARTNERS_SURNAME), strict=False)),
        **dict(zip(names, (first, Role.PARTNER), strict=False)),
    }


def _columns_of_pairs(
    layout: Layout, players: list[int], labels: list[int], others: list[int]
) -> list[int]:
    """The headings of `players` say that they are people, and those of `labels` a pair or team."""
    if len(players) > 1:
        return players[:2]
    named = players + labels
    people = [n for n in others if all(_likeness(layout, n)) and not _holds_pairs(layout, n)]
    # Beside two columns of people, a lone "Team" or "Name" holds what the pairs are called.
    if len(named) == 1 and len(people) > 1:
        return sorted(people[:2])
    # A slash or a dash also joins towns, so only the likeliest columns are split at those.
    likeliest = players or labels[:1] + others[:1]
    for n in named + others:
        if _holds_pairs(layout, n, joined_by="" if n in likeliest else "&"):
            return [n]
    if len(named) > 1:
        return named[:2]
    spare = [n for n in others if not named or _may_hold_people(layout, n)]
    return sorted(spare[:2]) if not players and len(spare) > 1 else (named + spare)[:2]


def _under(layout: Layout, columns: list[int], *kinds: Heading) -> list[int]:
    found = (n for n in columns if heading_of(layout.headings[n]) in kinds)
    return sorted(found, key=lambda n: is_of_second_player(layout.headings[n]))


def _may_hold_people(layout: Layout, column: int) -> bool:
    return heading_of(layout.headings[column]) not in (Heading.OTHER, Heading.SURNAME, Heading.TEAM)


def _likeness(layout: Layout, column: int) -> tuple[bool, bool, bool]:
    """How much a column looks like people, with the weightiest sign first."""
    cells = layout.wordy[column]
    is_worded, is_full = mostly(WORDY.match, cells), mostly(is_full_name, cells)
    return _may_hold_people(layout, column), is_worded, is_full


def _holds_pairs(layout: Layout, column: int, joined_by: str = "") -> bool:
    cells = layout.wordy[column]
    pairs = [cell for cell in cells if joined_by in cell and len(partners_in(cell)) == 2]
    return 2 * len(pairs) > len(cells)


def _is_safe(layout: Layout, roles: dict[int, Role]) -> bool:
    wordy, used = layout.wordy, sorted(roles)
    spare = wordy.keys() - used
    full = {n: full_names(wordy[n]) for n in wordy}
    whole = Role.SURNAME in roles.values() or all(full[n] == {True} for n in used)
    kinds = {n: heading_of(layout.headings[n]) for n in wordy}
    taken = {kinds[n] for n in used}
    if len(wordy) == 1 and taken == {None}:
        # In a sign-up form whose names are missing, the only words may be the diets.
        expects_names = any(heading_of(cell) is Heading.NAME for cell in layout.headings)
        return layout.header < 0 or whole or (len(layout.headings) <= 2 and not expects_names)
    # Full names beside single words may be players and their towns.
    players = [n for n in used if roles[n] in (Role.NAME, Role.PARTNER)]
    if [full[n] for n in players] == [{True}, {False}] and len(layout.visible) > 1:
        return False
    if layout.header < 0:
        if len(used) < 2:
            return False
        # Clubs and towns repeat, and seldom have two words.
        one, other = used
        unique = all(len(set(wordy[n])) == len(wordy[n]) for n in used)
        alike = full[one] & full[other] and not partners_in(wordy[other][0])[1:]
        are_extras = all(whole and n > other and True not in full[n] for n in spare)
        return bool(unique and alike and are_extras)
    if taken & {None, Heading.OTHER}:
        return False
    # "Pari" may head the partners, or what the pairs are called.
    labels = [n for n in used if kinds[n] in (Heading.PAIR, Heading.TEAM)]
    if len(used) > 1 and any(full[n] != {True} or kinds[n] is Heading.TEAM for n in labels):
        return False
    # A column without a known heading may hold the surnames, or the players of a team.
    harmless: list[Heading | None] = [Heading.OTHER, Heading.TEAM, Heading.PAIR]
    if whole and not taken <= {Heading.TEAM, Heading.PAIR}:
        harmless.append(None)
    return all(layout.headings[n] and kinds[n] in harmless for n in spare)
