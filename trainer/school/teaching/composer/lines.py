"""An exercise's text, which has a line for each round."""

from contextlib import suppress

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.written import parse_line


def lines_of(text: str) -> list[tuple[int, str]]:
    """Each round with the number of its line. A single round may be laid out over many."""
    lines = (line.removeprefix("\ufeff") for line in text.split("\n"))
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    with suppress(BlackjackError):
        if isinstance(parse_line(text), dict):
            return [(numbered[0][0], text)]
    return numbered
