"""What a trainee can do at the table. Any of it can be tried at any time."""

import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import CALLS, LARGEST_STAKE, LONGEST_ODDS, House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount, parse_amount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles

from .places import EXCHANGE, HAND_PARTS, HOLE, Place, read_place


class Verb(StrEnum):
    DEAL = auto()
    ANNOUNCE = auto()
    PAY = auto()
    TAKE = auto()
    PUSH = auto()
    COLLECT = auto()
    GIVE_BACK = auto()
    ASK_FOR_MORE = auto()
    ASK_FOR_SIGNAL = auto()
    REFUSE = auto()

    BURN = auto()
    CHECK_BETS = auto()
    PEEK = auto()
    REVEAL = auto()
    SHUFFLE = auto()
    CALL = auto()
    # A number said aloud. One that is taken for a total is graded and stored as ANNOUNCE.
    SAY = auto()
    # The trainee's word that their last mistake was the recogniser's.
    MISHEARD = auto()
    # A step of a table routine.
    ROUTINE = auto()


_HANDLING = (Verb.BURN, Verb.CHECK_BETS, Verb.PEEK, Verb.REVEAL, Verb.SHUFFLE)
UNPLACED = frozenset({*_HANDLING, Verb.CALL, Verb.SAY, Verb.MISHEARD, Verb.ROUTINE})
SAID = (Verb.ANNOUNCE, Verb.CALL, Verb.SAY)
# These are done to a whole spot, whichever part of it is touched.
TO_A_SPOT = frozenset({Verb.ASK_FOR_SIGNAL, Verb.REFUSE})
WITH_CHIPS = frozenset({Verb.PAY, Verb.TAKE, Verb.GIVE_BACK, Verb.ASK_FOR_MORE})
MOVES_CHIPS = (Verb.PAY, Verb.TAKE, Verb.PUSH)

BLACKJACK = "blackjack"
FLOOR = "floor"
SEAT_CALLS = (
    *(name for name in CALLS if name != "shuffle"),
    FloorCall.BUY_IN,
    FloorCall.COLOR_UP,
    FLOOR,
)

# A doubled bet at the longest odds. Even in the smallest chip, a script counts it exactly.
LARGEST_PAYOUT = 2 * LARGEST_STAKE * LONGEST_ODDS
_TOTAL = re.compile(rf"{BLACKJACK}|[0-9]{{1,2}}(/[0-9]{{1,2}})?")
_AMOUNT = r"[0-9]{1,12}(\.[0-9]{1,2})?"
# Some amounts sound alike, as "seven fifty" does, so each reading is listed.
_AMOUNTS = re.compile(rf"{_AMOUNT}( {_AMOUNT}){{0,3}}")


class BadMoveError(Exception):
    """Something that the table's controls could not have sent."""


@dataclass(frozen=True, slots=True)
class Move:
    """`words` is a total, amounts, a call's name or a routine step's code.

    With no `amount`, a take is of the whole stake.
    A move that `follows_doubt` was made while the trainee said something that was not understood.
    """

    verb: Verb
    place: Place | None = None
    words: str = ""
    amount: Amount | None = None
    chips: Stack = field(default=(), compare=False)
    is_spoken: bool = field(default=False, compare=False)
    follows_doubt: bool = field(default=False, compare=False)

    @property
    def uses_voice(self) -> bool:
        return self.is_spoken or self.follows_doubt or self.verb is Verb.MISHEARD

    @property
    def may_be_a_total(self) -> bool:
        return bool(_TOTAL.fullmatch(self.words))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        """Each amount that the words can mean."""
        return (
            tuple(map(parse_amount, self.words.split())) if _AMOUNTS.fullmatch(self.words) else ()
        )

    @classmethod
    def in_chips(cls, verb: Verb, place: Place, chips: Stack) -> Self:
        return cls(verb, place, amount=stake_of(chips), chips=chips)

    @classmethod
    def named(cls, stored: Json) -> Self:
        """A duty's name, which has no total and no chips."""
        return cls(Verb(stored["verb"]), read_place(stored.get("place")), stored.get("words", ""))

    def to_json(self) -> Json:
        written = {
            "verb": str(self.verb),
            "place": self.place and str(self.place),
            "words": self.words,
            "chips": write_piles(self.chips),
            "spoken": self.is_spoken,
        }
        return {key: value for key, value in written.items() if value}

    @classmethod
    def from_json(cls, house: House, sent: Json) -> Self:
        """Raises BadMoveError. What a verb has no use for is dropped."""
        try:
            verb = Verb(sent["verb"])
            place = None if verb in UNPLACED else _place(house, verb, Place.parse(sent["place"]))
            chips = _chips(house, sent.get("chips", ())) if verb in WITH_CHIPS else ()
            words = _words(house, verb, sent.get("words", ""))
            is_spoken = verb is Verb.SAY or (verb in SAID and sent.get("spoken") is True)
        except (BlackjackError, LookupError, TypeError, ValueError) as error:
            raise BadMoveError from error
        amount = stake_of(chips) if chips else None
        return cls(verb, place, words, amount, chips, is_spoken, sent.get("followsDoubt") is True)


def _place(house: House, verb: Verb, touched: Place) -> Place:
    if not touched.can_be_touched(house.rules):
        raise ValueError("no such place")
    if verb not in (*WITH_CHIPS, Verb.PUSH) or touched.part == EXCHANGE:
        touched = touched.owners
    is_whole = verb in TO_A_SPOT or (touched.part == HOLE and verb is not Verb.DEAL)
    is_beside_cards = verb is Verb.COLLECT and touched.part not in HAND_PARTS
    return Place(touched.spot) if is_whole or is_beside_cards else touched


def most_chips_of(value: Amount) -> int:
    return LARGEST_PAYOUT // value


def _chips(house: House, written: Json) -> Stack:
    chips = read_piles(written)
    values = [pile.value for pile in chips]
    if len(set(values)) < len(values) or not set(values) <= set(house.chips.values):
        raise ValueError("not the house's chips")
    if not all(type(count) is int and 0 < count <= most_chips_of(value) for value, count in chips):
        raise ValueError("not a number of chips")
    return tuple(sorted(chips, reverse=True))


def _words(house: House, verb: Verb, words: str) -> str:
    if verb is Verb.ROUTINE:
        return house.routine_step(words).code
    if verb is Verb.CALL:
        return str(SEAT_CALLS[SEAT_CALLS.index(words)])
    if verb not in SAID:
        return ""
    if verb is Verb.SAY and _AMOUNTS.fullmatch(words):
        return " ".join(format_amount(parse_amount(each)) for each in words.split())
    if not _TOTAL.fullmatch(words):
        raise ValueError("not a total")
    if words == BLACKJACK:
        return words
    return "/".join(map(str, sorted({int(total) for total in words.split("/")})))


def call(name: str) -> Move:
    return Move(Verb.CALL, words=str(name))
