"""Settle written rounds, and tell each in words or as JSON.

FILE holds one round a line, as a JSON object:

  {"cards": "TS 9H TD 9C", "spots": [{"bet": "100", "actions": ["stand"]}]}

The exit status is 0 if every round could have happened, 1 if any line gave an error, and 2 if the
file could not be read or the results could not be written.
"""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from casino.commands import setup_translation
from casino.resources import LANGUAGES
from casino.text_lines import read_lines
from tables.blackjack import written
from tables.blackjack.errors import BlackjackError
from tables.blackjack.round import Round
from tables.wording.problems import explain_in_file
from tables.wording.story import sum_up, tell

BAD_ROUND = 1
BAD_FILE = 2

_LONGEST_NAME = 200
# For a console that lacks these signs. A minus above all must not become a question mark.
_PLAIN_SIGNS = dict(zip("♠♥♦♣−“”’…", [*'SHDC-""\'', "..."], strict=True))


class _FileError(Exception):
    """The input or the output as a whole has failed."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the written rounds; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON result a line")
    parser.add_argument(
        "--language",
        choices=[code for code, _name in LANGUAGES],
        default="en",
        help="the language of the stories and errors (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    setup_translation(args.language)
    try:
        return _replay(args.file, as_json=args.json)
    except _FileError as error:
        print(f"cutcard: {error}", file=sys.stderr)
        return BAD_FILE


def _replay(file: str, *, as_json: bool) -> int:
    if sys.stdout is None:
        # It was closed before we started, but is still flushed on the way out.
        sys.stdout = io.StringIO()
        raise _cannot_write(os.strerror(errno.EBADF))
    status = 0
    for number, line in enumerate(_lines_of(file), 1):
        try:
            if isinstance(line, BlackjackError):
                raise line
            if not line.strip():
                continue
            record = written.parse_line(line)
            round = written.settle(record)
        except BlackjackError as error:
            status = BAD_ROUND
            message = explain_in_file(error, number)
            told = _("Error in %(message)s") % {"message": message}
            _say(json.dumps({"error": message}) if as_json else f"{told}\n")
        else:
            _say(json.dumps(written.result_of(round)) if as_json else _story(number, record, round))
    return status


def _lines_of(file: str) -> Iterator[str | BlackjackError]:
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                yield from read_lines(stream)
        elif sys.stdin is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        else:
            yield from read_lines(sys.stdin.buffer)  # type: ignore[arg-type]  # It is buffered.
    except OSError as error:
        message = _("Cannot read %(file)s: %(reason)s.") % {"file": file, "reason": error.strerror}
        raise _FileError(message) from error


def _story(number: int, record: object, round: Round) -> str:
    name = record.get("name") if isinstance(record, dict) else None
    if isinstance(name, str) and name.strip():
        # A file must not send control codes to the terminal.
        name = "".join(sign if sign.isprintable() else " " for sign in name[:_LONGEST_NAME])
        heading = _("Line %(number)s: %(name)s") % {"number": number, "name": name}
    else:
        heading = _("Line %(number)s") % {"number": number}
    steps = [f"    {sentence}" for sentence in tell(round.log) if sentence]
    return "\n".join([heading, *steps, *(f"  {sum_up(spot)}" for spot in round.spots), ""])


def _encodable(text: str, encoding: str) -> str:
    for sign, plain in _PLAIN_SIGNS.items():
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, plain)
    return text.encode(encoding, "replace").decode(encoding)


def _cannot_write(reason: str | None) -> _FileError:
    return _FileError(_("Cannot write the results: %(reason)s.") % {"reason": reason})


def _say(text: str) -> None:
    try:
        # Flushed, because a program that feeds us one line waits for its answer.
        print(_encodable(text, sys.stdout.encoding), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise _cannot_write(error.strerror) from error
