"""The pad: what a player does there, and the markup for it.

Sides are numbered from 0. A token is a card's code, such as "10D", or "cards", "spades" or "last".
"""

PAD = "#entry"
MAIN = "[data-main]"
SAVE = "[data-save]"

STEP = f"return document.querySelector('{PAD}')?.dataset.step"
SHOWN_VALUES = """
return [...document.querySelectorAll(arguments[0])]
  .filter((control) => control.checkVisibility())
  .map((control) => control.value);
"""
ASKED_SIDE = """
return document.querySelector(".pile__name[aria-pressed=true]")?.value;
"""


class PadScreen:
    """A part of `Phone`."""

    def sees_pad(self):
        def check():
            assert self.shows(PAD), "The page shows no pad."
            assert self.run(STEP), "The pad asks nothing yet."

        self.eventually(check)

    def pad_step(self):
        """Which kind of question is asked. steps.js names them."""
        self.sees_pad()
        return self.run(STEP)

    def asked_side(self):
        self.sees_pad()
        return int(self.run(ASKED_SIDE))

    # Tokens and sides

    def tap_tokens(self, tokens):
        """Gives these to the side that is being asked, or takes them back."""
        self.sees_pad()
        for token in tokens.split():
            self.tap(f"[data-do=token][value='{token}']")

    def tap_side(self, side):
        """Turns to that side's pile, or answers a question that begins with "Who"."""
        self.sees_pad()
        self.tap(f"[data-do=side][value='{side}']")

    def go_on(self):
        """By the main button, whatever it says."""
        self.tap(MAIN)

    def add_sweep(self, side):
        self.tap(f"[data-do=addSweep][value='{side}']")

    def tie(self, majority):
        """Between two sides."""
        self.tap(f"[data-do=tieOfTwo][value={majority}]")

    def say_it_is_a_tie(self):
        """To a question that begins with "Who". Then `tap_side` says who tied."""
        self.tap("[data-do=tie]")

    # The keypad

    def count(self, cards=None, spades=None):
        """For the side that is being asked. It ends on that side's pile again."""
        side = self.asked_side()
        for what, number in (("cards", cards), ("spades", spades)):
            if number is not None:
                self.from_pad_menu(f"[data-do=count][value={what}]")
                self.key_in(side, number)
        self.tap(".top [data-do=back]")

    def forget_counts(self):
        self.from_pad_menu("[data-do=count]")
        self.tap("[data-do=forgetCounts]")

    def key_in(self, side, number):
        box = f".box[data-side='{side}'] input"
        if not self.shows(f"{box}[aria-current=true]"):
            self.tap(box)
        for digit in str(abs(number)):
            self.tap(f"[data-do=digit][value='{digit}']")
        if number < 0:
            self.tap("[data-do=minus]")

    def type_points(self, *points):
        if self.pad_step() != "typed":
            self.from_pad_menu("[data-do=typePoints]")
        for side, number in enumerate(points):
            self.key_in(side, number)

    def enter_pile(self, cards, spades, tokens=""):
        """With both counts, by which a test can tell its deals apart."""
        self.tap_tokens(tokens)
        self.count(cards, spades)

    # The other ways

    def from_pad_menu(self, selector):
        self.sees_pad()
        self.tap(".top .popover summary", f".popover {selector}")

    def adjust(self, side, points):
        """A penalty or a bonus, on top of any that the side has."""
        self.from_pad_menu("[data-do=adjust]")
        self.step_by(side, points)
        self.go_on()

    def step_by(self, side, points):
        """Also on a saved deal's page of penalties."""
        for _ in range(abs(points)):
            self.tap(f".adjust .side-{side} [data-step-by='{1 if points > 0 else -1}']")

    def whole_pile(self):
        """Then `list_cards` says what is in it."""
        self.from_pad_menu("[data-do=wholePile]")

    def list_cards(self, codes):
        for code in codes.split():
            self.tap(f"[data-do=listCard][value='{code}']")

    def check_all(self):
        self.from_pad_menu("[data-do=checkAll]")

    def leave_rest(self):
        self.from_pad_menu("[data-do=leaveRest]")

    def tap_cards_instead(self):
        """Of typing the points."""
        self.tap("[data-do=tapCards]")

    def swap_piles(self):
        self.from_pad_menu("[data-do=swap]")

    def clear_pad(self):
        self.from_pad_menu("[data-do=clear]")

    def drop_changes(self):
        self.tap("#resumed button")

    # Leaving

    def save(self):
        """The deal, the correction, the claim or the own pile."""
        self.tap(SAVE)

    def leave_pad(self):
        """By the arrow at the top, which first leads back through the pad's earlier questions.

        The pages of a deal and of a conflict have that arrow too.
        """
        while self.shows(".top [data-do=back]"):
            self.tap(".top [data-do=back]")
        self.tap("a.top__button")

    # What is on the pad

    def sees_question(self, text):
        self.sees_exactly(".question", [text])

    def sees_tokens(self, tokens):
        """The side that is being asked has these point cards, and no others."""
        self._sees_values(".token:not(.token--prize)[aria-pressed=true]", tokens.split())

    def sees_prizes(self, prizes):
        """The side that is being asked has these for itself."""
        self._sees_values(".token--prize[aria-pressed=true]", prizes.split())

    def sees_points(self, *points):
        """In the rows that show any, as in "+4"."""

        def check():
            shown = [text for text in self.texts(".pile__points") if text]
            assert shown == list(points), f"The pad shows {shown}"

        self.eventually(check)

    def sees_boxes(self, *numbers):
        def check():
            assert self.shown_values(".box[data-side] input") == list(map(str, numbers))

        self.eventually(check)

    def sees_sweeps(self, *made):
        def check():
            labels = self.texts("[data-do=addSweep] span")
            shown = [int("".join(filter(str.isdigit, label)) or 0) for label in labels]
            assert shown == list(made), f"The pad shows {labels}"

        self.eventually(check)

    def sees_in_row(self, side, text):
        self.sees(text, within=f".pile[data-side='{side}']")

    def shown_values(self, selector):
        return self.eventually(lambda: self.run(SHOWN_VALUES, selector))

    def _sees_values(self, selector, values):
        def check():
            self.sees_pad()
            shown = self.shown_values(selector)
            assert sorted(shown) == sorted(values), f"{selector} has {shown}"

        self.eventually(check)
