"""Wording for the course and progress pages."""

from django import template
from django.utils.translation import gettext as _

from tables.wording.rules import blackjack_line

register = template.Library()

register.filter(blackjack_line)


@register.filter
def seconds(milliseconds: int) -> str:
    """Rounded up, so that it never shows a target as met that is not."""
    whole, tenths = divmod(-(-milliseconds // 100), 10)
    return _("%(seconds)s s") % {"seconds": f"{whole}.{tenths}" if tenths else whole}


@register.filter
def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours:
        return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": rest}
    return _("%(minutes)s min") % {"minutes": rest}
