"""What has been tapped on the referee's page. All of it is in the page's address."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.http import QueryDict

from referee.cards import Card, Cards, without
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.moves import BUILD_VALUES
from referee.games.parts.builds import Duty
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from scoring.disputes.addresses import (
    address,
    read_cards,
    read_deals,
    read_line_up,
    read_rules,
    rules_query,
)
from scoring.matches.line_ups import LINE_UPS, line_up_of
from scoring.matches.scorebook import Scorebook
from scoring.web.forms import whole_number

OWN_BUILDS = ("mine", "mine2")
OTHER_BUILDS = ("theirs", "theirs2", "theirs3")
PLAIN_ZONES = ("play", "take", "table")
ZONES = (*PLAIN_ZONES, "build", "hand", "mine", *OTHER_BUILDS, "mine2")
WITH_VALUES = ("build", *OWN_BUILDS, *OTHER_BUILDS)


def zones_of(rules: Rules) -> tuple[str, ...]:
    if rules.builds is None:
        return PLAIN_ZONES
    return ZONES if rules.builds.duty is Duty.HOLD else ZONES[:-1]


@dataclass(frozen=True)
class Question:
    rules: Rules
    zones: Mapping[str, Cards] = field(default_factory=dict)
    whole: bool = False
    last_hand: bool = False
    line_up: str = "2"
    """No verdict depends on it, but the rulebook and the default for sweeps do."""
    match: int | None = None
    """A number and no key, so that the address is safe to send to anyone."""
    values: Mapping[str, int] = field(default_factory=dict)
    """Announced for the builds, by zone. Without one, a build is worth its sum."""
    deals: int | None = None

    @classmethod
    def read(cls, query: QueryDict) -> "Question":
        line_up = read_line_up(query)
        rules = read_rules(query, len(LINE_UPS[line_up]))
        # Other rules must not bring along what they have no place for.
        changed = "switch" in query or "apply" in query
        names = zones_of(rules) if changed else ZONES
        zones = {name: read_cards(query, name, rules) for name in names}
        announced = not changed or (rules.builds and rules.builds.announced)
        values = {
            zone: value
            for zone in WITH_VALUES
            if announced and zones.get(zone)
            if (value := whole_number(query.get(f"{zone}-value"))) and value in BUILD_VALUES
        }
        if changed:
            zones = {name: tuple(c for c in zones[name] if c in rules.pack) for name in zones}
        zones["play"] = zones["play"][:1]
        match = whole_number(query.get("match"))
        whole, last_hand = (
            query.get(name) in ("1", "on", "true") for name in ("whole", "last_hand")
        )
        return cls(rules, zones, whole, last_hand, line_up, match, values, read_deals(query))

    @classmethod
    def about(cls, position: Position, move: Move) -> "Question":
        builds = {
            **dict(zip(OWN_BUILDS, (b for b in position.builds if b.mine), strict=False)),
            **dict(zip(OTHER_BUILDS, (b for b in position.builds if not b.mine), strict=False)),
        }
        zones = {
            "table": without(position.table, without(move.named, position.built)),
            "hand": position.hand or (),
            **{zone: build.cards for zone, build in builds.items()},
            "play": (move.play,),
            "take": move.take,
            "build": move.build,
        }
        total = position.rules.values.total
        values = {zone: b.value for zone, b in builds.items() if b.value != total(b.cards)}
        values |= {"build": move.value} if move.value else {}
        return cls(position.rules, zones, position.whole_table, position.last_hand, values=values)

    def __getitem__(self, zone: str) -> Cards:
        if zone not in ZONES:
            raise KeyError(zone)
        return self.zones.get(zone, ())

    @property
    def play(self) -> Card | None:
        return next(iter(self["play"]), None)

    @cached_property
    def position(self) -> Position:
        """Whatever a move names lies on the table, and the played card was in the hand."""
        total = self.rules.values.total
        builds = tuple(
            Build(self[zone], self.values.get(zone) or total(self[zone]), zone in OWN_BUILDS)
            for zone in (*OWN_BUILDS, *OTHER_BUILDS)
            if self[zone]
        )
        named = without(self["take"] + self["build"], (c for build in builds for c in build.cards))
        return Position(
            self.rules,
            self.rules.pack.at_most((*named, *self["table"])),
            builds,
            self["play"] + without(self["hand"], self["play"]) if self["hand"] else None,
            self.last_hand,
            self.whole,
        )

    @property
    def move(self) -> Move | None:
        """A lone played card is a trail only once something is known of the table."""
        if self.play is None or not (self.whole or self.position.everything):
            return None
        return Move(self.play, self["take"], self["build"], self.values.get("build"))

    def faults(self) -> list[Fault]:
        both = [Fault(Code.TAKE_AND_BUILD)] if self["take"] and self["build"] else []
        return [*self.position.faults(self.play), *both]

    def with_move(self, move: Move) -> "Question":
        asked = Question.about(self.position, move)
        return replace(self, zones=asked.zones, values=asked.values)

    def in_match(self, book: Scorebook) -> "Question":
        line_up, deals = line_up_of(book.record.sides), book.record.max_deals
        return replace(self, line_up=line_up, match=book.match.pk, deals=deals)

    @property
    def sides(self) -> int:
        return len(LINE_UPS[self.line_up])

    def kept(self) -> dict[str, object]:
        """What the page carries along unseen."""
        players = "" if self.line_up == "2" else self.line_up
        of_match = {"players": players, "match": self.match, "deals": self.deals}
        return {**rules_query(self.rules, self.sides), **of_match}

    def rulebook(self) -> str:
        return address("rulebook", self.kept())

    def query(self) -> dict[str, object]:
        cards = {zone: ",".join(self[zone]) for zone in ZONES}
        values = {f"{zone}-value": value for zone, value in self.values.items()}
        flags = {"whole": int(self.whole), "last_hand": int(self.last_hand)}
        return {**self.kept(), **cards, **values, **flags}

    def address(self) -> str:
        return address("ask", self.query())
