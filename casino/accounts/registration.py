"""Turning a sign-up form into a signed-in user."""

from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from casino.accounts.forms import SignUpForm
from casino.accounts.models import Role, User


def register(request: HttpRequest, form: SignUpForm, role: Role = Role.PLAYER) -> bool:
    """Create the valid form's user and sign them in; or add an error to it and return False."""
    user = form.save(commit=False)
    user.role = role
    user.language = request.LANGUAGE_CODE
    try:
        user.save()
    except IntegrityError:
        if not User.objects.filter(folded_username=user.folded_username).exists():
            raise
        # Someone took the name while the password was being hashed.
        form.add_error("username", _("That username is taken."))
        return False
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return True
