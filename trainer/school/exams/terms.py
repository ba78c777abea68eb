"""What an exam asks and how it is judged, stored as JSON. Its only words are lessons' titles."""

from dataclasses import asdict, dataclass, replace
from typing import Self

from tables.blackjack.rules import Rules
from trainer.course.material import skill_named
from trainer.dealing.notation import Json
from trainer.drills.course import skill_called
from trainer.drills.skill import Skill
from trainer.drills.skills.lessons import LessonQuestions
from trainer.seat.options import Crowd, Options

# Players who follow the chart make one trainee's table as hard as another's.
CROWD = Crowd.BY_THE_CHART


@dataclass(frozen=True, slots=True)
class Section:
    """`milliseconds` is the time allowed for an answer. It is fixed when a sitting starts.

    So are the `titles` of a lesson.
    """

    skill: str
    level: int
    count: int
    milliseconds: int | None = None
    titles: dict[str, str] | None = None

    @property
    def taught(self) -> Skill:
        now = None if self.titles else skill_named(self.skill)
        return now or skill_called(self.skill, self.titles)

    def with_titles(self) -> Self:
        skill = self.taught
        if isinstance(skill, LessonQuestions):
            return replace(self, titles=dict(skill.titles))
        return self


@dataclass(frozen=True, slots=True)
class Audition:
    players: int
    rounds: int
    incidents: int

    @property
    def options(self) -> Options:
        share = -(-100 * self.incidents // self.rounds)
        return Options(self.players, self.rounds, CROWD, share)


@dataclass(frozen=True, slots=True)
class Terms:
    """`time_percent` is the speed standard: the time allowed, as a share of the target times.

    A miss in one of `fatal_groups` of skills fails outright, and so does a mistake of one of the
    `fatal_faults` in the audition.
    """

    sections: tuple[Section, ...]
    audition: Audition | None
    minutes: int
    pass_percent: int
    time_percent: int | None = None
    fatal_groups: tuple[str, ...] = ()
    fatal_faults: tuple[str, ...] = ()

    @property
    def questions(self) -> int:
        return sum(section.count for section in self.sections)

    def under(self, rules: Rules) -> Self:
        """With no more players in the audition than the table has spots."""
        if self.audition is None or self.audition.players <= rules.spots:
            return self
        return replace(self, audition=replace(self.audition, players=rules.spots))

    def to_json(self) -> Json:
        stored: Json = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}
        for section in stored["sections"]:
            if section["titles"] is None:
                del section["titles"]
        return stored

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            tuple(Section(**section) for section in stored["sections"]),
            stored["audition"] and Audition(**stored["audition"]),
            stored["minutes"],
            stored["pass_percent"],
            stored["time_percent"],
            tuple(stored["fatal_groups"]),
            tuple(stored["fatal_faults"]),
        )
