"""What a record says of a shift, or of an assignment of shifts."""

from django import template

from trainer.dealing.notation import Json
from trainer.shifts.shares import Share

register = template.Library()


@register.filter
def share(options: Json) -> Share:
    return Share.of(options)
