"""Links that leave the site: in an invitation, on paper, in a QR code or by mail."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest | None, path: str) -> str:
    """At the site's public address if it has one, else at the address of this request.

    Mail passes no request, whose host a stranger could choose. It needs a public address.
    """
    if settings.PUBLIC_URL or request is None:
        return settings.PUBLIC_URL + path
    return request.build_absolute_uri(path)


def is_unreachable(request: HttpRequest) -> bool:
    """Whether links name an address that, on a phone, would mean the phone itself."""
    host = (urlsplit(public_url(request, "/")).hostname or "").removesuffix(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
