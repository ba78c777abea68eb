"""Analyses run in a process of their own, so that none can hold up a live table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tables.blackjack.rules import Rules
from tables.workers import Workers

T = TypeVar("T")

# One process, so that each analysis finds the dealer's odds that earlier ones worked out.
# It soon ends, since rules seldom change and it holds 75 MB.
analyst = Workers(1, idle_seconds=120, niceness=10)


def elsewhere(work: Callable[[Rules], T], rules: Rules) -> T:
    """Wait for the worker to do it."""
    return analyst.do(partial(work, rules))
