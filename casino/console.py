"""What the commands that read a file and print a report have in common."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

from django.utils.translation import gettext as _

from casino.commands import setup_translation
from casino.resources import LANGUAGES

Run = Callable[[argparse.Namespace], int]

BAD_FILE = 2

# For a console that lacks these signs. A minus above all must not become a question mark.
_PLAIN_SIGNS = dict(zip("♠♥♦♣−“”’…", [*'SHDC-""\'', "..."], strict=True))


class FileError(Exception):
    """The input or the output as a whole has failed."""


def add_language_option(
    parser: argparse.ArgumentParser, of: str = "the report and of faults in its files"
) -> None:
    parser.add_argument(
        "--language",
        choices=[code for code, _name in LANGUAGES],
        default="en",
        help=f"the language of {of} (default: %(default)s)",
    )


def number_between(least: int, most: int, called: str = "a whole number") -> Callable[[str], int]:
    """The type of an option."""

    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= (number := int(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(f"{text!r} is not {called} from {least} to {most}")

    return read


def reporting(report: Run) -> Run:
    """Runs a command in the chosen language. A FileError ends it with a message and BAD_FILE."""

    def run(args: argparse.Namespace) -> int:
        setup_translation(args.language)
        try:
            if sys.stdout is None:
                # It was closed before we started, but is still flushed on the way out.
                sys.stdout = io.StringIO()
                raise _cannot_write(os.strerror(errno.EBADF))
            return report(args)
        except FileError as error:
            print(f"cutcard: {error}", file=sys.stderr)
            return BAD_FILE

    return run


@contextmanager
def opened(file: str) -> Iterator[io.BufferedReader]:
    """The file, or standard input for "-"."""
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                yield stream
        elif sys.stdin is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        else:
            yield cast(io.BufferedReader, sys.stdin.buffer)
    except OSError as error:
        message = _("Cannot read %(file)s: %(reason)s.") % {"file": file, "reason": error.strerror}
        raise FileError(message) from error


def printable(text: str) -> str:
    """A file, or its name, must not send control codes to the terminal."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


def _encodable(text: str, encoding: str) -> str:
    for sign, plain in _PLAIN_SIGNS.items():
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, plain)
    return text.encode(encoding, "replace").decode(encoding)


def _cannot_write(reason: str | None) -> FileError:
    return FileError(_("Cannot write the results: %(reason)s.") % {"reason": reason})


def say(text: str) -> None:
    try:
        # Flushed, because a program that feeds us one line waits for its answer.
        print(_encodable(text, sys.stdout.encoding), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise _cannot_write(error.strerror) from error
