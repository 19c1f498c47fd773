"""Which columns hold the names, and whether that guess is safe enough not to ask."""

from scoring.sheets.choices import NOTHING, ColumnGuess
from scoring.sheets.names.headings import Heading, heading_of, is_of_partner, is_of_second_player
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
    are_all_partners = bool(names) and is_of_partner(layout.headings[names[0]])  # "Partner 1"
    own = [n for n in surnames if are_all_partners or not is_of_partner(layout.headings[n])]
    partners = [n for n in surnames if n not in own[:1]]
    roles = dict(zip(names, (Role.FIRST_NAME if own else Role.NAME, Role.PARTNER), strict=False))
    if own and names:
        roles[own[0]] = Role.SURNAME
    if partners and len(names) > 1:
        roles[partners[0]] = Role.PARTNERS_SURNAME
    return roles


def _columns_of_pairs(
    layout: Layout, players: list[int], labels: list[int], others: list[int]
) -> list[int]:
    """The headings of `players` say that they are people, and those of `labels` a pair or team."""
    if len(players) > 1:
        joined = [n for n in players if _holds_pairs(layout, n, joined_by="&")]
        return joined[:1] or players[:2]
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
    used = sorted(roles)
    has_surnames = Role.SURNAME in roles.values() or all(_has_full_names(layout, n) for n in used)
    if len(layout.wordy) == 1 and heading_of(layout.headings[used[0]]) is None:
        # In a sign-up form whose names are missing, the only words may be the diets.
        expects_names = any(heading_of(cell) is Heading.NAME for cell in layout.headings)
        is_narrow = len(layout.headings) <= 2 and not expects_names
        return layout.header < 0 or has_surnames or is_narrow
    # Full names beside single words may be players and their towns.
    players = [full_names(layout.wordy[n]) for n in used if roles[n] in (Role.NAME, Role.PARTNER)]
    if players == [{True}, {False}] and len(layout.visible) > 1:
        return False
    if layout.header < 0:
        return _are_plainly_partners(layout, used, has_surnames)
    return _do_the_headings_settle_it(layout, used, has_surnames)


def _are_plainly_partners(layout: Layout, used: list[int], has_surnames: bool) -> bool:
    """Without headings. Clubs and towns repeat, and seldom have two words."""
    if len(used) < 2:
        return False
    one, other = (layout.wordy[n] for n in used)
    are_alike = bool(full_names(one) & full_names(other)) and len(partners_in(other[0])) < 2
    unused_are_extras = all(
        has_surnames and n > used[1] and True not in full_names(cells)
        for n, cells in layout.wordy.items()
        if n not in used
    )
    return are_alike and unused_are_extras and not any(_repeats(layout, n) for n in used)


def _do_the_headings_settle_it(layout: Layout, used: list[int], has_surnames: bool) -> bool:
    kinds = {n: heading_of(layout.headings[n]) for n in layout.wordy}
    used_kinds = {kinds[n] for n in used}
    if used_kinds & {None, Heading.OTHER}:
        return False
    if len(used) > 1:
        for n in used:
            # "Pari" may head the partners, or what the pairs are called.
            may_be_labels = _repeats(layout, n) or not _has_full_names(layout, n)
            if kinds[n] is Heading.TEAM or (kinds[n] is Heading.PAIR and may_be_labels):
                return False
    # A column without a known heading may hold the surnames, or the players of a team.
    harmless: list[Heading | None] = [Heading.OTHER, Heading.TEAM, Heading.PAIR]
    if has_surnames and not used_kinds <= {Heading.TEAM, Heading.PAIR}:
        harmless.append(None)
    return all(layout.headings[n] and kinds[n] in harmless for n in kinds if n not in used)


def _has_full_names(layout: Layout, column: int) -> bool:
    return full_names(layout.wordy[column]) == {True}


def _repeats(layout: Layout, column: int) -> bool:
    return len(set(layout.wordy[column])) < len(layout.wordy[column])
