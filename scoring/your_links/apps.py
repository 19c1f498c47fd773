from django.apps import AppConfig


class YourLinksConfig(AppConfig):
    name = "scoring.your_links"

    def ready(self) -> None:
        from scoring.your_links import hooks  # noqa: F401
