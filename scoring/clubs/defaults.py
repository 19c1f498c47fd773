"""The game and line-up that a club is offered before it has chosen any."""

from referee.clubs.evenings import Way
from referee.formats.clubs import HouseRules
from scoring.clubs.models import Club
from scoring.matches import bookmarks
from scoring.matches.defaults import last_played, usual_table
from scoring.matches.table_rules import TableRules
from scoring.web import phones


def table_for(club: Club, phone: phones.Phone) -> TableRules:
    """As in the club's latest match, or else the phone's, or else by the language."""
    latest = club.matches.select_related("match").order_by("-pk").first()
    return usual_table(latest.match if latest else last_played(bookmarks.opened_matches(phone)))


def house_rules_for(club: Club, phone: phones.Phone) -> HouseRules:
    """By game, beginning with the one to offer."""
    return club.house_rules or [{"game": table_for(club, phone).game.name}]


def pairs_for(club: Club, phone: phones.Phone) -> bool:
    """Whether four or six play in pairs: they do, unless so many last played each alone."""
    return table_for(club, phone).sides not in (4, 6)


def way_for(club: Club, phone: phones.Phone) -> Way:
    """Two who met alone say nothing of how four would play, so pairs stay the offer."""
    if club.tonight:
        return club.evening.way
    table = table_for(club, phone)
    return Way.PAIRS if table.in_pairs or table.players == 2 else Way.ALONE
