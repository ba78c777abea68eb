"""A cell as its writer saw it. One that a spreadsheet may have rewritten is refused."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from tables.lib.exports.csv_text import inert
from trainer.school.sheets.faults import RowError, excerpt
from trainer.school.sheets.rows import Row, Stored

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# What a spreadsheet saves in CSV after it took 3:2 or 25:1 for a time, or 1/2 or 7/17 for a date.
_REWRITTEN = re.compile(
    rf"""
    \d+:0[1-9] | \d+:\d\d:00(\ [ap]m)?
    | \d\d?-{_MONTH} | {_MONTH}-\d\d | \d\d?月\d\d?日 | \d\d/\d\d/\d\d(\d\d)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!|#{3,})")
# A spreadsheet writes "?" for each letter that its encoding lacks.
_LOST_LETTERS = re.compile(r"\ufffd|\?{4,}|^\?{2,}$")
_BARE_SEPARATOR = re.compile(r"[,;\t|](?! )")

_LITERAL = r"""(?:"[^"]*"|\\.|[_*].|\[\$[^\]]*\]|\[[A-Za-z]+\]|[$¥€£%()+\- ])"""
_NUMBER_FORMAT = re.compile(
    rf"(?P<before>{_LITERAL}*)(?:General|(?P<whole>[#,]*[0,]*0)(?:\.(?P<places>0*#*))?)"
    rf"(?P<after>{_LITERAL}*)"
)
# Excel keeps 15 digits of a number, and its General format shows 11.
_DIGITS_KEPT = 15
_DIGITS_SHOWN = 11


def as_seen(row: Row, column: int, *, is_csv: bool, width: int) -> str:
    if column in row.stored:
        return _stored_as_seen(row.stored[column])
    # Text copied from a web page would otherwise never wrap.
    text = row.passage(column).replace("\N{NO-BREAK SPACE}", " ")
    # A reason may well have lines and commas, but not a whole row's worth of bare ones.
    if column in row.spoilt and not (is_csv and len(_BARE_SEPARATOR.findall(text)) < width - 1):
        raise RowError(row.spoilt[column])
    if is_csv and _REWRITTEN.fullmatch(text):
        cause = _(
            "“%(value)s” may be a ratio or a fraction, such as 3:2 or 1/2, that a spreadsheet "
            "turned into a time or a date. Format the column as text and type it again. If it "
            "is right as it is, put an apostrophe before it in the file."
        )
    elif _ERROR.fullmatch(text):
        cause = _("“%(value)s” is a spreadsheet’s error. Format the column as text and retype it.")
    elif _LOST_LETTERS.search(text):
        cause = _(
            "“%(value)s” has lost characters. Correct it, and save the file as “CSV UTF-8” or XLSX."
        )
    else:
        return _unguarded(text)
    raise RowError(cause % {"value": excerpt(text)})


def _unguarded(text: str) -> str:
    """Without what keeps a spreadsheet from changing it: '3:2 and ="3:2" are 3:2."""
    if formula := re.fullmatch(r'="([^"]*)"', text):
        return formula[1]
    rest = text.removeprefix("'")
    return rest if inert(rest) == text or _REWRITTEN.fullmatch(rest) or rest.isdecimal() else text


def _stored_as_seen(stored: Stored) -> str:
    if isinstance(stored.value, bool):
        return str(stored.value).upper()
    if not isinstance(stored.value, int | float):
        cause = _(
            "The spreadsheet stored a date or a time (%(value)s), as it does when you type 3:2 "
            "or 1/2. Format the column as text and type it again."
        )
        raise RowError(cause % {"value": str(stored.value).removesuffix(" 00:00:00")})
    number = Decimal(f"{stored.value:.{_DIGITS_KEPT}g}")
    if shown := _formatted(number, stored.number_format):
        return shown
    cause = _(
        "The number %(value)s is rounded or rewritten by its cell’s format, so it is not certain "
        "what is meant. Format the column as text and type it again."
    )
    raise RowError(cause % {"value": number})


def _formatted(number: Decimal, number_format: str) -> str:
    """37.5 is "$37.50" under "$"0.00. Empty if the format is unusual, or hides a digit."""
    sections = ("General" if number_format in ("", "@") else number_format).split(";")
    own = 1 if number < 0 else 2 if number == 0 else 0
    has_its_own = own < len(sections)
    found = _NUMBER_FORMAT.fullmatch(sections[own if has_its_own else 0])
    if not found or not number.is_finite():
        return ""
    before, after = (re.findall(_LITERAL, found[side]) for side in ("before", "after"))
    size = (abs(number) * 100 ** [*before, *after].count("%")).normalize()
    whole, _point, fraction = f"{size:f}".partition(".")
    if found["whole"] is None:
        if len(whole + fraction) > _DIGITS_SHOWN:
            return ""
    else:
        places = found["places"] or ""
        if len(fraction) > len(places) or len(whole) > _DIGITS_KEPT:
            return ""
        whole = f"{int(whole):,}" if "," in found["whole"] else whole
        whole = whole.zfill(found["whole"].count("0"))
        fraction = fraction.ljust(places.count("0"), "0")
    sign = "-" if number < 0 and not has_its_own else ""
    digits = f"{whole}.{fraction}" if fraction else whole
    return "".join([sign, *map(_printed, before), digits, *map(_printed, after)]).strip()


def _printed(literal: str) -> str:
    if literal.startswith("[$"):
        return literal[2:-1].partition("-")[0]
    if literal[0] in "_*[":
        return ""
    # Japanese Windows keeps the yen sign where the backslash is.
    return "¥" if literal == '"\\"' else literal.strip('"').removeprefix("\\")
