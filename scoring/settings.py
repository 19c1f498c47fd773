"""Safe for production as they stand. docs/hosting.md lists the environment variables."""

import os
import socket

from scoring.common_settings import *  # noqa: F403
from scoring.common_settings import PACKAGE
from scoring.hosting import environment
from scoring.hosting.data_folder import DATABASE, POCKET_FOLDER, data_folder, secret_key
from scoring.web.network import local_addresses
from scoring.web.static_files import hash_of_files

DEBUG = os.environ.get("KASINO_DEBUG") == "1"

THREADS_PER_WORKER = 4
POSTGRES = environment.postgres(THREADS_PER_WORKER + 1)  # and one for polls
DATA_DIR = None if environment.keeps_nothing_on_disk() else data_folder()
SECRET_KEY = environment.secret() or secret_key(data_folder())

POCKET_DIR = DATA_DIR and DATA_DIR / POCKET_FOLDER

KASINO_URL = environment.public_url()
KASINO_LAN = os.environ.get("KASINO_LAN") == "1"  # set by `serve --lan`
HTTPS = KASINO_URL.startswith("https:")
KASINO_PROXIES = environment.number("KASINO_PROXIES", int(HTTPS), range(10))
KASINO_PASSPHRASE = os.environ.get("KASINO_PASSPHRASE", "").strip()
KASINO_WORKERS = environment.number("KASINO_WORKERS", min(os.cpu_count() or 1, 4), range(1, 65))

ALLOWED_HOSTS = [
    "127.0.0.1",
    "[::1]",
    # Nobody outside the local network can register these, so they allow no DNS rebinding.
    *(".localhost", ".local", ".lan", ".home.arpa", ".internal", ".test"),
    socket.gethostname().lower(),
    *local_addresses(),
    *environment.hosts(KASINO_URL),
]
CSRF_TRUSTED_ORIGINS = [KASINO_URL] if KASINO_URL else []

if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = KASINO_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True

INSTALLED_APPS = [
    "scoring",
    "scoring.people",
    "scoring.web",
    "scoring.matches",
    "scoring.disputes",
    "scoring.tournaments",
    "scoring.clubs",
    "scoring.your_links",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "scoring.web.middleware.own_addresses",
    "django.middleware.security.SecurityMiddleware",
    "scoring.web.middleware.WholeReplyGZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "scoring.web.middleware.page_headers",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scoring.web.body_limits.BodyLimitMiddleware",
    "scoring.web.long_work.LongWorkMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scoring.web.errors.RefusalMiddleware",
]

ROOT_URLCONF = "scoring.urls"
WSGI_APPLICATION = "scoring.wsgi.application"

DATABASES = {
    "default": POSTGRES
    or {
        "ENGINE": "scoring.hosting.sqlite",
        "NAME": data_folder() / DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # IMMEDIATE makes writers queue; without it they fail when they meet.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL;"
                "PRAGMA synchronous=FULL;"
                "PRAGMA fullfsync=1;"  # or macOS leaves a write in the disk's cache
                "PRAGMA secure_delete=ON"  # or an erased name stays in the file's free space
            ),
        },
    },
}

# Static files are served straight from the packages, so that there is nothing to collect.
STATIC_VERSION = hash_of_files(PACKAGE / "static")
STATIC_URL = "/static/" if DEBUG else f"/static/{STATIC_VERSION}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

CSRF_FAILURE_VIEW = "scoring.web.views.csrf_failure"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "keyless": {"()": "scoring.hosting.logs.KeylessFormatter", "fmt": "%(asctime)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "keyless"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "INFO" if DEBUG else "ERROR"},
        "psycopg.pool": {"handlers": ["console"], "level": "WARNING"},
        "scoring": {"handlers": ["console"], "level": "WARNING"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        "django.security": {
            "level": "CRITICAL"
        },  # the visitor is told; a scanner would fill the log
    },
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024  # a sheet of results; `body_limits` has each view's
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000  # the results of a round of 512 tables, each a best of three
