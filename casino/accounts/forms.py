from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.utils.translation import gettext_lazy as _

from casino.accounts.models import User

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


class NewPasswordForm(SetPasswordForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "language"]
        widgets = {"display_name": forms.TextInput({"autocomplete": "nickname"})}
