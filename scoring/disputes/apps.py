from django.apps import AppConfig


class DisputesConfig(AppConfig):
    name = "scoring.disputes"

    def ready(self) -> None:
        from scoring.disputes import hooks  # noqa: F401
