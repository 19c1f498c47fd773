"""Two players who do whatever their screens allow, in an order that a seed decides."""

import re
from collections import Counter, defaultdict
from random import Random

from tests.browser.walk.deals import Dealer, sweeps_in
from tests.browser.walk.entering import Entering, mark
from tests.browser.walk.intent import Intent
from tests.browser.walk.own_piles import PileIntent, handed_in_on, is_own_pile
from tests.browser.walk.player import Player
from tests.phone.browsers.chromium import PLAIN_HOST
from tests.phone.match_screens import OPEN_PAD, UNDO_CHANGE
from tests.records import record

STEPS = 22


class Walk:
    def __init__(self, seed, new_phone, server):
        self.random = random = Random(seed)
        game, sides = random.choice(["kasino", "karusele"]), random.choice([2, 2, 3])
        host = random.choice([PLAIN_HOST, PLAIN_HOST, "127.0.0.1"])
        own_points = random.choice(
            [{}, {"worth": {"10D": 3, "cards": 3, "sweep": 2}, "sweeps": "count"}]
        )
        match = record(game, sides=sides, target=1000, **own_points)
        self.server, self.links = server, server.new_match(match)
        self.dealer, self.intent = Dealer(random, match), Intent()
        self.piles = PileIntent()
        self.uses_own_piles = seed % 2 == 1
        self.is_stopped = False
        self.on_the_table = {}  # by number: the deal whose piles the sides are counting
        self.left_on_pad = {}  # by phone and deal: what the pad showed after the last tap
        self.players = [Player(name, new_phone(host), server, self.links) for name in "AB"]
        self.player = self.players[0]
        # Each walk overdoes some steps, so that rare runs of them come up.
        self.habits = defaultdict(lambda: random.choice([0.5, 1, 1, 3]))
        self.log, self.tally = [f"Seed {seed}: {game}, {sides} sides, on {host}"], Counter()

    def run(self):
        for player in self.players:
            self.take(player)
            if self.uses_own_piles:
                self.do(self.open_piles)
            if trouble := self.random.choice([None, self.go_offline, self.lose_replies]):
                self.do(trouble)
        for _ in range(STEPS):
            if self.random.random() < 0.4:
                self.take(self.players[self.player is self.players[0]])
            self.do(self.choose({s: odds * self.habits[s] for s, odds in self.steps().items()}))
        self.log.append("Both phones settle what is left.")
        self.settle_everything()
        match, handed_in = self.on_the_server()
        self.piles.check_at_the_end(handed_in)
        stored = match["deals"]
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
            steps[self.enter] = 7 / (1 + len(screen.deals) / 2)
            steps |= self.steps_on_slips()
            steps[self.open_stored] = 4 * (connected and bool(screen.deals))
            steps[self.open_piles] = 5 * (connected and self.uses_own_piles)
            if screen.view == "board" and connection == "online":
                steps |= {self.substitute: 3, self.stop_for_a_while: 1}
                steps[self.come_or_go] = 4 * (not self.uses_own_piles)
                steps[self.set_dealer] = 0.5 * (not screen.rows)  # waiting deals hide the dealer
        elif screen.view == "piles":
            steps |= {self.open_own_pile: 10, self.whole_instead: 2.5, self.back_arrow: 1}
            steps |= self.steps_on_slips()
            steps[self.save_piles] = 12 * (connected and bool(self.deal_of_piles()))
        elif screen.view == "pad":
            steps |= {self.fill_in: 8, self.back_arrow: 2}
        elif screen.view == "conflict":
            steps |= {self.answer: 9, self.back_arrow: 1}
        elif screen.view == "deal":
            steps |= {self.correct: 14 * connected, self.remove: 7 * connected, self.back_arrow: 1}
        else:
            steps = {self.reopen: 1} if connected else {self.reopen: 1, self.go_online: 3}
        return steps

    def steps_on_slips(self):
        rows = bool(self.screen.rows)
        asks = any(row["state"] in ("conflict", "refused") for row in self.screen.rows)
        return {self.open_slip: 3 * rows + 9 * asks, self.discard: 2.5 * rows}

    def settle_everything(self):
        for player in self.players:
            self.take(player)
            if player.connection != "online":
                self.do(self.go_online)
            if self.screen.view != "board":
                self.do(self.reopen)
            for _ in range(60):
                view = self.screen.view
                if view in ("board", "piles") and not self.screen.rows:
                    break
                ways = dict.fromkeys(("board", "piles"), self.open_slip)
                ways |= {"pad": self.finish, "conflict": self.answer}
                self.do(ways[view])
            else:
                raise AssertionError("The list on this phone cannot be emptied.")

    @property
    def phone(self):
        return self.player.phone

    @property
    def screen(self):
        return self.player.screen

    @property
    def seats(self):
        return [name for (name,) in self.server.state(self.links["key"])["record"]["sides"]]

    @property
    def entering(self):
        return Entering(self.player, self.dealer)

    def on_the_server(self):
        """The match's record, and the piles that are handed in."""
        key = self.links["key"]
        match = self.server.state(key)["record"]
        return match, handed_in_on(self.server, key, match) if self.uses_own_piles else []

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
            self.piles.see_list(self.player.name, screen.rows)
        self.log[-1] += f" -> {[(row['title'], row['state']) for row in screen.rows]}"
        if self.piles.standing and not self.is_stopped:  # a stopped match shows no piles
            self.piles.check_none_is_lost(*self.on_the_server())

    def note(self, kind, detail=""):
        self.tally[kind] += 1
        self.log[-1] += f" {kind} {detail}".rstrip() + ";"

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
        self.phone.tap(OPEN_PAD)  # it leads to the piles, once one is handed in
        if self.player.look().view == "pad" and self.random.random() < 0.85:
            self.fill_in()

    def fill_in(self):
        if self.screen.pad["isOwnPile"]:
            return self.fill_in_own_pile()
        random, name = self.random, self.player.name
        deal = shown = self.deal_on_pad()
        known = None if shown else self.deal_known_to_others()
        impossible = not known and random.random() < 0.1
        if (name, shown) not in self.intent.begun or random.random() < 0.2:
            deal = known or self.dealer.deal(self.sides_on_pad, "check" if impossible else None)
            before = self.screen.rows
            if shown:
                self.phone.clear_pad()
            self.entering.begin(deal)
            self.left_on_pad[name, deal] = self.entering.content()
            self.intent.begin(name, self.row_of_pad(shown, before), deal, shown)
            self.note("a deal that others have entered" if known else f"by {deal.way}", deal)
            if deal.begun_as != deal.way:
                self.note("switch half-way", f"from {deal.begun_as}")
            if not known and random.random() < 0.15:
                return self.note("leave half entered")
        return self.save(deal, impossible and deal.way == "check")

    def deal_known_to_others(self):
        """Sometimes: the deal that the other phone has saved, or that is being counted."""
        name, number = self.player.name, self.number
        deal = self.intent.entered_elsewhere(name, number) or self.on_the_table.get(number)
        is_chosen = deal and len(deal.piles) == self.sides_on_pad and self.random.random() < 0.5
        return deal if is_chosen and self.intent.may_save(name, deal, number) else None

    def deal_on_pad(self):
        """A deal that this phone has only begun must be as it was left."""
        name, deal = self.player.name, self.dealer.recognise(mark(self.screen.pad))
        if (name, deal) in self.intent.begun:
            now, left = self.entering.content(), self.left_on_pad[name, deal]
            assert now == left, f"{deal} has changed from {left} to {now}."
        return deal

    def finish(self):
        if self.screen.pad["isOwnPile"]:
            self.hand_in()
        else:
            self.save(self.deal_on_pad())

    def row_of_pad(self, shown, rows_before):
        """The line of the phone's list that stands for the deal on the pad."""
        listed = [row["id"] for row in self.screen.rows if not is_own_pile(row)]
        added = set(listed) - {row["id"] for row in rows_before}
        known = self.intent.rows_with(self.player.name, shown)
        unknown = [row for row in listed if not self.intent.knows(row)]
        found = [row for row in (*added, self.screen.row, *known, *unknown) if row in listed]
        assert found, "What was tapped is not on the phone's list."
        return found[0]

    @property
    def number(self):
        found = re.match(r"Deal (\d+)", self.screen.heading)
        return int(found[1]) if found else 0

    @property
    def sides_on_pad(self):
        """A pad that has not heard of a change of players still has the earlier ones."""
        return len(self.screen.pad["piles"])

    def save(self, deal, impossible=False):
        name, before = self.player.name, self.screen.rows
        corrects = "correction" in self.entering.finish(deal, impossible).pad["saves"]
        self.left_on_pad[name, deal] = self.entering.content()
        row = self.row_of_pad(deal, before)
        kind = "mend" if row in self.intent.on_its_way else "correction" if corrects else "deal"
        self.note("save impossible" if impossible else f"save {kind}", f"{deal} as {self.number}")
        if deal.way == "eye" and max(map(len, deal.most)) > 1:
            self.note("with a tie")
        self.intent.save(name, row, deal, self.number, corrects, impossible)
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
        intent = self.piles if is_own_pile(row) else self.intent
        if not intent.knows(row["id"]):  # changes that became a correction: look first
            return self.on_row(row, self.phone.open_slip)
        self.note(f"discard {row['state']}{' pile' * is_own_pile(row)}")
        intent.discard(row["id"])
        return self.on_row(row, self.phone.discard_slip)

    def open_stored(self):
        self.phone.open_deal(self.random.choice(self.screen.deals[:2]))

    def correct(self):
        self.phone.correct_open_deal()
        if self.player.look().view == "pad" and self.random.random() < 0.7:
            self.fill_in()

    def remove(self):
        deal = self.dealer.recognise(self.screen.stored)
        self.phone.remove_open_deal()
        if self.player.look().view == "elsewhere":  # it would change the later deals
            self.phone.press("Make the change")
            self.player.look()
        if re.search(r"Deal \d+ is removed", self.screen.notice):
            self.note("removed", deal)
            self.intent.remove(deal)

    # The table's own game

    def substitute(self):
        """Never for Aino, by whose pile the deals are known."""
        seat, newcomer = self.random.randrange(1, len(self.seats)), f"Guest {self.tally['steps']}"
        self.piles.set_aside(self.on_the_server()[1])
        self.phone.change_players("substitute", leaving=self.seats[seat], newcomer=newcomer)
        self.intent.fresh.clear()

    def come_or_go(self):
        """The third player leaves, or a new one joins. Sometimes that is undone."""
        self.intent.fresh.clear()
        earlier = self.on_the_server()[0].get("earlier", [])
        self.phone.open_ways_to_change()
        can_undo = self.phone.shows(UNDO_CHANGE)
        # If the one who has just joined leaves again, the site takes that as an undo by itself.
        has_just_joined = earlier and len(earlier[-1]["sides"]) < len(self.seats)
        if can_undo and (has_just_joined or self.random.random() < 0.5):
            self.note("undo a change")
            self.phone.tap(UNDO_CHANGE)
        elif len(self.seats) == 3:
            self.note("leave")
            self.phone.choose_change("leave", leaving=self.seats[2])
        else:
            self.note("join")
            self.phone.choose_change("join", newcomer=f"Guest {self.tally['steps']}")

    def set_dealer(self):
        self.phone.set_dealer(self.random.choice(self.seats))

    def stop_for_a_while(self):
        """Whatever waits on the other phone arrives meanwhile."""
        stopper, ways = self.player, ["last-deal", "put-away"]
        totals = self.server.state(self.links["key"])["score"]["totals"]
        how = self.random.choice(ways + ["here"] * (totals.count(max(totals)) == 1))
        self.note(how)
        self.phone.stop_early(how)
        self.is_stopped = True
        self.player.look()
        self.take(self.players[stopper is self.players[0]])
        self.do(self.go_online)
        self.take(stopper)
        if self.phone.shows(".finish"):
            self.phone.from_menu("Play to the end after all")
        elif how == "put-away":
            self.phone.press("Take it up again")
        else:
            self.phone.stop_early("resume")
        self.is_stopped = False

    # Own piles

    def open_piles(self):
        self.phone.from_menu("Enter each pile on its own phone")

    def open_own_pile(self):
        """Mostly the player's own, but sometimes one that the other phone may enter too."""
        own, handed_in = self.players.index(self.player), [pile.side for pile in self.handed_in()]
        odds = {side: 1 if side in handed_in else 2 for side in range(len(self.seats))}
        odds[own] += 2
        self.phone.open_own_pile(self.choose(odds))
        if self.player.look().view == "pad" and self.random.random() < 0.9:
            self.fill_in()

    def whole_instead(self):
        self.phone.press("Enter the whole deal on this phone instead")
        if self.player.look().view == "pad":
            self.fill_in()

    def fill_in_own_pile(self):
        random, name, shown = self.random, self.player.name, self.entering.own_pile()
        if (name, shown) in self.piles.begun and random.random() < 0.7:
            return self.hand_in()
        accepts_the_rest = shown.point_cards is None and random.random() < 0.6
        deal = self.deal_on_the_table(unlike=shown)
        pile = deal.piles[shown.side]
        if accepts_the_rest:
            self.entering.add_sweeps([pile])
        else:
            if shown.point_cards:
                self.phone.clear_pad()
            self.entering.enter_own_pile(deal, shown.side)
        tapped = self.entering.own_pile()
        assert tapped.point_cards is None or tapped == pile, f"{pile} is shown as {tapped}."
        if tapped != shown:
            self.piles.begin(name, self.row_of_own_pile(shown), tapped, shown)
            if tapped == pile and random.random() < 0.15:
                return self.note("leave a pile unsaved", tapped)
        return self.hand_in()

    def deal_on_the_table(self, unlike):
        """A player who changes a pile has counted again, and then the others' may be wrong."""
        deal = self.on_the_table.get(self.number)
        is_current = deal and self.intent.may_save(self.player.name, deal, self.number)
        if not is_current or unlike in deal.piles or self.random.random() < 0.15:
            deal = self.on_the_table[self.number] = self.dealer.deal_for_own_piles(
                self.sides_on_pad
            )
        return deal

    def row_of_own_pile(self, shown):
        """None if the pad shows a pile that is not on the phone's list."""
        title = f"Deal {self.number}: your own pile"
        listed = [row["id"] for row in self.screen.rows if row["title"] == title]
        known = self.piles.rows_with(self.player.name, shown)
        unknown = [row for row in listed if not self.piles.knows(row)]
        return next((row for row in (self.screen.row, *known, *unknown) if row in listed), None)

    def hand_in(self):
        pile = self.entering.own_pile()
        row = self.row_of_own_pile(pile)
        kind = "the rest" if pile.point_cards is None else "a pile"
        self.note(f"{'mend' if row in self.piles.on_its_way else 'hand in'} {kind}", pile)
        self.piles.save(self.player.name, row, pile)
        self.phone.save()

    def handed_in(self):
        return [self.dealer.read_pile(line) for line in self.screen.handed_in]

    def deal_of_piles(self):
        """The deal that the piles on the page make, if this player would save it."""
        deal = self.screen.saves_piles and self.dealer.deal_with(self.handed_in())
        return deal if deal and self.intent.may_save(self.player.name, deal, self.number) else None

    def save_piles(self):
        deal, number, sweeps = self.deal_of_piles(), self.number, sweeps_in(self.handed_in())
        self.phone.save_own_piles()
        if "Look" in self.player.look().notice:
            return self.note("told to look again")
        self.dealer.joined.append((deal, sweeps))
        self.intent.save_from_piles(self.player.name, deal, number)
        return self.note("saved from the piles", f"{deal} as {number}")

    # The page that asks which version is right

    def answer(self):
        screen = self.screen
        reason = re.sub(r"\d+", "N", screen.notice.split(" Yours")[0])
        self.note(f"asked: {reason}", ", ".join(map(str, self.handed_in())))
        if screen.my_pile:
            self.answer_about_pile()
        else:
            self.answer_about_deal()

    def press_one(self, weights):
        answer = self.choose({a: weights.get(a.split()[0], 0) for a in self.screen.answers})
        self.note(re.sub(r"\d+", "N", answer))
        self.phone.press(answer.split("\n")[0])
        return answer

    def answer_about_deal(self):
        screen, intent, handed_in = self.screen, self.intent, self.handed_in()
        mine, rival = self.dealer.recognise(screen.mine), self.dealer.recognise(screen.stored)
        self.log[-1] += f" {mine} against {rival};"
        assert screen.row in intent.on_its_way, "The page asks about a deal that is settled."
        save = intent.on_its_way[screen.row]
        assert mine in (None, save.deal), "That is not what was saved."
        differs = mine != rival
        weights = {"Keep": 3, "Discard": 1, "Use": 3, "Save": 4 * differs, "Change": 1 * differs}
        answer = self.press_one(weights | {"It": 4 * differs})
        if "iscard" in answer:
            intent.discard(screen.row)
        elif "before the change" in answer:
            intent.save_before_change(screen.row)
        elif "after the change" in answer:
            intent.save_as(screen.row, screen.next_number, with_followers=True)
        elif answer.startswith("Use") and handed_in:
            self.piles.set_aside(handed_in)
            intent.save_as(screen.row, save.number, with_followers=False)
        elif answer.startswith("Use"):
            intent.use_mine(screen.row, rival)
        elif answer.startswith("Save"):
            intent.save_as(screen.row, int(answer.split()[-1]), screen.followers)

    def answer_about_pile(self):
        screen, piles, handed_in = self.screen, self.piles, self.handed_in()
        assert screen.row in piles.on_its_way, "The page asks about a pile that is settled."
        mine = self.dealer.read_pile(screen.my_pile)
        assert mine == piles.on_its_way[screen.row].pile, "That is not what was handed in."
        weights = {"Keep": 3, "Discard": 1, "Use": 3, "Save": 3, "Change": 1, "Correct": 1}
        answer = self.press_one(weights | {"It": 3})
        if "iscard" in answer:
            piles.discard(screen.row)
        elif answer.startswith(("Use", "Save", "It")):
            piles.set_aside(handed_in)
            piles.send_again(screen.row)
        elif answer.startswith("Correct") and self.player.look().view == "pad":
            self.fill_in()
