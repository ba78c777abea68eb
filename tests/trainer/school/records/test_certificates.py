from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from tests.trainer.school.overview.classes import sit
from trainer.school.models import Certificate, Exam, JournalEntry
from trainer.school.records import certifying


def check(certificate):
    return Client().get(reverse("school:verify", args=[certificate.token]))


def test_it_needs_a_pass_in_the_latest_test(record_test, issue):
    issue()
    record_test()
    record_test(result="failed")
    issue()
    assert not Certificate.objects.exists()


def test_it_is_issued_once_and_only_its_holder_prints_it(certificate, issue, sign_in, alice, bob):
    issue()
    assert Certificate.objects.count() == JournalEntry.objects.filter(action="certificate").count()
    assert Certificate.objects.count() == 1
    url = reverse("school:certificate", args=[certificate.pk])
    assert f"/verify/{certificate.token}/" in sign_in(alice).get(url).text
    assert sign_in(bob).get(url).status_code == 404


def test_anyone_may_check_it_until_the_end_of_its_last_day(certificate, alice):
    Certificate.objects.update(expires_on=timezone.localdate())
    page = check(certificate)
    assert "is valid" in page.text
    assert alice.name in page.text
    assert "Pit Boss" not in page.text
    assert "noindex" in page["X-Robots-Tag"]
    Certificate.objects.update(expires_on=timezone.localdate() - timedelta(1))
    assert "has expired" in check(certificate).text


def test_the_first_revocation_stands_and_its_reason_is_private(
    certificate, teacher, sign_in, other_instructor
):
    url = reverse("school:revoke_certificate", args=[certificate.pk])
    assert sign_in(other_instructor).post(url, {"reason": "Not mine"}).status_code == 404
    for reason in ("", "Misspelt", "Again"):
        teacher.post(url, {"reason": reason})
    assert Certificate.objects.get().revoked_because == "Misspelt"
    assert JournalEntry.objects.filter(action="revocation").count() == 1
    assert "has been revoked" in check(certificate).text
    assert "Misspelt" not in check(certificate).text


def test_one_with_no_name_does_not_verify(certificate):
    Certificate.objects.update(statement=certificate.statement | {"name": ""})
    assert check(certificate).status_code == 404


@pytest.mark.sample(1)
@pytest.mark.parametrize("page", ["record", "certificates", "trainee"])
def test_no_page_calls_a_leavers_certificate_valid(certificate, teacher, page):
    url = reverse(f"school:{page}", args=[certificate.enrolment_id])
    assert "Valid" in teacher.get(url).text
    Certificate.objects.update(statement={})
    get_user_model().objects.filter(pk=certificate.enrolment.user_id).update(is_active=False)
    text = teacher.get(url).text
    assert "No longer verifies" in text
    assert "Valid" not in text
    assert "Ready for the floor" not in text


def test_it_warns_of_exams_failed_or_not_sat(record_test, teacher, enrolment):
    record_test()
    url = reverse("school:certificates", args=[enrolment.pk])
    sit(enrolment, 50, "Retaken"), sit(enrolment, 90, "Retaken")
    assert "not passed every exam" not in teacher.get(url).text
    sit(enrolment, 25, "Week one")
    for title, is_open in (("Week two", True), ("Draft", False)):
        Exam.objects.create(
            school_class=enrolment.school_class, title=title, terms={}, is_open=is_open
        )
    page = teacher.get(url)
    assert [exam.title for exam, _ in page.context["not_passed"]] == ["Week one", "Week two"]
    for words in ("not passed every exam", "Not passed, 25%", "Not sat"):
        assert words in page.text


def test_issuing_over_an_exam_takes_a_reason_that_is_logged_and_printed(
    record_test, issue, teacher, enrolment, sign_in, admin
):
    record_test()
    sit(enrolment, 90, "Cards")
    failed = sit(enrolment, 25, "Week one").exam
    unsat = enrolment.school_class.exams.create(title="Week two", terms={}, is_open=True)
    listed, reason = f"{failed.pk} {unsat.pk}", "Dealt <b>ten</b> years"
    assert "Give a reason" in issue(exams=listed, reason="\u3000").text
    with pytest.raises(certifying.NoReasonError):
        certifying.issue(admin, enrolment, timezone.localdate())
    # From a page that was opened before the second exam was.
    stale = issue(exams=str(failed.pk), reason=reason)
    assert "have changed" in stale.text
    assert f'name="exams" value="{listed}"' in stale.text
    assert not Certificate.objects.exists()

    printed = issue(exams=listed, reason=reason).url
    sit(enrolment, 95, "Week one")
    for url in (printed, reverse("school:record", args=[enrolment.pk])):
        page = teacher.get(url).text
        assert "Exam not passed</dt><dd><bdi>Week one</bdi> · 25%" in page
        assert "Exam not sat</dt><dd><bdi>Week two" in page
        assert escape(reason) in page
    logged = sign_in(admin).get("/admin/school/journalentry/").text
    assert f"without a pass in Week one, Week two · {escape(reason)}" in logged
    assert "Dealt" not in check(Certificate.objects.get()).text


def test_a_reason_that_is_no_longer_needed_is_not_printed(record_test, issue, enrolment):
    record_test()
    exam = sit(enrolment, 90).exam
    issue(exams=str(exam.pk), reason="Was ill")
    assert "reason" not in Certificate.objects.get().statement
