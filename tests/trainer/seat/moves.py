"""A dealer's moves, right and wrong, as a page sends them."""

import json
from dataclasses import replace

from tables.blackjack.house.routines import Routine
from tables.blackjack.rules import SPOTS
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER, Announce, Deal, Pay, Settlement, Take, Wager
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.grading import ahead
from trainer.seat.moves import SEAT_CALLS, Move, Verb, call
from trainer.seat.places import EXCHANGE, HAND_PARTS, HOLE, Place, part_for

MONEY, PROTECTION, PROCEDURE, CALL, METHOD = MistakeClass


def as_sent(house, move):
    return Move.from_json(house, json.loads(json.dumps(move.to_json())))


def nets(round):
    return [((s.number, each.number), each.net) for s in round.spots for each in s.bettors]


def wrong_moves(position):
    """Wrong moves for what is due, each with its class and the chips that it overpays."""
    house, [duty, *others] = position.house, position.duties
    step, right, chip = duty.step, duty.move, house.rules.smallest_chip
    if others:
        return
    match step:
        case Pay(amount=amount) if amount:
            yield (
                Move.in_chips(Verb.PAY, right.place, house.chips.stack(amount + chip)),
                MONEY,
                chip,
            )
            yield Move(Verb.PUSH, right.place), MONEY, -amount
            yield Move(Verb.TAKE, right.place), MONEY, -amount - step.stake
        case Take(amount=amount) if amount:
            yield Move(Verb.PUSH, right.place), MONEY, amount
        case Settlement():
            yield Move.in_chips(Verb.PAY, right.place, house.chips.stack(chip)), MONEY, chip
        case Announce():
            yield replace(right, words="33"), CALL, 0
            yield Move(Verb.DEAL, Place(step.spot or 1, "insurance")), PROCEDURE, 0
        case Deal(face_down=True):
            yield Move(Verb.DEAL, Place(DEALER)), PROTECTION, 0
        case Deal():
            yield Move(Verb.DEAL, Place(step.spot % 7 + 1, "3")), PROCEDURE, 0
            yield Move(Verb.REVEAL), PROTECTION, 0
            yield Move(Verb.PEEK), PROTECTION, 0
            yield call("buy_in"), CALL, 0
    if right.verb is Verb.CALL:
        yield call("color_up"), CALL, 0
    if isinstance(step, Settlement):
        following = next(ahead(position.after(duty)), (None,))[0]
        if following and isinstance(following.step, Settlement):
            yield following.move, PROCEDURE, 0
    # Leaving a step out, and going on to the next.
    for following, _later in ahead(position.after(duty)):
        if isinstance(step, Announce) and following.move.verb in (Verb.DEAL, Verb.TAKE, Verb.PAY):
            yield following.move, CALL, 0
        is_for_a_hand = isinstance(step, Settlement) and step.wager == "hand"
        if is_for_a_hand and following.move.verb is Verb.COLLECT:
            yield Move(Verb.COLLECT, Place(step.spot, str(step.hand))), MONEY, -step.net
        break


def any_place(house, rng):
    wagers = (Wager.INSURANCE, *SIDE_BETS, *house.rules.side_bets)
    part = rng.choice([*HAND_PARTS, *map(part_for, wagers), EXCHANGE])
    return Place(rng.choice(SPOTS), part, rng.randrange(house.rules.bettors_per_spot))


def any_move(house, rng):
    place = rng.choice(
        [Place(DEALER), Place(DEALER, HOLE), *(any_place(house, rng) for _ in range(3))]
    )
    sent = {"verb": rng.choice(list(Verb)), "place": str(place), "words": str(rng.randint(2, 25))}
    if sent["verb"] is Verb.CALL:
        sent["words"] = rng.choice(SEAT_CALLS)
    if sent["verb"] is Verb.ROUTINE:
        sent["words"] = rng.choice(house.checklist(Routine.RELIEF)).code
    if rng.random() < 0.5:
        sent["chips"] = [house.chips.to_list()[0] | {"count": 2}]
        sent["chips"][0]["chip"] = sent["chips"][0]["value"]
    return Move.from_json(house, sent)
