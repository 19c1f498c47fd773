"""The texts that people have typed into a tournament, in which a name may stand."""

from scoring.people.typed_texts import TypedField, TypedInLog, TypedTexts
from scoring.tournaments.models import Penalty, Tournament
from scoring.tournaments.tables import legs_of


def typed_texts(tournament: Tournament) -> list[TypedTexts]:
    itself = Tournament.objects.filter(pk=tournament.pk)
    return [
        TypedField(itself, "name"),
        TypedField(itself, "place"),
        TypedField(itself, "note"),
        TypedField(Penalty.objects.filter(entrant__tournament=tournament), "reason"),
        TypedField(legs_of(tournament), "call_note"),
        TypedInLog(tournament.log.all()),
    ]
