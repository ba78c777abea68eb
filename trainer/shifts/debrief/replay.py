"""One still of a replay: the felt as the trainee saw it, and the move that they then made."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from trainer.seat.dealing import Verdict
from trainer.seat.mistake_words import mistake_words
from trainer.seat.move_words import instruction_for
from trainer.seat.moves import Move, Verb
from trainer.seat.scene import Scene, scene_of

from ..controls import target_of
from ..planning import names_at
from ..replaying import Replayed
from .mishearing import excused_in, heard_in
from .report import MistakeRow, Report


class At(NamedTuple):
    """One past a round's last move is the table as that move left it."""

    round: int
    move: int


class Line(NamedTuple):
    number: int
    done: str
    verdict: Verdict
    heard: str


@dataclass
class Still:
    report: Report
    at: At

    @property
    def exists(self) -> bool:
        return 1 <= self.at.round <= self.rounds and 1 <= self.at.move <= len(self._moves) + 1

    @property
    def rounds(self) -> int:
        return len(self.report.summary["rounds"])

    @property
    def _moves(self) -> list[Replayed]:
        return self.report.moves(self.at.round)

    @property
    def replayed(self) -> Replayed | None:
        return self._moves[self.at.move - 1] if self.at.move <= len(self._moves) else None

    @property
    def is_round_over(self) -> bool:
        return self._moves[-1].after.position.is_over

    @cached_property
    def lines(self) -> list[Line]:
        house, graded = self.report.shift.rule_version.house, (each.graded for each in self._moves)
        return [
            Line(number, instruction_for(house, move), judgement.verdict, heard_in(house, move))
            for number, (move, judgement, _right) in enumerate(graded, 1)
        ]

    @property
    def line(self) -> Line | None:
        return self.lines[self.at.move - 1] if self.replayed else None

    @cached_property
    def scene(self) -> Scene:
        dealing = self.replayed.before if self.replayed else self._moves[-1].after
        return scene_of(dealing.position, names_at(self.report.shift), is_guided=True)

    @property
    def pointed(self) -> Move | None:
        """The move whose place is lit: at a mistake, the one that was due."""
        if self.replayed is None:
            return None
        move, wrong = self.replayed.graded.move, self.replayed.graded.wrong
        return wrong.due.move if wrong and wrong.due and wrong.due.move.place else move

    @property
    def pointed_at(self) -> str:
        return target_of(self.pointed) if self.pointed else ""

    @cached_property
    def mistake(self) -> MistakeRow | None:
        slips = self.report.summary["slips"]
        here = (wrong for wrong in slips if (wrong["round"], wrong["move"]) == self.at)
        return next(iter(self.report.mistakes(here)), None)

    @property
    def reason(self) -> str:
        if self.replayed is None:
            return ""
        move, judgement, right = self.replayed.graded
        if wrong := excused_in(self.replayed):
            due = mistake_words(self.replayed.before.position, wrong).due
            text = _("The trainee marked this as misheard, so it is no mistake. Due: %(due)s")
            return text % {"due": due}
        if judgement.verdict is Verdict.HELD_BACK and move.verb is Verb.MISHEARD:
            return _("There was no spoken mistake to mark.")
        if judgement.verdict is Verdict.HELD_BACK:
            return _("The words before it were not understood, so it was held back and not made.")
        return right.words().reason if right else ""

    @property
    def previous(self) -> At | None:
        round, move = self.at
        if move > 1:
            return At(round, move - 1)
        return At(round - 1, len(self.report.moves(round - 1)) + 1) if round > 1 else None

    @property
    def next(self) -> At | None:
        return At(self.at.round, self.at.move + 1) if self.replayed else self.next_round

    @property
    def previous_round(self) -> At | None:
        return At(self.at.round - 1, 1) if self.at.round > 1 else None

    @property
    def next_round(self) -> At | None:
        return At(self.at.round + 1, 1) if self.at.round < self.rounds else None

    @property
    def previous_mistake(self) -> At | None:
        return max((at for at in self._mistakes if at < self.at), default=None)

    @property
    def next_mistake(self) -> At | None:
        return min((at for at in self._mistakes if at > self.at), default=None)

    @property
    def _mistakes(self) -> list[At]:
        return [At(wrong["round"], wrong["move"]) for wrong in self.report.summary["slips"]]
