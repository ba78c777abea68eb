"""Which language a request is answered in: the user's, else the switch's, else the browser's."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from casino.accounts.models import User

View = Callable[[HttpRequest], HttpResponse]
# A copy of the signed-in user's language, for when the database cannot be asked.
COPY_COOKIE = "account_language"


def user_language_middleware(get_response: View) -> View:
    """Put a user's own language before the one that Django's LocaleMiddleware chose."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not isinstance(request.user, User):
            return get_response(request)
        language = request.user.language
        is_copied = request.COOKIES.get(COPY_COOKIE, request.LANGUAGE_CODE) == language
        translation.activate(language)
        request.LANGUAGE_CODE = language
        response = get_response(request)
        if not is_copied:
            secure = settings.LANGUAGE_COOKIE_SECURE
            response.set_cookie(COPY_COOKIE, language, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware


def language_without_database(request: HttpRequest) -> str:
    copy = request.COOKIES.get(COPY_COOKIE, "")
    if settings.SESSION_COOKIE_NAME in request.COOKIES and copy in dict(settings.LANGUAGES):
        return copy
    return translation.get_language_from_request(request)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return HttpResponseBadRequest(
            _("That language is not available."), content_type="text/plain; charset=utf-8"
        )
    if isinstance(request.user, User):
        request.user.language = language
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
