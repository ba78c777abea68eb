"""Keeps a signed-in page from whoever uses the browser next.

No cache may store one. WebKit keeps a page of plain HTTP alive for Back regardless, so
static/site/back.js also asks who is signed in before it shows one again.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from casino.accounts.models import User


class NoStoreMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.user.is_authenticated:
            add_never_cache_headers(response)
        return response


def reader_of(user: object) -> str:
    """With the role, since what an admin was shown is not for them once they are demoted."""
    return f"{user.pk} {user.role}" if isinstance(user, User) else ""


@never_cache
@require_safe
def reader(request: HttpRequest) -> HttpResponse:
    return HttpResponse(reader_of(request.user), content_type="text/plain")
