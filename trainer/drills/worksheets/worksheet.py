"""The questions of a worksheet. The same seed gives the same ones, in either language."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from django.utils import translation

from tables.blackjack.formats.spelling import half_width

from ..answers import Money
from ..course import Course
from ..skill import Kind, Question, Skill
from .paper import Entry

USUAL_COUNT = 20
# A longer sheet starts again from easy after this many, so that it can be printed as it is made.
RUN = 100
LONGEST_SEED = 40

_REPEATS_UNTIL_SPENT = 40

Drawn = tuple[Kind, Question]


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def read_seed(typed: str) -> str | None:
    """A number or a word. None if it is empty, too long, or could not be printed on the sheet."""
    seed = " ".join(half_width(typed).split())
    return seed if 0 < len(seed) <= LONGEST_SEED and seed.isprintable() else None


@dataclass(frozen=True)
class Worksheet:
    """With no `level` it mixes them all, in even shares and easier first."""

    course: Course
    skill: Skill
    seed: str
    level: int | None = None

    def entries(self, count: int | None = None) -> Iterator[Entry]:
        """With no count, the usual number, or fewer if no more differ."""
        random = Random(f"{self.skill.name} {self.seed}")
        drawn = self._different(random)
        if count is not None:
            drawn = _over_and_over(drawn, random)
        drawn = islice(drawn, USUAL_COUNT if count is None else count)
        for number, (kind, question) in enumerate(_easier_first(drawn, random), 1):
            yield Entry(self.course.house, self.skill, kind, question, number)

    def _different(self, random: Random) -> Iterator[Drawn]:
        """Every question that can be found, once. An amount comes again only when it must."""
        looks: set[str] = set()
        amounts: set[str] = set()

        def is_new(kind: Kind, question: Question) -> bool:
            entry = Entry(self.course.house, self.skill, kind, question)
            with translation.override("en"):
                look = repr((entry.posed.prompt, entry.exhibit_lines, sorted(entry.offered)))
            if look in looks:
                return False
            looks.add(look)
            if isinstance(entry.posed.form, Money):
                amounts.add(question.key)
            return True

        def has_new_amount(kind: Kind, question: Question) -> bool:
            return str(question.key) not in amounts and is_new(kind, question)

        yield from self._in_turn(has_new_amount, random)
        yield from self._in_turn(is_new, random)

    def _in_turn(
        self, is_wanted: Callable[[Kind, Question], bool], random: Random
    ) -> Iterator[Drawn]:
        """The levels take turns, as do the kinds within each, until every kind is spent."""
        levels = [self.level] if self.level else self.course.levels(self.skill)
        queues = [_shuffled(self.course.kinds(self.skill, level), random) for level in levels]
        while any(queues):
            for queue in filter(None, queues):
                kind = queue.pop(0)
                tries = (
                    self.course.ask(self.skill, kind, random) for _ in range(_REPEATS_UNTIL_SPENT)
                )
                if found := next((one for one in tries if is_wanted(kind, one)), None):
                    queue.append(kind)
                    yield kind, found


def _shuffled(kinds: Sequence[Kind], random: Random) -> list[Kind]:
    return random.sample(kinds, len(kinds))


def _over_and_over(drawn: Iterator[Drawn], random: Random) -> Iterator[Drawn]:
    kept = []
    for one in drawn:
        kept.append(one)
        yield one
    while kept:
        random.shuffle(kept)
        yield from kept


def _easier_first(drawn: Iterator[Drawn], random: Random) -> Iterator[Drawn]:
    while run := list(islice(drawn, RUN)):
        # Or the kinds would come round in a pattern, and with them the answers.
        random.shuffle(run)
        yield from sorted(run, key=lambda one: one[0].level)
