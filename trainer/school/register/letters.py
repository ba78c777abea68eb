"""The words of a reminder by mail, in its reader's language."""

from itertools import groupby
from typing import Any

from django.contrib.auth import get_user_model
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tables.lib.public_links import public_url

from .topics import Kind, Topic


def letter(reader: Any, topics: list[Topic], *, is_digest: bool) -> EmailMessage:
    with translation.override(reader.language):
        if is_digest:
            subject, page = _("Cutcard: reminders about your dealers"), "school:register"
            paragraphs = _about_others(topics)
        else:
            subject, page = _("Cutcard: a reminder about your training"), "school:home"
            paragraphs = [_("Hello %(name)s,") % {"name": reader.name}, *map(_own, topics)]
    body = "\n\n".join([*paragraphs, public_url(None, reverse(page))])
    # So that nobody's "out of office" answers it.
    headers = {"Auto-Submitted": "auto-generated"}
    return EmailMessage(subject, body, to=[reader.email], headers=headers)


def _own(topic: Topic) -> str:
    if topic.kind is Kind.RECERTIFICATION:
        words = _("Your recertification is due on %(day)s. It is an exam and a live table test.")
    elif topic.kind is Kind.BRIEFING:
        words = _("You have a briefing on a change of the house’s rules to pass, due %(day)s.")
    elif topic.day < timezone.localdate():
        words = _("Your certificate has expired. Its last day was %(day)s.")
    else:
        words = _("Your certificate expires soon. Its last day is %(day)s.")
    return words % {"day": date_format(topic.day)}


def _about_others(topics: list[Topic]) -> list[str]:
    headings = {
        Kind.PASSED: _("Passed their recertification, and waiting for the new certificate:"),
        Kind.EXPIRY: _("Certificates that need renewing, with their last days:"),
        Kind.RECERTIFICATION: _("Recertifying, with the due dates:"),
        Kind.BRIEFING: _("Yet to pass a briefing, with the due dates:"),
    }
    dealers = get_user_model().objects.in_bulk({each.dealer_id for each in topics})

    def place(topic: Topic) -> tuple[object, ...]:
        return list(Kind).index(topic.kind), topic.day, bytes(dealers[topic.dealer_id].sort_key)

    def line(topic: Topic) -> str:
        dealer = dealers[topic.dealer_id]
        named = f"- {dealer.name} ({dealer.username})"
        return named if topic.kind is Kind.PASSED else f"{named} · {date_format(topic.day)}"

    grouped = groupby(sorted(topics, key=place), lambda each: each.kind)
    return ["\n".join([headings[kind], *map(line, some)]) for kind, some in grouped]
