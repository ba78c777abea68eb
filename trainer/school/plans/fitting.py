"""A plan under one house's rules: what they cannot do is left out or adjusted, and told."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.wording.sentences import list_text
from trainer.drills.course import Course
from trainer.drills.skill import Group
from trainer.drills.skills.lessons import is_written
from trainer.seat.planning.exercises import fault_in

from ..exams.terms import Section
from .content import Content, PlannedExam, Task


class Written(NamedTuple):
    """A skill whose questions instructors write, by its `name` in the class that is to have it."""

    name: str
    practised: int
    examined: int


class Fitting:
    """Make it before taking a write lock, since the first look at a house is slow."""

    def __init__(self, content: Content, house: House) -> None:
        self.content, self.house, self.course = content, house, Course(house).worked_out()
        # By the sentence that tells of a kind of change, what it was made to.
        self._changes: dict[str, list[str]] = defaultdict(list)
        exercises = []
        for each in content.material.exercises:
            if fault_in(house, each["rounds"]):
                told = _("Exercises left out, as these rules cannot deal them: %(what)s.")
                self._note(told, each["title"])
            else:
                exercises.append(each)
        self.material = replace(content.material, exercises=exercises)

    def fitted(self, written: Mapping[str, Written]) -> Content:
        """`written` is by the plan's names for its skills."""
        tasks = [self._task(each, written) for each in self.content.tasks]
        exams = [self._exam(each, written) for each in self.content.exams]
        return Content(list(filter(None, tasks)), list(filter(None, exams)), self.material)

    @property
    def notes(self) -> list[str]:
        """Complete once it has been `fitted`."""
        return [told % {"what": list_text(what)} for told, what in self._changes.items()]

    def _note(self, told: str, what: str) -> None:
        if what not in self._changes[told]:
            self._changes[told].append(what)

    def _task(self, task: Task, written: Mapping[str, Written]) -> Task | None:
        target = task.target
        if not (skill := target.get("skill")):
            players = self._players(target["options"]["players"])
            return task._replace(
                target=target | {"options": target["options"] | {"players": players}}
            )
        if is_written(skill):
            if skill in written and written[skill].practised:
                return task._replace(target=target | {"skill": written[skill].name, "level": 1})
            told = _("Not assigned, as the class has no questions to practise: %(what)s.")
            self._note(told, self.content.title_of(skill))
            return None
        level = self._level(skill, target["level"])
        return task._replace(target=target | {"level": level}) if level else None

    def _exam(self, exam: PlannedExam, written: Mapping[str, Written]) -> PlannedExam | None:
        terms, groups, sections = exam.terms, set(), []
        for section in terms.sections:
            if fitted := self._section(exam.title, section, written):
                sections.append(fitted)
                groups.add(Group.HOUSE if is_written(fitted.skill) else fitted.taught.group)
        if not (sections or terms.audition):
            self._note(_("Exams left out, as nothing of them remains: %(what)s."), exam.title)
            return None
        audition = terms.audition
        audition = audition and replace(audition, players=self._players(audition.players))
        fatal = tuple(group for group in terms.fatal_groups if group in groups)
        terms = replace(terms, sections=tuple(sections), audition=audition, fatal_groups=fatal)
        return exam._replace(terms=terms)

    def _section(
        self, exam: str, section: Section, written: Mapping[str, Written]
    ) -> Section | None:
        if not is_written(section.skill):
            level = self._level(section.skill, section.level)
            return replace(section, level=level) if level else None
        found = written.get(section.skill, Written("", 0, 0))
        count = min(section.count, found.examined)
        if count < section.count:
            words = {"exam": exam, "skill": self.content.title_of(section.skill)}
            figures = {"count": count, "asked": section.count}
            self._note(
                _("An exam asks fewer questions where the class has no more: %(what)s."),
                _("%(exam)s (%(skill)s: %(count)s in place of %(asked)s)") % (words | figures),
            )
        return replace(section, skill=found.name, level=1, count=count) if count else None

    def _level(self, name: str, asked: int) -> int | None:
        """The highest up to the one that is asked, or else the lowest. None for no such skill."""
        title = self.content.title_of(name)
        if (skill := self.course.skill(name)) is None:
            self._note(_("Skills left out, as these rules do not use them: %(what)s."), title)
            return None
        levels = self.course.levels(skill)
        level = max((each for each in levels if not asked or each <= asked), default=levels[0])
        if asked and level != asked:
            words = {"skill": title, "level": level, "asked": asked}
            self._note(
                _("Levels changed, as these rules do not have them: %(what)s."),
                _("%(skill)s (level %(level)s in place of %(asked)s)") % words,
            )
        return level

    def _players(self, asked: int) -> int:
        spots = self.house.rules.spots
        if asked > spots:
            told = _("Players in a shift or an audition are kept to the table’s spots: %(what)s.")
            self._note(told, str(spots))
        return min(asked, spots)
