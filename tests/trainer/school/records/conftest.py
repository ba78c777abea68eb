import pytest
from django.urls import reverse
from django.utils import timezone

from trainer.school.records.checklist import items_for


@pytest.fixture
def teacher(sign_in, instructor):
    return sign_in(instructor)


@pytest.fixture
def record_test(teacher, enrolment):
    def record_test(**changes):
        items = items_for(enrolment.school_class.rule_version.house)
        sent = {"assessor": "Pit Boss", "tested_on": timezone.localdate(), "result": "passed"}
        sent |= {f"item-{item}": "met" for item in items}
        return teacher.post(reverse("school:sign_off", args=[enrolment.pk]), sent | changes)

    return record_test
