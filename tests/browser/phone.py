"""A player's thumb."""

import re

from playwright.sync_api import expect

from referee.cards import Card
from scoring.wording.names import card_name


class Phone:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.taps = 0

    def open(self, path="/"):
        self.page.goto(self.origin + path)

    def open_match(self, links, path=""):
        self.open(f"/m/{links['key']}/{path}")

    @property
    def key(self):
        return self.page.url.split("/")[4]

    def tap(self, target):
        self.page.wait_for_load_state()
        if "/follow/" in self.page.url:
            # No thumb is as quick as a test, whose two taps could pass for one double tap.
            target.evaluate("() => sessionStorage.removeItem('last-tap')")
        target.tap()
        self.taps += 1

    def press(self, name):
        page = self.page
        self.tap(page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)))

    def choose(self, name, within=None):
        scope = self.page.get_by_role("radiogroup", name=within) if within else self.page
        radio = scope.get_by_role("radio", name=str(name), exact=bool(within))
        self.tap(radio if within else radio.and_(self.page.locator(":not(.ask *)")))

    def card(self, code):
        return self.page.get_by_role("checkbox", name=card_name(Card(code)), exact=True)

    def tap_cards(self, codes):
        for code in codes.split():
            self.tap(self.card(code))

    def enter_pile(self, cards, spades, point_cards=""):
        self.tap_cards(point_cards)
        keys = self.page.get_by_role("radiogroup", name="Cards")
        expect(keys).to_be_visible()
        while not keys.get_by_role("radio", name=str(cards), exact=True).count():
            fewer = cards < int(keys.get_by_role("radio").first.input_value())
            self.tap(keys.get_by_role("button", name="≤" if fewer else "≥"))
        self.choose(cards, "Cards")
        self.choose(spades, "Spades")

    def by_eye(self, what, *names):
        """Names who has most cards or most spades."""
        for name in names:
            group = self.page.get_by_role("group", name=f"Most {what}")
            self.tap(group.get_by_label(re.compile(rf"\b{name}\b")))

    def switch(self, way):
        self.tap(self.page.locator(".ways summary"))
        self.tap(self.page.get_by_label(way))

    def type_points(self, **points):
        for name, figure in points.items():
            self.page.get_by_role("textbox", name=name).fill(str(figure))

    def slip(self, title):
        return self.page.locator(".slip").filter(has=self.page.get_by_text(title, exact=True))

    def on_slip(self, title, action):
        self.tap(self.slip(title).get_by_role("button", name=action))

    def start(self, game, line_up, *names):
        self.open()
        self.choose(game)
        self.choose(line_up)
        for number, name in enumerate(names, 1):
            self.page.locator(f"[name=name{number}]").fill(name)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
        self.page.wait_for_load_state()

    def sees_totals(self, *totals):
        expect(self.page.locator(".totals__total")).to_have_text([str(n) for n in totals])

    def overflow(self):
        """How far the page can be scrolled, sideways and down."""
        size = self.page.viewport_size
        width, height = self.page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        return width - size["width"], height - size["height"]
