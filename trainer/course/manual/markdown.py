"""A lesson's Markdown as HTML that runs nothing and asks no other site for anything."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .japanese import as_written_in_japanese

# What a picture's name follows in a lesson: ![The tray](picture:0123456789abcdef)
PICTURE = "picture:"
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)枚円倍個本人点])\*(?=[$¥(]?\d)")
_ALIGNED = {"center", "right"}

_CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "a", "img"),
        *("strong", "em", "s", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
        "div",
    },
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "width", "height"},
        "ol": {"start"},
        "div": {"tabindex"},
    },
    allowed_classes={"th": _ALIGNED, "td": _ALIGNED, "div": {"table-wrap"}},
    url_schemes={"http", "https", "mailto", "tel"},
)


class Shown(NamedTuple):
    """A picture, as one page may show it."""

    src: str
    width: int
    height: int


def _typed_break(state: StateInline, silent: bool) -> bool:
    """The one tag that is read, since a table's cell has no other way to a new line."""
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = found.end()
    return bool(found)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """As emphasis, the stars of 25*2 and 10*3 would leave 252 and 103."""
    found = _TIMES.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.pending += found[0]
        state.pos = found.end()
    return bool(found)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # An indented line is prose to anyone but a programmer.
    parser.enable(["table", "strikethrough"]).disable("code").use(as_written_in_japanese)
    parser.inline.ruler.push("typed_break", _typed_break)
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    # A wide table scrolls by itself, and not the page.
    parser.add_render_rule("table_open", lambda *_: '<div class="table-wrap" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


_PARSER = _parser()


def _images(tokens: list[Token]) -> Iterator[Token]:
    return (each for token in tokens for each in token.children or () if each.type == "image")


def pictures_in(text: str) -> list[str]:
    """As they are written, whether or not they can be shown."""
    return [str(image.attrs["src"]) for image in _images(_PARSER.parse(text))]


def html_of(text: str, pictures: Mapping[str, Shown]) -> SafeString:
    """`pictures` are by name. Any other picture is left as its description."""
    tokens, allowed = _PARSER.parse(text), {PICTURE + name: pictures[name] for name in pictures}
    for image in _images(tokens):
        if shown := allowed.get(str(image.attrs["src"])):
            image.attrs |= shown._asdict()
        else:
            image.type, image.children = "text", None
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The page's first heading is the lesson's title.
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        elif style := token.attrs.pop("style", None):
            # The Content-Security-Policy allows no style attribute.
            token.attrs["class"] = str(style).removeprefix("text-align:")
    return mark_safe(_CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {})))
