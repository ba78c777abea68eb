"""Hands files to the engine, which reads only text. Each function raises BlackjackError."""

from typing import IO

from tables.blackjack.errors import MalformedError, Problem
from tables.blackjack.formats import rules_file, shoe_record
from tables.lib.file_text import FileText, decode, is_legacy


def read_rules_text(stream: IO[bytes], encoding: str | None = None) -> FileText:
    """Reads no more than a rules file can hold."""
    most = rules_file.MOST_KILOBYTES
    data = stream.read(most * 1024 + 1)
    if len(data) > most * 1024:
        raise MalformedError(Problem.RULES_FILE_TOO_LARGE, kilobytes=most)
    return decode(data, encoding)


def rules_in(file: FileText) -> rules_file.RulesFile:
    # Shift_JIS with few Japanese letters passes for another encoding, and with none for ASCII.
    may_be = is_legacy(file.encoding) or (file.encoding == "utf-8" and file.text.isascii())
    return rules_file.parse_rules(file.text, may_be_shift_jis=may_be)


def read_rules_file(stream: IO[bytes], encoding: str | None = None) -> rules_file.RulesFile:
    return rules_in(read_rules_text(stream, encoding))


def read_record(stream: IO[bytes]) -> shoe_record.ShoeRecord:
    """Reads no more than a shoe's record can hold."""
    most = shoe_record.MOST_KILOBYTES
    data = stream.read(most * 1024 + 1)
    if len(data) > most * 1024:
        raise MalformedError(Problem.RECORD_TOO_LARGE, kilobytes=most)
    return shoe_record.parse_record(decode(data).text)
