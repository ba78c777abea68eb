from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.lib.record_admin import ReadOnly

from .models import Attempt


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, admin.ModelAdmin[Attempt]):
    list_display = ("answered_at", "user", "skill", "rule_version", "answer", "key", "is_right")
    list_filter = ("is_right", "skill")
    list_select_related = ("user", "rule_version__rule_set")
    search_fields = ("user__username", "user__display_name")
    exclude = (
        "rule_set",
        "format",
        "stream",
        "shown_again_at",
        "is_timed",
        "milliseconds",
        "milliseconds_hearing",
        "redoes",
        "awaits_redo",
    )
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        # Admins take drills too, and an open question's row holds its key.
        return super().get_queryset(request).filter(answered_at__isnull=False)
