from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from trainer.school.models import Certificate
from trainer.school.records.checklist import items_for


@pytest.fixture
def record_test(teacher, enrolment):
    def record_test(enrolment=enrolment, teacher=teacher, **changes):
        items = items_for(enrolment.school_class.rule_version.house)
        sent = {"assessor": "Pit Boss", "tested_on": timezone.localdate(), "result": "passed"}
        sent |= {f"item-{item}": "met" for item in items}
        return teacher.post(reverse("school:sign_off", args=[enrolment.pk]), sent | changes)

    return record_test


@pytest.fixture
def issue(teacher, enrolment):
    sent = {"expires_on": timezone.localdate() + timedelta(30)}
    url = reverse("school:certificates", args=[enrolment.pk])
    return lambda **more: teacher.post(url, sent | more)


@pytest.fixture
def certificate(record_test, issue):
    """It is issued today, on a test of five days ago."""
    record_test(tested_on=timezone.localdate() - timedelta(5))
    issue()
    return Certificate.objects.get()
