"""How many of the stakes that fell due a dealer settled rightly.

Mistakes cannot tell, since an audition settles any number of skipped stakes as one of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tables.blackjack.steps import Settlement
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.moves import MOVES_CHIPS
from trainer.seat.places import Place

from ..replaying import Replayed


@dataclass(frozen=True, slots=True)
class Stakes:
    right: int = 0
    due: int = 0

    def __add__(self, other: "Stakes") -> "Stakes":
        return Stakes(self.right + other.right, self.due + other.due)

    def to_json(self) -> dict[str, int | None]:
        percent = 100 * self.right // self.due if self.due else None
        return {"stakes_right": self.right, "stakes_due": self.due, "money_percent": percent}


def stakes_in(moves: Sequence[Replayed]) -> Stakes:
    """Of one round. The right chips in the wrong order are right."""
    made = moves[-1].after.position.made if moves else ()
    due = [each.duty for each in made if isinstance(each.duty.step, Settlement)]
    tried = {each.graded.move for each in moves}
    missed = {place for each in moves for place in _missed_in(each)}
    right = [d for d in due if d.move.place not in missed and not tried.isdisjoint(d.moves)]
    return Stakes(len(right), len(due))


def _missed_in(replayed: Replayed) -> list[Place | None]:
    """Where the wrong chips were moved, or something else was done while a stake waited."""
    move, judgement = replayed.graded.move, replayed.graded.judgement
    if not (wrong := judgement.wrong):
        return []
    if move.verb in MOVES_CHIPS:
        return [move.place] if wrong.mistake_class is MistakeClass.MONEY else []
    owed = [*judgement.made_for, *([wrong.due.name] if wrong.due else [])]
    return [name.place for name in owed if name.verb in MOVES_CHIPS]
