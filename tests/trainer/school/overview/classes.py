"""Made-up members and records, for the tests and the benchmark."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.utils import timezone

from tests.trainer.course.progress.history import store_history
from tests.trainer.replies import near_misses
from trainer.course.practice.attempt_words import Asked
from trainer.models import Attempt, MistakeTally, SkillStanding
from trainer.school.models import Assignment, Certificate, Enrolment, Exam, SignOff, Sitting
from trainer.school.overview.heat import as_trainee


def enrol(school_class, username, name=None, **fields):
    user = get_user_model().objects.create_user(
        username, None, display_name=username, full_name=name or username
    )
    return Enrolment.objects.create(school_class=school_class, user=user, **fields)


def practise(enrolment, count):
    """A history whose misses are ones that a trainee could give, with their tallies."""
    trainee = as_trainee(enrolment.school_class, enrolment.user_id)
    store_history(trainee, count)
    missed = trainee.attempts.filter(is_right=False)
    for skill, kind in set(missed.values_list("skill", "kind")):
        alike = list(missed.filter(skill=skill, kind=kind))
        asked = Asked.of(alike[0])
        wrong = near_misses(asked.posed.form, alike[0].key)[:3]
        by_code = {}
        for place, attempt in enumerate(alike):
            attempt.answer = wrong[place % len(wrong)]
            mistake = asked.skill.diagnose(asked.house, attempt.question, attempt.answer)
            attempt.mistake = mistake.code if mistake else ""
            by_code.setdefault(attempt.mistake, []).append(attempt)
        Attempt.objects.bulk_update(alike, ["answer", "mistake"])
        MistakeTally.objects.bulk_create(
            MistakeTally(
                **trainee.own,
                rule_version=trainee.version,
                skill=skill,
                kind=kind,
                code=code,
                times=len(made),
                example=made[-1],
            )
            for code, made in by_code.items()
        )
    for standing in SkillStanding.objects.filter(**trainee.own):
        standing.save()


def set_overdue(school_class, skill):
    due = timezone.localdate() - timedelta(1)
    return Assignment.objects.create(
        school_class=school_class, skill=skill, level=1, percent=90, due=due
    )


def sit(enrolment, percent=None, title="Table test", **fields):
    """With no percentage, the sitting is still running. The pass mark is 80."""
    school_class, now = enrolment.school_class, timezone.now()
    exam = Exam.objects.get_or_create(school_class=school_class, title=title, terms={})[0]
    result = {"finished_at": now, "percent": percent, "is_passed": percent >= 80} if percent else {}
    return Sitting.objects.create(
        exam=exam,
        enrolment=enrolment,
        number=enrolment.sittings.count() + 1,
        title=title,
        terms={},
        rule_version=school_class.rule_version,
        deadline=now + timedelta(hours=1),
        **result,
        **fields,
    )


def sign_off(enrolment, is_passed=True):
    return SignOff.objects.create(
        enrolment=enrolment,
        assessor="Pat",
        tested_on=timezone.localdate(),
        rule_version=enrolment.school_class.rule_version,
        checklist=[],
        is_passed=is_passed,
        saved_by=enrolment.school_class.instructor,
    )


def certify(enrolment, days=365, **fields):
    return Certificate.objects.create(
        enrolment=enrolment,
        statement={"name": enrolment.user.name},
        issued_by=enrolment.school_class.instructor,
        expires_on=timezone.localdate() + timedelta(days),
        **fields,
    )
