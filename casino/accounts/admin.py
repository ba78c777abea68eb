from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.accounts.admin_forms import SetPasswordForm, UserChangeForm
from casino.accounts.models import User
from casino.accounts.throttle import unlock

# Roles take the place of groups.
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    form = UserChangeForm
    change_password_form = SetPasswordForm
    fieldsets = [
        (None, {"fields": ["username", "display_name", "language", "password"]}),
        (_("Access"), {"fields": ["role", "is_active", "date_joined", "last_login"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "display_name", "language", "role"]}),
        (_("Password"), {"fields": ["password1", "password2"]}),
    ]
    readonly_fields = ["date_joined", "last_login"]
    list_display = ["username", "display_name", "role", "is_active", "date_joined"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "display_name"]
    filter_horizontal = []
    actions = ["unlock_sign_in"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # The ledger and past rounds point at their users for good. Deactivate instead.
        return False

    @admin.action(description=_("Unlock after failed sign-ins"), permissions=["change"])
    def unlock_sign_in(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            unlock(user)
        self.message_user(request, _("The selected users can try to sign in again."))
