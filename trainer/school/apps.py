from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SchoolConfig(AppConfig):
    name = "trainer.school"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from tables.houserules.visibility import finding_versions_in_use

        from .access import versions_of_classes

        finding_versions_in_use.connect(versions_of_classes)
