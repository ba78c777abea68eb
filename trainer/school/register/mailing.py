"""Mailing each reminder once: to its dealer, and to their managers in a digest."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.lib.locks import exclusively

from ..models import Enrolment, Reminder
from .letters import letter
from .topics import Kind, Topic, classes_managed_by, managers_by_class, topics_of

# The other chores wait for this one.
MOST_IN_A_ROUND = 100
# After this long, the process that took a mail up is taken to have died.
IN_HAND = timedelta(minutes=15)
AFTER_A_REFUSAL = timedelta(days=1)

logger = logging.getLogger(__name__)


class Inbox(NamedTuple):
    user_id: int
    is_digest: bool

    @property
    def reminders(self) -> QuerySet[Reminder]:
        return Reminder.objects.filter(user=self.user_id, is_in_digest=self.is_digest)


def mail_reminders() -> None:
    """A chore."""
    if not settings.EMAIL_HOST or not (waiting := _waiting()):
        return
    try:
        with get_connection() as connection:
            for inbox in waiting[:MOST_IN_A_ROUND]:
                _mail(inbox, connection)
    except OSError as error:
        logger.warning("Reminders could not be mailed, and will be tried again: %s", error)


def _reachable() -> QuerySet[Any]:
    return get_user_model().objects.filter(is_active=True).exclude(email="")


def _settled() -> Q:
    """Sent, or not to be tried yet."""
    return Q(sent_at__isnull=False) | Q(retry_at__gt=timezone.now())


def _todays_digests() -> QuerySet[Reminder]:
    """A manager gets one a day, and whatever comes after it waits for the next."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    today = Q(sent_at__gte=midnight) | Q(sent_at=None, retry_at__gt=timezone.now())
    return Reminder.objects.filter(today, is_in_digest=True)


def _waiting() -> list[Inbox]:
    """Whoever has something to be told. Those whose mail has failed before come last."""
    if not (topics := topics_of(Enrolment.objects.all())):
        return []
    managers = managers_by_class()
    wanted = {(each.dealer_id, False, each.key) for each in topics if each.kind is not Kind.PASSED}
    wanted |= {(pk, True, each.key) for each in topics for pk in managers[each.class_id]}
    known = Reminder.objects.filter(topic__in={each.key for each in topics})
    wanted -= set(known.filter(_settled()).values_list("user", "is_in_digest", "topic"))
    inboxes = {Inbox(user_id, is_digest) for user_id, is_digest, _key in wanted}
    inboxes -= {Inbox(pk, True) for pk in _todays_digests().values_list("user", flat=True)}
    people = _reachable().filter(pk__in={each.user_id for each in inboxes})
    reachable = set(people.values_list("pk", flat=True))
    failed = set(known.filter(sent_at=None).values_list("user", flat=True))
    return sorted(
        (each for each in inboxes if each.user_id in reachable),
        key=lambda each: (each.user_id in failed, not each.is_digest, each.user_id),
    )


def _mail(inbox: Inbox, connection: BaseEmailBackend) -> None:
    """Everything is read afresh, since the mails before this one took time."""
    reader = _reachable().filter(pk=inbox.user_id).first()
    if not reader or not (topics := _take_up(inbox, _topics_for(reader, inbox))):
        return
    taken = inbox.reminders.filter(topic__in=[each.key for each in topics])
    try:
        connection.send_messages([letter(reader, topics, is_digest=inbox.is_digest)])
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
        logger.warning("A reminder to user %s was refused: %s", reader.pk, type(error).__name__)
        if not _is_temporary(error):
            taken.update(retry_at=timezone.now() + AFTER_A_REFUSAL)
    except OSError:
        taken.update(retry_at=timezone.now())
        raise
    else:
        taken.update(sent_at=timezone.now())


def _topics_for(reader: Any, inbox: Inbox) -> list[Topic]:
    if inbox.is_digest:
        return topics_of(Enrolment.objects.filter(school_class__in=classes_managed_by(reader)))
    return [each for each in topics_of(reader.enrolments.all()) if each.kind is not Kind.PASSED]


def _take_up(inbox: Inbox, topics: list[Topic]) -> list[Topic]:
    """Those that are this process's to send. No lock is held while they are sent."""
    # Two classes may ask for one briefing, and then the earlier day stands.
    by_key = {each.key: each for each in sorted(topics, key=lambda each: each.day, reverse=True)}
    with exclusively("reminders", inbox.user_id):
        if inbox.is_digest and _todays_digests().filter(user=inbox.user_id).exists():
            return []
        settled = set(inbox.reminders.filter(_settled()).values_list("topic", flat=True))
        new = sorted(topic for key, topic in by_key.items() if key not in settled)
        row = {"user_id": inbox.user_id, "is_in_digest": inbox.is_digest}
        Reminder.objects.bulk_create(
            (Reminder(**row, topic=each.key, retry_at=timezone.now() + IN_HAND) for each in new),
            update_conflicts=True,
            unique_fields=["topic", "user", "is_in_digest"],
            update_fields=["retry_at"],
        )
    return new


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code < 500 for code, _words in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code < 500
