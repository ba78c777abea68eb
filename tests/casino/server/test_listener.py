import errno
import resource
import socket
from unittest.mock import Mock

import ifaddr
import pytest

from casino.errors import CannotRun
from casino.server.listener import addresses_to_open, allow_many_connections, listen


def bound_to(host):
    return Mock(getsockname=lambda: (host, 8000))


def test_listening_everywhere_gives_addresses_that_a_browser_can_open(monkeypatch):
    ips = ["127.0.0.1", "192.0.2.7", "169.254.0.9", ("fe80::1", 0, 2)]
    adapter = ifaddr.Adapter("lan", "lan", [ifaddr.IP(ip, 24, "lan") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    urls = addresses_to_open(bound_to("0.0.0.0"))
    assert urls == ["http://127.0.0.1:8000", "http://192.0.2.7:8000"]


def test_an_ipv6_address_is_bracketed():
    assert addresses_to_open(bound_to("::1")) == ["http://[::1]:8000"]


def test_an_unknown_host_name(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=socket.gaierror))
    with pytest.raises(CannotRun, match="neither an address nor a known host name"):
        listen("typo", 8000)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.EACCES, "may not listen on port 80"),
        (errno.EADDRNOTAVAIL, "not an address of this machine"),
        (errno.EINVAL, "Cannot listen on 127.0.0.1, port 80: Reason"),
    ],
)
def test_a_refusal_is_explained(monkeypatch, code, words):
    monkeypatch.setattr(socket.socket, "bind", Mock(side_effect=OSError(code, "Reason")))
    with pytest.raises(CannotRun, match=words):
        listen("127.0.0.1", 80)


def test_a_server_asks_for_enough_files_for_a_thousand_players():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
    try:
        allow_many_connections()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 4096
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
