"""The parts of an address that are not plain text."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from scoring.keys import KEY_PATTERN


class KeyConverter(StringConverter):
    regex = KEY_PATTERN


class NumberConverter(IntConverter):
    """From 1, and small enough for any database."""

    regex = "[1-9][0-9]{0,8}"


def register_converters() -> None:
    register_converter(KeyConverter, "key")
    register_converter(NumberConverter, "number")
