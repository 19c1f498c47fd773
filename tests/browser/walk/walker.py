"""Two players who do whatever their screens allow, in an order that a seed decides."""

import re
from collections import Counter, defaultdict
from random import Random

from referee.cards import Card
from scoring.wording.names import card_name
from tests.browser.walk import entering
from tests.browser.walk.deals import Dealer
from tests.browser.walk.intent import Intent
from tests.browser.walk.player import Player
from tests.phone.browsers.chromium import PLAIN_HOST
from tests.records import record

STEPS = 20


class Walk:
    def __init__(self, seed, new_phone, server):
        self.random = random = Random(seed)
        game, sides = random.choice(["kasino", "karusele"]), random.choice([2, 2, 3])
        host = random.choice([PLAIN_HOST, PLAIN_HOST, "127.0.0.1"])
        match = record(game, sides=sides, target=1000)
        self.server, self.links = server, server.new_match(match)
        self.dealer, self.intent = Dealer(random, match), Intent()
        self.players = [Player(name, new_phone(host), server, self.links) for name in "AB"]
        self.player = self.players[0]
        # Each walk overdoes some steps, so that rare runs of them come up.
        self.habits = defaultdict(lambda: random.choice([0.5, 1, 1, 3]))
        self.log, self.tally = [f"Seed {seed}: {game}, {sides} sides, on {host}"], Counter()

    def run(self):
        for player in self.players:
            self.take(player)
            if trouble := self.random.choice([None, self.go_offline, self.lose_replies]):
                self.do(trouble)
        for _ in range(STEPS):
            if self.random.random() < 0.4:
                self.take(self.players[self.player is self.players[0]])
            self.do(self.choose({s: odds * self.habits[s] for s, odds in self.steps().items()}))
        self.log.append("Both phones settle what is left.")
        self.settle_everything()
        stored = self.server.state(self.links["key"])["record"]["deals"]
        self.tally["deals stored"] = len(stored)
        self.tally["deals left open"] = self.intent.check(list(map(self.dealer.name, stored)))

    def steps(self):
        """What can be done on this screen, and how likely each is."""
        screen, connection = self.screen, self.player.connection
        connected = connection != "offline"
        steps = {self.browser_back: 1, self.reload: 0.8 if connected else 0.3}
        if connection == "online":
            steps |= {self.go_offline: 2, self.lose_replies: 3}
        else:
            steps |= {self.go_online: 2, self.lose_replies: 1 * (not connected)}
        if screen.view in ("board", "spare"):
            rows = bool(screen.rows)
            asks = any(row["state"] in ("conflict", "refused") for row in screen.rows)
            steps[self.enter] = 7 / (1 + len(screen.deals) / 2)
            steps |= {self.open_slip: 3 * rows + 9 * asks, self.discard: 2.5 * rows}
            steps[self.open_stored] = 4 * (connected and bool(screen.deals))
        elif screen.view == "pad":
            steps |= {self.fill_in: 8, self.back_arrow: 2}
        elif screen.view == "conflict":
            steps |= {self.answer: 9, self.back_arrow: 1}
        elif screen.view == "deal":
            steps |= {self.correct: 14 * connected, self.remove: 7 * connected, self.back_arrow: 1}
        else:
            steps = {self.reopen: 1} if connected else {self.reopen: 1, self.go_online: 3}
        return steps

    def settle_everything(self):
        for player in self.players:
            self.take(player)
            if player.connection != "online":
                self.do(self.go_online)
            if self.screen.view != "board":
                self.do(self.reopen)
            for _ in range(60):
                view = self.screen.view
                if view == "board" and not self.screen.rows:
                    break
                ways = {"board": self.open_slip, "pad": self.finish, "conflict": self.answer}
                self.do(ways[view])
            else:
                raise AssertionError("The list on this phone cannot be emptied.")

    @property
    def phone(self):
        return self.player.phone

    @property
    def screen(self):
        return self.player.screen

    def choose(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def take(self, player):
        self.player = player
        player.pick_up()

    def do(self, step):
        self.log.append(f"{self.player.name} {self.player.connection}, {self.screen.view}:")
        self.tally["steps"] += 1
        self.note(step.__name__.replace("_", " "))
        step()
        screen = self.player.look()
        if screen.view != "elsewhere":
            self.intent.see_list(self.player.name, screen.rows)
        self.log[-1] += f" -> {[(row['title'], row['state']) for row in screen.rows]}"

    def note(self, kind, detail=""):
        self.tally[kind] += 1
        self.log[-1] += f" {kind} {detail}".rstrip() + ";"

    def recognise(self, mark):
        """From a breakdown, which names cards in words."""
        codes = {card_name(Card(code)): code for code in self.dealer.point_cards}
        return self.dealer.recognise(sorted(map(codes.get, mark)) if type(mark) is list else mark)

    def go_offline(self):
        self.player.connect("offline")

    def go_online(self):
        self.player.connect("online")

    def lose_replies(self):
        self.player.connect("lossy")

    def browser_back(self):
        self.player.browser_back()

    def reload(self):
        self.player.reload()

    def reopen(self):
        self.player.reopen()

    def back_arrow(self):
        self.phone.leave_pad()

    def enter(self):
        self.phone.open_pad()
        if self.player.look().view == "pad" and self.random.random() < 0.85:
            self.fill_in()

    def fill_in(self):
        random, name = self.random, self.player.name
        deal = shown = self.dealer.recognise(entering.mark(self.phone))
        twin = None if shown else self.intent.entered_elsewhere(name, self.number)
        twin = twin if random.random() < 0.5 else None
        impossible = not twin and random.random() < 0.1
        if (name, shown) not in self.intent.begun or random.random() < 0.2:
            deal = twin or self.dealer.deal("check" if impossible else None)
            before = self.screen.rows
            self.phone.clear_pad(self.dealer.sides)
            self.player.look()
            entering.begin(self.player, deal)
            self.intent.begin(name, self.row_of_pad(shown, before), deal, shown)
            self.note("same deal as the other phone" if twin else f"by {deal.way}", deal)
            if deal.begun_as != deal.way:
                self.note("switch half-way", f"from {deal.begun_as}")
            if not twin and random.random() < 0.15:
                return self.note("leave half entered")
        return self.save(deal, impossible and deal.way == "check")

    def finish(self):
        self.save(self.dealer.recognise(entering.mark(self.phone)))

    def row_of_pad(self, shown, rows_before):
        """The line of the phone's list that stands for what is on the pad."""
        listed = [row["id"] for row in self.screen.rows]
        added = set(listed) - {row["id"] for row in rows_before}
        known = self.intent.rows_with(self.player.name, shown)
        unknown = [row for row in listed if not self.intent.knows(row)]
        found = [row for row in (*added, self.screen.row, *known, *unknown) if row in listed]
        assert found, "What was tapped is not on the phone's list."
        return found[0]

    @property
    def number(self):
        return int(re.sub(r"\D", "", self.screen.heading) or 0)

    def save(self, deal, impossible=False):
        before = self.screen.rows
        screen = entering.finish(self.player, deal, impossible)
        row = self.row_of_pad(deal, before)
        mends = row in self.intent.on_its_way
        kind = "mend" if mends else "correction" if screen.corrects else "deal"
        self.note("save impossible" if impossible else f"save {kind}", f"{deal} as {self.number}")
        self.intent.save(self.player.name, row, deal, self.number, screen.corrects, impossible)
        self.phone.save()

    def on_row(self, row, action):
        self.log[-1] += f" {row['title']};"
        action(row["id"])

    def open_slip(self):
        rows = self.screen.rows
        asking = [row for row in rows if row["state"] in ("conflict", "refused")]
        self.on_row(self.random.choice(asking or rows), self.phone.open_slip)

    def discard(self):
        row = self.random.choice(self.screen.rows)
        if not self.intent.knows(row["id"]):  # changes that became a correction: look first
            return self.on_row(row, self.phone.open_slip)
        self.note(f"discard {row['state']}")
        self.intent.discard(row["id"])
        return self.on_row(row, self.phone.discard_slip)

    def open_stored(self):
        self.phone.open_deal(self.random.choice(self.screen.deals[-2:]))

    def correct(self):
        self.phone.correct_open_deal()
        if self.player.look().view == "pad" and self.random.random() < 0.7:
            self.fill_in()

    def remove(self):
        deal = self.recognise(self.screen.stored)
        self.phone.remove_open_deal()
        if self.player.look().view == "elsewhere":  # it would change the later deals
            self.phone.press("Make the change")
            self.player.look()
        if re.search(r"Deal \d+ is removed", self.screen.notice):
            self.note("removed", deal)
            self.intent.remove(deal)

    def answer(self):
        screen, intent = self.screen, self.intent
        mine, rival = self.recognise(screen.mine), self.recognise(screen.stored)
        reason = re.sub(r"\d+", "N", screen.notice.split(" Yours")[0])
        self.note(f"asked: {reason}", f"{mine} against {rival}")
        assert screen.row in intent.on_its_way, "The page asks about a deal that is settled."
        assert mine in (None, intent.on_its_way[screen.row].deal), "That is not what was saved."
        weights = {"Keep": 3, "Discard": 1, "Use": 3, "Save": 4 * (mine != rival), "Change": 1}
        if mine == rival:
            weights["Change"] = 0
        answer = self.choose({a: weights.get(a.split()[0], 0) for a in screen.answers})
        self.note(re.sub(r"\d+", "N", answer))
        self.phone.press(answer)
        if "iscard" in answer:
            intent.discard(screen.row)
        elif answer.startswith("Use"):
            intent.use_mine(screen.row, rival)
        elif answer.startswith("Save"):
            intent.save_as(screen.row, int(answer.split()[-1]), screen.followers)
