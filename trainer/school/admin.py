from django.contrib import admin
from django.utils.translation import pgettext_lazy

from tables.lib.record_admin import ReadOnly

from .journal_words import particulars_of
from .models import JournalEntry


@admin.register(JournalEntry)
class JournalAdmin(ReadOnly, admin.ModelAdmin[JournalEntry]):
    fields = list_display = ("made_at", "action", "whose", "particulars", "by")
    list_display_links = None
    list_filter = ("action",)
    list_select_related = ("actor", "subject")
    ordering = ("-pk",)
    search_fields = tuple(
        f"{person}__{name}"
        for person in ("subject", "actor")
        for name in ("username", "full_name", "display_name")
    )

    @admin.display(description=pgettext_lazy("in the log", "about"))
    def whose(self, entry: JournalEntry) -> str | None:
        return f"{entry.subject.name} ({entry.subject.username})" if entry.subject else None

    @admin.display(description=pgettext_lazy("in the log", "done by"))
    def by(self, entry: JournalEntry) -> str | None:
        return f"{entry.actor.name} ({entry.actor.username})" if entry.actor else None

    @admin.display(description=pgettext_lazy("in the log", "details"))
    def particulars(self, entry: JournalEntry) -> str | None:
        return particulars_of(entry) or None
