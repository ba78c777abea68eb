"""How long a round should take: a quoted pace at a real table, plus an allowance for the screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tables.blackjack.house.paying import Payment
from trainer.seat.dealing import Verdict
from trainer.seat.duties import Duty
from trainer.seat.moves import BLACKJACK, SAID, Move, Verb
from trainer.seat.position import Position

from ..gestures import is_one_drag, sizing_in
from ..inputs import Device
from ..replaying import Replayed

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


def inputs_for(move: Move, payment: Payment | None = None) -> int:
    """Taps or keys: whatever is picked, typed or sized in, and then the place."""
    picked = (move.verb in _IN_THE_MENU) + (move.verb not in _NOT_PICKED)
    total = move.words if move.verb is Verb.ANNOUNCE else ""
    typed = 1 if total == BLACKJACK else len(total)
    times, piles = (payment.times, payment.rest) if payment else (0, move.chips)
    # Several chips of a colour are picked by typing their number first.
    chips = sum(min(pile.chips, len(str(pile.chips)) + 1) for pile in piles)
    return picked + typed + times + chips + (move.place is not None)


def _extra_inputs(position: Position, duty: Duty, device: Device, *, is_spoken: bool) -> int:
    """The quoted pace has one movement for a duty, but none for speech, incidents or backers."""
    if is_spoken:
        return 1 if duty.incident else 0
    payment = sizing_in(position, duty)
    is_dragged = device is not Device.KEYS and is_one_drag(duty, payment)
    is_behind = bool(duty.move.place and duty.move.place.bettor)
    is_unpaid_for = is_behind or bool(duty.incident) or duty.move.verb in SAID
    return (1 if is_dragged else inputs_for(duty.move, payment)) - (not is_unpaid_for)


def _own_duties(moves: Sequence[Replayed]) -> Iterator[tuple[Duty, bool]]:
    """Those that were not left to the automatic dealer, each with whether it was spoken."""
    for made in moves[-1].after.position.made:
        if not (made.is_automatic or made.duty.is_routine):
            yield made.duty, made.move.is_spoken
    for move, judgement, right in (replayed.graded for replayed in moves):
        if right and judgement.verdict is Verdict.RIGHT_EARLY:
            yield right, move.is_spoken


def extra_inputs(moves: Sequence[Replayed]) -> int:
    """In a round. Each duty counts by its shortest way, so that fumbling earns no time."""
    position = moves[-1].after.position
    [(device, _times)] = Counter(replayed.device for replayed in moves).most_common(1)
    return sum(
        _extra_inputs(position, duty, device, is_spoken=is_spoken)
        for duty, is_spoken in _own_duties(moves)
    )


def quoted_milliseconds(position: Position) -> int:
    return HOUR // QUOTED[len(position.round.spots)] if position.is_over else 0


def rounds_an_hour(rounds: int, milliseconds: int) -> int | None:
    return rounds * HOUR // milliseconds if rounds and milliseconds else None
