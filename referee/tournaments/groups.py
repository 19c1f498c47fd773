"""Groups that each play a round robin, and the bracket that they lead to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise, product, starmap

from referee.tournaments.knockout import bracket_order
from referee.tournaments.matching import cheapest_matching
from referee.tournaments.records import Round, Table, Tournament

EARLIER = 128
"""What a meeting of group mates weighs against one in the round after."""


def with_groups(tournament: Tournament) -> Tournament:
    """Whoever has no group joins the smallest. A whole list is so dealt out to and fro."""
    if not (count := tournament.settings.groups):
        return tournament
    sizes = Counter(e.group for e in tournament.entrants if not e.withdrawn)
    entrants = []
    for entrant in tournament.entrants:
        if (group := entrant.group) is None:
            group = min(range(1, count + 1), key=lambda g: (sizes[g], -g if sizes[g] % 2 else g))
            sizes[group] += not entrant.withdrawn
        entrants.append(entrant._replace(group=group))
    return replace(tournament, entrants=tuple(entrants))


def each_group(tournament: Tournament) -> list[Tournament]:
    """Each as a round robin of its own. Without groups, the whole field is the only one."""
    settings, listed = tournament.settings, tournament.by_id
    if not settings.groups:
        return [tournament]
    rounds = defaultdict[int | None, list[Round]](list)
    for round_ in tournament.main_rounds:
        tables = defaultdict[int | None, list[Table]](list)
        for table in round_.tables:
            tables[listed[table.entrants[0]].group].append(table)
        for group, its in tables.items():
            if not all(table.rests for table in its):
                rounds[group].append(Round(tuple(its)))
    own = replace(settings, groups=None, cut=settings.cut and settings.cut // settings.groups)
    return [
        Tournament(
            own,
            tuple(entrant for entrant in tournament.entrants if entrant.group == group),
            tuple(rounds[group]),
            tuple(given for given in tournament.penalties if listed[given.entrant].group == group),
            tournament.play_offs,
        )
        for group in range(1, settings.groups + 1)
    ]


def mates_apart(tiers: Sequence[Sequence[int]], groups: Mapping[int, int | None]) -> list[int]:
    """The seeding: the groups' winners, then the runners-up, and so on.

    Below the winners, those of one tier change places so that group mates meet as late as can be.
    """
    seeds = list(chain(*tiers))
    lines = {seed: line for line, seed in enumerate(bracket_order(len(seeds)))}
    depths = range(1, len(lines).bit_length())
    mates = Counter[tuple[int | None, int, int]]()  # in each part of the bracket, of each size

    def count(places: range, step: int) -> None:
        for place, depth in product(places, depths):
            mates[groups[seeds[place]], depth, lines[place] >> depth] += step

    def meetings(entrant: int, place: int) -> int:
        near = (mates[groups[entrant], depth, lines[place] >> depth] for depth in depths)
        return sum(found * EARLIER ** (len(depths) - n) for n, found in enumerate(near))

    def seat(tier: Sequence[int], places: range) -> None:
        """Where it makes no difference, they keep their order."""
        size = len(tier)
        edges = [
            (one, size + other, meetings(tier[one], places[other]) * size**3 + (one - other) ** 2)
            for one, other in product(range(size), repeat=2)
        ]
        for one, other in cheapest_matching(2 * size, edges):
            seeds[places[other - size]] = tier[one]
        count(places, 1)

    winners, *others = starmap(range, pairwise([0, *accumulate(map(len, tiers))]))
    count(winners, 1)
    for tier, places in zip(tiers[1:], others, strict=True):
        seat(tier, places)
    # Where the tiers do not line up with the bracket, an early one can leave a later no room.
    for tier, places in [*zip(tiers[1:], others, strict=True)] * 2 * (len(lines) > len(seeds)):
        count(places, -1)
        seat(tier, places)
    return seeds
