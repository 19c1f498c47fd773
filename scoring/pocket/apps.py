from django.apps import AppConfig


class PocketConfig(AppConfig):
    name = "scoring.pocket"

    def ready(self) -> None:
        from scoring.pocket import hooks, receivers  # noqa: F401
