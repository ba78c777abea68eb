from django import template
from django.conf import settings

from casino.accounts import going_back, sign_up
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
    return slips.ended_accounts().count()
