"""Adding an exam to a class. The same exam sent twice is one exam."""

from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from ..models import Exam, SchoolClass
from .paper import course_for
from .table_test import ATTEMPTS, table_test
from .terms import Terms


def add_once(school_class: SchoolClass, title: str, terms: Terms, attempts: int) -> Exam:
    stored = terms.to_json()
    with exclusively("class", school_class.pk):
        alike = school_class.exams.filter(title=title, attempts_allowed=attempts)
        return next((e for e in alike if e.terms == stored), None) or school_class.exams.create(
            title=title, terms=stored, attempts_allowed=attempts
        )


def add_ready_made(school_class: SchoolClass) -> Exam:
    terms = table_test(course_for(school_class))
    return add_once(school_class, _("Dealing exam"), terms, ATTEMPTS)
