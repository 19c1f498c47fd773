"""Plain SQL, for the few queries that a full hall sends many times a second.

The ORM takes several times longer to build one of those than the database takes to run it.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def where(model: type[M], condition: str, *values: Any) -> list[M]:
    return list(model._default_manager.raw(f"{_select(model)} WHERE {condition}", values))


@cache
def _select(model: type[Model]) -> str:
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f"SELECT {columns} FROM {model._meta.db_table}"
