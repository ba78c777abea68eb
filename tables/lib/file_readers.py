"""Hands files to the engine, which reads only text. Each function raises BlackjackError."""

from typing import IO

from tables.blackjack.errors import MalformedError, Problem
from tables.blackjack.formats import rules_file, shoe_record
from tables.lib.file_text import FileText, decode, is_legacy


def _read_at_most(stream: IO[bytes], kilobytes: int, too_large: Problem) -> bytes:
    data = stream.read(kilobytes * 1024 + 1)
    if len(data) > kilobytes * 1024:
        raise MalformedError(too_large, kilobytes=kilobytes)
    return data


def read_rules_text(stream: IO[bytes], encoding: str | None = None) -> FileText:
    data = _read_at_most(stream, rules_file.MOST_KILOBYTES, Problem.RULES_FILE_TOO_LARGE)
    return decode(data, encoding)


def rules_in(file: FileText) -> rules_file.RulesFile:
    # Shift_JIS with few Japanese letters passes for another encoding, and with none for ASCII.
    may_be = is_legacy(file.encoding) or (file.encoding == "utf-8" and file.text.isascii())
    return rules_file.parse_rules(file.text, may_be_shift_jis=may_be)


def read_rules_file(stream: IO[bytes], encoding: str | None = None) -> rules_file.RulesFile:
    return rules_in(read_rules_text(stream, encoding))


def read_record(stream: IO[bytes]) -> shoe_record.ShoeRecord:
    data = _read_at_most(stream, shoe_record.MOST_KILOBYTES, Problem.RECORD_TOO_LARGE)
    return shoe_record.parse_record(decode(data).text)
