"""The home page, the pad and the scoreboard: what a player does there, and the markup for it.

Tests of anything else go through these actions, so a redesign of those screens changes this file.
`match_screens.js` reads the same screens for the random walk.

Sides are numbered from 0, and cards are codes such as "AS 10D".
"""

START_FORM = "#start"
OPEN_PAD = "#enter, a[data-enter]"
PAD = "#entry"
SAVE = "[data-save]"
TOTALS = ".totals__total"

PAD_FIELDS = f"""
const fields = {{}};
for (const [name, value] of new FormData(document.querySelector("{PAD}")))
  if (value) (fields[name] ??= []).push(value);
return fields;
"""
SHOWN_VALUES = """
return [...document.querySelectorAll(arguments[0])]
  .filter((input) => input.checkVisibility())
  .map((input) => input.value);
"""
SLIPS = """
const slips = [...document.querySelectorAll(".slip:not([data-state=draft])")];
return slips.map((slip) => ({ ...slip.dataset }));
"""
SLIP_ID = """
const titles = [...document.querySelectorAll(".slip [data-title]")];
return titles.find((title) => title.textContent === arguments[0])?.closest(".slip").dataset.slip;
"""


def total_in_html(total):
    """As the source of a scoreboard has it."""
    return f'totals__total">{total}<'


class MatchScreens:
    """A part of `Phone`."""

    # The home page

    def is_at_home(self):
        return self.shows(START_FORM)

    def from_home(self, name):
        """Goes to something other than a match, such as "Start a club"."""
        self.open()
        self.press(name)

    def carry_on(self, key):
        """Opens a match from the home page's list."""
        self.open()
        self.tap(f"a[href$='/m/{key}/']")

    def listed_scores(self):
        return self.texts(".menu__figure")

    def choose_game(self, game):
        choice = f"[name=game][value={game}]"
        if not self.shows(choice):
            self.tap("details:has([name=game]) summary")
        self.tap(choice)

    def type_names(self, *names):
        for number, name in enumerate(names, 1):
            self.type(f"[name=name{number}]", name)

    def typed_names(self):
        return self._shown_values(".names input")

    def fill_start_form(self, game, *names, pairs=False):
        self.choose_game(game)
        self.tap(f"[name=line_up][value='{'pairs' if pairs else len(names)}']")
        self.type_names(*names)

    def choose_first_dealer(self, name):
        self.tap("details:has([name=first_dealer]) summary")
        self.press(name, among="[name=first_dealer]")

    def open_house_rules(self):
        self.tap(".start__rules summary")

    def send_start_form(self):
        self.tap(".start .button--main")

    def start_match(self, game, *names, pairs=False):
        self.open()
        self.fill_start_form(game, *names, pairs=pairs)
        self.send_start_form()

    # The scoreboard

    def sees_totals(self, *totals):
        self.sees_exactly(TOTALS, totals)

    def sees_offline_totals(self, *totals):
        self.sees_exactly(".totals__last", totals)

    def sees_no_deals(self):
        self.sees("No deals yet")

    def says_no_deals(self):
        return self.shows(".no-deals")

    def sees_next_deal(self, number):
        self.sees(f"Enter deal {number}")

    def offers_a_deal(self):
        return self.shows(OPEN_PAD)

    def sees_winner(self, *players):
        self.sees(f"{' & '.join(players)} {'wins' if len(players) == 1 else 'win'}")

    def wait_for_spare_pad(self):
        """From then on, the pad opens with no connection."""
        self.wait_for("html[data-spare-ready]")

    def spare_pad_address(self):
        return self.run("return document.querySelector('[data-spare]').dataset.spare")

    def open_pad(self, number=None):
        """Given the number of the deal, it checks that too, in English."""
        if number is None:
            self.tap(OPEN_PAD)
        else:
            self.press(f"Enter deal {number}", among=OPEN_PAD)
            self.sees_exactly("h1", [f"Deal {number}"])

    def open_deal(self, number):
        self.tap(f".sheet a[href$='/deals/{number}/']")

    def correct_open_deal(self):
        self.tap("a[href$='/edit/']")

    def remove_open_deal(self):
        self.tap(".dock .danger")

    def correct_deal(self, number):
        self.open_deal(number)
        self.correct_open_deal()

    def ask_referee(self):
        self.tap(".tiles a[href$='/ask/']")

    def open_menu(self):
        self.tap("[href='#tools']")

    def from_menu(self, name):
        """Goes to something that the match offers, such as "History"."""
        self.press(name)

    # The pad

    def sees_pad(self):
        self.eventually(lambda: self._assert_shown(PAD))

    def turn_to(self, side):
        self.tap(f"[name=side][value='{side}']")

    def next_pile(self):
        self.tap("[data-next]")

    def tap_tokens(self, codes):
        """Gives these point cards to the side whose pile is shown, or takes them back."""
        for code in codes.split():
            self.tap(f"[name$=-points][value='{code}']")

    def give_majority(self, what, *sides):
        """`what` is "cards" or "spades"."""
        for side in sides:
            self.tap(f"[name=most-{what}][value='{side}']")

    def tie(self, what):
        """Between two sides."""
        self.tap(f".pick--tie [name=most-{what}]")

    def count(self, cards=None, spades=None):
        if cards is not None:
            self._turn_keys_to(cards)
            self.tap(f"[name$=-cards]:not([name^=most])[value='{cards}']")
        if spades is not None:
            self.tap(f"[name$=-spades]:not([name^=most])[value='{spades}']")

    def _turn_keys_to(self, cards):
        keys = ".keys-of--cards"
        self.eventually(lambda: self._assert_shown(keys))
        while str(cards) not in (shown := self._shown_values(f"{keys} input")):
            self.press("≤" if cards < int(shown[0]) else "≥", among=f"{keys} button")

    def enter_pile(self, cards, spades, tokens=""):
        self.tap_tokens(tokens)
        self.count(cards, spades)

    def add_sweep(self, side):
        self.tap(f".stepper.side-{side} [data-step='1']")

    def give_last_capture(self, side):
        self.tap(f"[name=last_capture][value='{side}']")

    def whole_pile(self, on=True):
        """Then `tap_cards` lists the pile."""
        self._switch("whole", on)

    def check_all(self, on=True):
        self._switch("check", on)

    def just_points(self, on=True):
        self._switch("typed", on)

    def _switch(self, way, on):
        if (way in self._pad_fields()) != on:
            self.tap(".ways summary", f".ways [name={way}]")

    def type_points(self, *points):
        self.just_points()
        for side, figure in enumerate(points):
            self.type(f"#typed-{side}", figure)

    def clear_pad(self, sides):
        """Of all that is on it, in every way of entering."""
        if self._pad_holds("typed-"):
            self.just_points()
            self.tap("[data-clear]")
        for side in reversed(range(sides)):
            if self._pad_holds(f"pile{side}-") or (side == 0 and self._pad_holds("most-")):
                self.just_points(False)
                self.turn_to(side)
                self.tap("[data-clear]")

    def drop_changes(self):
        self.tap("[data-start-over]")

    def save(self):
        """The deal, the correction, the claim or the own pile."""
        self.tap(SAVE)

    def leave_pad(self):
        """By the arrow at the top, which the pages of a deal and of a conflict have too."""
        self.tap("a.top__button")

    def enter_deal(self, cards=30, spades=8, tokens="AS", number=None):
        """From the scoreboard. Unless told otherwise, it is four points to six in Kasino."""
        self.open_pad(number)
        self.enter_pile(cards, spades, tokens)
        self.save()

    # What is on the pad

    def sees_tokens(self, codes):
        """The pile that is shown has these point cards, and no others."""
        self._sees_values("[name$=-points]:checked", codes.split())

    def sees_count(self, cards):
        self._sees_values(".keys-of--cards :checked", [cards])

    def sees_sweeps(self, side, sweeps):
        self._sees_values(f"[name=sweeps-{side}]", [sweeps])

    def sees_the_rest(self, name, cards=None, spades=None):
        """The pile that the pad works out."""
        counts = "" if cards is None else f": {cards} cards, {spades} spades"
        self.sees(f"{name}, the rest{counts}")

    def cards_on_pad(self, side):
        fields = self._pad_fields()
        return {*fields.get(f"pile{side}-points", []), *fields.get(f"pile{side}-listed", [])}

    def majority_on_pad(self, what):
        return self._pad_fields().get(f"most-{what}", [])

    def points_on_pad(self, side):
        """What is typed for that side, or None when the pad asks for piles."""
        fields = self._pad_fields()
        return int(fields.get(f"typed-{side}", [0])[0]) if "typed" in fields else None

    def tokens_on_pad(self, side):
        return sorted(self._pad_fields().get(f"pile{side}-points", []))

    # Own piles, which each side hands in from its own phone

    def open_own_pile(self, side):
        self.tap(f"#own-{side}")

    def save_own_piles(self):
        self.tap("#save")

    # Slips: what is on the phone, and not yet in the match

    def sees_waiting(self, *titles):
        self.sees_exactly(".slip[data-state=waiting] [data-title]", titles)

    def sees_no_slips(self):
        self.sees_exactly(".slip, #outbox", [])

    def sees_slips(self, *states):
        """The states of all but the drafts. Gives their ids."""

        def check():
            slips = self.run(SLIPS)
            assert [slip["state"] for slip in slips] == list(states), slips
            return [slip["slip"] for slip in slips]

        return self.eventually(check)

    def slip(self, title):
        """Its id."""

        def find():
            found = self.run(SLIP_ID, title)
            assert found, f"The phone lists no {title}"
            return found

        return self.eventually(find)

    def sees_on_slip(self, title, text):
        self.sees(text, within=f"[data-slip='{self.slip(title)}']")

    def open_slip(self, slip):
        self.tap(f"[data-slip='{slip}'] [data-open]")

    def discard_slip(self, slip):
        self.tap(f"[data-slip='{slip}'] [data-discard]")

    def _assert_shown(self, selector):
        assert self.shows(selector), f"The page shows no {selector}"

    def _shown_values(self, selector):
        return self.eventually(lambda: self.run(SHOWN_VALUES, selector))

    def _sees_values(self, selector, values):
        def check():
            self._assert_shown(PAD)
            shown = self._shown_values(selector)
            assert sorted(shown) == sorted(map(str, values)), f"{selector} has {shown}"

        self.eventually(check)

    def _pad_fields(self):
        self.sees_pad()
        return self.run(PAD_FIELDS)

    def _pad_holds(self, prefix):
        names = [name for name in self._pad_fields() if not name.endswith("-way")]
        return any(name.startswith(prefix) for name in names)
