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
OPENID_PROMPTS = ("login", "select_account", "off")
# The standard claims of a profile, which some providers let their owner edit.
_EDITABLE_CLAIMS = re.compile(
    r"email|nickname|preferred_username|phone_number|(given_|middle_|family_)?name"
)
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


@dataclass(frozen=True)
class OpenId:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    id_claim: str = ""
    prompt: str = "login"


def openid() -> OpenId | None:
    """The provider of company sign-in, if there is one. It is not asked anything here."""
    needed = ("CUTCARD_OIDC_ISSUER", "CUTCARD_OIDC_CLIENT_ID", "CUTCARD_OIDC_CLIENT_SECRET")
    id_claim = read("CUTCARD_OIDC_ID_CLAIM")
    if not (id_claim or any(map(read, needed))):
        return None
    # The provider sends people back only to an address that it was told beforehand.
    if missing := [name for name in (*needed, "CUTCARD_PUBLIC_URL") if not read(name)]:
        raise CannotRun(f"Company sign-in also needs {' and '.join(missing)}.")
    if _EDITABLE_CLAIMS.fullmatch(id_claim):
        raise CannotRun(
            f"CUTCARD_OIDC_ID_CLAIM is {id_claim!r}, which people may be able to change for "
            "themselves. Name a claim that only the company sets, such as employee_id, or unset "
            "it to go by verified email addresses."
        )
    issuer, client_id, client_secret = map(read, needed)
    _check_issuer(issuer)
    prompt = _one_of("CUTCARD_OIDC_PROMPT", OPENID_PROMPTS, "login")
    return OpenId(issuer, client_id, client_secret, id_claim, "" if prompt == "off" else prompt)


def _check_issuer(given: str) -> None:
    refusal = CannotRun(
        f"CUTCARD_OIDC_ISSUER is {given!r}. Give the provider's issuer, with https and without "
        "/.well-known, such as https://id.example.com/realms/staff."
    )
    try:
        url = urlsplit(given)
        port, host = url.port, host_of(given)
    except ValueError:
        raise refusal from None
    schemes = ("https", "http") if host in ("localhost", "127.0.0.1", "[::1]") else ("https",)
    has_more = url.query or url.fragment or "@" in url.netloc or "/.well-known" in url.path
    is_whole = port != 0 and _HOST.fullmatch(host) and re.fullmatch(r"\S{1,255}", given)
    if url.scheme not in schemes or has_more or not is_whole:
        raise refusal
    if re.fullmatch(r"/(common|organizations|consumers)/v2\.0/?", url.path):
        raise CannotRun(
            f"CUTCARD_OIDC_ISSUER is {given!r}, which stands for everyone's directories. "
            "Put your own tenant's ID in its path."
        )
