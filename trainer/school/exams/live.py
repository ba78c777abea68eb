"""How far those who are sitting an exam have got. It says nothing of right and wrong."""

from django.db.models import Count
from django.utils import timezone

from ..models import SchoolClass, Sitting


def progress_in(school_class: SchoolClass) -> dict[int, tuple[str, int, int]]:
    """By user: the title, the steps done and the steps in all. An audition is one step."""
    running = Sitting.objects.filter(
        exam__school_class=school_class,
        finished_at=None,
        deadline__gt=timezone.now(),
        shift__ended_at=None,
    )
    rows = (
        running.annotate(answered=Count("questions__answered_at"), total=Count("questions"))
        .order_by("pk")
        .values_list("enrolment__user_id", "title", "terms", "answered", "total")
    )
    return {
        user_id: (title, answered, total + bool(terms.get("audition")))
        for user_id, title, terms, answered, total in rows
    }
