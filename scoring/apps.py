from django.apps import AppConfig

from scoring.web.converters import register_converters


class ScoringConfig(AppConfig):
    name = "scoring"

    def ready(self) -> None:
        register_converters()
