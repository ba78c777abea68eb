from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.forms import ModelChoiceField, ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from tables.houserules.models import RuleSet
from tables.lib.amounts import display_amount
from tables.lib.record_admin import ReadOnly
from tables.lib.sent import whole_number
from tables.lib.storage import writing
from tables.live import refusals
from tables.live.management import change_table, open_table
from tables.live.played import Played
from tables.live.public_round import ShownRound
from tables.live.recovery.damage import replays
from tables.live.refusals import RefusalError
from tables.live.snapshot import display_names
from tables.models import Breakdown, Round, Table
from tables.play.narration import lines_of
from tables.reports.views import table_report


class TableForm(ModelForm[Table]):
    def clean_rule_set(self) -> RuleSet:
        rule_set: RuleSet = self.cleaned_data["rule_set"]
        if not rule_set.current.is_readable:
            raise ValidationError(refusals.RULES_UNREADABLE)
        return rule_set


@admin.register(Table)
class TableAdmin(admin.ModelAdmin[Table]):
    form = TableForm
    list_display = ("title", "rule_set", "rules", "is_open", "host", "allows_coach")
    list_filter = ("is_open",)
    list_select_related = ("rule_set", "rules__rule_set", "host")

    @admin.display(description=_("name"), ordering="name")
    def title(self, table: Table) -> str:
        return str(table)

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        """Its rounds and wallets are a matter of record: close it instead."""
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(table_report)
        return [path("report/", view, name="tables_report"), *super().get_urls()]

    def get_form(
        self, request: HttpRequest, obj: Table | None = None, change: bool = False, **kwargs: Any
    ) -> type[ModelForm[Table]]:
        form = super().get_form(request, obj, change, **kwargs)
        # The rules editor is a page of our own, which cannot work as the admin's pop-up.
        if isinstance(rule_set := form.base_fields.get("rule_set"), ModelChoiceField):
            # A retired set stays only with the tables that already have it.
            own = RuleSet.objects.filter(pk=obj.rule_set_id) if obj else RuleSet.objects.none()
            rule_set.queryset = RuleSet.objects.offered() | own
            widget = rule_set.widget
            widget.can_add_related = widget.can_change_related = widget.can_view_related = False
        return form

    def save_model(
        self, request: HttpRequest, obj: Table, form: ModelForm[Table], change: bool
    ) -> None:
        if change:
            change_table(obj.pk, {name: form.cleaned_data[name] for name in form.changed_data})
        else:
            open_table(obj)


@admin.register(Round)
class RoundAdmin(ReadOnly, admin.ModelAdmin[Round]):
    """Shows only what the players saw: an admin may be playing too."""

    list_display = ("__str__", "table", "rules", "status", "started_at")
    list_filter = ("status", "table")
    list_select_related = ("table", "rules__rule_set")
    fields = ("table", "rules", "status", "started_at", "ended_at", "story")
    search_fields = ("id",)
    search_help_text = _("Search by round number.")
    show_full_result_count = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        number = search_term.strip().lstrip("#")
        if not number:
            return queryset, False
        return queryset.filter(pk=whole_number(number) or 0), False

    def view_on_site(self, stored: Round) -> str | None:
        return reverse("tables:round", args=[stored.pk]) if stored.results.exists() else None

    @admin.display(description=_("What happened"))
    def story(self, stored: Round) -> str:
        if not replays(stored):
            return str(_("This round’s record is damaged, so it cannot be replayed."))
        shown = ShownRound.of(Played.replay(stored))
        lines = lines_of(shown, display_names(set(shown.bettors.values())))
        items = format_html_join("", "<li>{}</li>", ((line.text,) for line in lines if line.text))
        return format_html("<ol>{}</ol>", items)


@admin.register(Breakdown)
class BreakdownAdmin(ReadOnly, admin.ModelAdmin[Breakdown]):
    list_display = ("__str__", "table", "round", "happened_at", "cause", "chips_returned")
    list_select_related = ("table", "round")
    fields = ("table", "round", "happened_at", "cause", "chips_returned", "error")

    @admin.display(description=_("chips returned"), ordering="returned")
    def chips_returned(self, breakdown: Breakdown) -> str:
        return display_amount(breakdown.returned)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.answer_notice))
        return [path("<int:object_id>/answer/", view, name="tables_answer"), *super().get_urls()]

    def answer_notice(self, request: HttpRequest, object_id: int) -> HttpResponse:
        """Reopen the table, or only put the notice away."""
        if not request.user.has_perm("tables.change_table"):
            raise PermissionDenied
        breakdown = get_object_or_404(Breakdown, pk=object_id)
        if "reopen" in request.POST:
            try:
                change_table(breakdown.table_id, {"is_open": True})
            except RefusalError as refusal:
                self.message_user(request, refusal.message, messages.ERROR)
                return redirect("admin:tables_table_change", breakdown.table_id)
            self.message_user(request, _("The table is open again."), messages.SUCCESS)
        with writing():
            Breakdown.objects.filter(pk=object_id).update(is_dismissed=True)
        return redirect("admin:tables_table_changelist")
