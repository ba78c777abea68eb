from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.translation import gettext_lazy as _


class SchoolConfig(AppConfig):
    name = "trainer.school"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from tables.houserules.models import finding_copies
        from tables.houserules.visibility import finding_versions_in_use
        from tables.live.clock import pulse
        from tables.live.signals import finding_the_barred
        from trainer.course import classes

        from .access import versions_of_classes
        from .exams import closed_book, outages
        from .for_the_course import School
        from .team.copies import copies_of

        classes.register(School())
        finding_versions_in_use.connect(versions_of_classes)
        finding_copies.connect(copies_of)
        pulse.other_clocks.add(outages.ANY_RUNNING)
        pulse.pulse_missed.connect(outages.give_time_back_to_all)
        finding_the_barred.connect(closed_book.sitting_among)
        user_logged_out.connect(closed_book.note_sign_out)
