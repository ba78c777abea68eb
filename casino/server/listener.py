"""The listening socket, and the addresses at which a browser finds it."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from casino.errors import CannotRun

MOST_FILES = 65_536
# In the environment, because workers inherit only that and the socket.
_NAME = "_CUTCARD_LISTENING_ON"


def listen(host: str, port: int) -> socket.socket:
    """Open the socket here, since uvicorn would report a failure only in its log."""
    try:
        candidates = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError):
        raise CannotRun(f"{host!r} is neither an address nor a known host name.") from None
    # IPv4 first, for a name such as localhost that has both.
    family, kind, protocol, _name, address = min(candidates, key=lambda candidate: candidate[0])
    listener = None
    try:
        listener = socket.socket(family, kind, protocol)
        # Allows a restart at once. On Windows it would allow sharing a port that is in use.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        if listener:
            listener.close()
        raise CannotRun(_explain(error, host, port)) from error
    os.environ[_NAME] = host
    return listener


def name_listened_on() -> str:
    """As it was given, which the socket does not remember."""
    return os.environ.get(_NAME, "")


def allow_many_connections() -> None:
    """Each takes a file descriptor, of which a process often gets only 1,024 unless it asks."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if most == resource.RLIM_INFINITY else min(most, MOST_FILES)
        if 0 < allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def addresses_to_open(listener: socket.socket) -> list[str]:
    """Return base URLs: first the one for this machine, then any others for its network."""
    host, port = listener.getsockname()[:2]
    hosts = ["127.0.0.1", *_network_hosts()] if ip_address(host).is_unspecified else [host]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def _network_hosts() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = map(ip_address, map(str, found))
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def _explain(error: OSError, host: str, port: int) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return f"Port {port} is already in use. Stop what is using it, or choose another port."
        case errno.EACCES:
            return f"You may not listen on port {port}. Choose one above 1023."
        case errno.EADDRNOTAVAIL:
            return f"{host} is not an address of this machine."
    return f"Cannot listen on {host}, port {port}: {error.strerror}."
