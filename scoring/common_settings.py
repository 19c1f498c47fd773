"""The settings that a server and the pocket edition share."""

from pathlib import Path
from typing import Any

from scoring.wording import languages

PACKAGE = Path(__file__).resolve().parent

POCKET = False
"""Whether this is the pocket edition."""
POCKET_SITE = ""
"""There, the home page of the site that handed it out. A static host has none."""

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [PACKAGE / "templates", PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = languages.LANGUAGE_CODE
LANGUAGES = languages.LANGUAGES
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = languages.LOCALE_PATHS
TIME_ZONE = "UTC"

# Each worker keeps fragments for itself, under names that change with what they show.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 3000},
    }
}

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
