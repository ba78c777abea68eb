"""A class takes up a newer version of its rules, now or on a day."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively

from .. import journal
from ..models import Adoption, JournalEntry, SchoolClass
from .arrivals import brief_arrivals, forget_those_who_left, take_in
from .duties import changing_briefings, scheduled_for, settle
from .rechecks import assign_rechecks, rechecks_under, withdraw_rechecks


class CannotAdoptError(Exception):
    """Its message is for the instructor."""


def already_under(version: RuleVersion) -> CannotAdoptError:
    message = _("Nothing was changed. The class already uses version %(number)s.")
    return CannotAdoptError(message % {"number": version.number})


def adopt(actor: Any, school_class: SchoolClass, version: RuleVersion) -> None:
    """It takes the place of any adoption that is scheduled. Raises CannotAdoptError."""
    _adopt(actor, school_class, version, timezone.localdate())


def adopt_what_is_due() -> None:
    """An archived class waits until it is reopened, and damaged rules until they are replaced."""
    due = Adoption.objects.filter(
        adopted_at=None, day__lte=timezone.localdate(), school_class__is_archived=False
    )
    for each in list(due.select_related("school_class", "after").order_by("day", "pk")):
        with suppress(CannotAdoptError):
            _adopt(None, each.school_class, each.after, each.day)


def schedule(actor: Any, school_class: SchoolClass, version: RuleVersion, day: date) -> None:
    """Or moves what is scheduled to another day or version. Raises CannotAdoptError."""
    _refuse_if_damaged(version)
    with _deciding(school_class) as earlier:
        _refuse_unless_newer(school_class, version)
        if earlier and (earlier.after, earlier.day) == (version, day):
            return
        adoption = earlier or Adoption(school_class=school_class)
        adoption.before, adoption.after = school_class.rule_version, version
        adoption.day, adoption.decided_by = day, actor
        adoption.save()
        _log(actor, JournalEntry.Action.ADOPTION_SCHEDULED, adoption)
        _settle(school_class)


def cancel(actor: Any, school_class: SchoolClass, version: RuleVersion) -> None:
    """Raises CannotAdoptError if it is too late, or another version has been scheduled since."""
    with _deciding(school_class) as scheduled:
        _refuse_unless_newer(school_class, version)
        if scheduled is None:
            return
        if scheduled.after != version:
            raise CannotAdoptError(_("Nothing was changed. Another version is scheduled now."))
        _log(actor, JournalEntry.Action.ADOPTION_CANCELLED, scheduled)
        scheduled.delete()
        _settle(school_class)


def _adopt(actor: Any, school_class: SchoolClass, version: RuleVersion, day: date) -> None:
    """With no `actor`, only if it is still scheduled for that day."""
    _refuse_if_damaged(version)
    rechecks = rechecks_under(school_class, version, school_class.members)
    with _deciding(school_class) as scheduled:
        is_as_scheduled = scheduled and (scheduled.after, scheduled.day) == (version, day)
        if school_class.rule_version == version or not (actor or is_as_scheduled):
            return
        _refuse_unless_newer(school_class, version)
        if scheduled and scheduled.after != version:
            _log(actor, JournalEntry.Action.ADOPTION_CANCELLED, scheduled)
        before, known = school_class.rule_version, take_in(school_class, school_class.members)
        adoption = scheduled or Adoption(school_class=school_class)
        adoption.before, adoption.after = before, version
        adoption.day, adoption.adopted_at = day, timezone.now()
        if actor:
            adoption.decided_by = actor
        adoption.save()
        school_class.rule_version = version
        school_class.save(update_fields=["rule_version"])
        _log(actor, JournalEntry.Action.ADOPTED, adoption)
        settle(school_class, school_class.members, day, until_now=before.pk, arrived_with=known)
        withdraw_rechecks(school_class, before.pk)
        assign_rechecks(school_class, rechecks)


@contextmanager
def _deciding(school_class: SchoolClass) -> Iterator[Adoption | None]:
    """With the class as it is now, and the adoption that it has scheduled."""
    brief_arrivals(school_class)
    with exclusively("class", school_class.pk), changing_briefings(school_class.rule_set_id):
        school_class.refresh_from_db()
        if school_class.is_archived:
            raise CannotAdoptError(_("Nothing was changed. Reopen the class first."))
        forget_those_who_left(school_class)
        yield scheduled_for(school_class)


def _settle(school_class: SchoolClass) -> None:
    members = school_class.members
    # Under damaged rules, what an arrival owes cannot be told until others are adopted.
    known = take_in(school_class, members) if school_class.rule_version.is_readable else {}
    settle(school_class, members, timezone.localdate(), arrived_with=known)


def _refuse_if_damaged(version: RuleVersion) -> None:
    if not version.is_readable:
        message = _("Version %(number)s is damaged, and cannot be adopted.")
        raise CannotAdoptError(message % {"number": version.number})


def _refuse_unless_newer(school_class: SchoolClass, version: RuleVersion) -> None:
    if school_class.rule_version.number >= version.number:
        raise already_under(school_class.rule_version)


def _log(actor: Any, action: str, adoption: Adoption) -> None:
    name, number = adoption.school_class.name, adoption.after.number
    journal.log(actor, action, None, school_class=name, rule_version=number, day=adoption.day)
