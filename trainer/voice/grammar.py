"""A closed list of phrases, too long to write out, that is followed a letter at a time.

The model spells one phrase in many ways, so only letters, digits, and signs between digits count.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tables.blackjack.money import Amount

# It keeps "7, 17" apart, where "37,500" is one number.
GAP = "/"
_UNSPOKEN = re.compile(r"[\W_]+")


class Kind(Enum):
    TOTAL = auto()
    AMOUNT = auto()
    CALL = auto()
    # A call in the house's own words.
    OWN_CALL = auto()
    # What is often said at a table and is none of the above.
    TALK = auto()


class Sense(NamedTuple):
    """One thing that a phrase can mean. `name` is a total as it is written, or a call's name.

    A call or a blackjack has an `amount` if a number was said with it.
    """

    kind: Kind
    name: str = ""
    amount: Amount = 0


class _Arc(NamedTuple):
    letters: str
    then: "_Node"
    adds: Amount = 0
    means: Sense | None = None


class _Node:
    """A phrase ends at the one with no arcs."""

    def __init__(self, *arcs: _Arc) -> None:
        self.arcs = arcs


# Given what follows it, a rule gives the node at which it starts.
Rule = Callable[[_Node], _Node]


def letters_of(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).lower()

    def kept(signs: re.Match[str]) -> str:
        before, after = plain[: signs.start()], plain[signs.end() :]
        if not (before[-1:].isdecimal() and after[:1].isdecimal()):
            return ""
        return {".": ".", ",": ""}.get(signs[0], GAP)

    return _UNSPOKEN.sub(kept, plain)


def words(*spellings: str, adds: Amount = 0) -> Rule:
    """Any one of them. An amount is the sum of what its words add."""
    return lambda then: _Node(*(_Arc(each.replace(" ", ""), then, adds) for each in spellings))


def one_of(*rules: Rule) -> Rule:
    return lambda then: _Node(*(_Arc("", rule(then)) for rule in rules))


def maybe(*rules: Rule) -> Rule:
    return one_of(words(""), *rules)


def in_turn(*rules: Rule) -> Rule:
    def start(then: _Node) -> _Node:
        for rule in reversed(rules):
            then = rule(then)
        return then

    return start


def meaning(kind: Kind, name: str, *rules: Rule) -> Rule:
    return lambda then: _Node(_Arc("", in_turn(*rules)(then), means=Sense(kind, name)))


class _Place(NamedTuple):
    """Part of the way along an arc."""

    letters: str
    then: _Node
    sense: Sense


class _State:
    def __init__(self, places: Iterable[_Place]) -> None:
        self.senses: set[Sense] = set()
        self.by_letter: dict[str, list[_Place]] = defaultdict(list)
        waiting = list(places)
        while waiting:
            letters, node, sense = waiting.pop()
            if letters:
                self.by_letter[letters[0]].append(_Place(letters[1:], node, sense))
            elif not node.arcs:
                self.senses.add(sense)
            else:
                waiting += (_Place(arc.letters, arc.then, _along(arc, sense)) for arc in node.arcs)


def _along(arc: _Arc, sense: Sense) -> Sense:
    if arc.adds:
        return sense._replace(amount=sense.amount + arc.adds)
    return arc.means or sense


class Grammar:
    def __init__(self, rule: Rule) -> None:
        self._start = _State([_Place("", rule(_Node()), Sense(Kind.TALK))])
        self._after = lru_cache(maxsize=20_000)(self._follow)

    def _follow(self, letters: str) -> _State | None:
        if not letters:
            return self._start
        before = self._after(letters[:-1])
        places = before.by_letter.get(letters[-1]) if before else None
        return _State(places) if places else None

    def can_begin_with(self, letters: str) -> bool:
        return self._after(letters) is not None

    def senses_of(self, letters: str) -> frozenset[Sense]:
        """None at all unless the letters are a whole phrase."""
        state = self._after(letters)
        return frozenset(state.senses if state else ())
