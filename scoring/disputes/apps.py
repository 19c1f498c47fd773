from importlib import import_module

from django.apps import AppConfig


class DisputesConfig(AppConfig):
    name = "scoring.disputes"

    def ready(self) -> None:
        import_module(f"{self.name}.places")
