"""Plain SQL must read a row just as the ORM does."""

import pytest

from scoring.matches.models import Match
from scoring.tournaments.models import Round, Table
from scoring.web import queries
from tests.scoring.tournaments.hall import Hall


def fields(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [(type(value), value) for value in values]


@pytest.mark.parametrize("model", [Match, Round, Table])
def test_rows_have_the_values_and_types_that_the_orm_gives(model):
    hall = Hall(5)
    hall.next_round()
    hall.post("clock/", minutes=30)
    hall.type_result(1, 16, 2)

    found = queries.where(model, "id > %s ORDER BY id", 0)

    assert found
    assert list(map(fields, found)) == list(map(fields, model.objects.order_by("id")))
