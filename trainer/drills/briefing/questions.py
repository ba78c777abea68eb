"""The questions of a briefing: one on each thing that changed, and then more in turn."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random

from django.utils import translation

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import LANGUAGES

from ..course import all_skills
from ..skill import Question
from ..skills.payouts.payout_skill import PayoutSkill
from .drawn import Draw, Drawn, Point, WithNearCases
from .plain import options_of
from .points import points_of
from .skill import BriefingSkill, as_question
from .topics import lines_by_setting
from .versions import Versions

USUAL_COUNT = 10
_TRIES = 14
# So many with one answer are followed by a near case. Without one, they stop at the second figure.
_ALIKE_TO_A_NEAR_CASE, _MOST_ALIKE = 2, 4
_OPTIONS_AT_MOST = 5
# These show words that a house wrote, of which two may read alike.
_IN_A_HOUSES_WORDS = ("calls", "table-routines", "next-step", "side-bets", "setting")


def questions_on(before: House, after: House, seed: int | str) -> list[Question]:
    """About ten, in the order to ask them. The same seed gives the same, in any language.

    There are more where so many things changed, fewer where there is less to ask without a repeat,
    and none where no change is anything to a dealer. Store each one's `kind` (at most 40
    characters), `given` and `key` (JSON) as an exam does, with both versions. Show and mark them
    with `BriefingSkill(before)`.
    """
    random, seen = Random(seed), set[Hashable]()
    with translation.override(LANGUAGES[0]):
        changed = [Versions(before, after, path) for path in lines_by_setting(before, after)]
        sources = [
            _Drawer(versions, random, seen).on(point)
            for versions in changed
            for point in points_of(versions)
        ]
        questions = [first for source in sources for first in islice(source, 1)]
        random.shuffle(sources)
        questions += islice(_in_turn(sources), max(USUAL_COUNT - len(questions), 0))
    random.shuffle(questions)
    return questions


def is_asked(versions: Versions) -> bool:
    """Whether every briefing on these versions has a question on this change."""
    drawer = _Drawer(versions, Random(0), set())
    return any(
        point.fallback or any(drawer.specimens(point.draws)) for point in points_of(versions)
    )


def _in_turn(sources: Iterable[Iterator[Question]]) -> Iterator[Question]:
    waiting = list(sources)
    while waiting:
        source = waiting.pop(0)
        for question in islice(source, 1):
            yield question
            waiting.append(source)


class _Drawer:
    def __init__(self, versions: Versions, random: Random, seen: set[Hashable]) -> None:
        self.versions, self.random, self.seen = versions, random, seen
        self.skill = BriefingSkill(versions.before)

    def on(self, point: Point) -> Iterator[Question]:
        questions = _in_turn(map(self._from, point.draws))
        last_resorts = self.specimens([point.fallback] if point.fallback else point.draws)
        yield from islice(chain(questions, last_resorts), 1)
        yield from questions

    def specimens(self, draws: Sequence[Draw]) -> Iterator[Question]:
        """With a seed of their own, so that whether a change is asked never hangs on luck.

        The last draw is tried first, since that is the plain one.
        """
        for draw in reversed(draws):
            if found := self._find(draw, Random(0), lambda drawn: drawn.is_changed):
                yield found[1]

    def _from(self, draw: Draw) -> Iterator[Question]:
        verdicts: list[Hashable] = []
        near_cases = 0

        def is_near(drawn: Drawn) -> bool:
            return drawn.is_unchanged and drawn.verdict not in verdicts

        near = draw.near if isinstance(draw, WithNearCases) else None
        while True:
            are_alike = len(set(verdicts)) == 1
            if near and are_alike and len(verdicts) >= _ALIKE_TO_A_NEAR_CASE * (near_cases + 1):
                if found := self._find(near, self.random, is_near):
                    near_cases += 1
                    yield found[1]
                    continue
                near = None
            if are_alike and not near and len(verdicts) >= _MOST_ALIKE:
                return
            found = self._find(draw, self.random, lambda drawn: drawn.is_changed)
            if found is None:
                return
            verdicts.append(found[0].verdict)
            yield found[1]

    def _find(
        self, draw: Draw, random: Random, fits: Callable[[Drawn], bool]
    ) -> tuple[Drawn, Question] | None:
        for _ in range(_TRIES):
            drawn = draw(random)
            if drawn is None or not fits(drawn) or _repeat_of(drawn) in self.seen:
                continue
            # An old answer that reads as one of the new is left out.
            plainer = [drawn._replace(was=None, lapsed="")] if drawn.lapsed else []
            for each in (drawn, *plainer):
                question = as_question(each, self.versions.path, random.randrange(_OPTIONS_AT_MOST))
                if each.skill not in _IN_A_HOUSES_WORDS or self._is_clear(question):
                    self.seen.add(_repeat_of(each))
                    return each, question
        return None

    def _is_clear(self, question: Question) -> bool:
        for language in LANGUAGES:
            with translation.override(language):
                posed = self.skill.pose(self.versions.after, question.kind, question.given)
                labels = [option.label for option in options_of(posed)]
            if len(set(labels)) < len(labels):
                return False
        return True


def _repeat_of(drawn: Drawn) -> Hashable:
    """The same sum on the same bet is a repeat, whichever skill asks it."""
    is_a_payout = isinstance(all_skills().get(drawn.skill), PayoutSkill)
    return drawn.gist if is_a_payout else (drawn.skill, drawn.gist)
