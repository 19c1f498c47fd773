"""A browser holds files in memory by their addresses, so each version gives them new ones.

The version is in the address alone. The worker takes it out again, and a host never sees it.
"""

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        is_icon = str(name).endswith(".png")  # a home screen may ask the host for it
        if is_icon or not settings.STATIC_VERSION:
            return super().url(name)
        return super().url(f"{settings.STATIC_VERSION}/{name}")
