"""Print a worksheet for one skill of the drills course, with its answer key.

It needs no database and no server. The levels are mixed, easier first, unless --level names one.

The exit status is 2 if an argument or the rules file is refused, or the sheet cannot be written.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from difflib import get_close_matches

from django.utils.translation import gettext as _

from casino.console import FileError, add_language_option, number_between, printable, reporting, say
from casino.file_options import add_encoding_option, read_rules, refusal_of
from tables.blackjack.errors import BlackjackError
from tables.wording.names import house_name
from tables.wording.sentences import list_text
from trainer.drills.course import Course, all_skills
from trainer.drills.skill import Group, Skill
from trainer.drills.worksheets.paper import Entry
from trainer.drills.worksheets.sheet_rules import SheetRules, house_of, stock_rules
from trainer.drills.worksheets.worksheet import (
    LONGEST_SEED,
    USUAL_COUNT,
    Worksheet,
    new_seed,
    read_seed,
)

MOST_QUESTIONS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("skill", nargs="?", metavar="SKILL", help="such as blackjack-payout")
    what.add_argument(
        "--list", action="store_true", help="name the skills; with --rules, those that it uses"
    )
    parser.add_argument(
        "--rules",
        metavar="FILE",
        help="a TOML rules file; - is standard input (default: the default rules)",
    )
    add_encoding_option(parser)
    parser.add_argument(
        "--count",
        type=number_between(1, MOST_QUESTIONS),
        metavar="N",
        help=f"how many questions (default: {USUAL_COUNT}, or fewer if no more differ)",
    )
    parser.add_argument(
        "--seed",
        type=_seed,
        metavar="S",
        help="a number or word; the same seed gives the same sheet (default: a new one, printed)",
    )
    parser.add_argument("--level", type=int, metavar="N", help="ask at this level only")
    parser.add_argument("--json", action="store_true", help="print one JSON question a line")
    add_language_option(parser, of="the sheet; usage errors stay in English")


@reporting
def run(args: argparse.Namespace) -> int:
    return _list(args) if args.list else _print_sheet(args)


def _list(args: argparse.Namespace) -> int:
    choices = _rules_to_try(args.rules, args.encoding)
    width = max(map(len, all_skills()))
    for skill in all_skills().values():
        if rules := _first_to_use(skill, choices):
            levels = Course(rules.house).levels(skill)
            if args.json:
                say(json.dumps({"skill": skill.name, "title": str(skill.title), "levels": levels}))
            else:
                words = {"title": skill.title, "levels": list_text(levels)}
                say(f"{skill.name:{width}}  " + _("%(title)s (levels: %(levels)s)") % words)
    return 0


def _print_sheet(args: argparse.Namespace) -> int:
    skill = _skill_named(args.skill)
    rules = _first_to_use(skill, _rules_to_try(args.rules, args.encoding))
    if rules is None:
        message = _("These rules have no use for %(skill)s. Use --list to see their skills.")
        raise FileError(message % {"skill": skill.name})
    course = Course(rules.house)
    if args.level not in (None, *course.levels(skill)):
        message = _("Under these rules, %(skill)s has only these levels: %(levels)s.")
        raise FileError(message % {"skill": skill.name, "levels": list_text(course.levels(skill))})

    sheet = Worksheet(course, skill, args.seed or new_seed(), args.level)
    seed_line = _("Seed: %(seed)s") % {"seed": sheet.seed}
    rules_lines = [rules.name, *(f"  {line}" for line in rules.additions)]
    if not args.json:
        for text in _in_words(sheet, [*rules_lines, seed_line], args.count):
            say(text)
        return 0
    # What the command chose by itself must be known, and must not get into the JSON.
    for line in (rules_lines if rules.additions else []) + ([] if args.seed else [seed_line]):
        print(line, file=sys.stderr)
    for entry in sheet.entries(args.count):
        say(_as_json(entry))
    return 0


def _skill_named(name: str) -> Skill:
    skill = all_skills().get(name)
    if skill is None:
        near = get_close_matches(name.lower(), all_skills(), n=1, cutoff=0)
        message = _("No skill is called %(name)s. The nearest is %(near)s; --list names them all.")
        raise FileError(message % {"name": printable(name), "near": near[0]})
    if skill.group is Group.HOUSE:
        raise FileError(
            _("A house’s own questions are kept on its site. Print them from the worksheet page.")
        )
    return skill


def _rules_to_try(file: str | None, encoding: str | None) -> list[SheetRules]:
    if file is None:
        return list(stock_rules())
    read = read_rules(file, encoding)
    try:
        return [SheetRules(printable(house_name(read.name) or file), house_of(read))]
    except BlackjackError as error:
        raise refusal_of(file, error) from error


def _first_to_use(skill: Skill, choices: list[SheetRules]) -> SheetRules | None:
    return next((rules for rules in choices if Course(rules.house).kinds(skill)), None)


def _in_words(sheet: Worksheet, about: list[str], count: int | None) -> Iterator[str]:
    level = [_("Level %(level)s") % {"level": sheet.level}] if sheet.level else []
    yield "\n".join([str(sheet.skill.title), *level, *about, ""])
    width = len(str(count or USUAL_COUNT))
    keys = []
    for entry in sheet.entries(count):
        number = f"{entry.number:>{width}}. "
        lines = [*entry.posed.prompt.splitlines(), *entry.exhibit_lines, *entry.answer_lines]
        yield number + ("\n" + " " * len(number)).join(lines) + "\n"
        keys.append(number + entry.key_text)
    yield _("Answer key")
    yield from keys


def _as_json(entry: Entry) -> str:
    given = entry.question.given
    record = {
        "number": entry.number,
        "skill": entry.skill.name,
        "kind": entry.kind.name,
        "level": entry.kind.level,
        "question": "\n".join([entry.posed.prompt, *entry.exhibit_lines, *entry.choice_lines]),
        "given": given,
        "answer": entry.question.key,
        "answer_text": entry.key_text,
    }
    plain = {name: value for name, value in given.items() if isinstance(value, str)}
    return json.dumps(record | {name: plain[name] for name in plain if name not in record})


def _seed(text: str) -> str:
    if seed := read_seed(text):
        return seed
    raise argparse.ArgumentTypeError(f"a seed is 1 to {LONGEST_SEED} printable characters")
