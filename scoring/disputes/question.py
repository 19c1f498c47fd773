"""What has been tapped on the referee's page. All of it is in the page's address."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.http import QueryDict

from referee.cards import Card, Cards
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.rules import write_rules
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from scoring.disputes.addresses import address, read_cards, read_line_up, read_rules, rules_query
from scoring.matches.forms.start import LINE_UPS, line_up_of
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.web.forms import whole_number

OTHER_BUILDS = ("theirs", "theirs2", "theirs3")
PLAIN_ZONES = ("play", "take", "table")
ZONES = (*PLAIN_ZONES, "build", "hand", "mine", *OTHER_BUILDS)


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

    @classmethod
    def read(cls, query: QueryDict) -> "Question":
        line_up = read_line_up(query)
        rules = read_rules(query, len(LINE_UPS[line_up]))
        # A switch of game must not bring along what the new one has no place for.
        names = PLAIN_ZONES if "switch" in query and not rules.builds else ZONES
        zones = {name: read_cards(query, name) for name in names}
        if "switch" in query or "apply" in query:
            zones = {name: tuple(c for c in zones[name] if c in rules.pack) for name in zones}
        zones["play"] = zones["play"][:1]
        match = whole_number(query.get("match"))
        whole, last_hand = (
            query.get(name) in ("1", "on", "true") for name in ("whole", "last_hand")
        )
        return cls(rules, zones, whole, last_hand, line_up, match)

    @classmethod
    def about(cls, position: Position, move: Move) -> "Question":
        named = {*move.take, *move.build}
        zones = {
            "table": tuple(card for card in position.table if card not in named),
            "hand": position.hand or (),
            "mine": next((build.cards for build in position.builds if build.mine), ()),
            **dict(
                zip(OTHER_BUILDS, (b.cards for b in position.builds if not b.mine), strict=False)
            ),
            "play": (move.play,),
            "take": move.take,
            "build": move.build,
        }
        return cls(position.rules, zones, position.whole_table, position.last_hand)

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
        builds = [Build(self[zone], zone == "mine") for zone in ("mine", *OTHER_BUILDS)]
        built = {card for build in builds for card in build.cards}
        named = (card for card in (*self["take"], *self["build"]) if card not in built)
        return Position(
            self.rules,
            tuple(dict.fromkeys((*named, *self["table"]))),
            tuple(build for build in builds if build.cards),
            tuple(dict.fromkeys(self["play"] + self["hand"])) if self["hand"] else None,
            self.last_hand,
            self.whole,
        )

    @property
    def move(self) -> Move | None:
        """A lone played card is a trail only once something is known of the table."""
        if self.play is None or not (self.whole or self.position.everything):
            return None
        return Move(self.play, self["take"], self["build"])

    def faults(self) -> list[Fault]:
        both = [Fault(Code.TAKE_AND_BUILD)] if self["take"] and self["build"] else []
        return [*self.position.faults(self.play), *both]

    def with_move(self, move: Move) -> "Question":
        return replace(self, zones=Question.about(self.position, move).zones)

    def in_match(self, book: Scorebook) -> "Question":
        return replace(self, line_up=line_up_of(book.record.sides), match=book.match.pk)

    def has_rules_of(self, match: Match) -> bool:
        return bool(write_rules(self.rules) == match.setup["rules"])

    @property
    def sides(self) -> int:
        return len(LINE_UPS[self.line_up])

    def kept(self) -> dict[str, object]:
        """What the page carries along unseen."""
        players = "" if self.line_up == "2" else self.line_up
        return {**rules_query(self.rules, self.sides), "players": players, "match": self.match}

    def rulebook(self) -> str:
        return address("rulebook", self.kept())

    def query(self) -> dict[str, object]:
        cards = {zone: ",".join(self[zone]) for zone in ZONES}
        return {**self.kept(), **cards, "whole": int(self.whole), "last_hand": int(self.last_hand)}

    def address(self) -> str:
        return address("ask", self.query())
