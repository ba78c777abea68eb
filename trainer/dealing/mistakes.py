"""A learner's mistake, whether it is a wrong answer in a drill or a wrong move in the seat."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from tables.blackjack.house.working import Exact
from tables.blackjack.money import Amount

# A skill's name and a kind's.
Drill = tuple[str, str]

MISCOUNTED = "chip_miscounted"


class MistakeClass(StrEnum):
    """The gravest first."""

    MONEY = auto()
    PROTECTION = auto()
    PROCEDURE = auto()
    CALL = auto()
    METHOD = auto()


class Mistake(NamedTuple):
    """What a wrong answer or move reveals. An answer's `code` is stored, so it can be counted.

    A move's also has a class, and `drills` that practise it, the closest first. An answer's has
    neither: it is practised by its own question's kind.
    """

    code: str
    text: str = ""
    mistake_class: MistakeClass | None = None
    drills: tuple[Drill, ...] = ()


# What a mistake would come to.
WrongAmount = tuple[Amount | Exact, Mistake]


def revealed_by(amount: Amount, wrong_amounts: Iterable[WrongAmount]) -> Mistake | None:
    """An amount that two mistakes would give reveals neither. A miscount is the last resort."""
    fitting = {mistake for comes_to, mistake in wrong_amounts if comes_to == amount}
    likely = {mistake for mistake in fitting if mistake.code != MISCOUNTED} or fitting
    return likely.pop() if len(likely) == 1 else None
