from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "scoring.tournaments"

    def ready(self) -> None:
        from scoring.tournaments import hooks  # noqa: F401
        from scoring.tournaments.services import players  # noqa: F401  (it registers a hook)
