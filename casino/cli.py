"""A blackjack casino for play chips, and a school for its dealers."""

import argparse
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from casino import commands
from casino.errors import CannotRun
from casino.server import disk

# What a shell reports for a process that these signals ended.
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _build_parser().parse_args(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except CannotRun as error:
        print(f"cutcard: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("cutcard: Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, `head` perhaps, has left.
        _drop_output()
        return BROKEN_PIPE
    except Exception as error:
        if not disk.is_for_want_of_room(error):
            raise
        _drop_output()
        print(f"cutcard: {disk.NO_ROOM}", file=sys.stderr)
        return 1
    return status


def _drop_output() -> None:
    """Python would complain as it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cutcard", description=__doc__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        description = command.__doc__ or ""
        subparser = subparsers.add_parser(
            found.name.replace("_", "-"),
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser
