"""The host names that the server answers to.

Another site can point a name of its own at this machine, and its pages could then read ours. An
address cannot be pointed anywhere, so on a network every address is allowed.
"""

import socket
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

from casino.server.listener import name_listened_on

View = Callable[[HttpRequest], HttpResponse]
# ALLOWED_HOSTS cannot say "any address". With this Django lets everything through to `is_ours`.
_ANY_ADDRESS = "*"


def allow_hosts_of(listener: socket.socket) -> None:
    """Answer to the names under which the socket can be reached."""
    address = listener.getsockname()[0]
    hosts = [address] if ip_address(address).is_loopback else [_ANY_ADDRESS, *_machine_names()]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts, *filter(None, [name_listened_on()])]


def _machine_names() -> list[str]:
    name = socket.gethostname()
    short = name.partition(".")[0]
    return [name, short, f"{short}.local", socket.getfqdn()]


def is_ours(host: str) -> bool:
    domain, _port = split_domain_port(host)
    names = [name for name in settings.ALLOWED_HOSTS if name != _ANY_ADDRESS]
    return bool(domain) and (
        validate_host(domain, names)
        or (_ANY_ADDRESS in settings.ALLOWED_HOSTS and _is_address(domain))
    )


def _is_address(domain: str) -> bool:
    try:
        ip_address(domain.strip("[]"))
    except ValueError:
        return False
    return True


def our_hosts_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_ours(host := request.get_host()):
            raise DisallowedHost(
                f"Invalid HTTP_HOST header: {host!r}. If it is yours, set CUTCARD_PUBLIC_URL."
            )
        return get_response(request)

    return middleware
