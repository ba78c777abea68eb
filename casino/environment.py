"""Settings that come from environment variables, each refused by name if it cannot be used."""

import logging
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from email.utils import parseaddr
from ipaddress import ip_network
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import tzlocal

from casino.errors import CannotRun

WEB_PORTS = {"http": 80, "https": 443}
SMTP_PORTS = {"starttls": 587, "tls": 465, "none": 25}
LOG_LEVELS = ("debug", "info", "warning", "error")
SHORTEST_SECRET_KEY = 32
# What follows the abbreviation is a number only for a fixed offset of whole hours.
_ZONE_RULE = re.compile(r"(?:[A-Za-z]{3,}|<.+?>)([+-]?[0-9].*?)(?::00)*")
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\]")


def read(name: str) -> str:
    return os.environ.get(name, "").strip()


def is_between(text: str, least: int, most: int) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", text)) and least <= int(text) <= most


def whole_number(name: str, default: int, least: int = 1, most: int = 999_999_999) -> int:
    given = read(name) or str(default)
    if not is_between(given, least, most):
        raise CannotRun(f"{name} is {given!r}. Give a whole number from {least} to {most}.")
    return int(given)


def _one_of(name: str, choices: Collection[str], default: str) -> str:
    given = read(name) or default
    if given.lower() not in choices:
        *others, last = choices
        raise CannotRun(f"{name} is {given!r}. Give {', '.join(others)} or {last}.")
    return given.lower()


def time_zone() -> str:
    name = read("CUTCARD_TIME_ZONE") or _machines_time_zone()
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CannotRun(
            f"CUTCARD_TIME_ZONE is {name!r}, which is no time zone. Give one such as Asia/Tokyo."
        ) from None


def _machines_time_zone() -> str:
    try:
        # A machine with none set, as a bare container is, keeps UTC.
        name = tzlocal.get_localzone_name() or "UTC"
        # tzlocal passes over a TZ that is a rule and no name, such as JST-9.
        rule = _ZONE_RULE.fullmatch(read("TZ"))
        return f"Etc/GMT{int(rule[1]):+}" if rule and rule[0] != name else name
    except (LookupError, ValueError, OSError):
        raise CannotRun(
            "This machine's settings do not name one time zone. "
            "Set CUTCARD_TIME_ZONE to one such as Asia/Tokyo."
        ) from None


def log_level() -> int:
    name = _one_of("CUTCARD_LOG_LEVEL", LOG_LEVELS, "info")
    return logging.getLevelNamesMapping()[name.upper()]


def secret_key() -> str:
    """The key that is given, or "" to use the data folder's."""
    key = read("CUTCARD_SECRET_KEY")
    if 0 < len(key) < SHORTEST_SECRET_KEY:
        raise CannotRun(
            f"CUTCARD_SECRET_KEY has fewer than {SHORTEST_SECRET_KEY} characters. Make one with: "
            "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"
        )
    return key


def trusted_proxies() -> list[str]:
    networks = []
    for given in read("CUTCARD_TRUSTED_PROXIES").replace(",", " ").split():
        try:
            network = ip_network(given)
        except ValueError:
            raise CannotRun(
                f"CUTCARD_TRUSTED_PROXIES has {given!r}. Give addresses or networks, "
                "such as 127.0.0.1,10.0.0.0/24."
            ) from None
        networks.append(str(network))
        if network.version == 4:
            # As a socket that listens on :: sees them.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


def public_url() -> str:
    """The site's address as a browser writes an origin, or "" if none is given."""
    given = read("CUTCARD_PUBLIC_URL")
    if not given:
        return ""
    refusal = CannotRun(
        f"CUTCARD_PUBLIC_URL is {given!r}. Give a scheme and a host, with no path, "
        "such as https://school.example.com or http://192.168.1.20:8000."
    )
    try:
        url = urlsplit(given)
        port, host, usual_port = url.port, host_of(given), WEB_PORTS[url.scheme]
    except (KeyError, ValueError):
        raise refusal from None
    has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if has_more or port == 0 or not _HOST.fullmatch(host):
        raise refusal
    return f"{url.scheme}://{host}" + ("" if port in (None, usual_port) else f":{port}")


def host_of(url: str) -> str:
    """As ALLOWED_HOSTS takes it."""
    host = urlsplit(url).hostname or ""
    return f"[{host}]" if ":" in host else host.encode("idna").decode()


@dataclass(frozen=True)
class Smtp:
    """With no `host`, no mail is sent."""

    host: str = ""
    port: int = 25
    security: str = "none"
    user: str = ""
    password: str = field(default="", repr=False)
    sender: str = ""


def smtp() -> Smtp:
    host = read("CUTCARD_SMTP_HOST")
    if not host:
        return Smtp()
    security = _one_of("CUTCARD_SMTP_SECURITY", SMTP_PORTS, "starttls")
    port = whole_number("CUTCARD_SMTP_PORT", SMTP_PORTS[security], most=65535)
    sender = read("CUTCARD_MAIL_FROM")
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]):
        raise CannotRun(
            f"CUTCARD_MAIL_FROM is {sender!r}. Give the address that mail is sent from."
        )
    # A link built from a request's Host header would lead wherever its sender chose.
    if not public_url():
        raise CannotRun("CUTCARD_SMTP_HOST needs CUTCARD_PUBLIC_URL, for the links in mail.")
    password = os.environ.get("CUTCARD_SMTP_PASSWORD", "")
    return Smtp(host, port, security, read("CUTCARD_SMTP_USER"), password, sender)
