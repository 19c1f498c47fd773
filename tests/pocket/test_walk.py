"""Two phones play, follow, correct and delete at random, and restore each other's backups."""

import base64
import os
import re
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from random import Random

import pytest

from tests.pocket.stored import stored_matches
from tests.records import record

pytestmark = pytest.mark.slow

SCRIPT = Path(__file__).with_name("walk.js").read_text()
SCRIPT += "return walk[arguments[0]](...[...arguments].slice(1));"
SEEDS = [int(seed) for seed in os.environ.get("KASINO_TEST_POCKET_WALKS", "1").split()]
STEPS = 120
TABLES = ("2H 5C KD 9S", "3H 6C QD 8S", "4H 7C JD 10S")
SENTENCES = {
    "added": r"(\d+) match(?: was|es were) restored",
    "updated": r"(\d+) match(?: was|es were) brought up to date",
    "beside": r"(\d+) match(?:es)? had gone another way",
    "here": r"(\d+) match(?: was|es were) here already",
    "slips": r"(\d+) deals? that (?:is|are) not scored yet came along",
}


class Player:
    """Each public method but `stored` is something to do with a match."""

    def __init__(self, phone, random, numbers):
        self.phone, self.random, self.numbers = phone, random, numbers
        self.left_behind = defaultdict(set)
        """By match: the slips and the states of followed deals that this phone has gone on from."""

    def stored(self):
        found = self.phone.run(SCRIPT, "stored")
        return stored_matches(base64.b64decode(found["database"]), found["storage"])

    def _send(self, key, path, button, **fields):
        return self.phone.run(SCRIPT, "send", f"m/{key}/{path}", button, fields)

    def _type_new_points(self, key, path):
        self.phone.open(f"/m/{key}/{path}")
        self.phone.sees_pad()
        self.phone.type_points(*divmod(next(self.numbers), 9))

    def leave_a_deal_unsaved(self, key, match):
        self._type_new_points(key, f"deals/{len(match.deals) + 1}/enter/")

    def leave_a_correction_unsaved(self, key, match):
        typed = [n for n, deal in enumerate(match.deals, 1) if isinstance(deal, tuple)]
        if typed:
            self._type_new_points(key, f"deals/{self.random.choice(typed)}/edit/")
        return bool(typed)

    def _save(self):
        self.phone.save()
        self.phone.wait_for(".totals")

    def score(self, key, match):
        self.leave_a_deal_unsaved(key, match)
        self._save()

    def correct(self, key, match):
        if self.leave_a_correction_unsaved(key, match):
            self._save()

    def discard(self, key, match):
        if match.slips:
            self.phone.open(f"/m/{key}/")
            self.phone.run("window.confirm = () => true")
            self.phone.tap(".slip [data-discard]")

    def remove(self, key, match):
        if match.deals:
            self._send(key, f"deals/{len(match.deals)}/", ".dock .danger")

    def follow(self, key, match, cards=None):
        if not match.followed:
            table = self.random.choice(TABLES).replace(" ", ",")
            self._send(key, "follow/opening/", "main .button--main", table=table)
        choices = [self.random.random() for _ in range(cards or self.random.randint(1, 3))]
        self.phone.run(SCRIPT, "play", f"m/{key}/follow/", choices)

    def follow_to_the_end(self, key, match):
        self.follow(key, match, cards=48)
        assert self._send(key, "follow/", "[action$='/enter/'] .button--main, [name=as_next]")

    def undo(self, key, _match):
        self._send(key, "follow/", "[formaction$='/undo/']")

    def abandon(self, key, _match):
        self._send(key, "follow/", "[formaction$='/abandon/']")

    def pass_the_deal(self, key, _match):
        self._send(key, "dealer/", "[name=person]:not([aria-current])")

    def delete(self, key, _match):
        assert self._send(key, "delete/", "main button.danger")


WEIGHTS = {
    Player.score: 8,
    Player.correct: 3,
    Player.remove: 2,
    Player.leave_a_deal_unsaved: 5,
    Player.leave_a_correction_unsaved: 4,
    Player.discard: 2,
    Player.follow: 12,
    Player.follow_to_the_end: 1,
    Player.undo: 5,
    Player.abandon: 4,
    Player.pass_the_deal: 1,
    Player.delete: 3,
}


class Walk:
    def __init__(self, phones, seed):
        self.random, self.numbers = Random(seed), count(10)
        self.players = [Player(phone, self.random, self.numbers) for phone in phones]
        self.backups = []
        self.left_behind = set()
        """On either phone."""
        self.told = Counter()

    def step(self):
        player, luck = self.random.choice(self.players), self.random.random()
        before = player.stored()
        if luck < 0.25 and self.backups:
            older = self.random.random() < 0.4
            self.restore(
                player,
                before,
                *self.backups[self.random.randrange(len(self.backups)) if older else -1],
            )
        elif luck < 0.42 and before:
            player.phone.open("/backups/")
            self.backups.append((player.phone.download("[download]"), before))
        elif len(before) < 2:
            sides = [[f"Player {next(self.numbers)}"], ["Eero"]]
            player.phone.new_match(record(sides=sides, target=200))
        else:
            self.play(player, before)

    def play(self, player, before):
        key = self.random.choice(list(before))
        [action] = self.random.choices(list(WEIGHTS), WEIGHTS.values())
        action(player, key, before[key])
        after = player.stored().get(key)
        if after is None:  # a backup may bring a deleted match back, with all that it had
            player.left_behind.pop(key, None)
            return
        gone = before[key].unfinished - after.unfinished
        player.left_behind[key] |= gone
        self.left_behind |= gone

    def restore(self, player, before, file, backed_up):
        told = restore(player.phone, file)
        after = player.stored()
        self.check_nothing_is_lost(before, backed_up, after)
        check_nothing_is_doubled(before, after)
        for key in before:
            came_back = after[key].unfinished - before[key].unfinished
            assert not came_back & player.left_behind[key]
        check_it_is_true(told, before, backed_up, after)
        self.told += told
        if self.random.random() < 0.3:
            assert set(restore(player.phone, file)) == {"here"}
            assert player.stored() == after

    def check_nothing_is_lost(self, before, backed_up, after):
        for key, match in before.items():
            assert after[key].begins_with(match)
            if match.followed and match.followed.standing:  # another phone can only put them right
                now = after[key].followed
                is_same_deal = now and sorted(now.table) == sorted(match.followed.table)
                assert is_same_deal or after[key].has_moves_of(match.followed)
        for match in [*before.values(), *backed_up.values()]:
            heirs = [one for one in after.values() if one.begins_with(match)]
            assert any(all(deal in heir.entered for deal in match.entered) for heir in heirs)
            if match.followed and match.followed.version not in self.left_behind:
                assert any(heir.has_moves_of(match.followed) for heir in heirs)
            for slip in match.slips:
                assert slip[0] in self.left_behind or any(slip in heir.slips for heir in heirs)


def restore(phone, file):
    """Gives the numbers in the message."""
    phone.restore(file)
    phone.sees("Kasino Referee")
    said = " ".join(phone.texts("main"))
    found = {name: re.search(sentence, said) for name, sentence in SENTENCES.items()}
    return Counter({name: int(number[1]) for name, number in found.items() if number})


def check_nothing_is_doubled(before, after):
    for key, match in after.items():
        deals = [*match.deals, *(points for points, _corrects in match.slips)]
        assert len(deals) == len(set(deals))
        if key not in before:
            assert not any(could_be_one(match, after[older]) for older in before)


def could_be_one(*versions):
    shorter, longer = sorted(versions, key=lambda version: len(version.history))
    if not longer.begins_with(shorter):
        return False
    if not shorter.followed:
        return True
    if any(kind == "dealer" for _at, kind in longer.history[len(shorter.history) :]):
        return False  # the moves would go to the wrong players
    return not longer.followed or longer.has_moves_of(shorter.followed)


def check_it_is_true(told, before, backed_up, after):
    names = {match.name for match in before.values()}
    new = [match for key, match in after.items() if key not in before]
    changed = [
        key
        for key, match in before.items()
        if (match.history, match.followed) != (after[key].history, after[key].followed)
    ]
    assert told["added"] == sum(match.name not in names for match in new)
    assert told["beside"] == sum(match.name in names for match in new)
    assert told["updated"] == len(changed)
    unaccounted = len(backed_up) - len(new) - len(changed) - told["here"]
    assert 0 <= unaccounted <= len(backed_up) - len({match.name for match in backed_up.values()})
    came = [
        set(one.slips) - set(before[key].slips if key in before else ())
        for key, one in after.items()
    ]
    assert told["slips"] == sum(map(len, came))


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_or_doubled_and_every_message_is_true(new_phone, seed):
    walk = Walk([new_phone(), new_phone()], seed)
    for _ in range(STEPS):
        walk.step()
    assert set(walk.told) == set(SENTENCES), "This walk misses one of the outcomes."
