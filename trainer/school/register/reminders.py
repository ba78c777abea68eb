"""What waits for a dealer, and for their managers, on their homes."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Min
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..exams.allowances import attempts_of
from ..models import Certificate, Recertification
from ..need import Need
from .filters import Filters
from .people import Staff
from .progress import Progress, passed_among, progress_now
from .topics import DAYS_BEFORE_EXPIRY, classes_managed_by, expiring, to_renew
from .views import register_path

URGENT_DAYS = 14


def needs_of(user: Any) -> list[Need]:
    """Without briefings, which have their own."""
    own = progress_now(Recertification.objects.under_way().filter(enrolment__user=user))
    needs = [_own_recertification(each) for each in own]
    running = user.enrolments.filter(left_at=None, school_class__is_archived=False)
    ending = expiring().filter(enrolment__user=user) | to_renew(running)
    needs += [_own_expiry(each, bool(own)) for each in ending]
    return [*needs, *_of_a_manager(user)] if user.can_teach else needs


def _own_expiry(certificate: Certificate, is_recertifying: bool) -> Need:
    day = certificate.expires_on
    days_left = (day - timezone.localdate()).days
    title = (
        _("Your certificate expires soon") if days_left >= 0 else _("Your certificate has expired")
    )
    detail = _("Its last day is %(day)s.") if days_left >= 0 else _("Its last day was %(day)s.")
    if not is_recertifying:
        detail = (
            _("Its last day is %(day)s. Ask your instructor about recertification.")
            if days_left >= 0
            else _("Its last day was %(day)s. Ask your instructor about recertification.")
        )
    return Need(
        title,
        detail % {"day": date_format(day)},
        _("View and print"),
        reverse("school:certificate", args=[certificate.pk]),
        is_urgent=days_left <= URGENT_DAYS and not is_recertifying,
    )


def _own_recertification(progress: Progress) -> Need:
    again = progress.recertification
    button, path = _("Training record"), reverse("school:record", args=[again.enrolment_id])
    if progress.is_passed:
        detail = _("You have passed both parts. Your instructor will issue the new certificate.")
        return Need(_("Recertification"), detail, button, path)
    if progress.is_exam_passed:
        detail = _("You have passed the exam. Ask your instructor for the live table test.")
    elif not attempts_of(again.exam, again.enrolment).left and not _is_sitting(again):
        detail = _("You have used all your attempts at the exam. Ask your instructor for another.")
    else:
        button, path = _("Go to the exam"), reverse("school:exam_start", args=[again.exam_id])
        detail = _("Pass the exam “%(exam)s” and a live table test.")
        if progress.is_test_passed:
            detail = _("You have passed the table test. Now pass the exam “%(exam)s”.")
        detail %= {"exam": again.exam.title}
    return Need(_("Recertification"), detail, button, path, again.due, again.is_overdue)


def _is_sitting(again: Recertification) -> bool:
    return again.sittings.filter(finished_at=None).exists()


def _of_a_manager(user: Any) -> Iterator[Need]:
    """Each is counted by the filter that it leads to, so that the two agree."""
    staff = Staff(user)
    managed = classes_managed_by(user)

    def among_theirs(**chosen: str) -> tuple[int, str]:
        chosen |= {"yours": "on"}
        return Filters(staff, chosen).people.count(), register_path(chosen)

    again = staff.recertifications.filter(
        enrolment__school_class__in=managed, enrolment__user__is_active=True
    )
    if passed := passed_among(again):
        yield _to_issue(passed, *among_theirs(recertification="passed"))
    count, path = among_theirs(recertification="none", sort="expiry")
    if count:
        title = ngettext(
            "%(count)s certificate needs renewing", "%(count)s certificates need renewing", count
        )
        detail = _("Expiring within %(days)s days or expired, with no recertification.")
        yield Need(
            title % {"count": count},
            detail % {"days": DAYS_BEFORE_EXPIRY},
            _("Open the register"),
            path,
        )
    waiting = again.exclude(pk__in=[each.pk for each in passed])
    if due := waiting.aggregate(first=Min("due"))["first"]:
        count, path = among_theirs(recertification="under_way")
        title = ngettext(
            "%(count)s dealer is recertifying", "%(count)s dealers are recertifying", count
        )
        detail = _("Each needs the exam and a live table test.")
        is_overdue = due < staff.today
        yield Need(title % {"count": count}, detail, _("Open the register"), path, due, is_overdue)


def _to_issue(passed: list[Recertification], count: int, path: str) -> Need:
    detail = _("The exam and the table test of the recertification are both passed.")
    if count == 1:
        enrolment = passed[0].enrolment
        title = _("%(name)s is waiting for a new certificate") % {"name": enrolment.user.name}
        path = reverse("school:certificates", args=[enrolment.pk])
        return Need(title, detail, _("Issue the certificate"), path, is_urgent=True)
    title = ngettext(
        "%(count)s dealer is waiting for a new certificate",
        "%(count)s dealers are waiting for a new certificate",
        count,
    )
    return Need(title % {"count": count}, detail, _("Open the register"), path, is_urgent=True)
