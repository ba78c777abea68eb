"""One round being dealt in one of the three modes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from trainer.dealing.mistakes import MistakeClass

from .duties import Duty
from .grading import WrongMove, skipped_for, wrong_move_of
from .latitude import early_duty, is_beside_a_routine, is_harmless, may_be_done_early
from .moves import MOVES_CHIPS, SAID, Move, Verb
from .numbers_said import aimed, amounts_to_trail, is_a_true_amount
from .places import Place
from .position import Position


class Mode(TextChoices):
    GUIDED = "guided", pgettext_lazy("a mode of dealing", "Guided")
    PRACTICE = "practice", pgettext_lazy("a mode of dealing", "Practice")
    AUDITION = "audition", pgettext_lazy("a mode of dealing", "Audition")


class Verdict(TextChoices):
    RIGHT = "right", pgettext_lazy("the verdict on a move", "Right")
    RIGHT_EARLY = "right_early", pgettext_lazy("the verdict on a move", "Right, in advance")
    MISTAKE = "mistake", pgettext_lazy("the verdict on a move", "Mistake")
    PUT_RIGHT = "put_right", pgettext_lazy("the verdict on a move", "Put right")
    STILL_WRONG = "still_wrong", pgettext_lazy("the verdict on a move", "Still wrong")
    HARMLESS = "harmless", pgettext_lazy("the verdict on a move", "Not counted")
    LET_PASS = "let_pass", pgettext_lazy("the verdict on a move", "Not counted")
    HELD_BACK = "held_back", pgettext_lazy("the verdict on a move", "Not counted")
    MISHEARD = "misheard", pgettext_lazy("the verdict on a move", "Misheard")


class Judgement(NamedTuple):
    """What was decided about a move. It is stored with the move, and a replay decides nothing anew.

    Duties go by their names. An audition makes `made_for` first, then the move `does` one.
    """

    verdict: Verdict
    does: Move | None = None
    wrong: WrongMove | None = None
    made_for: tuple[Move, ...] = ()


class Graded(NamedTuple):
    """What came of a move. With no duty done rightly and no mistake, it counts for nothing."""

    move: Move
    judgement: Judgement
    right: Duty | None = None

    @property
    def wrong(self) -> WrongMove | None:
        """However many tries it takes to put right, it is one mistake."""
        return self.judgement.wrong if self.judgement.verdict is Verdict.MISTAKE else None


@dataclass(frozen=True, slots=True)
class Dealing:
    """`stopped_at` is a mistake that waits to be put right.

    `forgiven` are moves that an audition made for the trainee, who may yet make them, and
    amounts that may yet be said of the round before.
    `settled_for` are stakes that it settled, which the trainee may come back to all round.
    `may_be_misheard` while the last mistake was spoken, and only putting it right has followed.
    """

    position: Position
    mode: Mode
    stopped_at: WrongMove | None = None
    forgiven: tuple[Move, ...] = ()
    settled_for: frozenset[Place | None] = frozenset()
    may_be_misheard: bool = False

    def then(self, move: Move) -> tuple["Dealing", Graded]:
        if move.verb is Verb.SAY:
            meant = aimed(self.position, move)
            if self.position.duty_done_by(meant) or not self.forgives(move):
                move = meant
        return self.after(move, self.judge(move))

    def judge(self, move: Move) -> Judgement:
        position = self.position
        if move.verb is Verb.MISHEARD:
            return Judgement(Verdict.MISHEARD if self.may_be_misheard else Verdict.HELD_BACK)
        if duty := position.duty_done_by(move):
            return self.rightly(duty) if duty.is_proper(move.chips) else self._untidily(duty, move)
        if is_beside_a_routine(position, move):
            return Judgement(Verdict.HARMLESS)
        if may_be_done_early(position, move):
            return Judgement(Verdict.RIGHT_EARLY)
        if is_harmless(position, move) or (
            move.verb is Verb.SAY and is_a_true_amount(position, move)
        ):
            return Judgement(Verdict.HARMLESS)
        if self.forgives(move):
            return Judgement(Verdict.LET_PASS)
        # The dealer may well have said what was due, and gone on.
        if move.follows_doubt and any(duty.move.verb in SAID for duty in position.duties):
            return Judgement(Verdict.HELD_BACK)
        wrong = wrong_move_of(position, move)
        if self.mode is not Mode.AUDITION:
            return self.wrongly(wrong)
        # The right move is made. So is the trainee's, if all that it did was come too soon.
        skipped = skipped_for(position, move) if wrong.is_early else []
        for duty in skipped:
            position = position.after(duty)
        return self.wrongly(wrong, skipped, position.duty_done_by(move) if skipped else None)

    def _untidily(self, duty: Duty, move: Move) -> Judgement:
        """The money is right, so in an audition the chips stay as they were paid."""
        wrong = WrongMove(move, duty, MistakeClass.METHOD)
        if self.mode is Mode.AUDITION:
            return Judgement(Verdict.MISTAKE, duty.name, wrong)
        return self.wrongly(wrong)

    @property
    def forgiven_next_round(self) -> tuple[Move, ...]:
        return (*self.forgiven, *amounts_to_trail(self.position))

    def forgives(self, move: Move) -> bool:
        if move.verb is Verb.SAY:
            trailing = (each for each in self.forgiven if each.verb is Verb.SAY)
            return any(each.amounts[0] in move.amounts for each in trailing)
        return move in self.forgiven or (
            move.verb in MOVES_CHIPS and move.place in self.settled_for
        )

    def rightly(self, duty: Duty) -> Judgement:
        return Judgement(Verdict.PUT_RIGHT if self.stopped_at else Verdict.RIGHT, duty.name)

    def wrongly(
        self, wrong: WrongMove, skipped: Sequence[Duty] = (), meant: Duty | None = None
    ) -> Judgement:
        if self.mode is not Mode.AUDITION:
            return Judgement(
                Verdict.STILL_WRONG if self.stopped_at else Verdict.MISTAKE, wrong=wrong
            )
        made_for = tuple(duty.name for duty in skipped or self._owed(wrong))
        return Judgement(Verdict.MISTAKE, meant.name if meant else None, wrong, made_for)

    def after(self, move: Move, judgement: Judgement) -> tuple["Dealing", Graded]:
        """It follows the judgement, whether that was made just now or by an earlier release."""
        position, graded = self.position, Graded(move, judgement)
        match judgement.verdict:
            case Verdict.RIGHT | Verdict.PUT_RIGHT:
                assert judgement.does
                duty = position.duty_named(judgement.does)
                is_counted = judgement.verdict is Verdict.RIGHT
                after = replace(
                    self,
                    position=position.after(duty, move),
                    stopped_at=None,
                    forgiven=(),
                    may_be_misheard=self.may_be_misheard and not is_counted,
                )
                return after, Graded(move, judgement, duty if is_counted else None)
            case Verdict.RIGHT_EARLY:
                duty = early_duty(position, move)
                after = replace(self, position=position.after_early(duty, move))
                return after, Graded(move, judgement, duty)
            case Verdict.HARMLESS:
                return replace(self, position=replace(position, remark=move)), graded
            case Verdict.LET_PASS:
                forgiven = tuple(other for other in self.forgiven if other != move)
                settled_for = self.settled_for - {move.place}
                return replace(self, forgiven=forgiven, settled_for=settled_for), graded
            case Verdict.HELD_BACK:
                return self, graded
            case Verdict.MISHEARD:
                return replace(self, stopped_at=None, may_be_misheard=False), graded
        if self.mode is Mode.AUDITION:
            return self._carried_on(move, judgement), graded
        was_all_spoken = move.is_spoken and (self.may_be_misheard or not self.stopped_at)
        return replace(self, stopped_at=judgement.wrong, may_be_misheard=was_all_spoken), graded

    def _carried_on(self, move: Move, judgement: Judgement) -> "Dealing":
        position, done = self.position, list[Duty]()
        for name in judgement.made_for:
            done.append(position.duty_named(name))
            position = position.after(done[-1])
        settled = {duty.move.place for duty in done if duty.move.verb in MOVES_CHIPS}
        if judgement.does:
            done.append(position.duty_named(judgement.does))
            position = position.after(done[-1], move)
        forgiven = [each for duty in done for each in duty.moves]
        # A dealer who took a late bet for a good one owes it a second card.
        if self.position.is_overlooked_by(move):
            forgiven.append(move)
        return Dealing(position, self.mode, None, tuple(forgiven), self.settled_for | settled)

    def _owed(self, wrong: WrongMove) -> tuple[Duty, ...]:
        if wrong.due is None:
            return ()
        is_missed = wrong.due.incident and not self.position.mended
        return self.position.remedy if is_missed else (wrong.due,)
