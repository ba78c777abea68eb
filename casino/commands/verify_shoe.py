"""Check the record of a retired shoe against its seed.

FILE is the record that a shoe's page offers for download. The check hashes the seed, shuffles again
from it, and holds every card against its place. It needs no database. With a continuous shuffler,
each round has a record of its own.

The exit status is 0 if the check passed, 1 if it failed, and 2 if the file or the hash could not be
read or the result could not be written.
"""

import argparse
from collections.abc import Iterator

from django.utils.translation import gettext as _

from casino.console import FileError, add_language_option, opened, reporting, say
from tables.blackjack.cards import format_cards
from tables.blackjack.errors import MalformedError
from tables.blackjack.formats.shoe_record import ShoeRecord, parse_hex
from tables.lib.file_readers import read_record
from tables.shoes.verdict import Verdict, note_on, verdict_on
from tables.wording.problems import explain, explain_in_file

FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the shoe's record; - is standard input")
    parser.add_argument("--hash", metavar="H", help="the hash that you noted before betting")
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    noted_hash = _noted_hash(args.hash)
    verdict = verdict_on(_read(args.file), noted_hash)
    say("\n".join(_report(verdict)))
    return 0 if verdict.rebuilt else FAILED


def _noted_hash(typed: str | None) -> str | None:
    try:
        # An empty one is refused: a script's unset variable must not pass as "no hash".
        return None if typed is None else parse_hex(typed)
    except MalformedError as error:
        raise FileError(f"--hash: {explain(error)}") from error


def _read(file: str) -> ShoeRecord:
    try:
        with opened(file) as stream:
            return read_record(stream)
    except MalformedError as error:
        raise FileError(explain_in_file(error)) from error


def _report(verdict: Verdict) -> Iterator[str]:
    record = verdict.record
    yield verdict.headline
    yield from verdict.sentences
    yield ""
    yield _("Shoe %(number)s") % {"number": record.shoe}
    yield _("Hash in the record: %(hash)s") % {"hash": record.hash}
    if record.is_continuous:
        yield _("Decks: %(decks)s. Continuous shuffler.") % {"decks": record.decks}
    else:
        yield _("Decks: %(decks)s. Cards burned: %(burn)s. Penetration: %(penetration)s%%.") % {
            "decks": record.decks,
            "burn": record.burn,
            "penetration": record.penetration,
        }
    for round in record.rounds if verdict.rebuilt else ():
        title = _("Round %(number)s") % {"number": round.number}
        yield "  ".join(filter(None, [title, format_cards(round.cards), note_on(round)]))
