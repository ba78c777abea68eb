"""The admin site's forms for a user. None of them lets the last admin be shut out."""

from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import forms
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from casino.accounts.forms import SignInForm
from casino.accounts.models import Role, User
from casino.accounts.throttle import unlock
from trainer.school import slips
from trainer.school.team.needs import warning_about

LAST_ADMIN = _("This is the last admin. Make someone else an admin first.")
SLIPS_END = _(
    "Some trainees set their password with this person’s slip. Those passwords end when this "
    "person no longer teaches them, and you then give new password links."
)


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages

    def get_invalid_login_error(self) -> ValidationError:
        error = super().get_invalid_login_error()
        if self.ended_account is None:
            return error
        return ValidationError(
            _(
                "That password has ended, because it goes back to a slip that an instructor has "
                "seen. Ask an admin for a password link."
            )
        )


class UserChangeForm(forms.UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_password_from_slip and self.instance.has_usable_password():
            self.fields["role"].help_text = _(
                "Their password was set with an instructor’s slip. A new role ends it and signs "
                "them out, and you then give them a new password link."
            )
        elif self.instance.can_teach and slips.resting_on(self.instance).exists():
            self.fields["is_active"].help_text = self.fields["role"].help_text = SLIPS_END
        if self.instance.pk and (stranded := warning_about([self.instance])):
            for field in self.fields["role"], self.fields["is_active"]:
                field.help_text = format_html("{} <b>{}</b>", field.help_text, stranded)

    def clean(self) -> dict[str, Any]:
        super().clean()
        role, is_active = self.cleaned_data.get("role"), self.cleaned_data.get("is_active")
        if not (role == Role.ADMIN and is_active) and is_last_admin(self.instance):
            self.add_error(None, LAST_ADMIN)
        steps_down = not is_active or role not in (self.instance.role, Role.ADMIN)
        if steps_down and (refusal := slips.why_not_yet(slips.resting_on(self.instance))):
            self.add_error(None, refusal)
        return self.cleaned_data


class SetPasswordForm(forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    user: User
    # Django's own is fixed in English on import. Its styles show the warning by this id.
    usable_password_help_text = format_lazy(  # type: ignore[assignment]
        '<ul id="id_unusable_warning" class="messagelist"><li class="warning">{}</li></ul>',
        _("The current password will be lost, and this user will not be able to sign in."),
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.cleaned_data["set_usable_password"] and is_last_admin(self.user):
            # On a field, because Django's page shows no other errors.
            self.add_error("usable_password", LAST_ADMIN)
        return self.cleaned_data

    def save(self, commit: bool = True) -> User:
        # Whoever needs a new password has usually just locked themselves out.
        unlock(self.user)
        super().save(commit)
        return self.user


def is_last_admin(user: User) -> bool:
    return are_the_last_admins([user])


def are_the_last_admins(users: list[User]) -> bool:
    admins = User.objects.admins().exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return bool(admins) and all(admin in users for admin in admins)
