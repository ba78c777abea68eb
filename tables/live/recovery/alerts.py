"""Telling the admins that a table was taken out of play."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from tables.lib.public_links import public_url
from tables.models import Breakdown

log = logging.getLogger(__name__)
# A slow mail server must hold up neither the clock nor a request.
sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="alerts")


def mail_the_admins(breakdown: Breakdown) -> None:
    if not settings.EMAIL_HOST:
        return
    page = reverse("admin:tables_breakdown_change", args=[breakdown.pk])
    context = {"breakdown": breakdown, "link": public_url(None, page)}
    for admin in get_user_model().objects.admins().exclude(email=""):
        with translation.override(admin.language):
            subject = _("A Cutcard table was taken out of play")
            body = render_to_string("admin/breakdown_mail.txt", context).strip()
        sender.submit(_send, EmailMessage(subject, body, to=[admin.email]))


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except Exception:
        log.exception("The notice of a table out of play could not be mailed.")
