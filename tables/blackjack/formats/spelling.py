"""Tidies what people type. Whether the result is allowed is for a reader to say."""

import re

# Not NFKC, which would also read "5²" as 52.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}
_HALF_WIDTH |= dict.fromkeys(map(ord, "\N{IDEOGRAPHIC SPACE}\N{NO-BREAK SPACE}"), ord(" "))
_ODDS = re.compile(r"([0-9]+)\s*(?:[:/∶・･]|to|対)\s*([0-9]+)", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,9})\s*(?:[-–−ー~〜]|to)\s*([0-9]{1,9})", re.IGNORECASE)


def half_width(typed: str) -> str:
    return typed.translate(_HALF_WIDTH)


def ends_of_range(typed: object) -> list[int]:
    """Gives [9, 11] for "9-11", "9 to 11" and "９〜１１", and nothing for anything else."""
    parts = _RANGE.fullmatch(half_width(typed).strip()) if isinstance(typed, str) else None
    return [int(end) for end in parts.groups()] if parts else []


def tidy_odds(typed: str) -> str:
    """Gives "3:2" for "３：２", "3 to 2", "3/2" and "3対2". Other text is left to be refused."""
    text = half_width(typed).strip()
    parts = _ODDS.fullmatch(text)
    return f"{parts[1]}:{parts[2]}" if parts else text
