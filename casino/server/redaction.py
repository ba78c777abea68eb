"""Takes secrets out of text that is bound for the log."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote, unquote_plus

HIDDEN = "[hidden]"

# Each keeps its first group and hides the rest.
_SHAPES = [
    re.compile(shape)
    for shape in (
        # PostgreSQL quotes the row or the statement at fault. A value may run over several lines.
        r"(?ms)(^(?:DETAIL|CONTEXT|LINE \d+): +).*?"
        r"(?=\n\n(?:The above exception|During handling of)|\Z)",
        # A password in a URL. Bounded, or a long path full of colons would take seconds.
        r"(://[^\s:/@]*:)\S{1,200}(?=@)",
        # The links that join a class or a private table, or verify a certificate.
        r"(?i)((?:/|%2F)(?:join|verify)(?:/|%2F))[\w-]+",
        # Any query.
        r"(/[\w.-]*\?)[^\s\"']+",
        r"(?i)((?:token|password|sessionid)=)(?=[\w%'\"])[^\s&;]+",
        # A password's hash.
        r"(pbkdf2_sha\d+\$)[\w$+/=]+",
        # A shoe's seed.
        r"()[0-9a-fA-F]{64,}",
        # A session's key.
        r"()(?<![\w/-])[a-z0-9]{32}(?![\w-])",
    )
]


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        known = {*secrets, *_secrets_in_environment()} - {""}
        # The longest first, in case one holds another.
        self.known = sorted(known, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self.known:
            text = text.replace(secret, HIDDEN)
        for shape in _SHAPES:
            text = shape.sub(rf"\1{HIDDEN}", text)
        return text


def _secrets_in_environment() -> list[str]:
    names = (
        "CUTCARD_SECRET_KEY",
        "CUTCARD_SMTP_PASSWORD",
        "CUTCARD_OIDC_CLIENT_SECRET",
        "PGPASSWORD",
    )
    secrets = [os.environ.get(name, "").strip() for name in names]
    for name in ("DATABASE_URL", "REDIS_URL"):
        url = os.environ.get(name, "").strip()
        for written in re.findall(r"://[^:/@]*:(.+)@", url) + re.findall(r"password=([^&]+)", url):
            secrets += [written, unquote(written), unquote_plus(written)]
    return secrets
