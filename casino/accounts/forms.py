from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from casino.accounts.models import TypedBy, User
from casino.accounts.names import fold_username, validate_full_name
from trainer.school import slips

PASSWORD_HELP = _("At least 8 characters. Not a common password, your name or only digits.")


class SignUpForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "username"]
        field_classes = {"username": UsernameField}
        widgets = {"display_name": forms.TextInput({"autocomplete": "nickname", "autofocus": True})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["autofocus"]
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        # Django would blame a weak password on its confirmation.
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class TraineeSignUpForm(SignUpForm):
    class Meta(SignUpForm.Meta):
        fields = ["display_name", "full_name", "username"]

    def clean_full_name(self) -> str:
        return validate_full_name(self.cleaned_data["full_name"])


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def ask_whether_theirs(self, company_account: str) -> None:
        self.fields["is_company_account_theirs"] = forms.BooleanField(
            label=_("The company account %(name)s is mine") % {"name": company_account},
            help_text=_("Unless you tick this, it will no longer open your account."),
            required=False,
        )

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")


class NewPasswordAndEmailForm(NewPasswordForm):
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_(
            "Someone else may have entered this address, and it can reset your password. "
            "If it is not yours, correct it or leave it empty."
        ),
        required=False,
        max_length=254,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["email"] = self.user.email

    def save(self, commit: bool = True) -> Any:
        self.user.email = self.cleaned_data["email"]
        if "email" in self.changed_data:
            self.user.email_typed_by = TypedBy.OWNER
        return super().save(commit)


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }
    # For the page to say why a password that was right no longer is.
    ended_account: User | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.OPENID:
            # Company sign-in comes first, and a phone's keyboard would push it out of sight.
            del self.fields["username"].widget.attrs["autofocus"]

    def get_invalid_login_error(self) -> forms.ValidationError:
        named = fold_username(self.cleaned_data["username"])
        user = slips.ended_accounts().filter(folded_username=named).first()
        if user and slips.was_the_password(user, self.cleaned_data["password"]):
            self.ended_account = user
        return super().get_invalid_login_error()


class ProfileForm(forms.ModelForm[User]):
    # An address can reset the password, so a classroom computer left signed in must not set one.
    current_password = forms.CharField(
        label=_("Current password"),
        help_text=_("Needed only to change the email address."),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["display_name", "language", "full_name", "email"]
        widgets = {"display_name": forms.TextInput({"autocomplete": "nickname"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.has_usable_password():
            del self.fields["current_password"]
            self.fields["email"].disabled = True
            self.fields["email"].help_text = _("An admin can change it.")
        elif self.instance.email and not slips.may_be_mailed_a_link(self.instance):
            self.fields["email"].help_text = _(
                "Someone else may have entered this address, so it cannot reset your password. "
                "To confirm it, enter your password below and save."
            )
        self._is_password_from_slip = self.instance.is_password_from_slip
        name = self.fields["full_name"]
        if _is_named_by_the_school(self.instance):
            # With no full name, records show the display name, which must not move them either.
            self.initial["full_name"] = self.instance.name
            name.disabled = True
            name.help_text = _("Your training records bear this name. An admin can correct it.")
        else:
            name.help_text = _("For training records. In a class, only an admin can change it.")

    def clean_full_name(self) -> str:
        return validate_full_name(self.cleaned_data["full_name"])

    def clean_email(self) -> str:
        if "email" in self.changed_data:
            self.instance.email_typed_by = TypedBy.OWNER
        return str(self.cleaned_data["email"])

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        if password and self.instance.check_password(password):
            if "email" in self.changed_data or not self.instance.is_email_confirmed:
                self.instance.is_email_confirmed = not self._is_password_from_slip
        elif "email" in self.changed_data:
            raise forms.ValidationError(_("Enter your password to change the email address."))
        return password


def _is_named_by_the_school(user: User) -> bool:
    """A trainee who joined without a full name may give one, until they have been assessed."""
    assessed = Q(sittings__isnull=False) | Q(sign_offs__isnull=False)
    return user.enrolments.filter(Q() if user.full_name else assessed).exists()
