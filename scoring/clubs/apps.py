from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "scoring.clubs"

    def ready(self) -> None:
        from scoring.clubs import hooks, receivers  # noqa: F401
