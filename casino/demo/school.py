"""Three weeks in the life of a fictional class."""

import secrets
from random import Random
from typing import NamedTuple

from casino.accounts.models import Role, User
from tables.houserules.models import RuleSet
from trainer.drills.course import Course, all_skills
from trainer.school.classes.founding import found_class
from trainer.school.exams.table_test import ATTEMPTS, table_test
from trainer.school.models import Assignment, Enrolment, Exam, SchoolClass
from trainer.school.records import certifying, signing
from trainer.school.records.checklist import MET, NOT_MET, items_for
from trainer.school.team.changing import add_assessor
from trainer.seat.dealing import Mode
from trainer.seat.options import Automatic, Options

from .clock import Clock, controlled_clock
from .learner import Learner

FIRST_DAY = 23
# In days ago. Between the weeks are two days off.
LESSON_DAYS = (22, 21, 20, 19, 16, 15, 14, 13, 12, 9, 8, 7, 6, 5, 3)
LESSONS = {22: "Demo: cards and totals", 15: "Demo: payouts", 8: "デモ：チップの扱い"}
CORE_SKILLS = ("hand-total", "blackjack-payout", "dealer-draws", "insurance")
SESSIONS_ON_A_CORE_SKILL = 3
ANSWERS_IN_A_SESSION = 10
ANSWERS_IN_A_TASTE = 3
SHIFT = Options(players=2, rounds=3)
TAKE_AND_PAY = Options(players=5, rounds=3, automatic=tuple(Automatic))
EXAMINED = (0, 3, 4)


class Ability(NamedTuple):
    """They work hard at so many `core` skills, and try so many `others`."""

    misses: float
    pace: float
    core: int
    others: int


ABILITIES = (
    Ability(0.0, 0.8, 20, 2),
    Ability(0.05, 0.9, 4, 16),
    Ability(0.05, 1.5, 3, 14),
    Ability(0.25, 0.8, 2, 12),
    Ability(0.08, 1.0, 2, 12),
    Ability(0.12, 1.1, 2, 10),
    Ability(0.06, 1.3, 1, 10),
    Ability(0.2, 1.2, 1, 10),
    Ability(0.1, 0.9, 1, 8),
    Ability(0.35, 1.4, 1, 8),
    Ability(0.45, 1.7, 0, 8),
    Ability(0.3, 1.5, 0, 3),
)


class SignIn(NamedTuple):
    role: str
    username: str
    password: str
    note: str


def build() -> list[SignIn]:
    with controlled_clock() as clock:
        clock.go_back(FIRST_DAY)
        admin = _user("demo-admin", "Demo Admin", role=Role.ADMIN)
        instructor = _user("demo-instructor", "Demo Instructor", role=Role.INSTRUCTOR)
        assessor = _user("demo-assessor", "Demo Assessor", role=Role.ASSESSOR)
        officer = _user("demo-compliance", "Demo Officer", role=Role.COMPLIANCE)
        player = _user("demo-player", "Demo Player")
        rule_set = RuleSet.objects.earliest("pk")
        school_class = found_class("Demo class・デモクラス", instructor, rule_set, on_a_copy=False)
        add_assessor(instructor, school_class, assessor)
        learners = [
            Learner(
                _enrol(school_class, number), ability.misses, ability.pace, clock, Random(number)
            )
            for number, ability in enumerate(ABILITIES, 1)
        ]
        _assign(school_class, learners[0].trainee.course, clock)
        _teach(instructor, learners, clock)
        _examine(school_class, learners, clock)
        _assess(instructor, assessor, learners, clock)
    first, second = (learner.enrolment.user for learner in learners[:2])
    return [
        _sign_in("Admin", admin),
        _sign_in("Instructor", instructor),
        _sign_in("Assessor", assessor, "records table tests"),
        _sign_in("Compliance", officer, "reads every record"),
        _sign_in("Trainee", first, "holds a certificate"),
        _sign_in("Trainee", second, "in Japanese; has yet to sit the exam"),
        _sign_in("Player", player),
    ]


def _user(username: str, name: str, **fields: str) -> User:
    return User.objects.create_user(username, display_name=name, full_name=name, **fields)


def _enrol(school_class: SchoolClass, number: int) -> Enrolment:
    name, language = ("Demo Trainee ", "en") if number % 2 else ("デモ研修生", "ja")
    user = _user(f"demo-{number:02}", f"{name}{number:02}", language=language)
    return Enrolment.objects.create(school_class=school_class, user=user)


def _sign_in(role: str, user: User, note: str = "") -> SignIn:
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    user.set_password(password)
    user.save(update_fields=["password"])
    return SignIn(role, user.username, password, note)


def _assign(school_class: SchoolClass, course: Course, clock: Clock) -> None:
    for name, days_ago in zip(CORE_SKILLS, (7, -3, -10), strict=False):
        Assignment.objects.create(
            school_class=school_class,
            skill=name,
            level=course.levels(all_skills()[name])[-1],
            percent=85,
            due=clock.day(days_ago),
        )
    Assignment.objects.create(
        school_class=school_class,
        shifts=1,
        mode=Mode.PRACTICE,
        options=SHIFT.to_json(),
        percent=90,
        money_percent=90,
        due=clock.day(-5),
    )


def _teach(instructor: User, learners: list[Learner], clock: Clock) -> None:
    for index, days_ago in enumerate(LESSON_DAYS):
        clock.go_back(days_ago)
        if topic := LESSONS.get(days_ago):
            present = [each.enrolment for each in (learners[:-1] if index else learners)]
            signing.log_hours(instructor, present, clock.day(days_ago), 180, topic)
        for learner, ability in zip(learners, ABILITIES, strict=True):
            _study(learner, ability, index)
    for number, learner in enumerate(learners[:5], 1):
        learner.deal(Mode.PRACTICE, SHIFT, is_aloud=number % 2 == 0)
    for learner in learners[1::8]:
        learner.deal(Mode.PRACTICE, TAKE_AND_PAY)


def _study(learner: Learner, ability: Ability, day: int) -> None:
    """That day's share of the learner's work, which is spread evenly over the course."""
    course = learner.trainee.course
    first = [all_skills()[name] for name in CORE_SKILLS]
    rest = [skill for skill in course.skills if skill not in first and not skill.is_elective]
    core = [*first, *rest][: ability.core]
    others = [skill for skill in course.skills if skill not in core and not skill.is_elective]
    sessions = [skill for skill in core for _ in range(SESSIONS_ON_A_CORE_SKILL)]
    for place, skill in enumerate(sessions):
        if place * len(LESSON_DAYS) // len(sessions) == day:
            learner.practise(skill, ANSWERS_IN_A_SESSION, course.levels(skill)[-1])
    for place, skill in enumerate(others[: ability.others]):
        if place * len(LESSON_DAYS) // ability.others == day:
            learner.practise(skill, ANSWERS_IN_A_TASTE)
    learner.improve()


def _examine(school_class: SchoolClass, learners: list[Learner], clock: Clock) -> None:
    clock.go_back(2)
    exam = Exam.objects.create(
        school_class=school_class,
        title="Demo exam・デモ試験",
        terms=table_test(learners[0].trainee.course).to_json(),
        attempts_allowed=ATTEMPTS,
        is_open=True,
    )
    for index in EXAMINED:
        learners[index].sit(exam)


def _assess(instructor: User, assessor: User, learners: list[Learner], clock: Clock) -> None:
    clock.go_back(1)
    all_met = dict.fromkeys(items_for(learners[0].house), MET)
    for learner, missed, remarks in (
        (learners[0], {}, "A fictional test, made by the demo."),
        (learners[3], {"blackjack": NOT_MET, "calls": NOT_MET}, "デモ用の架空の記録です。"),
    ):
        signing.sign_off(
            assessor,
            learner.enrolment,
            assessor=assessor.name,
            tested_on=clock.day(1),
            marks=all_met | missed,
            is_passed=not missed,
            remarks=remarks,
        )
    certifying.issue(instructor, learners[0].enrolment, clock.day(-364))
