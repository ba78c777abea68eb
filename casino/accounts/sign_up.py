"""Who may sign up, and turning their form into a signed-in user."""

from urllib.parse import urlsplit

from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from casino.accounts.forms import SignUpForm
from casino.accounts.models import Role, SiteSettings, User
from trainer.school.models import SchoolClass


def may_sign_up(destination: str) -> bool:
    is_closed = SiteSettings.objects.filter(is_sign_up_open=False).exists()
    return not is_closed or is_live_join_link(destination)


def is_live_join_link(url: str) -> bool:
    try:
        match = resolve(urlsplit(url).path)
    except (Resolver404, ValueError):
        return False
    joinable = SchoolClass.objects.filter(is_open_to_join=True, is_archived=False)
    return (
        match.view_name == "school:join"
        and joinable.filter(join_token=match.kwargs["token"]).exists()
    )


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
