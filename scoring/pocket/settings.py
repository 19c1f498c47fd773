"""For one phone. The worker says where the app lives and where its database is."""

import os
from pathlib import Path
from urllib.parse import unquote

from scoring.common_settings import *  # noqa: F403
from scoring.common_settings import TEMPLATES

POCKET = True
POCKET_DIR = None
POCKET_SITE = os.environ.get("POCKET_SITE", "")

_ROOT = os.environ.get("POCKET_ROOT", "/")
FORCE_SCRIPT_NAME = unquote(_ROOT).removesuffix("/")
STATIC_URL = f"{_ROOT}static/"
STATIC_VERSION = os.environ.get("POCKET_VERSION", "")  # none in the pages that a host serves
STORAGES = {"staticfiles": {"BACKEND": "scoring.pocket.static_files.VersionedStorage"}}

SECRET_KEY = "pocket"  # it signs only messages, which never leave the phone
ALLOWED_HOSTS = ["*"]
KASINO_URL = KASINO_PASSPHRASE = ""
KASINO_LAN = False
KASINO_PROXIES = 0

INSTALLED_APPS = [
    "scoring",
    "scoring.people",
    "scoring.web",
    "scoring.matches",
    "scoring.disputes",
    "scoring.pocket",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

# No CSRF check: a worker sees no cookies, so it refuses other sites' forms by their referrer.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "scoring.web.middleware.page_headers",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scoring.web.body_limits.BodyLimitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "scoring.pocket.middleware.PocketMiddleware",
    "scoring.web.errors.RefusalMiddleware",
]

ROOT_URLCONF = "scoring.pocket.urls"

TEMPLATES[0]["OPTIONS"]["context_processors"].append("scoring.pocket.context.pocket")

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path(os.environ.get("POCKET_DATABASE", ":memory:")),
        "CONN_MAX_AGE": None,
        # The file is in memory, and the worker stores it. It is also the backup, so what is
        # deleted must not linger in it.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA secure_delete=ON"},
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["console"], "level": "ERROR"}},
}
