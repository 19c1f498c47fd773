"""Plain SQL, for the few queries that a full hall sends many times a second.

The ORM takes several times longer to build one of those than the database takes to run it.
"""

from collections.abc import Mapping, Sequence, Sized
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def insert(model: type[Model], columns: Sequence[str], values: Sequence[Sequence[Any]]) -> None:
    """Like `bulk_create`, for thousands of rows of plain numbers and texts."""
    table, names = model._meta.db_table, ", ".join(columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({names}) VALUES ({placeholders(columns)})", values
        )


def insert_like(example: Model, rows: Sequence[Mapping[str, Any]]) -> None:
    """Thousands of rows that differ from an unsaved `example` only in the same few fields."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in example._meta.concrete_fields if not field.db_returning]
    own = [field for field in fields if field.name in rows[0]]
    shared = [field for field in fields if field not in own]
    same = [field.get_db_prep_save(field.pre_save(example, True), database) for field in shared]
    values = [[field.get_db_prep_save(row[field.name], database) for field in own] for row in rows]
    columns = [f'"{field.column}"' for field in (*own, *shared)]
    insert(type(example), columns, [[*differing, *same] for differing in values])


def where(model: type[M], condition: str, *values: Any) -> list[M]:
    found = rows(f"{_select(model)} WHERE {condition}", *values)
    return [_instance(model, row) for row in found]


def placeholders(values: Sized) -> str:
    """What goes between the brackets of `IN ()`."""
    return ", ".join(["%s"] * len(values))


def _instance(model: type[M], row: tuple[Any, ...]) -> M:
    """Each value is converted as the ORM would: JSON is parsed, and a time gets its zone."""
    database = connections[DEFAULT_DB_ALIAS]
    values = {}
    for field, value in zip(model._meta.concrete_fields, row, strict=True):
        column = field.cached_col
        for convert in database.ops.get_db_converters(column) + field.get_db_converters(database):
            value = convert(value, column, database)
        values[field.attname] = value
    return model.from_db(database.alias, list(values), list(values.values()))


@cache
def _select(model: type[Model]) -> str:
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f"SELECT {columns} FROM {model._meta.db_table}"
