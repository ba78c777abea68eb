"""The form in which headings are compared."""

import re
import unicodedata

_REMARK = re.compile(r"[(\[【](required|optional|必須|任意|漢字|全角|半角)[)\]】]")
_PUNCTUATION = re.compile(r"[^\w#]|_")


def bare_heading(heading: str) -> str:
    """Without case, width, spaces, punctuation or a remark such as "(required)"."""
    folded = unicodedata.normalize("NFKC", heading).casefold()
    return _PUNCTUATION.sub("", _REMARK.sub("", folded))
