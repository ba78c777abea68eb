"""A column's values, between a database and a backup."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from datetime import date, time, timedelta
from typing import Any, TypeAlias

from django.db import connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

Field: TypeAlias = "models.Field[Any, Any]"
Convert = Callable[[Any], Any]

# PostgreSQL cannot hold a NUL, so there it is this noncharacter, and a NUL again in a backup.
NUL_STAND_IN = "\ufdd0"
_TEXT = (models.CharField, models.TextField)
_PLAIN = (*_TEXT, models.IntegerField, models.BooleanField, models.JSONField)
# In JSON's text. Escaped backslashes and whole pairs are matched so that they are passed over.
_UNSTORABLE = re.compile(
    r"\\\\|\\ud[89ab]..\\ud[c-f]..|(?P<nul>\\u0000)|(?P<half>\\ud[89a-f]..)", re.IGNORECASE
)


def selection(field: Field) -> str | Cast:
    """JSON is carried as text, which keeps its keys' order, and its null apart from SQL's."""
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname


def for_backup(field: Field) -> Convert | None:
    """None if values go as they are. No converter is given a NULL."""
    field = _stored_as(field)
    if connections["default"].vendor == "postgresql":
        if isinstance(field, models.JSONField):
            return lambda text: text.replace(NUL_STAND_IN, r"\u0000")
        if isinstance(field, _TEXT):
            return lambda text: text.replace(NUL_STAND_IN, "\0")
    return None if isinstance(field, _PLAIN) else _as_text


def for_database(field: Field) -> Convert | None:
    field, database = _stored_as(field), connections["default"]
    if database.vendor == "postgresql":
        if isinstance(field, models.JSONField):
            return lambda text: _UNSTORABLE.sub(_storable, text)
        if isinstance(field, _TEXT):
            return lambda text: text.replace("\0", NUL_STAND_IN)
    if isinstance(field, models.BinaryField):
        return b64decode
    if isinstance(field, _PLAIN):
        return None
    return lambda text: field.get_db_prep_save(field.to_python(text), database)


def convert_row(row: Sequence[Any], converters: list[Convert | None]) -> list[Any]:
    return [
        convert(value) if convert and value is not None else value
        for value, convert in zip(row, converters, strict=True)
    ]


def _stored_as(field: Field) -> Field:
    return _stored_as(field.target_field) if isinstance(field, models.ForeignKey) else field


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _storable(match: re.Match[str]) -> str:
    return NUL_STAND_IN if match["nul"] else "\ufffd" if match["half"] else match[0]
