"""The settings that translation needs, apart from those that need a data folder."""

from pathlib import Path

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("lt", "Lietuvių"), ("fi", "Suomi")]
LOCALE_PATHS = [Path(__file__).resolve().parents[1] / "locale"]
