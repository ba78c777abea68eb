"""A fictional trainee, who works through the same services as a real one."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from trainer.course.practice.asking import open_attempt, submit
from trainer.course.practice.modes import Practice
from trainer.course.trainee import Trainee
from trainer.drills.answers import Reply
from trainer.drills.course import all_skills
from trainer.drills.skill import Question, Skill
from trainer.models import Shift
from trainer.school.exams import sitting as sittings
from trainer.school.exams.finishing import finish
from trainer.school.models import Enrolment, Exam
from trainer.seat.dealing import Mode
from trainer.seat.duties import Duty
from trainer.seat.grading import ahead
from trainer.seat.moves import SAID, Move, Verb
from trainer.seat.options import Options
from trainer.shifts import service
from trainer.shifts.inputs import Device, Input

from .clock import Clock
from .wrong_answers import wrong_answer

MILLISECONDS_A_MOVE = 1500
# A round in the seat has many moves, and most are easier than a question.
MOVES_TO_A_QUESTION = 4


@dataclass
class Learner:
    """`misses` is the share of answers that are wrong, and `pace` the share of the target time."""

    enrolment: Enrolment
    misses: float
    pace: float
    clock: Clock
    random: Random

    @cached_property
    def trainee(self) -> Trainee:
        return Trainee(self.enrolment.user_id, self.enrolment.school_class.rule_set)

    @property
    def house(self) -> House:
        return self.trainee.house

    def improve(self) -> None:
        self.misses *= 0.95
        self.pace *= 0.98

    def practise(self, skill: Skill, answers: int, level: int | None = None) -> None:
        mode = Practice(self.trainee, skill, level)
        for _ in range(answers):
            if attempt := open_attempt(mode, self.random):
                submit(mode, attempt, self._think(skill, attempt.question))

    def deal(self, mode: Mode, options: Options, *, is_aloud: bool = False) -> None:
        shift = service.start(self.enrolment.user_id, self.trainee.version, mode, options)
        self._deal_out(shift, is_aloud=is_aloud)

    def sit(self, exam: Exam) -> None:
        sitting = sittings.start(exam, self.enrolment)
        while asked := sittings.open_question(sitting):
            question = Question(asked.kind, asked.given, asked.key)
            sittings.answer(sitting, asked, self._think(all_skills()[asked.skill], question))
        sittings.begin_audition(sitting)
        if sitting.shift:
            self._deal_out(sitting.shift)
        finish(sitting)

    def _think(self, skill: Skill, question: Question) -> Reply:
        self.clock.wait(self._time_for(skill.target_milliseconds))
        if self.random.random() < self.misses:
            return Reply(wrong_answer(skill, self.house, question, self.random))
        return Reply(question.key)

    def _time_for(self, usual: int) -> int:
        return int(usual * self.pace * self.random.uniform(0.75, 1.25))

    def _deal_out(self, shift: Shift, *, is_aloud: bool = False) -> None:
        standing = service.standing_of(shift)
        while shift.ended_at is None:
            moves = []
            for duty, _table in ahead(standing.dealing.position):
                if self.random.random() < self._chance_of_a_slip(duty, is_aloud=is_aloud):
                    moves += self._slip(duty, is_aloud=is_aloud)
                    break
                moves.append(replace(duty.move, is_spoken=is_aloud and duty.move.verb in SAID))
            inputs = [
                Input(number, move, Device.KEYS, self._time_for(MILLISECONDS_A_MOVE))
                for number, move in enumerate(moves, shift.sequence + 1)
            ]
            self.clock.wait(sum(each.milliseconds for each in inputs))
            standing = service.apply(shift, inputs)

    def _chance_of_a_slip(self, duty: Duty, *, is_aloud: bool) -> float:
        """A payout, or a total said aloud, is as hard as a question."""
        verb = duty.move.verb
        is_hard = verb is Verb.PAY or (is_aloud and verb is Verb.ANNOUNCE)
        return self.misses if is_hard else self.misses / MOVES_TO_A_QUESTION

    def _slip(self, duty: Duty, *, is_aloud: bool) -> list[Move]:
        right, chip = duty.move, self.house.rules.smallest_chip
        if is_aloud and right.verb is Verb.ANNOUNCE:
            return [Move(Verb.SAY, words="30", is_spoken=True), Move(Verb.MISHEARD)]
        if right.verb is Verb.PAY and right.amount:
            heap = (Pile(chip, right.amount // chip),)
            if not duty.is_proper(heap):
                return [replace(right, chips=heap)]
        return [Move(Verb.BURN if right.verb is Verb.PEEK else Verb.REVEAL)]
