from django.apps import AppConfig


class ClassTablesConfig(AppConfig):
    name = "trainer.classtables"

    def ready(self) -> None:
        from . import attendance, teams  # noqa: F401
