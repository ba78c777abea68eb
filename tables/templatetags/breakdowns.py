"""The admin pages' notice of tables that were taken out of play."""

from django import template

from tables.models import Breakdown

MOST_NOTICES = 3

register = template.Library()


@register.inclusion_tag("admin/breakdown_notices.html")
def breakdown_notices() -> dict[str, object]:
    waiting = Breakdown.objects.filter(is_dismissed=False).select_related("table").order_by("-pk")
    found = list(waiting[: MOST_NOTICES + 1])
    return {"breakdowns": found[:MOST_NOTICES], "has_more": len(found) > MOST_NOTICES}
