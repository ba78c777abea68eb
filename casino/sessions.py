"""The session and its user, which every request reads afresh, so a sign-out holds at once.

Django would spend longer building these two queries than running them, so they are plain SQL for
the usual case. Any other, such as an ended session or a changed password, is left to Django.
"""

from collections.abc import Collection
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from casino.accounts.models import User
from tables.lib.plain_sql import rows


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses a NUL, and the page that says so would ask for the session again.
        super().__init__(None if "\0" in (session_key or "") else session_key)

    def load(self) -> dict[str, Any]:
        for stored in rows(Session, "WHERE session_key = %s", self.session_key):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        return super().load()


def end_sessions_of(user_ids: Collection[int]) -> None:
    """Every session has to be read, since none is indexed by its user."""
    if owners := set(map(str, user_ids)):
        for session in list(Session.objects.all()):
            if session.get_decoded().get(auth.SESSION_KEY) in owners:
                session.delete()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]


def _user_of(request: HttpRequest) -> Any:
    if user_id := request.session.get(auth.SESSION_KEY):
        signed_in_with = request.session.get(auth.HASH_SESSION_KEY, "")
        for user in rows(User, "WHERE id = %s AND is_active", int(user_id)):
            if constant_time_compare(signed_in_with, user.get_session_auth_hash()):
                return user
    return auth.get_user(request)
