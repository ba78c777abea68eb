"""Say what the server would hear in each recording.

Each FILE is a WAV with one total, call or amount in it. The model must have been installed with
`cutcard fetch-voice`. It needs no database.

The exit status is 0 if every file could be read, whether or not anything was heard in it, and
1 if one could not.
"""

import argparse
import json
import sys
from io import BytesIO
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from casino.console import FileError, add_language_option, opened, printable, reporting, say
from casino.data_folder import voice_folder
from casino.errors import CannotRun
from casino.voice_extra import require_voice_extra
from tables.workers import use_one_thread
from trainer.voice.answers import DOUBT, Answer
from trainer.voice.errors import ModelError, NotSoundError, TooLongError
from trainer.voice.wordings import wordings_of

if TYPE_CHECKING:
    from trainer.voice.network import Floats
    from trainer.voice.recogniser import Recogniser

BAD_RECORDING = 1
# More than a page may send, since a recording has quiet before and after the call.
LONGEST_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a recording; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON result a line")
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    recogniser, wordings, status = _recogniser(), wordings_of({}), 0
    for file in args.files:
        try:
            answer = recogniser.hear(_read(file), wordings)
        except FileError as error:
            status = BAD_RECORDING
            print(f"cutcard: {printable(str(error))}", file=sys.stderr)
            if args.json:
                say(json.dumps({"file": file, **DOUBT._asdict(), "error": str(error)}))
        else:
            told = f"{printable(file)}: {_in_words(answer)}"
            say(json.dumps({"file": file, **answer._asdict()}) if args.json else told)
    return status


def _recogniser() -> "Recogniser":
    require_voice_extra()
    use_one_thread()
    from trainer.voice.recogniser import Recogniser

    try:
        return Recogniser(voice_folder())
    except ModelError as error:
        raise CannotRun(f"{error} Run: cutcard fetch-voice") from error


def _read(file: str) -> "Floats":
    from trainer.voice.clips import read_clip

    try:
        with opened(file) as stream:
            return read_clip(
                stream if stream.seekable() else BytesIO(stream.read()), LONGEST_SECONDS
            )
    except NotSoundError as error:
        raise FileError(_("%(file)s is not a WAV file, or is damaged.") % {"file": file}) from error
    except TooLongError as error:
        message = _("%(file)s is longer than %(seconds)s seconds. Give each call its own file.")
        raise FileError(message % {"file": file, "seconds": LONGEST_SECONDS}) from error


def _in_words(answer: Answer) -> str:
    if answer.heard is None:
        return _("Say it again")
    return answer.heard if answer.total or answer.call else " / ".join(answer.amounts)
