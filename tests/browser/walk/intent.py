"""What the players mean the match to hold, from their taps and from what the pages told them.

It never sees the server or a phone's storage. A `row` names a line of a phone's list.
"""

from collections import Counter
from dataclasses import dataclass, field

from tests.browser.walk.deals import Deal


@dataclass(eq=False)
class Turn:
    """A place on the sheet, which a deal keeps when it is mended or corrected."""

    after: list["Turn"] = field(default_factory=list)


@dataclass(eq=False)
class Save:
    deal: Deal
    phone: str
    turn: Turn
    number: int | None
    """None for a correction, which goes where its deal is."""
    replaces: list["Save"] = field(default_factory=list)
    origin: Deal | None = None
    """What the pad showed before this was tapped over it."""
    impossible: bool = False
    taken_back: bool = False
    removed: bool = False
    doubtful: bool = False
    """A second copy, on its way while the first was struck out. No page says which came first."""


class Intent:
    def __init__(self):
        self.saves = []
        self.on_its_way = {}  # by row
        self.begun = {}  # by phone and deal: the row, and the saved deal that it would change
        self.fresh = []  # saves whose numbers nothing has disturbed

    def begin(self, phone, row, deal, shown):
        """`deal` is tapped over what the pad showed."""
        _, origin = self.begun.pop((phone, shown), (row, shown))
        self.begun[phone, deal] = (row, origin)

    def save(self, phone, row, deal, number, as_correction, impossible):
        _, origin = self.begun.pop((phone, deal), (row, deal))
        if old := self.on_its_way.get(row):
            old.taken_back = True
            new = Save(deal, phone, old.turn, old.number, old.replaces)
        elif as_correction:
            assert origin, "A blank pad offers to save a correction."
            replaced = self._copies(origin)
            new = Save(deal, phone, replaced[-1].turn, None, replaced)
        else:
            later = [s for s in self._waiting(phone) if s.number >= number]
            earlier = [s.turn for s in self.saves if s.phone == phone and s.number]
            turn = Turn([turn for turn in earlier if all(turn is not s.turn for s in later)])
            new = Save(deal, phone, turn, number)
            self.fresh.append(new)
        new.origin, new.impossible = origin, impossible
        self._add(row, new)

    def save_from_piles(self, phone, deal, number):
        """It goes through no outbox, so it can overtake the deals that wait on this phone."""
        self.saves.append(Save(deal, phone, Turn(), number))
        self.fresh.append(self.saves[-1])

    def may_save(self, phone, deal, number):
        """Whether a player can save this deal without entering it twice on purpose."""
        is_new = all(save.deal != deal for save in self.saves)
        return is_new or deal == self.entered_elsewhere(phone, number)

    def entered_elsewhere(self, phone, number):
        """The deal that the other phone has just saved under this number."""
        for save in self.fresh:
            alone = sum(other.deal == save.deal for other in self.saves) == 1
            if save.phone != phone and save.number == number and alone and not save.taken_back:
                return save.deal
        return None

    def discard(self, row):
        self._forget_changes(row)
        self.fresh.clear()
        if save := self.on_its_way.pop(row, None):
            save.taken_back = True

    def rows_with(self, phone, deal):
        begun = [self.begun[phone, deal][0]] if (phone, deal) in self.begun else []
        return begun + [row for row, save in self.on_its_way.items() if save.deal == deal]

    def knows(self, row):
        return row in self.on_its_way or any(row == own for own, _ in self.begun.values())

    def remove(self, deal):
        for save in self._copies(deal):
            save.removed = True

    def use_mine(self, row, rival):
        old = self._unsaved(row)
        replaced = self._copies(rival)
        self._add(row, Save(old.deal, old.phone, replaced[-1].turn, None, replaced))

    def save_as(self, row, number, with_followers):
        old = self._unsaved(row)
        for later in self._waiting(old.phone) if with_followers else ():
            if old.number and later.number > old.number:
                later.number += number - old.number
        self._add(row, Save(old.deal, old.phone, old.turn if old.number else Turn(), number))

    def save_before_change(self, row):
        """It goes where the earlier players stopped, whatever has been saved since."""
        old = self._unsaved(row)
        self._add(row, Save(old.deal, old.phone, Turn(), old.number))

    def see_list(self, phone, rows):
        """A deal leaves the list when it has arrived, and keeps its number until then."""
        listed = {row["id"]: row for row in rows}
        for row, save in list(self.on_its_way.items()):
            if save.phone != phone:
                continue
            if row not in listed:
                del self.on_its_way[row]
            elif listed[row]["state"] == "draft":
                assert save.impossible, f"{save.deal} was saved, and is a draft again."
                self._unsaved(row)
                self.begun[phone, save.deal] = (row, save.origin)
            elif save.number and (title := listed[row]["title"]) != f"Deal {save.number}":
                raise AssertionError(f"{save.deal} was saved as deal {save.number}, not {title}.")

    def check(self, stored):
        assert not self.begun, f"Begun, and gone without a word: {[*self.begun]}"
        live = [save for save in self.saves if not save.taken_back]
        removed = [save for save in self.saves if save.removed]
        struck = {*removed, *(old for save in live + removed for old in _ancestors(save))}
        wanted = {save.deal for save in live if save not in struck}
        allowed = wanted | {save.deal for save in live if save.doubtful}
        faults = {
            "lost": wanted - set(stored),
            "stored, but not wanted": set(stored) - allowed,
            "doubled": [deal for deal, times in Counter(stored).items() if times > 1],
            "out of order": self._out_of_order([s for s in live if s not in struck], stored),
        }
        said = [f"{fault}: {', '.join(map(str, got))}" for fault, got in faults.items() if got]
        assert not said, f"{'; '.join(said)}. Stored: {', '.join(map(str, stored))}"
        return len(allowed - wanted)

    def _out_of_order(self, standing, stored):
        # A deal that both phones entered stands where the first of them put it.
        shared = {s.turn for s in self.saves if self._is_shared(s.deal)}
        placed = [s for s in standing if s.deal in stored and s.turn not in shared]
        return [
            f"{late.deal} before {early.deal}"
            for late in placed
            for early in placed
            if early.turn in late.turn.after and stored.index(early.deal) > stored.index(late.deal)
        ]

    def _add(self, row, save):
        self.saves.append(save)
        self.on_its_way[row] = save

    def _waiting(self, phone):
        return [save for save in self.on_its_way.values() if save.phone == phone and save.number]

    def _is_shared(self, deal):
        return len({save.phone for save in self.saves if save.deal == deal}) > 1

    def _copies(self, deal):
        """Of a stored deal that is about to be struck out."""
        self.fresh.clear()
        copies = [save for save in self.saves if save.deal == deal]
        assert copies, f"{deal} is shown as stored, but nobody saved it."
        for save in copies:
            save.doubtful |= self._is_shared(deal) and save in self.on_its_way.values()
        return copies

    def _unsaved(self, row):
        """The page has said that it is not saved."""
        self._forget_changes(row)
        self.fresh.clear()
        old = self.on_its_way.pop(row)
        old.taken_back, old.replaces = True, []
        return old

    def _forget_changes(self, row):
        self.begun = {key: begun for key, begun in self.begun.items() if begun[0] != row}


def _ancestors(save):
    for old in save.replaces:
        yield old
        yield from _ancestors(old)
