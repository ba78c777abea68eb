"""Single-use links that set an account's password."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36

LIFETIME_DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


class _Tokens(PasswordResetTokenGenerator):
    key_salt = "cutcard.activation"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Whoever was given a trainee's link must not come by an instructor's account with it.
        value = f"{super()._make_hash_value(user, timestamp)}:{user.role}"
        # Nor by the records of another instructor, whose class the trainee joins afterwards.
        instructors = set(user.enrolments.values_list("school_class__instructor_id", flat=True))
        return f"{value}:{sorted(instructors)}" if len(instructors) > 1 else value


def activation_path(user: Any) -> str:
    """A link that sets the user's password. It ends when that changes, or when they sign in."""
    token = f"{int_to_base36(user.pk)}-{_Tokens().make_token(user)}"
    # In the query, which Django leaves out when it logs a request.
    return f"{reverse('accounts:activate')}?token={token}"


def user_to_activate(token: str) -> Any:
    """The user of a link that is still live, else None."""
    number, _dash, signed = token.partition("-")
    try:
        user = get_user_model().objects.filter(pk=base36_to_int(number), is_active=True).first()
    except ValueError:
        return None
    return user if _Tokens().check_token(user, signed) else None
