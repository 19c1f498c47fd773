"""Who plays for an entrant: finding the people, respelling them, and substitutes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q

from referee.fault_codes import Code
from referee.faults import refuse
from referee.seating import Side
from scoring.matches import services as matches
from scoring.matches.models import Seat
from scoring.people import services as persons
from scoring.people.hooks import LockOrder, NameChange, around_name_change
from scoring.people.mentions import respelling_details
from scoring.people.namesakes import told_apart
from scoring.people.roster import Roster
from scoring.people.who import Who
from scoring.tournaments import signals
from scoring.tournaments.book import TournamentBook, read_line_ups
from scoring.tournaments.models import Entrant, LogMention, Player, Tournament
from scoring.tournaments.services.changes import locked, log, matches_of, opened, touch
from scoring.tournaments.tables import legs_of


def people_called(tournament: Tournament, names: Sequence[str]) -> list[Who]:
    """For players who are about to be entered.

    A name means the club's member who goes by it. If that member is entered already, or there is
    none, it is a new person.
    """
    known = Roster(signals.MEMBERS(tournament)).by_name
    taken = _playing(tournament) if known else set()

    found: dict[int, Who] = {}
    for place, name in enumerate(names):
        person = known.get(name.casefold())
        if person and person not in taken:
            found[place] = Who(person, name)
            taken.add(person)
    unknown = [place for place in range(len(names)) if place not in found]
    found.update(zip(unknown, persons.introduce(names[place] for place in unknown), strict=True))
    return [found[place] for place in range(len(names))]


def _playing(tournament: Tournament) -> set[int]:
    players = Player.objects.filter(
        entrant__tournament=tournament, entrant__withdrawn=False, until=None
    )
    return persons.counted_as(players.values_list("person", flat=True))


def change_players(
    entrant: Entrant, was: Side, names: Side, substituted: Collection[int], from_round: int
) -> None:
    """`was` holds the names that the page showed, and `names` the new ones.

    The positions in `substituted` go to other people from a round on. Any other new name is a
    respelling.
    """
    with opened(entrant.tournament) as (now, book):
        listed = book.record.by_id.get(entrant.number)
        if listed and listed.players == names and was != names:
            return  # a double click
        if listed is None or listed.players != was:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if substituted and from_round > last_round_to_join(book):
            raise refuse(Code.TOURNAMENT_CHANGED)
        others = [other.players for other in book.record.entrants if other is not listed]
        if told_apart([names], others) != [names]:
            raise refuse(Code.NAME_TAKEN)

        if substituted:
            _substitute(now, book, entrant, {n: names[n] for n in substituted}, from_round)
        for position, who in enumerate(book.line_ups.people(entrant.number)):
            if position not in substituted and who.name != names[position]:
                _respell(now, entrant, who, names[position])


def last_round_to_join(book: TournamentBook) -> int:
    """A substitute must play, or somebody who never sat at a table could be crowned."""
    return book.current if book.played_out and book.current else book.current + 1


def check_free_to_return(entrant: Entrant) -> None:
    """A player of a withdrawn entrant may have become another's substitute."""
    playing = _playing(entrant.tournament)
    for who in entrant.people():
        if who.person in playing:
            raise refuse(Code.PLAYS_ALREADY, name=who.name)


def _respell(tournament: Tournament, entrant: Entrant, who: Who, name: str) -> None:
    persons.respell(who, name)
    member = Roster(signals.MEMBERS(tournament)).respelled_into(who.person, name)
    if member and member not in _playing(tournament):
        identify(entrant.players.get(person=who.person, until=None), member)


def identify(player: Player, person: int) -> None:
    """Says which person a player really is. Their name stays, and their matches follow."""
    with locked(player.entrant.tournament) as now:
        was = {"person": player.person_id}
        if not Player.objects.filter(pk=player.pk, **was).update(person=person):
            return
        LogMention.objects.filter(line__tournament=now, name=player.name, **was).update(
            person=person
        )
        seats = Seat.objects.filter(match__in=matches_of(now), name=player.name, **was)
        for seat in seats.select_related("match").order_by("match"):
            matches.correct_people(seat.match, {seat.number: person}, only_as=player.name)
        touch(now)
        persons.forget_unused([player.person_id])


def _substitute(
    tournament: Tournament,
    book: TournamentBook,
    entrant: Entrant,
    names: dict[int, str],
    from_round: int,
) -> None:
    so_far = [player.who for player in entrant.players.all()]
    known = Roster([*so_far, *signals.MEMBERS(tournament)])
    for position in names:
        _end_turns(entrant, position, last_round=from_round - 1)
    for position, name in names.items():
        person = known.called(name)
        who = Who(person, name) if person else persons.introduce([name])[0]
        _free_to_substitute(book, who, from_round)
        # Putting back the player of the round before undoes a substitution.
        stays = entrant.players.filter(position=position, person=who.person, until=from_round - 1)
        if not stays.update(until=None):
            entrant.players.create(position=position, person_id=who.person, name=who.name)

    line_ups = read_line_ups(tournament)
    for number in range(from_round, book.current + 1):
        for slot, table in enumerate(book.record.rounds[number - 1].tables):
            if entrant.number not in table.entrants:
                continue
            legs = legs_of(tournament).filter(table__round__number=number, table__slot=slot)
            for leg in legs.select_related("match"):
                people = line_ups.by_seat(leg.seated(), number)
                matches.substitute(leg.match, people)
    log(
        tournament,
        "substituted",
        round=from_round,
        before=book.line_ups.mention(entrant.number),
        name=line_ups.mention(entrant.number),
    )
    persons.forget_unused([who.person for who in so_far])


def _free_to_substitute(book: TournamentBook, who: Who, from_round: int) -> None:
    """Takes them off the waiting list, and refuses if they play for anybody else by then."""
    turns = Player.objects.filter(
        Q(until=None) | Q(until__gte=from_round),
        entrant__tournament=book.tournament,
        person__in=persons.counted_as([who.person]),
    )
    rounds = book.record.rounds[from_round - 1 :]
    drawn = {entrant for round_ in rounds for table in round_.tables for entrant in table.entrants}
    for other in (turn.entrant for turn in turns.select_related("entrant")):
        if other.waits and other.players.count() == 1:
            other.delete()
        elif other.number in drawn or not other.withdrawn:
            raise refuse(Code.PLAYS_ALREADY, name=who.name)


def _end_turns(entrant: Entrant, position: int, last_round: int) -> None:
    """Whoever had the position in `last_round` keeps it until then, and those after them go.

    With Aino up to round 3 and Sven after her, a `last_round` of 1 leaves Aino up to round 1.
    """
    reaching_on = Q(until=None) | Q(until__gte=last_round)
    turns = list(entrant.players.filter(reaching_on, position=position))
    turns.sort(key=lambda turn: (turn.until is None, turn.until))
    if last_round:
        entrant.players.filter(pk=turns.pop(0).pk).update(until=last_round)
    entrant.players.filter(pk__in=[turn.pk for turn in turns]).delete()


@around_name_change(LockOrder.TOURNAMENTS)
@contextmanager
def _check_and_log_entrants_name(change: NameChange) -> Iterator[None]:
    players = Player.objects.filter(person__in=change.people)
    mentions = LogMention.objects.filter(person__in=change.people)
    ids = {
        *players.values_list("entrant__tournament", flat=True),
        *mentions.values_list("line__tournament", flat=True),
    }
    tournaments = list(Tournament.objects.select_for_update().filter(pk__in=ids).order_by("pk"))
    respelled = players.filter(name=change.was or "").select_related("entrant__tournament")
    was = {}
    for player in respelled:
        _check_name_is_free(player, change.name)
        was[player.entrant.tournament_id] = player.who
    yield
    for tournament in tournaments:
        if change.erases:
            log(tournament, "erased")
        elif before := was.get(tournament.pk):
            log(tournament, "renamed", **respelling_details(before, change.name))
        else:
            touch(tournament)


def _check_name_is_free(player: Player, name: str) -> None:
    """Two pairs may each have an Aino, but two single players may not both be Aino."""
    tournament = player.entrant.tournament
    rivals = Player.objects.filter(entrant__tournament=tournament, entrant__waits="")
    if tournament.settings["pairs"]:
        rivals = rivals.filter(entrant=player.entrant)
    names = rivals.exclude(person=player.person_id).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, names):
        raise refuse(Code.NAME_TAKEN)
