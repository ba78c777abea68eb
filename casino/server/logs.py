"""The log: a line for each event, on standard error. The supervisor uses it without Django."""

import logging
import re
import sys
import threading
from typing import Any

from casino.server.outage import database_outage, redis_outage
from casino.server.redaction import Redactor

OUTAGE_REPEAT_SECONDS = 30
# Whatever a terminal or an editor may take for a new line or a command.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_ALLOWED_HOSTS_ADVICE = re.compile(r" You may need to add .* to ALLOWED_HOSTS\.$")


class Formatter(logging.Formatter):
    """Only an event's first line starts at the margin, so no text can pass for another event."""

    worker = "server"

    def __init__(self, secrets: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.redact = Redactor(secrets)

    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S%z")
        # uvicorn gives this name to all that it says, good news too.
        name = record.name.removesuffix(".error")
        text = self.redact(self._text(record))
        first, *more = map(_printable, text.split("\n"))
        head = f"{time} {record.levelname} {self.worker}[{record.process}] {name}: {first}"
        return "\n  | ".join([head, *more])

    def _text(self, record: logging.LogRecord) -> str:
        message = record.getMessage().rstrip()
        if record.name == "django.security.DisallowedHost":
            # Django's advice names a setting that an operator does not have.
            return _ALLOWED_HOSTS_ADVICE.sub(" If it is yours, set CUTCARD_PUBLIC_URL.", message)
        return message + self._cause(record)

    def _cause(self, record: logging.LogRecord) -> str:
        if not record.exc_info or not (error := record.exc_info[1]):
            return ""
        # An outage fails every request alike, and where each was at the time tells nobody anything.
        if reason := database_outage(error):
            return f" (the database is unavailable: {reason})"
        if reason := redis_outage(error):
            return f" (Redis is unavailable: {reason})"
        return "\n" + self.formatException(record.exc_info)


class OutageOnce(logging.Filter):
    """Every request would repeat an outage, and bury all else."""

    def __init__(self) -> None:
        super().__init__()
        self._told_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not (database_outage(error) or redis_outage(error)):
            return True
        if abs(record.created - self._told_at.get(record.name, 0)) < OUTAGE_REPEAT_SECONDS:
            return False
        self._told_at[record.name] = record.created
        return True


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def configuration(level: int, secrets: tuple[str, ...] = ()) -> dict[str, Any]:
    # Below a warning, libraries log whole headers and queries.
    libraries = max(level, logging.WARNING)
    return {
        "version": 1,
        "disable_existing_loggers": False,
        # A closure, since Django's debug page would show a list of secrets.
        "formatters": {"plain": {"()": lambda: Formatter(secrets)}},
        "filters": {"outage": {"()": OutageOnce}},
        "handlers": {
            "console": {
                "class": "logging.StreamHandler",
                "formatter": "plain",
                "filters": ["outage"],
            }
        },
        "root": {"handlers": ["console"], "level": libraries},
        "loggers": {
            **{package: {"level": level} for package in ("casino", "tables", "trainer")},
            # Django's default sends errors nowhere but to mail when DEBUG is off.
            "django": {"handlers": [], "level": max(level, logging.INFO)},
            "django.request": {"level": logging.ERROR},
            # It repeats, for each connection, an outage that the clock and requests report.
            "psycopg.pool": {"level": logging.ERROR},
        },
    }


def log_the_uncaught() -> None:
    """Python would print these itself, with any secret that they quote."""
    logger = logging.getLogger("casino.server")
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logger.critical("The process failed", exc_info=error)
    threading.excepthook = lambda args: logger.error("A thread failed", exc_info=args.exc_value)
