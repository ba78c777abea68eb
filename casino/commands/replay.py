"""Settle written rounds, and tell each in words or as JSON.

FILE holds one round a line, as a JSON object:

  {"cards": "TS 9H TD 9C", "spots": [{"bet": "100", "actions": ["stand"]}]}

The exit status is 0 if every round could have happened, 1 if any line gave an error, and 2 if the
file could not be read or the results could not be written.
"""

import argparse
import json
from collections.abc import Iterator

from django.utils.translation import gettext as _

from casino.console import add_language_option, opened, printable, reporting, say
from casino.file_options import add_encoding_option, refusal_of, tell_of_guess
from casino.text_lines import as_text, read_lines
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written
from tables.blackjack.round import Round
from tables.lib.file_text import FileText
from tables.wording.problems import explain_in_file
from tables.wording.story import sum_up, tell

BAD_ROUND = 1

_LONGEST_NAME = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the written rounds; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON result a line")
    add_encoding_option(parser)
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    status = 0
    for number, line in enumerate(_lines_of(args.file, args.encoding), 1):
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
            say(json.dumps({"error": message}) if args.json else f"{told}\n")
        else:
            say(
                json.dumps(written.report_of(round)) if args.json else _story(number, record, round)
            )
    return status


def _lines_of(file: str, chosen: str | None) -> Iterator[str | BlackjackError]:
    with opened(file) as stream:
        try:
            text = as_text(stream, chosen)
        except BlackjackError as error:
            raise refusal_of(file, error) from error
        # Its only words are the names of rounds, which the stories show.
        tell_of_guess(file, FileText("", text.encoding), chosen)
        yield from read_lines(text)


def _story(number: int, record: object, round: Round) -> str:
    name = record.get("name") if isinstance(record, dict) else None
    if isinstance(name, str) and name.strip():
        name = printable(name[:_LONGEST_NAME])
        heading = _("Line %(number)s: %(name)s") % {"number": number, "name": name}
    else:
        heading = _("Line %(number)s") % {"number": number}
    steps = [f"    {sentence}" for sentence in tell(round.log, round.rules) if sentence]
    return "\n".join([heading, *steps, *(f"  {sum_up(spot)}" for spot in round.spots), ""])
