"""Entering one of the walk's deals or own piles, whatever part of it is on the pad already."""

from tests.browser.walk.deals import PLAIN_CARDS

COUNTS = ("cards", "spades")
MOST_QUESTIONS = 8


def mark(pad):
    """What tells the deal on the pad from others: the first side's figure, or its point cards."""
    return int(pad["boxes"][0] or 0) if pad["step"] == "typed" else pad["piles"][0]["cards"]


class Entering:
    def __init__(self, player, dealer):
        self.player, self.phone, self.dealer = player, player.phone, dealer

    def pad(self):
        return self.player.glance().pad

    def id_of(self, side):
        """The pad's controls go by a side's id, which is not its place for somebody who joined."""
        return self.pad()["piles"][side]["side"]

    def content(self):
        """All that the pad says of the deal."""
        pad = self.pad()
        if pad["step"] == "typed":
            return pad["boxes"]
        return [(self.dealer.read_pile(line), line["chips"]) for line in pad["piles"]]

    def own_pile(self):
        pad = self.pad()
        pile = self.dealer.read_pile(pad["piles"][pad["side"]])
        return pile.as_the_rest() if pad["offersTheRest"] else pile

    def begin(self, deal):
        """Enough to know the deal by, in the way that the player first thought of."""
        way, pile = deal.begun_as, deal.piles[0]
        if way == "typed":
            return self._type(deal.points[:1])
        self._choose_way(way)
        self._enter_pile(pile, "whole" if way == "whole" else "tokens")
        if way == "counts" and way != deal.way:
            self.phone.count(spades=6)
        if way == "eye" and way != deal.way:
            self.phone.tap_tokens("cards spades")
        return self.player.glance()

    def finish(self, deal, impossible=False):
        """An impossible deal has one of Aino's point cards in the last pile too."""
        if deal.way == "typed":
            return self._type(deal.points)
        self._choose_way(deal.way)
        for pile in deal.entered:
            if impossible and pile == deal.piles[-1]:
                pile = pile._replace(point_cards=pile.point_cards + deal.piles[0].point_cards[:1])
            self._enter_pile(pile, deal.way_of(pile.side))
            if deal.way == "eye":
                self._tap_majorities(deal, pile.side)
        self.add_sweeps(deal.piles)
        if (
            deal.penalised is not None
            and "penalty" not in self.pad()["piles"][deal.penalised]["text"]
        ):
            self.phone.adjust(self.id_of(deal.penalised), -1)
        self._answer_questions(deal)
        return self.player.glance()

    def enter_own_pile(self, deal, side):
        self._enter_pile(deal.piles[side], deal.way_of(side))
        if deal.way == "eye":
            self._tap_majorities(deal, side)
        self.add_sweeps([deal.piles[side]])

    def add_sweeps(self, piles):
        for pile in piles:
            if pile.sweeps and not self.dealer.read_pile(self.pad()["piles"][pile.side]).sweeps:
                self.phone.add_sweep(self.id_of(pile.side))

    def _type(self, points):
        if self.pad()["step"] != "typed":
            self.phone.type_points()
        for side, number in enumerate(points):
            if self.pad()["boxes"][side] != str(number):
                self.phone.key_in(self.id_of(side), number)
        return self.player.glance()

    def _choose_way(self, way):
        if self.pad()["step"] == "typed":
            self.phone.tap_cards_instead()
        menu = self.pad()["menu"]
        if way == "check" and "checkAll" in menu:
            self.phone.check_all()
        if way != "check" and "leaveRest" in menu:
            self.phone.leave_rest()

    def _enter_pile(self, pile, way):
        """The way `tokens` stops at the point cards."""
        phone, pad = self.phone, self.pad()
        if pad["side"] != self.id_of(pile.side):
            phone.tap_side(self.id_of(pile.side))
            pad = self.pad()
        if way == "whole" and pad["step"] != "whole":
            phone.whole_pile()
            pad = self.pad()

        wanted = pile.point_cards + (PLAIN_CARDS if way == "whole" else ())
        held = [token for token, pressed in pad["tokens"].items() if pressed == "true"]
        missing = [card for card in wanted if card not in held]
        wrong = [card for card in held if card in self.dealer.codes.values() and card not in wanted]
        tap = phone.list_cards if pad["step"] == "whole" else phone.tap_tokens
        if missing or wrong:
            tap(" ".join(missing + wrong))

        shown = self.dealer.read_pile(pad["piles"][pile.side])
        has_other_counts = (shown.cards, shown.spades) != (pile.cards, pile.spades)
        if way == "counts" and (has_other_counts or pad["step"] == "whole"):
            phone.count(pile.cards, pile.spades)
        if way == "eye" and has_other_counts:
            phone.forget_counts()

    def _tap_majorities(self, deal, side):
        """Among three sides, the pad asks at the end about those that are left."""
        for prize, leaders in zip(COUNTS, deal.most, strict=True):
            pressed = self.pad()["tokens"][prize]
            if len(deal.piles) == 2 and len(leaders) == 2:
                if pressed != "mixed":
                    self.phone.tie(prize)
            elif len(leaders) == 1:
                if pressed == "mixed":  # another phone has said so
                    self.phone.tap_tokens(prize)
                if (pressed != "false") != (side in leaders):
                    self.phone.tap_tokens(prize)

    def _answer_questions(self, deal):
        for _ in range(MOST_QUESTIONS):
            pad = self.pad()
            if pad["saves"]:
                return
            self.phone.go_on()
            pad = self.pad()
            if pad["step"] == "who":
                leaders = deal.most["spades" in pad["question"]]
                if len(leaders) > 1:
                    self.phone.say_it_is_a_tie()
                for side in leaders:
                    self.phone.tap_side(self.id_of(side))
        raise AssertionError(f"The pad never offers to save: {pad}")
