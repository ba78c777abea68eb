"""Time the edge and chart, in CPU milliseconds on one core, and measure the peak memory."""

import argparse
import os
import random
import re
import resource
import shlex
import subprocess
import sys
import time
from itertools import zip_longest
from statistics import median

from tables.blackjack.rules import Rules
from tables.workers import use_one_thread
from tests.tables.blackjack.random_play import random_rules
from tests.tables.odds.worst_cases import LONGEST_PLAY, four_bets

PREMIUMS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}
# Each is timed in a new process that has analysed only the default rules.
EDITS = {
    "blackjack pays 6:5": {"blackjack_pays": "6:5"},
    "no surrender": {"surrender": "none"},
    "no double after a split": {"double_after_split": False},
    "no hole card": {"hole_card": "none"},
    "three split hands": {"max_split_hands": 3},
    "Five Under": {"five_under": "1:1"},
    "Five Under, 6-7-8, 7-7-7": PREMIUMS,
    "8 decks (a new shoe)": {"decks": 8},
}
# Each is the first analysis of a new process.
COSTLIEST = {
    "the longest play": LONGEST_PLAY,
    "that with one_bet": LONGEST_PLAY | {"blackjack_takes": "one_bet", "twenty_one": "1:1"},
    "that with original": LONGEST_PLAY | {"blackjack_takes": "original"},
    "four bets on three cards": {"side_bets": four_bets("two_and_up")},
    "four bets on the dealer": {"side_bets": four_bets("dealer")},
    "those with the longest play": LONGEST_PLAY | {"side_bets": four_bets("dealer")},
}
RANDOM_EDITS = 300


def milliseconds_for(rules):
    from tables.odds.analysis import analyse

    began = time.process_time()
    analyse(rules)
    return 1000 * (time.process_time() - began)


def in_new_process(edit):
    """The times of the default rules and then of an edit, or that of costly rules alone."""
    command = [sys.executable, "-m", __spec__.name, "--once", edit]
    return [float(word) for word in subprocess.check_output(command, text=True).split()]


def time_of_peer(command):
    output = subprocess.check_output(shlex.split(command), text=True)
    numbers = re.findall(r"[0-9]+(?:\.[0-9]+)?", output)
    if not numbers:
        sys.exit(f"The peer printed no number: {output!r}")
    return float(numbers[-1])


def show(name, times):
    print(f"{name:<32}{median(times):7.1f} ms  ({min(times):.1f} to {max(times):.1f})")


def compare(runs, peer):
    cold, theirs, edits = [], [], {edit: [] for edit in EDITS}
    costly = {name: [] for name in COSTLIEST}
    for edit, name in [*zip_longest(EDITS, COSTLIEST)] * runs:
        if peer:
            theirs.append(time_of_peer(peer))
        first, second = in_new_process(edit)
        cold.append(first)
        edits[edit].append(second)
        if name:
            costly[name] += in_new_process(name)
    show("first analysis of a process", cold)
    if peer:
        show("peer", theirs)
        print(f"{'peer / ours':<32}{median(theirs) / median(cold):7.2f}")
    for edit, times in edits.items():
        show(f"then {edit}", times)
    for name, times in costly.items():
        show(name, times)
    print(f"{'costliest / default':<32}{max(map(median, costly.values())) / median(cold):7.2f}")


def measure_memory():
    rng = random.Random(0)
    # A dozen edits to a shoe, so that its remembered answers fill up before it is dropped.
    for _ in range(RANDOM_EDITS // 12):
        shoe = {"decks": rng.randint(1, 8), "dealer_hits_soft_17": rng.random() < 0.5}
        for _ in range(12):
            milliseconds_for(random_rules(rng, **shoe))
    for settings in COSTLIEST.values():
        milliseconds_for(Rules.from_mapping(settings))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    print(f"{f'peak after {RANDOM_EDITS} rule sets':<32}{megabytes:7.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each edit (default: %(default)s)")
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="a program to alternate with; the last number that it prints is its CPU milliseconds",
    )
    parser.add_argument("--once", choices=EDITS | COSTLIEST, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    use_one_thread()
    if args.once in COSTLIEST:
        print(milliseconds_for(Rules.from_mapping(COSTLIEST[args.once])))
        return
    if args.once:
        print(milliseconds_for(Rules()), milliseconds_for(Rules.from_mapping(EDITS[args.once])))
        return
    if hasattr(os, "sched_setaffinity"):
        # The peer and our own runs inherit it.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    compare(args.runs, args.peer)
    measure_memory()


if __name__ == "__main__":
    main()
