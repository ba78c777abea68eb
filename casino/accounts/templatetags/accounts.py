from django import template
from django.conf import settings
from django.urls import reverse

from casino.accounts import going_back, sign_up
from tables.lib.public_links import public_url
from trainer.school import slips

register = template.Library()
register.filter(going_back.reader_of)


@register.simple_tag
def may_sign_up(destination: object = "") -> bool:
    return sign_up.may_sign_up(str(destination))


@register.simple_tag
def can_send_mail() -> bool:
    return bool(settings.EMAIL_HOST)


@register.simple_tag
def count_ended_accounts() -> int:
    return slips.locked_out().count()


@register.simple_tag
def company_sign_in_url(destination: object = "") -> str:
    """At the public address, where the provider's answer will look for the session's cookie."""
    if settings.OPENID is None:
        return ""
    query = {"next": str(destination)} if destination else None
    return public_url(None, reverse("accounts:company", query=query))
