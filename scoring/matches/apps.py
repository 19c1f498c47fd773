from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "scoring.matches"

    def ready(self) -> None:
        from scoring.matches.services import seats  # noqa: F401  (it registers a hook)
