from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tests.fixtures import class_under, house_with
from tests.pages import page, words
from tests.races import on_postgresql, overlap
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.overview.classes import certify, enrol, sign_off
from tests.trainer.school.register.staffing import confirm, issue, listed, recertify
from trainer.school.classes.archiving import archive
from trainer.school.exams.allowances import attempts_of
from trainer.school.exams.open_exams import open_exams_of
from trainer.school.exams.sitting import why_not
from trainer.school.models import (
    Allowance,
    Certificate,
    Enrolment,
    Exam,
    JournalEntry,
    Recertification,
    SignOff,
    SlipHolder,
)
from trainer.school.overview.readiness import exams_set_for, readiness_of_one
from trainer.school.records import certifying
from trainer.school.register import recertifying
from trainer.school.register.reminders import needs_of


@pytest.fixture
def exam(school_class):
    return set_exam(school_class, attempts=1)


@pytest.fixture
def sit(exam, enrolment, sign_in):
    def sit(*verdicts):
        candidate = Candidate(sign_in(enrolment.user), enrolment)
        candidate.start(exam, enrolment.sittings.count() + 1)
        candidate.answer(*verdicts)

    return sit


@pytest.fixture
def dealer(days_pass, exam, sit, enrolment, instructor):
    """Certified 330 days ago, with full marks at an exam that is closed now."""
    sit(True, True, True, True)
    sign_off(enrolment)
    certifying.issue(instructor, enrolment, timezone.localdate() + timedelta(365))
    Exam.objects.update(is_open=False)
    exam.refresh_from_db()
    days_pass(330)
    return enrolment


@pytest.fixture
def teacher(instructor, sign_in, request):
    """Signed in after any time that passes for `dealer`."""
    if "dealer" in request.fixturenames:
        request.getfixturevalue("dealer")
    return sign_in(instructor)


def with_six_to_five(rule_set):
    document = house_with(blackjack_pays="6:5").to_mapping()
    return RuleVersion.objects.create(rule_set=rule_set, number=2, document=document)


def titles(user):
    return [need.title for need in needs_of(user)]


def test_only_new_results_count_and_the_certificate_finishes_it(
    dealer, teacher, exam, sit, instructor, sign_in
):
    old = Certificate.objects.get()
    assert titles(instructor) == ["1 certificate needs renewing"]
    before_the_start = sign_off(dealer)
    Allowance.objects.create(exam=exam, enrolment=dealer, given_by=instructor)
    recertify(teacher, dealer)
    assert titles(instructor) == ["1 dealer is recertifying"]
    assert titles(dealer.user) == ["Recertification", "Your certificate expires soon"]
    assert attempts_of(exam, dealer) == (0, 1, False)
    assert [each.exam for each in open_exams_of(dealer.user_id)] == [exam]
    assert "Under way" in page(sign_in(dealer.user), "school:record", dealer.pk)
    assert readiness_of_one(dealer).is_ready

    sit(True, True, True, False)
    dated_before = SignOff.objects.filter(pk=sign_off(dealer).pk)
    dated_before.update(tested_on=before_the_start.tested_on - timedelta(1))
    assert "needs a new pass in both" in words(issue(teacher, dealer, reason="In a hurry"))
    assert not listed(teacher, recertification="passed")

    test = sign_off(dealer)
    assert list(listed(teacher, recertification="passed")) == ["alice"]
    assert titles(instructor) == [f"{dealer.user.name} is waiting for a new certificate"]
    issue(teacher, dealer), issue(teacher, dealer)
    new, finished = Certificate.objects.exclude(pk=old.pk).get(), Recertification.objects.get()
    assert (new.statement["sign_off"], "reason" in new.statement) == (test.pk, False)
    assert [each["percent"] for each in new.statement["exams"]] == [75]
    assert (finished.certificate, finished.finished_at) == (new, new.issued_at)
    assert titles(instructor) == titles(dealer.user) == open_exams_of(dealer.user_id) == []
    assert JournalEntry.objects.filter(action__in=["recert_started", "recertified"]).count() == 2

    certifying.revoke(instructor, new, "Misspelt")
    issue(teacher, dealer)
    assert Certificate.objects.latest("pk").statement["exams"] == new.statement["exams"]
    assert Certificate.objects.count() == 3


def test_an_old_pass_does_not_stand_in_for_a_new_fail(dealer, teacher, exam, sit):
    recertify(teacher, dealer)
    sit(False, False, False, True), sign_off(dealer)
    issue(teacher, dealer, reason="Passed last year")
    assert Certificate.objects.count() == 1
    assert readiness_of_one(dealer).results[exam.pk].percent == 25
    assert "used all your attempts" in needs_of(dealer.user)[0].detail
    given = {"give": "attempt", "attempt-reason": "Unwell", "seen": "0"}
    teacher.post(
        reverse("school:exam_allow", args=[exam.school_class_id, exam.pk, dealer.pk]), given
    )
    assert why_not(exam, dealer) == ""


def test_the_exam_is_neither_open_to_nor_owed_by_others(teacher, enrolment, exam, sit):
    Exam.objects.update(is_open=False)
    exam.refresh_from_db()
    classmate = enrol(exam.school_class, "classmate")
    recertify(teacher, enrolment)
    assert "is kept" in words(
        teacher.post(
            reverse("school:exam_delete", args=[exam.school_class_id, exam.pk]), follow=True
        )
    )
    sit(True, True, True, True)
    assert why_not(exam, classmate) == "This exam is not open."
    assert not exams_set_for(exam.school_class)
    assert certifying.exams_not_passed(classmate) == []


@pytest.mark.parametrize("has_new_test", [False, True])
def test_a_renewal_on_old_results_needs_a_reason_and_says_so(
    dealer, instructor, sign_in, days_pass, has_new_test
):
    sign_off(dealer) if has_new_test else days_pass(40)
    teacher = sign_in(instructor)
    assert "a renewal on old results" in words(issue(teacher, dealer))
    with pytest.raises(certifying.NoReasonError):
        certifying.issue(instructor, dealer, timezone.localdate())
    printed = words(issue(teacher, dealer, reason="On leave"))
    assert "On earlier results" in printed
    assert "On leave" in printed
    assert JournalEntry.objects.latest("pk").details["has_old_results"]


def test_starting_twice_starts_once_and_cancelling_closes_the_exam(teacher, enrolment, exam):
    Exam.objects.update(is_open=False)
    send = confirm(teacher, "recertify", {"person": enrolment.user_id})
    assert "has started for 1 person" in words(send())
    assert "Recertifying already: 1 person" in words(send())
    cancel = reverse("school:cancel_recertification", args=[Recertification.objects.get().pk])
    teacher.post(cancel), teacher.post(cancel)
    assert not open_exams_of(enrolment.user_id)
    assert "Cancelled" in page(teacher, "school:record", enrolment.pk)
    logged = JournalEntry.objects.order_by("pk").values_list("action", flat=True)
    assert list(logged) == ["recert_started", "recert_cancelled"]


def test_all_that_matched_are_enrolled_but_nobody_removed_or_of_another_team(
    teacher, school_class, instructor, other_instructor, monkeypatch
):
    monkeypatch.setattr("trainer.school.register.views.PEOPLE_ON_A_PAGE", 2)
    monkeypatch.setattr("trainer.school.register.enrolling.PEOPLE_AT_A_TIME", 2)
    people = {name: enrol(school_class, name) for name in ("a", "b", "c", "removed", "later")}
    for name, each in people.items():
        certify(each, 300 if name == "later" else 30)
    people["removed"].user.last_login = timezone.now()
    people["removed"].user.save()
    people["removed"].leave()
    stranger = enrol(class_under(school_class.rule_set, other_instructor, "Theirs"), "stranger")
    archive(instructor, school_class)
    chosen = {"expires": 60, "everyone": "on"}
    assert "needs a running class" in words(teacher.get(reverse("school:recertify"), chosen))

    standing = class_under(school_class.rule_set, instructor, "Serving dealers")
    send = confirm(teacher, "recertify", chosen)
    Certificate.objects.update(expires_on=timezone.localdate())
    assert "join link, or an admin, can add them: 1 person" in words(send())
    assert [each.user.username for each in standing.roll] == ["a", "b", "c"]
    assert list(listed(teacher, recertification="under_way", page=2)) == ["c"]
    assert not standing.exams.get().is_open

    ids = f"{stranger.user_id} {people['later'].user_id}"
    confirm(teacher, "add_to_class", chosen, people=ids)()
    assert [each.user.username for each in standing.roll] == ["a", "b", "c", "later"]
    assert Recertification.objects.count() == 3


def test_a_password_from_a_slip_ends_only_after_a_warning(boss, enrolment, other_instructor):
    user, first = enrolment.user, enrolment.school_class
    user.is_password_from_slip = True
    user.save()
    SlipHolder.objects.create(user=user, holder=first.instructor)
    theirs = class_under(first.rule_set, other_instructor, "Theirs")
    chosen = {"person": user.pk, "into": theirs.pk}
    for unseen in ({"ending": ""}, {"shown": first.pk}):
        assert "Nothing was changed" in words(confirm(boss, "add_to_class", chosen, **unseen)())
    assert not theirs.members
    assert "needs a password link" in words(confirm(boss, "add_to_class", chosen)())
    user.refresh_from_db()
    assert not user.has_usable_password()


def test_one_that_rests_gives_way_to_a_new_one(teacher, enrolment, exam, instructor):
    recertify(teacher, enrolment)
    archive(instructor, enrolment.school_class)
    assert not needs_of(enrolment.user)
    standing = class_under(enrolment.school_class.rule_set, instructor, "Serving dealers")
    recertify(teacher, enrolment)
    assert Recertification.objects.unfinished().get().enrolment.school_class == standing


def test_a_graduate_who_is_added_to_a_class_is_briefed(teacher, enrolment, instructor):
    intake = enrolment.school_class
    archive(instructor, intake)
    standing = class_under(intake.rule_set, instructor, "Serving dealers")
    standing.rule_version = with_six_to_five(intake.rule_set)
    standing.save()
    confirm(teacher, "add_to_class", {"place": "none", "everyone": "on"})()
    assert [duty.briefing.after.number for duty in listed(teacher)["alice"].owed] == [2]
    assert not listed(teacher, place="none")


def test_a_table_test_counts_only_while_the_rules_give_the_same_answers(teacher, enrolment, exam):
    recertify(teacher, enrolment)
    sign_off(enrolment)
    assert listed(teacher)["alice"].progress.is_test_passed
    exam.school_class.rule_version = with_six_to_five(exam.school_class.rule_set)
    exam.school_class.save()
    assert not listed(teacher)["alice"].progress.is_test_passed


def test_a_bad_date_keeps_the_choice(teacher, enrolment, exam):
    shown = recertify(teacher, enrolment, due=timezone.localdate() - timedelta(1))
    assert "within a year" in words(shown)
    assert shown.context["people"] == str(enrolment.user_id)
    assert not Recertification.objects.exists()


@on_postgresql
def test_two_instructors_at_once_start_one(transactional_db, enrolment, exam, instructor):
    other = set_exam(class_under(exam.school_class.rule_set, instructor, "Standing"))

    def starting(exam):
        return lambda: recertifying.start(
            instructor, exam, timezone.localdate(), [enrolment.user_id]
        )

    assert overlap(starting(exam), starting(other)) == (1, 0)
    assert Enrolment.objects.count() == 1
