"""TOML as people type it. A number with a point is read as a Decimal, never as a float."""

import re
import tomllib
from decimal import Decimal, InvalidOperation

from ..errors import MalformedError, Problem, quoted
from .hints import unreadable_value
from .spelling import half_width

_STRING_OR_COMMENT = re.compile(
    r'''("""(?:[^\\]|\\[\s\S]?)*?(?:"{3,5}|\Z)|"(?:[^"\\\n]|\\.)*"?'''
    r"""|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|\#.*)"""
)
_FLAG = re.compile(r"\b(?:true|false)\b", re.IGNORECASE | re.ASCII)
_WIDE_NUMBER_OR_ODD_SPACE = re.compile(r"[０-９．\u3000\xa0]+")
# Shift_JIS has one byte for both ¥ and the backslash. It is a yen sign where it can be no escape:
# before a digit, or before the quote that has to end the line's string.
_YEN_OR_ESCAPED_BACKSLASH = re.compile(r"""\\\\|\\(?= ?\d|"[ \t]*(?:\#[^"\n]*)?$)""", re.MULTILINE)
_LITERAL_YEN = re.compile(r"^([ \t]*currency[ \t]*=[ \t]*)'\\'", re.IGNORECASE | re.MULTILINE)
_LINE_OF_ERROR = re.compile(r"\(at line (\d+), column (\d+)\)$")
_HEADING = re.compile(r"^\s*\[+\s*(\w+)")
_SIDE_BET_HEADING = re.compile(r"\[side_bets\.([^].]+)\]", re.IGNORECASE)
_REPEATS = ("Cannot overwrite", "Cannot declare", "Cannot mutate", "Cannot redefine", "Duplicate")
# Far past any rules file, and far short of what exhausts tomllib's stack, memory or integers.
_MOST_NESTING = 100
_OVERLONG_WORD = re.compile(r"\w{1000}")


def parse_toml(written: str, *, may_be_shift_jis: bool) -> dict[str, object]:
    """Raises MalformedError with the line."""
    if not may_be_shift_jis:
        return _parse(written)
    text = _LITERAL_YEN.sub(r"\1'¥'", written)
    try:
        return _parse(text)
    except MalformedError:
        return _parse(_YEN_OR_ESCAPED_BACKSLASH.sub(_yen_unless_escaped, text))


def _yen_unless_escaped(found: re.Match[str]) -> str:
    return "¥" if found[0] == "\\" else found[0]


def _parse(text: str) -> dict[str, object]:
    pieces = _STRING_OR_COMMENT.split(text)
    pieces[::2] = map(_tidy_bare, pieces[::2])
    _check_size(pieces)
    try:
        return tomllib.loads("".join(pieces), parse_float=_decimal)
    except tomllib.TOMLDecodeError as error:
        raise _fault(str(error), text.rstrip().split("\n")) from None


def _tidy_bare(bare: str) -> str:
    bare = _FLAG.sub(lambda flag: flag[0].lower(), bare)
    return _WIDE_NUMBER_OR_ODD_SPACE.sub(lambda found: half_width(found[0]), bare)


def _check_size(pieces: list[str]) -> None:
    bare = "".join(
        "\n" * piece.count("\n") if index % 2 else piece for index, piece in enumerate(pieces)
    )
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        depth += line.count("[") + line.count("{")
        if depth + line.count(".") > _MOST_NESTING or _OVERLONG_WORD.search(line):
            raise MalformedError(Problem.TOO_INTRICATE).within("line", number)
        depth -= line.count("]") + line.count("}")


def _decimal(written: str) -> Decimal:
    try:
        return Decimal(written)
    except InvalidOperation:
        # An exponent too large even for a Decimal, which the key's reader will refuse.
        return Decimal("Infinity")


def _fault(message: str, lines: list[str]) -> MalformedError:
    place = _LINE_OF_ERROR.search(message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].strip()
    if place and (in_list := _fault_in_list(message, lines[:number], int(place[2]) - 1)):
        return in_list.within("line", number)
    if not message.startswith(_REPEATS) and (bet := _SIDE_BET_HEADING.fullmatch(line)):
        return MalformedError(Problem.NOT_A_BET_NAME, value=quoted(bet[1])).within("line", number)
    if message.startswith(("Invalid value", "Expected newline")):
        return unreadable_value(line, _last_table(lines[:number])).within("line", number)
    return _cause(message, quoted(line)).within("line", number)


def _fault_in_list(message: str, lines: list[str], column: int) -> MalformedError | None:
    """In the last of these lines. A pay line is too long to quote whole, so its part is named."""
    before, after = lines[-1][:column], lines[-1][column:].strip()
    if message.startswith("Unclosed array") and after.startswith("{"):
        return MalformedError(Problem.MISSING_COMMA, value=quoted(after))
    bare = _STRING_OR_COMMENT.sub(lambda found: "_" * len(found[0]), before)
    if bare.count("{") <= bare.count("}"):
        return None
    if not message.startswith(("Invalid", "Unclosed")):
        return None
    if not after or after.startswith("#"):
        return MalformedError(Problem.BRACES_OVER_LINES, value=quoted(lines[-1].strip()))
    if "}" not in after or message.startswith(("Invalid initial", "Invalid hex")):
        return None
    start = 1 + max(bare.rfind(mark, 0, max(bare.rfind("="), 0)) for mark in "{,")
    part = before[start:] + re.split("[,}]", lines[-1][column:])[0]
    return MalformedError(Problem.NOT_A_TOML_VALUE, value=quoted(part.strip()))


def _last_table(lines: list[str]) -> str:
    headings = (_HEADING.match(line) for line in reversed(lines))
    return next((heading[1].lower() for heading in headings if heading), "")


def _cause(message: str, line: str) -> MalformedError:
    """tomllib's messages are in English, and in a programmer's terms."""
    if message.startswith(_REPEATS):
        return MalformedError(Problem.SET_TWICE, value=line)
    if message.startswith(("Unescaped", "Invalid hex", "Escaped character")):
        return MalformedError(Problem.STRAY_BACKSLASH, value=line)
    if message.startswith(("Unterminated", "Unclosed", "Illegal character '\\n'")):
        return MalformedError(Problem.LEFT_OPEN, value=line)
    return MalformedError(Problem.NOT_TOML, value=line)
