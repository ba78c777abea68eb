"""Every skill, and those of them that one house has a use for."""

import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module
from inspect import getmembers, isclass
from itertools import chain
from random import Random

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from trainer.dealing.mistakes import Drill, Mistake

from . import skills
from .skill import Group, Kind, Question, Skill
from .skills.lessons import LessonQuestions, is_written, lesson_number, read_titles

TRIES = 120

GROUP_TITLES: dict[Group, StrOrPromise] = {
    Group.CARDS: pgettext_lazy("a group of skills", "Cards"),
    Group.PAYOUTS: pgettext_lazy("a group of skills", "Payouts"),
    Group.CHIPS: pgettext_lazy("a group of skills", "Chips"),
    Group.PROCEDURE: pgettext_lazy("a group of skills", "Procedure"),
    Group.PROTECTION: _("Game protection"),
    Group.HOUSE: _("This house"),
}


@cache
def all_skills() -> dict[str, Skill]:
    """By name, in the order of the course. A class with no name of its own is only a base."""
    modules = pkgutil.walk_packages(skills.__path__, f"{skills.__name__}.")
    members = (getmembers(import_module(module.name), isclass) for module in modules)
    classes = {cls for _name, cls in chain.from_iterable(members) if issubclass(cls, Skill)}
    found = [cls() for cls in classes if "name" in vars(cls)]
    found.sort(key=lambda skill: (list(Group).index(skill.group), skill.place))
    return {skill.name: skill for skill in found}


def skill_called(name: str, titles: Mapping[str, str] | None = None) -> Skill:
    """Enough to pose and explain a stored question. `all_skills` lacks the lessons."""
    number = lesson_number(name)
    return LessonQuestions((), number, read_titles(titles or {})) if number else all_skills()[name]


def _try_for(skill: Skill, house: House, kind: str, random: Random) -> Question | None:
    tries = (skill.ask(house, kind, random) for _ in range(TRIES))
    return next((asked for asked in tries if asked and skill.is_realistic(house, asked)), None)


@lru_cache(maxsize=2048)
def _specimens(skill: Skill, house: House) -> dict[str, Question]:
    """One question of each kind that these rules and chips allow."""
    kinds = skill.kinds if skill.applies_to(house) else ()
    tried = {kind.name: _try_for(skill, house, kind.name, Random(0)) for kind in kinds}
    return {kind: question for kind, question in tried.items() if question}


class Course:
    """`own` skills carry a house's own material. They come last, and replace any of their names.

    They are of `Group.HOUSE`, and are not read until one of that group is wanted.
    """

    def __init__(self, house: House, own: Iterable[Skill] = ()) -> None:
        self.house, self._own = house, own
        # Looking a house up in the shared cache compares all of its settings.
        self._specimens = cache(lambda skill: _specimens(skill, house))

    @cached_property
    def _skills(self) -> dict[str, Skill]:
        own = {skill.name: skill for skill in self._own}
        return {name: skill for name, skill in all_skills().items() if name not in own} | own

    @property
    def skills(self) -> list[Skill]:
        return [skill for skill in self._skills.values() if self.kinds(skill)]

    def worked_out(self) -> "Course":
        """The first look at a house's skills is slow, so this comes before a write lock."""
        for skill in self._skills.values():
            self._specimens(skill)
        return self

    def skill(self, name: str) -> Skill | None:
        skill = (self._skills if is_written(name) else all_skills()).get(name)
        return skill if skill and self.kinds(skill) else None

    def kinds(self, skill: Skill, level: int | None = None) -> list[Kind]:
        asked = self._specimens(skill)
        return [kind for kind in skill.kinds if kind.name in asked and level in (None, kind.level)]

    def kind(self, skill: Skill, name: str) -> Kind | None:
        return next((kind for kind in self.kinds(skill) if kind.name == name), None)

    def find(self, skill_name: str, kind_name: str) -> tuple[Skill, Kind] | None:
        skill = self.skill(skill_name)
        kind = skill and self.kind(skill, kind_name)
        return (skill, kind) if skill and kind else None

    def drill_for(self, mistake: Mistake) -> Drill | None:
        """The closest that this house has. A skill's first kind stands in for one that it lacks."""
        for name, kind in mistake.drills:
            if skill := self.skill(name):
                return name, (self.kind(skill, kind) or self.kinds(skill)[0]).name
        return None

    def levels(self, skill: Skill) -> list[int]:
        return sorted({kind.level for kind in self.kinds(skill)})

    def specimen(self, skill: Skill, kind: Kind) -> Question:
        return self._specimens(skill)[kind.name]

    def ask(self, skill: Skill, kind: Kind, random: Random) -> Question:
        # A kind that these rules barely allow can miss on every try.
        return _try_for(skill, self.house, kind.name, random) or self.specimen(skill, kind)
