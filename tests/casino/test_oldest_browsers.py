"""What Safari on iOS 16.0 cannot run stays out. The versions are from MDN's compatibility data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Each is a pattern, and an example that it must catch. The first Safari that has it is beside it.
TOO_NEW = {
    ".css": [
        (r"\bcolor-mix\(", "color: color-mix(in srgb, red, blue);"),  # 16.2
        (r"\blight-dark\(|\(from ", "color: rgb(from red r g b);"),  # 17.5, 18
        (r"\dr?lh\b", "top: 0.5lh;"),  # 16.4
        (r"@(media|container)[^{]*[<>]", "@media (width < 40rem) {"),  # 16.4 in @media
        (r"@container[^{]*style\(", "@container style(--wide: 1) {"),  # 18
        (r"@(property|scope|starting-style)\b", "@starting-style {"),  # 16.4 to 17.5
        (r":(user-(in)?valid|popover-open|open|dir|state)\b", "input:user-invalid {"),  # 16.4 on
        (r"\b(field-sizing|anchor-name|position-area):", "field-sizing: content;"),  # 26
        # Rules for a page that has scripts go outside any query.
        (r"scripting: enabled", "@media (scripting: enabled) {"),  # 17
        # Nesting: a block that opens inside a style rule.
        (r"(?:\A|[{};])\s*[^@\s{};][^{};]*\{[^{}]*\{", "a { color: red; b { top: 0; } }"),  # 16.5
        # End it with var(--unspoken) instead.
        (r'[{;]\s*content:[^;{}]*/ "', 'a { content: "✕" / ""; }'),  # 17.4
        # Write the -webkit- form on the line before.
        (
            r"(?<!-webkit-)\b(user-select|backdrop-filter):",
            "a { user-select: none; }",
        ),
    ],
    ".js": [
        (r"\(\?<[=!]", r"/(?<=\d)x/"),  # 16.4
        (r"\bstatic \{", "class A { static { } }"),  # 16.4
        (r"\battachInternals\b|\badoptedStyleSheets\b", "this.attachInternals()"),  # 16.4
        (r"\bnew FormData\([^()]*,", "new FormData(form, submitter)"),  # 16.4
        (r"\bfromAsync\b|\buserActivation\.", "navigator.userActivation.isActive"),  # 16.4
        (r"\b(show|hide|toggle)Popover\b", "menu.showPopover()"),  # 17
        (r"\.(union|intersection|difference|isSubsetOf|isSupersetOf)\(", "a.union(b)"),  # 17
        (r"\bURL\.(canParse|parse)\b", "URL.canParse(text)"),  # 17, 18
        (r"\bcheckVisibility\b", "form.checkVisibility()"),  # 17.4
        (r"\b(groupBy|withResolvers|AbortSignal\.any)\b", "Promise.withResolvers()"),  # 17.4
        (r"\b(startViewTransition|requestIdleCallback)\b", "requestIdleCallback(draw)"),  # 18 on
        (
            r"\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|reduce|forEach|toArray)\b",
            "seen.values().find(isShown)",
        ),  # 18.4
    ],
    ".html": [
        (r'type="importmap"', '<script type="importmap">'),  # 16.4
        (r"\spopover(target)?\b|<search\b", "<div popover>"),  # 17
        (r"\s(commandfor|closedby)=", '<dialog closedby="any">'),  # 26.2 on
    ],
}
COMMENT = {".css": r"/\*.*?\*/", ".js": r"(?<!\S)//[^\n]*", ".html": r"\{#.*?#\}"}
WITH_PREFIX = r"-webkit-([\w-]+: [^;]+;)\s*\1"


def too_new_in(text, suffix):
    code = re.sub(f"{COMMENT[suffix]}|{WITH_PREFIX}", "", text, flags=re.DOTALL)
    return [
        " ".join(found[0].split())
        for pattern, _ in TOO_NEW[suffix]
        for found in re.finditer(pattern, code)
    ]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_page_needs_a_newer_browser(suffix):
    paths = [path for top in ("static", "templates") for path in (ROOT / top).rglob(f"*{suffix}")]
    assert paths
    assert not [
        f"{path.relative_to(ROOT)}: {found}"
        for path in paths
        for found in too_new_in(path.read_text(encoding="utf-8"), suffix)
    ]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_each_pattern_catches_its_example(suffix):
    assert not [example for _, example in TOO_NEW[suffix] if not too_new_in(example, suffix)]
