"""Whatever a page or a command says, it can say in Japanese."""

import ast
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import polib
import pytest
from django.template.base import Lexer, TokenType

from tests.pages import text_of
from tests.processes import CUTCARD, PATIENCE, ROOT, environment, run

CATALOGUE = "locale/ja/LC_MESSAGES/django.po"
SOURCE_FOLDERS = ["casino", "tables", "trainer", "templates"]
# %(name)s, {name}, a bare % conversion, or an HTML tag.
PLACEHOLDER = re.compile(r"%\(\w+\)\w|\{\w*\}|%[%sd]|</?\w+[^>]*>")
WORD = re.compile(r"[^\W\d_]{2,}")
NOT_SHOWN_AS_WRITTEN = re.compile(r"(blocktrans(late)?|comment|block \w+class)\b")
SAME_IN_EVERY_LANGUAGE = {"Cutcard", "Esc"}
# Scripts take their words from the data attributes.
READ_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"} | {
    f"data-{name}" for name in ("busy", "failed", "label", "text")
}


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / "casino" / CATALOGUE)


def keys_of(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def fault_in(entry):
    english = entry.msgid_plural or entry.msgid
    japanese = entry.msgstr_plural.get(0, entry.msgstr)
    if entry.obsolete:
        return "obsolete"
    if entry.fuzzy:
        return "fuzzy"
    if not japanese.strip():
        return "empty"
    if sorted(PLACEHOLDER.findall(japanese)) != sorted(PLACEHOLDER.findall(english)):
        return "placeholders differ"
    if WORD.search(PLACEHOLDER.sub("", english)) and japanese == english:
        return "still English"
    return None


class VisibleWords(HTMLParser):
    def __init__(self):
        super().__init__()
        self.words = []
        self.is_in_code = False

    def handle_endtag(self, tag):
        self.is_in_code &= tag != "code"

    def handle_starttag(self, tag, attrs):
        self.is_in_code |= tag == "code"
        is_button = tag == "input" and dict(attrs).get("type") in {"button", "reset", "submit"}
        for name, value in attrs:
            if name in READ_ATTRIBUTES or (is_button and name == "value"):
                self.handle_data(value or "")

    def handle_data(self, data):
        if not self.is_in_code:
            self.words += [w for w in WORD.findall(data) if w not in SAME_IN_EVERY_LANGUAGE]


def unmarked_words(template):
    markup, is_skipped = [], False
    for token in Lexer(template).tokenize():
        if token.token_type is TokenType.BLOCK:
            if token.contents.startswith("end"):
                is_skipped = False
            elif NOT_SHOWN_AS_WRITTEN.match(token.contents):
                is_skipped = True
            markup.append(" ")
        elif token.token_type is TokenType.VAR:
            # Something, because it may be the whole of an attribute's unquoted value.
            markup.append("0")
        elif token.token_type is TokenType.TEXT and not is_skipped:
            markup.append(token.contents)
    parser = VisibleWords()
    parser.feed("".join(markup))
    parser.close()
    return parser.words


def test_the_catalogue_has_exactly_the_strings_of_the_source(catalogue, tmp_path):
    if not shutil.which("xgettext"):
        end = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        end("gettext is not installed")
    unwanted = shutil.ignore_patterns("locale", "__pycache__")
    for folder in SOURCE_FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unwanted)
    (tmp_path / "locale").mkdir()
    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "--locale", "ja"],
        cwd=tmp_path,
        env=environment(tmp_path / "data"),
        timeout=PATIENCE,
        check=True,
    )
    marked, listed = keys_of(polib.pofile(tmp_path / CATALOGUE)), keys_of(catalogue)
    assert marked - listed == set(), "Run `make messages`, and translate these."
    assert listed - marked == set(), "Run `make messages` to drop these."


def test_every_entry_is_translated(catalogue):
    assert {entry.msgid: fault for entry in catalogue if (fault := fault_in(entry))} == {}


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('msgid "Hit"\nmsgstr ""', "empty"),
        ('msgid "A deck"\nmsgid_plural "Decks"\nmsgstr[0] ""', "empty"),
        ('#, fuzzy\nmsgid "Hit"\nmsgstr "ヒット"', "fuzzy"),
        ('#~ msgid "Hit"\n#~ msgstr "ヒット"', "obsolete"),
        ('msgid "Hit"\nmsgstr "Hit"', "still English"),
        ('msgid "Spot %(number)s"\nmsgstr "スポット%(number)"', "placeholders differ"),
        ('msgid "Up to {most}"\nmsgstr "{least}まで"', "placeholders differ"),
        ('msgid "Step <b>1</b>"\nmsgstr "ステップ1"', "placeholders differ"),
    ],
)
def test_a_faulty_entry_is_noticed(entry, fault):
    assert [fault_in(each) for each in polib.pofile(entry)] == [fault]


def test_every_call_has_its_reading_and_meaning(catalogue):
    calls = [entry.msgstr for entry in catalogue if entry.msgctxt == "call"]
    assert calls
    assert [call for call in calls if not re.fullmatch(r"[ァ-ー]+（.+）", call)] == []


def test_no_template_shows_unmarked_text():
    templates = {path: path.read_text() for path in (ROOT / "templates").rglob("*.html")}
    assert templates
    found = {path: words for path, text in templates.items() if (words := unmarked_words(text))}
    assert found == {}


@pytest.mark.parametrize(
    "template",
    [
        "<p>Hello</p>",
        "{% block title %}Hello{% endblock %}",
        "{% blocktranslate %}Marked{% endblocktranslate %} Hello",
        '<p{% if x %} class="x"{% endif %} id={{ x }}>{% translate "Marked" %} Hello</p>',
        '{# A note #}<button aria-label="Hello">×</button>',
        '<input type="submit" value="Hello"><input type="hidden" value="code">',
    ],
)
def test_unmarked_text_is_noticed(template):
    assert unmarked_words(template) == ["Hello"]


def test_a_table_gives_odds_both_ways_and_calls_in_english_with_a_gloss(player, alice, table):
    alice.language = "ja"
    alice.save()
    page = player(alice, table).sit().page
    assert "ブラックジャック 配当3対2（2.5倍、賭け金込み）" in text_of(page)
    assert '<q lang="en">Place your bets</q>' in page
    assert "Place your bets プレース・ユア・ベッツ（ベット受付開始）" in text_of(page)


def test_djangos_own_strings_are_mended(sign_in, admin, client):
    admin.language = "ja"
    admin.save()
    own = sign_in(admin)
    password_page = own.get(f"/admin/accounts/user/{admin.pk}/password/").text
    assert "ログインできなくなります" in password_page
    assert "disabled" not in text_of(password_page)
    assert "まだありません" in own.get("/admin/").text
    assert "現在のパスワード" in own.get("/accounts/password/").text
    refused = client.post("/accounts/signup/", {"username": "a b"}, HTTP_ACCEPT_LANGUAGE="ja")
    assert "ユーザー名に使えるのは" in refused.text


def test_replay_tells_a_round_and_an_error_in_japanese(tmp_path):
    rounds = tmp_path / "rounds.jsonl"
    rounds.write_text(
        '{"cards": "AS 9H KD 9C", "spots": [{"bet": "100", "actions": []}]}\n'
        '{"cards": "TS 9H 8D 9C", "spots": [{"bet": "100", "actions": ["split"]}]}\n'
    )
    told = run([*CUTCARD, "replay", str(rounds), "--language", "ja"], tmp_path / "data").stdout
    assert "スポット1：ブラックジャック 配当3対2（2.5倍）、賭け金100で150を獲得" in told
    assert "2行目、スポット1、アクション1：ここではスプリットはできません。" in told
    assert "選べるのはヒット、スタンド、ダブル" in told
    assert not re.search("[A-Za-z]{2}", re.sub("「.*」", "", told))


def test_no_string_is_translated_inside_an_f_string():
    """Older versions of xgettext do not look there, so it would never reach the catalogue."""
    hidden = [
        f"{path}:{call.lineno}"
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and re.fullmatch(r"_|\w*gettext\w*", ast.unparse(call.func))
    ]
    assert hidden == []
