from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from casino.accounts.admin_forms import AdminSignInForm, SetPasswordForm, UserChangeForm
from casino.accounts.company.admin import CompanyUserAdmin
from casino.accounts.leavers.confirming import ask_or_anonymise
from casino.accounts.models import CompanyLink, SiteSettings, User
from casino.accounts.throttle import unlock
from tables.lib.locks import exclusively
from trainer.school import journal, slips
from trainer.school.shared_forms import if_posted
from trainer.school.slip_pages import list_the_waiting, slips_for_an_admin, way_back_in
from trainer.school.team.changing import note_lost_role
from trainer.school.team.needs import warning_about

# Roles take the place of groups.
admin.site.unregister(Group)
admin.site.login_form = AdminSignInForm


class WaitingFilter(admin.SimpleListFilter):
    title = _("Password")
    parameter_name = "link"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("needed", _("Needs a password link"))]

    def queryset(self, request: HttpRequest, users: QuerySet[User]) -> QuerySet[User]:
        return users.filter(pk__in=slips.locked_out()) if self.value() else users


@admin.register(User)
class UserAdmin(CompanyUserAdmin):
    form = UserChangeForm
    change_password_form = SetPasswordForm
    fieldsets = [
        (None, {"fields": ["username", "display_name", "language", "password"]}),
        (_("Training records"), {"fields": ["full_name", "reading", "email"]}),
        (_("Access"), {"fields": ["role", "is_active", "date_joined", "last_login"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "display_name", "language", "role"]}),
        (_("Password"), {"fields": ["password1", "password2"]}),
    ]
    readonly_fields = ["date_joined", "last_login"]
    list_display = ["username", "display_name", "full_name", "role", "is_active", "date_joined"]
    ordering = ["sort_key"]
    list_filter = ["role", "is_active", WaitingFilter]
    search_fields = ["username", "display_name", "full_name", "reading", "email"]
    filter_horizontal = []
    actions = ["give_password_links", "unlock_sign_in", "anonymise_leavers"]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Or two admins who demote each other would each find that another is left.
        with if_posted(request, exclusively("admins")):
            response = super().changeform_view(request, *args, **kwargs)
        return way_back_in(request) or response

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with if_posted(request, exclusively("admins")):
            return super().user_change_password(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        before = User.objects.get(pk=obj.pk) if change else User()
        old, was_admin = before.role, before.is_staff and before.is_active
        obj.is_email_confirmed |= "email" in form.changed_data
        # In turn with a slip that is being used on this account.
        with exclusively("activation", obj.pk or 0):
            super().save_model(request, obj, form, change)
        if obj.role != old:
            journal.log(request.user, "role", obj, old=old, new=obj.role)
        slips.end_if_out_of_reach(request.user, obj)
        is_raised = obj.role != old and not obj.is_only_a_player
        has_a_way_in = obj.has_usable_password() or CompanyLink.objects.filter(user=obj).exists()
        if is_raised and obj.is_active and not has_a_way_in:
            self._ask_for_a_link(request, obj)
        list_the_waiting(request, slips.end_with_their_role(request.user, obj, was_admin=was_admin))
        if before.can_teach and before.is_active and not (obj.can_teach and obj.is_active):
            note_lost_role(obj)
            if stranded := warning_about([obj]):
                self.message_user(request, stranded, messages.WARNING)

    def _ask_for_a_link(self, request: HttpRequest, user: User) -> None:
        told = _(
            "%(name)s cannot sign in until you give them a new password link. A trainee’s slip, "
            "and any password set with one, ends with the new role: their instructor has seen it."
        )
        notice = format_html(
            '{} <a href="{}?id={}">{}</a>',
            told % {"name": user.name},
            reverse("admin:accounts_user_changelist"),
            str(user.pk),
            _("Select them and choose “Give password links”."),
        )
        self.message_user(request, notice, messages.WARNING)

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # Django's page for setting a password offers no other hook.
        match = request.resolver_match
        if match and match.url_name == "auth_user_password_change":
            journal.log(request.user, "reset", obj)
        return super().log_change(request, obj, message)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # The ledger and past rounds point at their users for good. Deactivate instead.
        return False

    @admin.action(description=_("Give password links"), permissions=["change"])
    def give_password_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        return slips_for_an_admin(request, users)

    @admin.action(description=_("Unlock after failed sign-ins"), permissions=["change"])
    def unlock_sign_in(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            unlock(user)
        self.message_user(request, _("The selected users can try to sign in again."))

    @admin.action(description=_("Anonymise leavers"), permissions=["change"])
    def anonymise_leavers(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        asked = ask_or_anonymise(request, users, self.admin_site.each_context(request))
        return asked or way_back_in(request)


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        row, _is_new = SiteSettings.objects.get_or_create(pk=1)
        return redirect("admin:accounts_sitesettings_change", row.pk)
