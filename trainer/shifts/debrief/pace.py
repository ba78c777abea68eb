"""How long a round should take: a quoted pace at a real table, plus an allowance for the screen."""

from trainer.seat.duties import Duty
from trainer.seat.moves import BLACKJACK, Move, Verb
from trainer.seat.position import Position

from ..inputs import Device

HOUR = 3_600_000

# Rounds an hour by the number of players, as often quoted. No source confirms them.
QUOTED = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}

# Estimates, not measurements. A key lies under a finger; a pointer must be aimed.
MILLISECONDS_AN_INPUT = {Device.KEYS: 400, Device.TOUCH: 600, Device.MOUSE: 900}


_IN_THE_MENU = frozenset(
    {Verb.CALL, Verb.SHUFFLE, Verb.GIVE_BACK, Verb.ASK_FOR_MORE, Verb.ASK_FOR_SIGNAL, Verb.REFUSE}
)
# Collect stays in the hand from one spot to the next, and the others have no control.
_NOT_PICKED = frozenset({Verb.DEAL, Verb.ANNOUNCE, Verb.PAY, Verb.COLLECT})


def inputs_for(move: Move) -> int:
    """Taps or keys: whatever is picked or typed, and then the place."""
    picked = (move.verb in _IN_THE_MENU) + (move.verb not in _NOT_PICKED)
    total = move.words if move.verb is Verb.ANNOUNCE else ""
    typed = 1 if total == BLACKJACK else len(total)
    # Several chips of a colour are picked by typing their number first.
    chips = sum(min(pile.chips, len(str(pile.chips)) + 1) for pile in move.chips)
    return picked + typed + chips + (move.place is not None)


def _extra_inputs(duty: Duty) -> int:
    """The quoted pace has one movement for a duty, but none for speech, incidents or backers."""
    is_behind = bool(duty.move.place and duty.move.place.bettor)
    is_unpaid_for = is_behind or bool(duty.incident) or duty.move.verb in (Verb.ANNOUNCE, Verb.CALL)
    return inputs_for(duty.move) - (not is_unpaid_for)


def extra_inputs(finished: Position) -> int:
    """Counted from the duties and not the trainee's moves, so that fumbling earns no time."""
    duties = (*(made.duty for made in finished.made), *finished.early)
    return sum(map(_extra_inputs, duties))


def quoted_milliseconds(position: Position) -> int:
    return HOUR // QUOTED[len(position.round.spots)] if position.is_over else 0


def rounds_an_hour(rounds: int, milliseconds: int) -> int | None:
    return rounds * HOUR // milliseconds if rounds and milliseconds else None
