"""Safe for production as they stand. docs/hosting.md lists the environment variables."""

import os
import socket
from pathlib import Path

from scoring import languages
from scoring.data_folder import data_folder, secret_key
from scoring.network import local_addresses

PACKAGE = Path(__file__).resolve().parent
DATA_DIR = data_folder()

DEBUG = os.environ.get("KASINO_DEBUG") == "1"
SECRET_KEY = secret_key(DATA_DIR)

KASINO_URL = os.environ.get("KASINO_URL", "")
KASINO_PROXIES = 0
KASINO_LAN = os.environ.get("KASINO_LAN") == "1"

ALLOWED_HOSTS = [
    "127.0.0.1",
    "[::1]",
    # Nobody outside the local network can register these, so they allow no DNS rebinding.
    *(".localhost", ".local", ".lan", ".home.arpa", ".internal", ".test"),
    socket.gethostname().lower(),
    *local_addresses(),
    *os.environ.get("KASINO_ALLOWED_HOSTS", "").replace(",", " ").split(),
]

INSTALLED_APPS = [
    "scoring",
    "scoring.matches",
    "scoring.disputes",
    "scoring.tournaments",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "scoring.middleware.page_headers",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scoring.limits.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scoring.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "scoring.urls"
WSGI_APPLICATION = "scoring.wsgi.application"

TEMPLATES = [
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

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "kasino.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # IMMEDIATE makes writers queue; without it they fail when they meet.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
        },
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = languages.LANGUAGE_CODE
LANGUAGES = languages.LANGUAGES
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = languages.LOCALE_PATHS
TIME_ZONE = "UTC"

# Static files are served straight from the packages, so that there is nothing to collect.
STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "scoring.static_files.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "scoring.views.csrf_failure"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["console"], "level": "INFO" if DEBUG else "ERROR"}},
}
