"""Text in a CSV file, which has no way to mark a cell as text."""

import re
import unicodedata

# Excel shows a number of 12 digits as 1.23E+11, and saves it so in CSV.
_KEPT_AS_IT_IS = re.compile(r"0|[1-9][0-9]{0,10}")

_MONTH = r"""(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?
    |sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"""
_TIME = r"(\d+(:\d*){1,2}([.,]\d+)?(\ ?[ap]m?)?|\d{1,2}\ [ap]m?|\d{1,2}[ap]m)"
_DATE = rf"""(
    (?=(\d+\ ?[-/.]\ ?)?0?(1[0-2]|[1-9])(?!\d)) \d{{1,4}}(\ ?[-/.]\ ?\d{{1,4}}){{1,2}}
    | (\d{{1,4}}[-/.\ ]*)?{_MONTH}([-/.,\ ]*\d{{1,4}}){{1,2}} | \d{{1,4}}[-/.\ ]*{_MONTH}
    | [mtshr]\d\d?([-/.]\d\d?){{2}}
    | (明治|大正|昭和|平成|令和)?(\d+|元)年\d+月(\d+日)? | \d+月\d+日
)"""
_RUN_OR_ALTERED = re.compile(
    rf"""
    [=+\-@−].* | true | false | \#(n/a|[a-z/0]+[!?])
    | \(?[$¥€£₩\\]?\ ?-?[.,]?\d[\d.,\ ]*(e[+-]?\d+)?\ ?[-%$¥€£]?\)?
    | \d+\ \d+/\d+
    | {_DATE}([t\ ]{_TIME})? | {_TIME} | \d+時(\d+分)?(\d+秒)?
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula or change it."""
    if _KEPT_AS_IT_IS.fullmatch(text):
        return text
    # Japanese Excel reads full-width signs and digits as the ordinary ones.
    as_read = unicodedata.normalize("NFKC", text).strip()
    is_at_risk = text.startswith(("\t", "\r", "\n")) or _RUN_OR_ALTERED.fullmatch(as_read)
    return f"'{text}" if is_at_risk else text


def never_run(text: str) -> str:
    """For a program that reads the file, and needs `007` as it is. Only a formula is marked."""
    as_read = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if as_read.startswith(tuple("=+-@−")) else text
