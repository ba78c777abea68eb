"""The encoding of a command's files, and the rules files that several commands read."""

import argparse
import codecs
import sys

from django.utils.translation import gettext as _

from casino.console import FileError, opened, printable
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.rules_file import RulesFile
from tables.lib.file_readers import read_rules_text, rules_in
from tables.lib.file_text import ENCODINGS, FileText, is_legacy
from tables.wording.encodings import encoding_title, words_to_check
from tables.wording.problems import explain_in_file

# What people call Shift_JIS or EUC-KR is saved by Windows in its own, larger version.
_SUPERSETS = {"shift_jis": "cp932", "euc_kr": "cp949", "gbk": "gb18030", "gb2312": "gb18030"}


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_codec_name,
        choices=ENCODINGS,
        metavar="NAME",
        help=f"how the file was saved: {', '.join(ENCODINGS)} (default: detect it)",
    )


def _codec_name(typed: str) -> str:
    try:
        name = codecs.lookup(typed).name
    except LookupError:
        return typed
    return _SUPERSETS.get(name, name)


def warn(text: str) -> None:
    print(f"cutcard: {text}", file=sys.stderr)


def tell_of_guess(file: str, read: FileText, chosen: str | None) -> None:
    if read.encoding and not chosen and is_legacy(read.encoding):
        words = _("%(file)s was read as %(encoding)s. If that is wrong, use --encoding.")
        warn(words % {"file": printable(file), "encoding": encoding_title(read.encoding)})
        if to_check := words_to_check(read):
            warn(to_check)


def read_rules(file: str, encoding: str | None) -> RulesFile:
    try:
        with opened(file) as stream:
            text = read_rules_text(stream, encoding)
        tell_of_guess(file, text, encoding)
        return rules_in(text)
    except BlackjackError as error:
        raise refusal_of(file, error) from error


def refusal_of(file: str, error: BlackjackError) -> FileError:
    words = {"place": printable(file), "problem": explain_in_file(error)}
    return FileError(_("%(place)s: %(problem)s") % words)
