"""Questions that were written for one rule set, or for one class."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from django.utils.functional import lazy
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from trainer.dealing.notation import Json

from ..answers import OneOf, Option
from ..exhibits.basic import Exhibit
from ..skill import Explanation, Group, Kind, Posed, Question, Skill

LONGEST_TITLE = 70
# A kind names its class, so that an answer still says whose question it was once that is deleted.
OF_A_CLASS = "class-"


class Version(NamedTuple):
    """A question in one language. Its other version has as many wrong answers."""

    text: str
    right: str
    wrong: tuple[str, ...]
    why: str

    @classmethod
    def read(cls, stored: Mapping[str, Json]) -> Self:
        return cls(stored["text"], stored["right"], tuple(stored["wrong"]), stored["why"])

    def write(self) -> dict[str, Json]:
        return self._asdict() | {"wrong": list(self.wrong)}

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.right, *self.wrong)


def language_to_show(written_in: Collection[str]) -> str:
    """The reader's, or else the one that it was written in."""
    language = get_language() or ""
    return language if language in written_in else min(written_in)


def version_to_show(versions: Mapping[str, Json]) -> Version:
    return Version.read(versions[language_to_show(versions)])


def kinds_of_class(class_id: int) -> str:
    """What they all start with."""
    return f"{OF_A_CLASS}{class_id}-"


def kind_of(number: int, class_id: int | None) -> str:
    return f"{kinds_of_class(class_id) if class_id else ''}question-{number}"


def class_of(kind: str) -> int | None:
    """None for the house's questions, and for any other skill's."""
    found = re.fullmatch(rf"{OF_A_CLASS}(\d+)-question-\d+", kind)
    return int(found[1]) if found else None


class Written(NamedTuple):
    """`number` stays the same through edits, and so keeps the question's place in reviews."""

    number: int
    versions: tuple[tuple[str, Version], ...]
    class_id: int | None = None
    is_for_exams: bool = False

    @classmethod
    def read(
        cls,
        number: int,
        stored: Mapping[str, Json],
        class_id: int | None = None,
        is_for_exams: bool = False,
    ) -> Self:
        versions = tuple((code, Version.read(stored[code])) for code in sorted(stored))
        return cls(number, versions, class_id, is_for_exams)

    def write(self) -> dict[str, Json]:
        return {code: version.write() for code, version in self.versions}

    @property
    def kind(self) -> str:
        return kind_of(self.number, self.class_id)

    def title(self) -> str:
        text = " ".join(version_to_show(self.write()).text.split())
        return Truncator(text).chars(LONGEST_TITLE)


_lazy_title = lazy(Written.title, str)


@dataclass(frozen=True)
class HouseQuestions(Skill):
    """`given` holds a copy of the question, so any instance can pose and explain any attempt.

    Its `order` lists the answers as they are offered, with 0 for the right one.
    """

    written: tuple[Written, ...] = ()

    name = "house-questions"
    group = Group.HOUSE
    place = 10
    depends_on = ()
    title = gettext_lazy("The house’s own questions")
    target_milliseconds = 15000

    def __post_init__(self) -> None:
        kinds = tuple(Kind(one.kind, 1, _lazy_title(one)) for one in self.written)
        object.__setattr__(self, "kinds", kinds)

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _("Your instructors wrote these questions about how things are done here.")
        yield _(
            "Each has one right answer. The answers are in a new order every time, so "
            "read them all."
        )

    def _find(self, kind: str) -> Written | None:
        return next((one for one in self.written if one.kind == kind), None)

    def is_for_exams(self, kind: str, given: Json = None) -> bool:
        """As the question is now. For one that has been deleted, as its copy was."""
        written = self._find(kind)
        return written.is_for_exams if written else bool(given and given.get("is_for_exams"))

    def still_asks(self, kind: str, given: Json) -> bool:
        """False for a copy of a question that has since been edited or deleted."""
        written = self._find(kind)
        return written is not None and written.write() == given["versions"]

    def key_holds(self, kind: str, given: Json) -> bool:
        """As `still_asks`, but a new reason or a new translation changes no answer's mark."""
        written = self._find(kind)
        then = {code: Version.read(stored) for code, stored in given["versions"].items()}
        now = dict(written.versions) if written else {}
        shared = then.keys() & now.keys()
        return bool(shared) and all(
            (then[code].text, then[code].answers) == (now[code].text, now[code].answers)
            for code in shared
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        written = self._find(kind)
        if written is None:
            return None
        _code, version = written.versions[0]
        order = random.sample(range(len(version.answers)), len(version.answers))
        given: Json = {"versions": written.write(), "order": order}
        if written.is_for_exams:
            given["is_for_exams"] = True
        return Question(kind, given, _right_value(order))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        version = version_to_show(given["versions"])
        options = [
            Option(str(place), version.answers[index])
            for place, index in enumerate(given["order"], 1)
        ]
        return Posed(version.text, (), OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        version = version_to_show(given["versions"])
        why = version.why or _("The right answer is “%(answer)s”.") % {"answer": version.right}
        return Explanation([why], _right_value(given["order"]))


def _right_value(order: list[int]) -> str:
    return str(order.index(0) + 1)
