"""What a tournament tells a club that it may belong to, and what it asks."""

from django.dispatch import Signal

from scoring.people.who import Who
from scoring.tournaments.models import Tournament
from scoring.web.hooks import Hook, Link
from scoring.web.phones import Phone

deleting = Signal()
"""With the `tournament`, in the transaction that hides it."""

MEMBERS = Hook[[Tournament], Who]()
"""The members of its club, for a `Roster`."""

WAY_BACK = Hook[[Tournament, Phone], Link]()
"""To its club, for a phone that has the club's link already."""
