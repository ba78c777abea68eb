"""A later failed table test suspends a certificate until a pass."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.pages import body_of
from tests.trainer.school.records.leaving import download
from trainer.school.models import Certificate, Enrolment, JournalEntry, SignOff


def days_ago(days):
    return timezone.localdate() - timedelta(days)


def status():
    return Certificate.objects.earliest("pk").status


@pytest.fixture
def elsewhere(make_class, other_instructor, alice, sign_in):
    school_class = make_class("Night school", other_instructor)
    enrolment = Enrolment.objects.create(school_class=school_class, user=alice)
    return {"enrolment": enrolment, "teacher": sign_in(other_instructor), "assessor": "Nocturne"}


@pytest.mark.sample(1)
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_every_page_and_export_says_so(
    certificate, record_test, teacher, sign_in, alice, elsewhere, is_elsewhere
):
    own, enrolment = sign_in(alice), certificate.enrolment

    def seen():
        def get(client, name, *args):
            return client.get(reverse(f"school:{name}", args=args))

        return [
            get(Client(), "verify", certificate.token).text,
            get(own, "home").text,
            get(own, "certificate", certificate.pk).text,
            get(teacher, "class", enrolment.school_class_id).text,
            body_of(get(teacher, "export_summary_csv", enrolment.school_class_id)).decode(),
            download(own)["certificates"][0]["status"],
            *(get(teacher, n, enrolment.pk).text for n in ("record", "certificates", "trainee")),
        ]

    def is_ready():
        page = teacher.get(reverse("school:class", args=[enrolment.school_class_id]))
        return "Ready for the floor" in page.context["rows"][0]

    where = elsewhere if is_elsewhere else {}
    record_test(result="failed", **where)
    assert ["suspended" in text.lower() for text in seen()] == [True] * 9
    assert not is_ready()
    assert not any("Nocturne" in text for text in seen())
    assert "table test, in this class" not in seen()[0]

    record_test(**where)
    assert ["suspended" in text.lower() for text in seen()] == [False] * 9
    assert is_ready()
    logged = JournalEntry.objects.filter(details__certificate=certificate.pk).order_by("pk")
    assert [entry.action for entry in logged] == ["certificate", "suspension", "reinstatement"]


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("tests", "expected"),
    [
        ([(6, "failed")], "valid"),
        ([(5, "failed")], "suspended"),
        ([(2, "failed")], "suspended"),
        ([(2, "failed"), (3, "passed")], "suspended"),
        ([(2, "failed"), (2, "passed")], "valid"),
        ([(1, "passed"), (2, "failed")], "valid"),
    ],
)
def test_tests_count_in_the_order_in_which_they_were_held(
    certificate, record_test, teacher, tests, expected
):
    for days, result in tests:
        record_test(tested_on=days_ago(days), result=result)
    assert status() == expected
    page = teacher.get(reverse("school:trainee", args=[certificate.enrolment_id]))
    readiness = page.context["readiness"]
    assert readiness.is_ready == readiness.is_signed_off == (expected == "valid")


def test_it_runs_from_the_first_fail_and_gives_way_to_expiry(certificate, record_test):
    for days in (3, 1):
        record_test(tested_on=days_ago(days), result="failed")
    assert Certificate.objects.get().suspended_since == days_ago(3)
    Certificate.objects.update(expires_on=days_ago(1))
    assert status() == "expired"


def test_none_is_issued_until_a_fail_elsewhere_is_made_good(record_test, issue, elsewhere):
    record_test()
    record_test(result="failed", **elsewhere)
    assert "in another class" in issue(expires_on="").text
    issue()
    assert not Certificate.objects.exists()
    record_test()
    issue()
    assert status() == "valid"


def test_a_former_instructor_cannot_suspend_it(certificate, record_test, elsewhere):
    left_at = timezone.now() - timedelta(10)
    Enrolment.objects.filter(pk=elsewhere["enrolment"].pk).update(left_at=left_at)
    assert "had left the class" in record_test(result="failed", **elsewhere).text
    record_test(result="failed", tested_on=days_ago(11), **elsewhere)
    assert (SignOff.objects.count(), status()) == (2, "valid")
