"""What the bots sent and what became of it, in terms that a stored input can be put in too."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Outcome(StrEnum):
    ACKNOWLEDGED = auto()
    REFUSED = auto()
    UNKNOWN = auto()


class Deed(NamedTuple):
    """A move and the place that it quoted. A second application would stand at a later turn."""

    table_id: int
    window: int
    user_id: int
    turn: int
    what: str


@dataclass
class Record:
    # How each deed was answered, once for each time that it was sent.
    outcomes: dict[Deed, list[Outcome]] = field(default_factory=dict)
    # Answers that are neither a frame nor a refusal, by status.
    odd_answers: Counter = field(default_factory=Counter)
    # The newest version of each table that any bot was shown.
    versions: Counter = field(default_factory=Counter)
    totals: Counter = field(default_factory=Counter)
    acknowledged_at: Counter = field(default_factory=Counter)

    def note(self, deed, outcome):
        self.outcomes.setdefault(deed, []).append(outcome)
        self.totals[outcome] += 1
        self.acknowledged_at[deed.table_id] += outcome is Outcome.ACKNOWLEDGED


def deed_sent(member, move):
    """None for taking a spot or a place behind, which is no input of a round."""
    fields = move.fields
    match move.action:
        case "bet":
            ((spot, chips),) = [(k, v) for k, v in fields.items() if k.startswith("bet-")]
            what = f"bet {int(chips) * 100} on spot {spot.removeprefix('bet-')}"
        case "take-back":
            what = "withdraw"
        case "choose":
            what = f"{fields['move']} on spot {fields['spot']}"
        case _:
            return None
    return Deed(member.table_id, int(fields["window"]), member.user_id, int(fields["turn"]), what)


def deeds_stored(stored):
    """The players' inputs. A bet quotes its player's count of moves, and a choice its place's."""
    of_player, of_place = Counter(), Counter()
    for made in stored.inputs:
        by, spot, move = made["by"], made.get("spot"), made["move"]
        place = spot, made.get("bettor")
        if move == "bet":
            turn, what = of_player[by], f"bet {made['amount']} on spot {spot}"
        elif move == "withdraw":
            turn, what = of_player[by], move
        else:
            declined = "no_" if made.get("accept") is False else ""
            turn, what = of_place[place], f"{declined}{made.get('answer', move)} on spot {spot}"
        if isinstance(by, int):
            yield Deed(stored.table_id, stored.window, by, turn, what)
        of_player[by] += 1
        of_place[place] += 1
