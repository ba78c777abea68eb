"""What the admin's pages of users show and do about company sign-in."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from casino.accounts.models import CompanyLink, Role, TypedBy, User
from tables.lib.locks import exclusively

from . import links


class CompanyUserAdmin(auth_admin.UserAdmin[User]):
    """Its columns and actions show only where there is a provider, or a link from a former one."""

    def get_list_display(self, request: HttpRequest) -> Any:
        *columns, last = super().get_list_display(request)
        return [*columns, *(["company_account"] if _is_used() else []), last]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).select_related("company_link")

    def get_actions(self, request: HttpRequest) -> Any:
        ours = ["allow_company_sign_in", "unlink_company_accounts"] if _is_used() else []
        return super().get_actions(request) | {name: self.get_action(name) for name in ours}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "role" in form.changed_data:
            self._unlink_if_promoted(request, obj)
        if "username" in form.changed_data:
            obj.username_typed_by = TypedBy.ADMIN
        if "email" in form.changed_data:
            obj.email_typed_by = TypedBy.ADMIN
        super().save_model(request, obj, form, change)

    def _unlink_if_promoted(self, request: HttpRequest, user: User) -> None:
        assert isinstance(request.user, User)
        link = CompanyLink.objects.filter(user=user).first()
        if link is None or user.is_only_a_player or not (user.is_staff or link.rests_on_a_roster):
            return
        links.unlink(request.user, [user])
        user.refresh_from_db(fields=links.NAMES_TYPED_BY)
        if user.is_staff:
            told = _("An admin cannot use company sign-in, so %(name)s is unlinked and signed out.")
        else:
            told = _(
                "%(name)s is unlinked and signed out, because only a roster said that the company "
                "account was theirs. To let them link again, choose “Allow company sign-in”."
            )
        self.message_user(request, told % {"name": user.name}, messages.WARNING)

    @admin.display(description=_("company account"), ordering="company_link__name")
    def company_account(self, user: User) -> str | None:
        return user.company_link.name if hasattr(user, "company_link") else None

    @admin.action(description=_("Allow company sign-in"))
    def allow_company_sign_in(
        self, request: HttpRequest, users: QuerySet[User]
    ) -> HttpResponse | None:
        assert isinstance(request.user, User)
        users = users.filter(is_active=True, company_link=None).exclude(role=Role.ADMIN)
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {
                "title": _("Allow company sign-in"),
                "rows": [(user, _as_seen(user)) for user in users],
            }
            return TemplateResponse(request, "accounts/company/allow.html", context)
        seen = set(request.POST.getlist("seen"))
        with exclusively("admins"):
            # An owner may have changed their address since the page was drawn.
            locked = users.select_for_update(of=["self"], no_key=True)
            allowed = [user for user in locked if _as_seen(user) in seen]
            for user in allowed:
                links.allow(request.user, user)
        told = ngettext(
            "%(count)s account can now be found by company sign-in.",
            "%(count)s accounts can now be found by company sign-in.",
            len(allowed),
        )
        self.message_user(request, told % {"count": len(allowed)})
        if len(allowed) < len(seen):
            changed = _("Some accounts changed meanwhile and were left out. Check them again.")
            self.message_user(request, changed, messages.WARNING)
        return None

    @admin.action(description=_("Unlink company accounts"))
    def unlink_company_accounts(self, request: HttpRequest, users: QuerySet[User]) -> None:
        assert isinstance(request.user, User)
        count = links.unlink(request.user, list(users))
        told = ngettext(
            "%(count)s account was unlinked. To link it again, choose “Allow company sign-in”.",
            "%(count)s accounts were unlinked. To link them again, choose “Allow company sign-in”.",
            count,
        )
        self.message_user(request, told % {"count": count})


def _is_used() -> bool:
    return settings.OPENID is not None or CompanyLink.objects.exists()


def _as_seen(user: User) -> str:
    return f"{user.pk} {user.username} {user.email}"
