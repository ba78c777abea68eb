"""Finds the header row, and what each of its columns holds."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from django.utils.translation import gettext as _

from .faults import RosterError, excerpt, refusal
from .limits import HEADER_SEARCH_ROWS, MAX_COLUMNS
from .rows import Row


class Kind(Enum):
    NAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    ID = auto()
    EMAIL = auto()


_SPELLINGS = {
    Kind.NAME: """name fullname employeename traineename staffname studentname
        氏名 名前 お名前 姓名 フルネーム 社員名 社員氏名 従業員名 従業員氏名 研修生名 受講者名""",
    Kind.GIVEN: "firstname givenname forename first 名 氏名名",
    Kind.FAMILY: "lastname familyname surname last 姓 氏 名字 苗字 氏名姓",
    Kind.ID: """id employeeid employeeno employeenumber employee# empid empno staffid staffno
        staffnumber traineeid studentid username userid 社員番号 社員id 社員no 社員コード
        従業員番号 従業員id 従業員コード 職員番号 ユーザー名 ユーザ名 ユーザーid ユーザid""",
    Kind.EMAIL: """email emailaddress mail mailaddress workemail
        メールアドレス メール eメール eメールアドレス 電子メール""",
}
_KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in words.split()}
_NAME_KINDS = {Kind.NAME, Kind.GIVEN, Kind.FAMILY}
_REMARK = re.compile(r"[(\[【](required|optional|必須|任意|漢字)[)\]】]")
_PUNCTUATION = re.compile(r"[^\w#]|_")


@dataclass(frozen=True)
class Header:
    row: Row
    columns: dict[Kind, int]


def kinds_in(row: Row) -> list[tuple[Kind, int]]:
    found = []
    for column in range(min(len(row.cells), MAX_COLUMNS)):
        folded = unicodedata.normalize("NFKC", row.cell(column)).casefold()
        if kind := _KINDS.get(_PUNCTUATION.sub("", _REMARK.sub("", folded))):
            found.append((kind, column))
    return found


def strength(row: Row | None) -> int:
    """How much it looks like a header. A title block may have a lone "Name:" of its own."""
    kinds = {kind for kind, _column in kinds_in(row)} if row else set()
    return 2 * len(kinds) + 1 if kinds & _NAME_KINDS else 2 * len(kinds)


def likeliest_header(rows: Iterable[Row]) -> Row | None:
    best = max(islice(rows, HEADER_SEARCH_ROWS), key=strength, default=None)
    return best if strength(best) else None


def has_name_column(row: Row | None) -> bool:
    return row is not None and any(kind in _NAME_KINDS for kind, _column in kinds_in(row))


def find_header(rows: list[Row]) -> Header:
    if not rows:
        raise refusal(_("The file is empty."))
    row = likeliest_header(rows)
    if row is None or not has_name_column(row):
        cause = _(
            "There is no name column. Head one “Name”, “Full name” or “氏名”, "
            "or two “First name” and “Last name”."
        )
        raise refusal(cause, (row or rows[0]).number)
    columns: dict[Kind, int] = {}
    for kind, column in kinds_in(row):
        if kind in columns:
            raise _rivals(row, columns[kind], column)
        columns[kind] = column
    halves = [columns[kind] for kind in (Kind.GIVEN, Kind.FAMILY) if kind in columns]
    if len(halves) == 1:
        if Kind.NAME in columns:
            raise _rivals(row, columns[Kind.NAME], halves[0])
        cause = _(
            "The column “%(heading)s” is half of a name. Use both “First name” and “Last name”, "
            "or one column “Name”."
        )
        raise refusal(cause % {"heading": excerpt(row.cell(halves[0]))}, row.number)
    return Header(row, columns)


def _rivals(row: Row, first: int, second: int) -> RosterError:
    cause = _(
        "The columns “%(first)s” and “%(second)s” are ambiguous: either could be meant. "
        "Remove or rename one."
    )
    headings = {"first": excerpt(row.cell(first)), "second": excerpt(row.cell(second))}
    return refusal(cause % headings, row.number)
