"""Issuing and revoking certificates."""

from datetime import date
from typing import Any

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from trainer.course.keys import Keys
from trainer.course.progress.practice_time import whole_minutes

from ..exams.finishing import finish_overdue
from ..exams.outdated import still_counting
from ..journal import log
from ..models import Certificate, Enrolment, Exam, JournalEntry, Recertification, SignOff, Sitting
from ..models.records import failing_since
from ..overview.hours import practice_milliseconds
from ..overview.readiness import BestSitting, best_results, exams_set_for
from ..register.progress import Progress, progress_of
from ..register.renewals import results_are_old_before
from .signing import sign_offs_of


class CannotIssueError(Exception):
    """Its message says why."""


class NoReasonError(Exception):
    """An exam has not been passed or a result is old, and no reason was given."""


def recertification_of(enrolment: Enrolment) -> Progress | None:
    """The one that a new certificate would finish."""
    return next(iter(progress_of(enrolment.recertifications.unfinished())), None)


def grounds_for(enrolment: Enrolment, issuer: Any) -> SignOff:
    """The table test that a new certificate would rest on. Raises CannotIssueError."""
    if issuer.pk == enrolment.user_id:
        raise CannotIssueError(_("Someone else must issue your own certificate."))
    if enrolment.school_class.is_archived:
        raise CannotIssueError(_("An archived class issues no certificates."))
    if (progress := recertification_of(enrolment)) and not progress.is_passed:
        raise CannotIssueError(
            _("The new certificate needs a new pass in both the exam and the table test.")
        )
    test = sign_offs_of(enrolment).first()
    if test is None or not test.is_passed:
        raise CannotIssueError(_("A certificate needs a pass in the latest table test."))
    if failing_since([enrolment.user_id]):
        raise CannotIssueError(
            _("This trainee has since failed a table test in another class, and needs a new pass.")
        )
    if not enrolment.user.is_active:
        raise CannotIssueError(_("This trainee’s account is no longer active."))
    for earlier in enrolment.certificates.filter(statement__sign_off=test.pk):
        if earlier.status is Certificate.Status.VALID:
            raise CannotIssueError(_("A valid certificate already rests on the latest table test."))
    return test


def exams_not_passed(enrolment: Enrolment) -> list[tuple[Exam, BestSitting | None]]:
    """Those that the class has been set, each with the trainee's best finished sitting.

    A pass counts only with the keys of the rules which a certificate would name.
    A recertification has only its own exam, which is still owed after it, whoever else is set it.
    """
    keys = Keys(_version_of(enrolment, sign_offs_of(enrolment).first()))
    sat = best_results(keys, Enrolment.objects.filter(pk=enrolment.pk))[enrolment.pk]
    exams = list(exams_set_for(enrolment.school_class).order_by("pk"))
    if last := _last_recertification(enrolment):
        others = [] if last.is_unfinished else [each for each in exams if each != last.exam]
        exams = [*others, last.exam]
    results = [(exam, sat.get(exam.pk)) for exam in exams]
    return [(exam, best) for exam, best in results if not (best and best.is_passed)]


def rests_on_old_results(actor: Any, enrolment: Enrolment, test: SignOff) -> bool:
    """Whether it would renew a certificate on a table test or an exam from before that one."""
    since = results_are_old_before(actor, enrolment)
    passed_at = [each.finished_at for each in _passes(enrolment, test)]
    return since is not None and min(filter(None, [test.saved_at, *passed_at])) < since


def issue(actor: Any, enrolment: Enrolment, expires_on: date, reason: str = "") -> Certificate:
    """`reason` says why, if an exam is not passed or a result is old. Raises NoReasonError."""
    finish_overdue(enrolment.sittings.all())
    with exclusively("records of a user", enrolment.user_id):
        # They may have been anonymised meanwhile.
        enrolment.user.refresh_from_db()
        test = grounds_for(enrolment, actor)
        statement = _statement(actor, enrolment, test)
        excused: dict[str, Any] = {}
        if not_passed := [_not_passed(enrolment, *each) for each in exams_not_passed(enrolment)]:
            statement["not_passed"] = not_passed
            excused["not_passed"] = [exam["title"] for exam in not_passed]
        if rests_on_old_results(actor, enrolment, test):
            statement["has_old_results"] = excused["has_old_results"] = True
        if excused:
            if not reason:
                raise NoReasonError
            statement["reason"] = excused["reason"] = reason
        certificate = Certificate.objects.create(
            enrolment=enrolment, statement=statement, issued_by=actor, expires_on=expires_on
        )
        log(actor, "certificate", enrolment.user, certificate=certificate.pk, **excused)
        unfinished = enrolment.recertifications.unfinished()
        # On PostgreSQL one may have started meanwhile, and these results are not its own.
        finishing = unfinished.filter(started_at__lte=test.saved_at)
        if finishing.update(finished_at=certificate.issued_at, certificate=certificate):
            log(actor, JournalEntry.Action.RECERTIFIED, enrolment.user, certificate=certificate.pk)
    return certificate


def revoke(actor: Any, certificate: Certificate, reason: str) -> None:
    """The first revocation stands."""
    with writing():
        standing = Certificate.objects.filter(pk=certificate.pk, revoked_at=None)
        if standing.update(revoked_at=timezone.now(), revoked_because=reason):
            holder = certificate.enrolment.user
            log(actor, "revocation", holder, certificate=certificate.pk, reason=reason)


def _not_passed(enrolment: Enrolment, exam: Exam, best: BestSitting | None) -> dict[str, Any]:
    if best is None:
        return {"title": exam.title, "percent": None, "on": None}
    finished_at = enrolment.sittings.get(pk=best.sitting_id).finished_at
    day = timezone.localdate(finished_at).isoformat()
    stated = {"title": best.title, "percent": best.percent, "on": day}
    return stated | {"passed_under_other_rules": True} if best.needs_recheck else stated


def _version_of(enrolment: Enrolment, test: SignOff | None) -> RuleVersion:
    return (test and test.rule_version) or enrolment.rule_version


def _last_recertification(enrolment: Enrolment) -> Recertification | None:
    return enrolment.recertifications.standing().last()


def _passes(enrolment: Enrolment, test: SignOff) -> list[Sitting]:
    """The latest at each exam. None is from before a recertification."""
    passed = enrolment.sittings.filter(is_passed=True).order_by("finished_at")
    if last := _last_recertification(enrolment):
        passed = passed.filter(started_at__gte=last.started_at)
    counting = still_counting(_version_of(enrolment, test), passed)
    return list({each.exam_id: each for each in counting}.values())


def _statement(actor: Any, enrolment: Enrolment, test: SignOff) -> dict[str, Any]:
    version = _version_of(enrolment, test)
    classroom = enrolment.classroom_hours.aggregate(minutes=Sum("minutes", default=0))
    exams = [
        {
            "title": sitting.title,
            "percent": sitting.percent,
            "on": timezone.localdate(sitting.finished_at).isoformat(),
        }
        for sitting in _passes(enrolment, test)
    ]
    return {
        "name": enrolment.user.name,
        "class": enrolment.school_class.name,
        "rules": version.rule_set.name,
        "rule_version": version.number,
        "sign_off": test.pk,
        "assessor": test.assessor,
        "tested_on": test.tested_on.isoformat(),
        "exams": exams,
        "practice_minutes": whole_minutes(practice_milliseconds(enrolment)),
        "classroom_minutes": classroom["minutes"],
        "issuer": actor.name,
    }
