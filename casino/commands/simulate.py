"""Play many rounds with the best strategy, and measure the house edge.

RULES is a rules file. One spot plays through the same engine as a live table. The report sets the
measured edge and its 95% confidence interval beside the exact edge.

The exit status is 2 if an argument or the file is refused, or the results cannot be written.
"""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from casino.console import add_language_option, number_between, reporting, say
from casino.errors import CannotRun
from casino.file_options import add_encoding_option, read_rules
from tables.blackjack.money import format_amount
from tables.odds.tally import FEWEST_SHOES, Tally
from tables.workers import use_one_thread

if TYPE_CHECKING:
    from tables.odds.simulation import Simulation

MOST_ROUNDS = 10**12
MOST_WORKERS = 1024
# Any reader of JSON holds such a number exactly.
LARGEST_SEED = 2**53 - 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="RULES", help="a TOML rules file; - is standard input")
    parser.add_argument(
        "--rounds",
        type=number_between(1, MOST_ROUNDS),
        required=True,
        metavar="N",
        help="how many rounds to play",
    )
    parser.add_argument(
        "--seed",
        type=number_between(0, LARGEST_SEED),
        metavar="S",
        help="the same seed gives the same result (default: a random one, which is printed)",
    )
    parser.add_argument(
        "--fresh-shoe",
        action="store_true",
        help="shuffle before every round, as a continuous shuffler does, and use no cut card",
    )
    parser.add_argument(
        "--workers",
        type=number_between(1, MOST_WORKERS),
        metavar="N",
        help="how many processes play (default: one for each core)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_encoding_option(parser)
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    file = read_rules(args.file, args.encoding)
    use_one_thread()
    from tables.odds.simulation import CutCard, Simulation
    from tables.odds.simulation_pool import WorkerLostError, simulate
    from tables.odds.solution import Solution
    from tables.odds.strategy import Strategy

    solution = Solution.of(replace(file.rules, bettors_per_spot=1))
    is_fresh = args.fresh_shoe or file.settings.get("shuffler") == "continuous"
    simulation = Simulation(
        Strategy.of(solution),
        seed=secrets.randbits(32) if args.seed is None else args.seed,
        cut_card=None if is_fresh else CutCard(file.burn, file.penetration),
    )
    try:
        with _progress_bar(args.rounds) as progress:
            tally = simulate(simulation, args.rounds, args.workers or _cores(), progress)
    except WorkerLostError as error:
        raise CannotRun(_("A worker process failed. Try fewer with --workers.")) from error
    results = (simulation, tally, solution.house_edge())
    say(_as_json(*results) if args.json else "\n".join(_in_words(*results)))
    return 0


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda played: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_("Playing rounds"), total=rounds)
        yield lambda played: bar.update(task, completed=played)


def _as_json(simulation: "Simulation", tally: Tally, exact_edge: float) -> str:
    return json.dumps(
        {
            "rounds": tally.rounds,
            "shoes": tally.shoes,
            "seed": simulation.seed,
            "cut_card": simulation.cut_card and simulation.cut_card._asdict(),
            "bet": format_amount(tally.bet),
            "net": format_amount(tally.net),
            "house_edge_percent": 100 * tally.house_edge,
            "interval_percent": tally.interval and [100 * end for end in tally.interval],
            "standard_deviation": tally.deviation,
            "exact_house_edge_percent": 100 * exact_edge,
        }
    )


def _in_words(simulation: "Simulation", tally: Tally, exact_edge: float) -> Iterator[str]:
    yield _("Rounds: %(rounds)s") % {"rounds": f"{tally.rounds:,}"}
    if simulation.cut_card:
        yield _("Shoes: %(shoes)s (burn %(burn)s, penetration %(penetration)s)") % {
            "shoes": f"{tally.shoes:,}",
            "burn": simulation.cut_card.burn,
            "penetration": f"{simulation.cut_card.penetration}%",
        }
    else:
        yield _("Shoes: a fresh one each round")
    yield _("Seed: %(seed)s") % {"seed": simulation.seed}
    yield _("Measured house edge: %(edge)s") % {"edge": _percent(tally.house_edge)}
    if tally.interval:
        low, high = map(_percent, tally.interval)
        yield _("95%% confidence interval: %(low)s to %(high)s") % {"low": low, "high": high}
    else:
        words = _("A confidence interval needs %(shoes)s shoes or more. Play more rounds.")
        yield words % {"shoes": FEWEST_SHOES}
    yield _("Exact house edge, from a fresh shoe: %(edge)s") % {"edge": _percent(exact_edge)}
    if tally.deviation is not None:
        words = _("Standard deviation of a round: %(deviation)s bets")
        yield words % {"deviation": f"{tally.deviation:.3f}"}


def _percent(share: float) -> str:
    return f"{share:z.3%}".replace("-", "−")
