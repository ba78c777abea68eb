"""Work out the exact house edge and basic strategy of each rules file.

The exit status is 0 if every file was analysed, 1 if any could not be read or was refused, and 2 if
the results could not be written.
"""

import argparse
import json
import time
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from casino.console import FileError, add_language_option, printable, reporting, say
from casino.file_options import add_encoding_option, read_rules
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import as_written
from tables.wording.offers import edges_by_name, longer_doubles, offer_advice
from tables.workers import use_one_thread

if TYPE_CHECKING:
    from tables.odds.analysis import Analysis

BAD_RULES = 1

_UP_CARDS = "2 3 4 5 6 7 8 9 10 A"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="RULES", help="a TOML rules file; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON result a line")
    add_encoding_option(parser)
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    use_one_thread()
    from tables.odds.analysis import analyse

    status = 0
    for file in args.files:
        try:
            rules = read_rules(file, args.encoding).rules
        except FileError as error:
            status = BAD_RULES
            say(json.dumps({"error": str(error)}) if args.json else f"{printable(str(error))}\n")
            continue
        began = time.process_time()
        analysis = analyse(rules)
        seconds = time.process_time() - began
        lines = [_as_json(analysis, seconds)] if args.json else _in_words(file, rules, analysis)
        say("\n".join(lines))
    return status


def _as_json(analysis: "Analysis", seconds: float) -> str:
    return json.dumps(
        {
            "house_edge_percent": analysis.house_edge_percent,
            "side_bets": {as_written(bet): edge for bet, edge in analysis.side_bets.items()},
            "chart": analysis.chart,
            "seconds": round(seconds, 6),
        }
    )


def _in_words(file: str, rules: Rules, analysis: "Analysis") -> Iterator[str]:
    yield printable(file)
    yield _edge(_("House edge"), analysis.house_edge_percent)
    for name, percent in edges_by_name(analysis, rules).items():
        yield _edge(printable(name), percent)

    yield from _table(_("Hard totals"), analysis.chart["hard"])
    yield from _table(_("Soft totals"), analysis.chart["soft"])
    pairs = {f"{card}-{card}": row for card, row in analysis.chart["pairs"].items()}
    yield from _table(_("Pairs"), pairs)
    headings = {
        "hard": _("Hard totals of %(count)s cards"),
        "soft": _("Soft totals of %(count)s cards"),
    }
    for cards, chart in analysis.by_cards.items():
        for kind, rows in chart.items():
            yield from _table(headings[kind] % {"count": cards}, rows)
    if analysis.exceptions:
        yield from _table(_("Exceptions for premium hands"), analysis.exceptions)
    if advice := offer_advice(analysis):
        yield ""
        yield from (f"  {each.sentence}" for each in advice)
    yield ""
    yield "  " + _("Columns are the dealer’s up card. H hit, S stand, P split.")
    yield "  " + _("D double and R surrender; where that is not allowed, the small letter applies.")
    if note := longer_doubles(analysis):
        yield f"  {note}"
    yield ""


def _edge(name: str, percent: float) -> str:
    words = {"name": name, "edge": f"{percent:z,.4f}%".replace("-", "−")}
    if percent < 0:
        return "  " + _("%(name)s: %(edge)s, in the player’s favour") % words
    return "  " + _("%(name)s: %(edge)s") % words


def _table(heading: str, rows: Mapping[str, str]) -> Iterator[str]:
    yield ""
    yield f"  {heading}"
    for label, row in {"": _UP_CARDS, **rows}.items():
        cells = " ".join(f"{cell:<3}" for cell in row.split())
        yield f"  {label:>5}   {cells}".rstrip()
