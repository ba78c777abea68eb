"""Starting a recertification, and cancelling it. Issuing its certificate finishes it."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from .. import journal
from ..models import Exam, JournalEntry, Recertification
from .enrolling import CannotDoError, batches_of, enrol, placing, taking_in
from .people import Staff


def start(actor: Any, exam: Exam, due: date, ids: Collection[int]) -> int:
    """In the exam's class. How many began: nobody who is recertifying begins again.

    Raises CannotDoError.
    """
    staff, school_class, begun = Staff(actor), exam.school_class, 0
    for batch in batches_of(ids):
        with taking_in(school_class, batch), exclusively("exam", exam.pk):
            if not Exam.objects.filter(pk=exam.pk).exists():
                raise CannotDoError(_("That exam has been deleted. Choose another."))
            found = placing(staff, school_class, batch, to_recertify=True)
            starting = [each.pk for each in found.placed]
            theirs = staff.enrolments.filter(user__in=starting)
            # One that rests in a class which they left, or which was archived, gives way.
            _cancel(actor, Recertification.objects.filter(enrolment__in=theirs))
            enrol(actor, school_class, found.joining)
            Recertification.objects.bulk_create(
                Recertification(enrolment=member, exam=exam, due=due, started_by=actor)
                for member in school_class.members.filter(user__in=starting)
            )
            told = {"school_class": school_class.name, "exam": exam.title, "due": due}
            journal.log_each(actor, JournalEntry.Action.RECERT_STARTED, starting, **told)
        begun += len(starting)
    return begun


def cancel(actor: Any, recertification: Recertification) -> bool:
    """False if it was finished or cancelled already."""
    with exclusively("records of a user", recertification.enrolment.user_id):
        return bool(_cancel(actor, Recertification.objects.filter(pk=recertification.pk)))


def _cancel(actor: Any, chosen: QuerySet[Recertification]) -> int:
    unfinished = chosen.filter(finished_at=None, cancelled_at=None)
    cancelled = 0
    for each in unfinished.select_related("enrolment__user", "enrolment__school_class"):
        if unfinished.filter(pk=each.pk).update(cancelled_at=timezone.now()):
            name, dealer = each.enrolment.school_class.name, each.enrolment.user
            journal.log(actor, JournalEntry.Action.RECERT_CANCELLED, dealer, school_class=name)
            cancelled += 1
    return cancelled
