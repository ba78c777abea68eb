"""Rules for markdown-it, since CommonMark takes words to have spaces between them."""

import re
from collections.abc import Callable
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

from tables.blackjack.formats.spelling import half_width

Rule = Callable[[StateInline, bool], bool]

# A heading's or a list's mark as it comes out with a Japanese input method switched on.
_TYPED_MARK = re.compile(
    r"^( *)([#＃]{1,6}|[-*+＊>＞]|[0-9０-９]{1,9}[.．])[ \u3000]+(?=\S)", re.MULTILINE
)
_UNSPACED_MARK = re.compile(
    r"^([#＃]{1,6}|[0-9０-９]{1,2}[.．])(?=[^\x00-\x7f＃\d\s．])", re.MULTILINE
)


def as_written_in_japanese(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "typed_marks", _read_typed_marks)
    parser.inline.ruler.at("emphasis", _beside_wide_signs(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _beside_wide_signs(strikethrough.tokenize))


def _read_typed_marks(state: StateCore) -> None:
    text = _TYPED_MARK.sub(lambda found: f"{found[1]}{half_width(found[2])} ", state.src)
    state.src = _UNSPACED_MARK.sub(lambda found: f"{half_width(found[1])} ", text)


def _beside_wide_signs(rule: Rule) -> Rule:
    """In `**「重要」**です` the marks would need a space or a stop outside them."""

    def relaxed(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before = state.src[start - 1] if start else " "
        after = state.src[state.pos] if state.pos < state.posMax else " "
        if state.src[start] != "_" and any(map(_is_wide, before + after)):
            for delimiter in state.delimiters[known:]:
                delimiter.open = not (after.isspace() or after in "」』）】")
                delimiter.close = not (before.isspace() or before in "「『（【")
        return True

    return relaxed


def _is_wide(sign: str) -> bool:
    # The last are the dots, stars, arrows and quotes that Japanese type sets at full width.
    return east_asian_width(sign) in ("W", "F", "H") or sign in "…‥※○●◎△▲□■◇◆★☆→←×“”‘’―"
