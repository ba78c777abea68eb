"""Wording for the course and progress pages."""

from django import template
from django.utils.translation import gettext as _

from tables.wording.rules import blackjack_line

from . import drills

register = template.Library()

register.filter(blackjack_line)


@register.filter
def seconds(milliseconds: int) -> str:
    return _("%(seconds)s s") % {"seconds": drills.seconds(milliseconds)}


@register.filter
def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours:
        return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": rest}
    return _("%(minutes)s min") % {"minutes": rest}
