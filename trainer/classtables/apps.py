from django.apps import AppConfig


class ClassTablesConfig(AppConfig):
    name = "trainer.classtables"
