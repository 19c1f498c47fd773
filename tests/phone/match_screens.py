"""The home page, the scoreboard and the pages around it: what a player does, and their markup.

Tests of anything else go through these actions, so a redesign of those screens changes this file.
`match_screens.js` reads the same screens for the random walk.
"""

START_FORM = "#start"
OPEN_PAD = "#enter, a[data-enter]"
UNDO_CHANGE = "[action$='/change/undo/'] button"
TOTALS = ".totals__total"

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
        return self.shows("body.home")

    def from_home(self, name):
        """Goes to something other than a match, such as "Club"."""
        self.open()
        self.press(name, among=".jobs a")

    def from_home_menu(self, name):
        """Goes to something that few need, such as "Import a match record"."""
        self.open()
        self.tap(".top summary.top__button")
        self.press(name, among=".popover a")

    def change_language(self, code):
        """On any page that offers it. The home page keeps its languages folded."""
        if self.is_at_home():
            self.tap(".top summary.top__text")
        self.tap(f"[name=language][value={code}]")
        self.wait_for(f"html[lang={code}]")

    def carry_on(self, key):
        """Opens a match from the home page."""
        self.open()
        self.tap(f"a[href$='/m/{key}/']")

    def listed_scores(self):
        """Each as a tuple of totals, with a winner's first."""
        return [tuple(map(int, score.split(":"))) for score in self.texts(".menu__figure")]

    def choose_game(self, game):
        choice = f"[name=game][value={game}]"
        if not self.shows(choice):
            self._unfold_start_options()
        self.tap(choice)

    def type_names(self, *names):
        for number, name in enumerate(names, 1):
            self.type(f"[name=name{number}]", name)

    def typed_names(self):
        return self.shown_values(".names input")

    def fill_start_form(self, game, *names, pairs=False):
        self.choose_game(game)
        if len(names) > 4:
            self.tap(".start__many summary")
        self.tap(f"[name=line_up][value='{'pairs' if pairs else len(names)}']")
        self.type_names(*names)

    def choose_first_dealer(self, name):
        self._unfold_start_options()
        self.tap(".folds details:has([name=first_dealer]) > summary")
        self.press(name, among="[name=first_dealer]")

    def open_house_rules(self):
        self._unfold_start_options()
        self.tap(".start__rules summary")

    def _unfold_start_options(self):
        if not self.shows(".start__more[open]"):
            self.tap(".start__more > summary")

    def send_start_form(self):
        self.tap(".start .button--main")

    def start_match(self, game, *names, pairs=False):
        self.open("/?new")
        self.fill_start_form(game, *names, pairs=pairs)
        self.send_start_form()

    # The scoreboard

    def sees_totals(self, *totals):
        """As the server has them: in the order of the seats, or the winner's first."""
        saved = f":is(.totals:not([data-from-memory]), .finish) {TOTALS}"
        self.sees_exactly(saved, totals)

    def sees_offline_totals(self, *totals):
        """As the phone has worked them out, with any deals that wait on it."""
        self.sees_exactly(f"[data-from-memory] {TOTALS}", totals)

    def sees_no_deals(self):
        self.sees_exactly(".deals", [])
        self.wait_for(".no-deals")

    def says_no_deals(self):
        return self.shows(".no-deals")

    def sees_next_deal(self, number):
        self.sees(f"Score deal {number}")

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
            self.press(f"Score deal {number}", among=OPEN_PAD)
            self.sees(f"Deal {number}", within="h1")
        self.sees_pad()

    def open_deal(self, number):
        self.wait_for(".deals, .finish")
        if self.shows(".finish"):
            self.tap(".finish a[href$='/deals/']")
        self.tap(f".deals a[href$='/deals/{number}/']")

    def correct_open_deal(self):
        self.tap("a[href$='/edit/']")

    def remove_open_deal(self):
        self.tap(".dock .danger")

    def correct_deal(self, number):
        self.open_deal(number)
        self.correct_open_deal()

    def ask_referee(self):
        self.tap(".dock a[href$='/ask/']")

    def open_menu(self):
        self.tap(".top a[href$='/more/']")

    def from_menu(self, name):
        """Goes to something that the match offers, such as "History"."""
        self.open_menu()
        self.press(name)

    def change_players(self, way, **answers):
        """From the scoreboard. `way` ends an address, as "substitute" does."""
        self.open_ways_to_change()
        self.choose_change(way, **answers)

    def open_ways_to_change(self):
        self.open_menu()
        self.tap("a[href$='/change/']")
        self.wait_for("a[href$='/change/substitute/']")

    def choose_change(self, way, leaving=None, newcomer=None, total=None):
        self.tap(f"a[href$='/change/{way}/']")
        if leaving:
            self.choose(leaving)
        if newcomer:
            self.type("[name=name]", newcomer)
        self.tap(".dock .button--main")
        self.wait_for("[name=go_ahead]")
        if total is not None:
            self.type(".new-sides input", total)
        self.tap("[name=go_ahead]")
        self.wait_for(".change-line")

    def stop_early(self, how):
        """`how` is "here", "last-deal" or "put-away"."""
        self.open_menu()
        self.tap("a[href$='/stop/']", f"[formaction$='/stop/{how}/']")

    def set_dealer(self, name):
        self.tap("a.dealer")
        self.press(name, among=".answer")
        self.wait_for(".totals")

    def enter_deal(self, cards=30, spades=8, tokens="AS", number=None):
        """From the scoreboard. Unless told otherwise, it is four points to six in Kasino."""
        self.open_pad(number)
        self.enter_pile(cards, spades, tokens)
        self.save()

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
