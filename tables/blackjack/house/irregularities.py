"""What can go wrong in a round, and the remedies that a house may choose for it.

Stored versions hold these codes and a set's name, so neither a code nor a set may ever change.
"""

from collections.abc import Mapping
from enum import StrEnum, auto


class Irregularity(StrEnum):
    BET_CHANGED = auto()
    IMPROPER_CARD = auto()
    TWO_CARDS = auto()
    SHOE_RUNS_OUT = auto()
    FACE_UP_CARD = auto()
    WRONG_ORDER = auto()
    NO_CARD = auto()
    ONE_CARD = auto()
    UNSEEN_CARD = auto()
    EXPOSED_CARD = auto()
    DEALER_OVERDRAWS = auto()
    OFFER_MISSED = auto()
    WRONG_STAKE = auto()
    DEALER_HAND_SHOWN = auto()
    HAND_SKIPPED = auto()
    ANYTHING_ELSE = auto()

    SETTLED_IMPROPER_CARD = auto()
    SETTLED_WRONG_ORDER = auto()
    SETTLED_BET_CHANGED = auto()
    SETTLED_WRONG_STAKE = auto()
    STAKE_TAKEN = auto()
    STAKE_LEFT = auto()
    WRONG_PAYOUT = auto()
    BEYOND_REPAIR = auto()

    UNDER_MINIMUM = auto()
    OVER_MAXIMUM = auto()


class Remedy(StrEnum):
    CALL_FLOOR = auto()
    VOID_ROUND = auto()
    VOID_HAND = auto()
    VOID_WAITING_HANDS = auto()
    VOID_AND_CHANGE_CARDS = auto()
    PLAY_ON = auto()

    RESTORE_BET = auto()
    CORRECT_STAKE = auto()
    PLAY_AS_PLACED = auto()

    DISCARD = auto()
    DISCARD_BOTH = auto()
    NEXT_CARD = auto()
    OFFER_CARD = auto()
    AS_DRAWN_IN_ERROR = auto()
    USE_IN_ORDER = auto()
    REORDER = auto()
    DEAL_LAST = auto()
    PLAY_LAST = auto()
    OFFER_LATE = auto()
    FINISH_THEN_SHUFFLE = auto()
    CUT_AND_FINISH = auto()

    VOID_AND_REFUND = auto()
    RESULT_STANDS = auto()
    SETTLE_AGAIN = auto()
    RETURN_STAKE = auto()
    COLLECT_STAKE = auto()
    CORRECT_DIFFERENCE = auto()
    PAY_AGAIN = auto()
    RECORD = auto()

    SETTLE_IN_FULL = auto()
    SETTLE_AND_WARN = auto()
    MAXIMUM_ONLY = auto()


Choices = Mapping[Irregularity, tuple[Remedy, ...]]
_I, _R = Irregularity, Remedy


def _or_the_floor(choices: Choices) -> Choices:
    return {fault: (*remedies, _R.CALL_FLOOR) for fault, remedies in choices.items()}


BEFORE_SETTLEMENT = _or_the_floor(
    {
        _I.BET_CHANGED: (_R.RESTORE_BET, _R.VOID_HAND, _R.VOID_ROUND),
        _I.IMPROPER_CARD: (_R.VOID_AND_CHANGE_CARDS, _R.DISCARD, _R.VOID_HAND),
        _I.TWO_CARDS: (_R.USE_IN_ORDER, _R.DISCARD_BOTH, _R.VOID_ROUND),
        _I.SHOE_RUNS_OUT: (_R.FINISH_THEN_SHUFFLE, _R.CUT_AND_FINISH, _R.VOID_ROUND),
        _I.FACE_UP_CARD: (_R.DISCARD, _R.NEXT_CARD, _R.VOID_ROUND),
        _I.WRONG_ORDER: (_R.REORDER, _R.PLAY_ON, _R.VOID_ROUND),
        _I.NO_CARD: (_R.VOID_HAND, _R.DEAL_LAST, _R.VOID_ROUND),
        _I.ONE_CARD: (_R.VOID_HAND, _R.DEAL_LAST, _R.VOID_ROUND),
        _I.UNSEEN_CARD: (_R.NEXT_CARD, _R.DISCARD, _R.VOID_ROUND),
        _I.EXPOSED_CARD: (_R.DISCARD, _R.OFFER_CARD, _R.VOID_ROUND),
        _I.DEALER_OVERDRAWS: (_R.AS_DRAWN_IN_ERROR, _R.DISCARD, _R.VOID_ROUND),
        _I.OFFER_MISSED: (_R.OFFER_LATE, _R.PLAY_ON, _R.VOID_ROUND),
        _I.WRONG_STAKE: (_R.CORRECT_STAKE, _R.PLAY_AS_PLACED, _R.VOID_HAND),
        _I.DEALER_HAND_SHOWN: (_R.VOID_WAITING_HANDS, _R.PLAY_ON, _R.VOID_ROUND),
        _I.HAND_SKIPPED: (_R.VOID_HAND, _R.PLAY_LAST, _R.VOID_ROUND),
        _I.ANYTHING_ELSE: (_R.VOID_ROUND,),
    }
)
AFTER_SETTLEMENT = _or_the_floor(
    {
        _I.SETTLED_IMPROPER_CARD: (_R.VOID_AND_REFUND, _R.RESULT_STANDS),
        _I.SETTLED_WRONG_ORDER: (_R.VOID_AND_REFUND, _R.RESULT_STANDS),
        _I.SETTLED_BET_CHANGED: (_R.SETTLE_AGAIN, _R.VOID_AND_REFUND, _R.RESULT_STANDS),
        _I.SETTLED_WRONG_STAKE: (_R.SETTLE_AGAIN, _R.VOID_AND_REFUND, _R.RESULT_STANDS),
        _I.STAKE_TAKEN: (_R.RETURN_STAKE, _R.VOID_AND_REFUND),
        _I.STAKE_LEFT: (_R.COLLECT_STAKE, _R.VOID_AND_REFUND, _R.RESULT_STANDS),
        _I.WRONG_PAYOUT: (_R.CORRECT_DIFFERENCE, _R.PAY_AGAIN, _R.VOID_AND_REFUND),
        _I.BEYOND_REPAIR: (_R.RECORD,),
    }
)
# No set covers these, so each is a setting of its own.
OUTSIDE_LIMITS = _or_the_floor(
    {
        _I.UNDER_MINIMUM: (_R.SETTLE_IN_FULL, _R.SETTLE_AND_WARN, _R.VOID_HAND),
        _I.OVER_MAXIMUM: (_R.SETTLE_IN_FULL, _R.MAXIMUM_ONLY, _R.VOID_HAND),
    }
)
IN_SETS: Choices = {**BEFORE_SETTLEMENT, **AFTER_SETTLEMENT}
POSSIBLE_REMEDIES: Choices = {**IN_SETS, **OUTSIDE_LIMITS}

# Once things have gone too far for one of these, the round is void.
ONLY_IN_TIME = frozenset({_R.USE_IN_ORDER, _R.REORDER, _R.OFFER_LATE})

# What a set leaves out is for the floor to decide.
REMEDY_SETS: Mapping[str, Mapping[Irregularity, Remedy]] = {
    "south_dakota": {
        _I.SHOE_RUNS_OUT: _R.CUT_AND_FINISH,
        _I.FACE_UP_CARD: _R.DISCARD,
        _I.NO_CARD: _R.VOID_HAND,
        _I.ONE_CARD: _R.DEAL_LAST,
        _I.UNSEEN_CARD: _R.NEXT_CARD,
        _I.EXPOSED_CARD: _R.OFFER_CARD,
        _I.DEALER_OVERDRAWS: _R.DISCARD,
    },
    "japan": {
        _I.BET_CHANGED: _R.RESTORE_BET,
        _I.IMPROPER_CARD: _R.VOID_AND_CHANGE_CARDS,
        _I.TWO_CARDS: _R.USE_IN_ORDER,
        _I.SHOE_RUNS_OUT: _R.FINISH_THEN_SHUFFLE,
        _I.FACE_UP_CARD: _R.DISCARD,
        _I.WRONG_ORDER: _R.REORDER,
        _I.NO_CARD: _R.VOID_HAND,
        _I.ONE_CARD: _R.VOID_HAND,
        _I.UNSEEN_CARD: _R.NEXT_CARD,
        _I.EXPOSED_CARD: _R.DISCARD,
        _I.DEALER_OVERDRAWS: _R.AS_DRAWN_IN_ERROR,
        _I.OFFER_MISSED: _R.OFFER_LATE,
        _I.WRONG_STAKE: _R.CORRECT_STAKE,
        _I.DEALER_HAND_SHOWN: _R.VOID_WAITING_HANDS,
        _I.HAND_SKIPPED: _R.VOID_HAND,
        _I.ANYTHING_ELSE: _R.VOID_ROUND,
        _I.SETTLED_IMPROPER_CARD: _R.VOID_AND_REFUND,
        _I.SETTLED_WRONG_ORDER: _R.VOID_AND_REFUND,
        _I.SETTLED_BET_CHANGED: _R.SETTLE_AGAIN,
        _I.SETTLED_WRONG_STAKE: _R.SETTLE_AGAIN,
        _I.STAKE_TAKEN: _R.RETURN_STAKE,
        _I.STAKE_LEFT: _R.COLLECT_STAKE,
        _I.WRONG_PAYOUT: _R.CORRECT_DIFFERENCE,
        _I.BEYOND_REPAIR: _R.RECORD,
    },
}


def remedy_in(remedy_set: str, irregularity: Irregularity) -> Remedy:
    return REMEDY_SETS[remedy_set].get(irregularity, Remedy.CALL_FLOOR)
