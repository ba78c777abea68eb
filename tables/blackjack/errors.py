"""Why the engine refuses something: a code with parameters, put into words at display."""

from decimal import Decimal
from enum import StrEnum, auto
from typing import Self

LONGEST_QUOTE = 40


class Problem(StrEnum):
    NOT_AN_AMOUNT = auto()
    AMOUNT_TOO_LARGE = auto()
    NOT_ODDS = auto()
    NOT_A_CARD = auto()
    NOT_A_COLOR = auto()
    NOT_A_FLAG = auto()
    NOT_A_LIST = auto()
    NOT_A_TABLE = auto()
    NOT_TEXT = auto()
    NOT_SHORT_TEXT = auto()
    NOT_ONE_OF = auto()
    NOT_POSITIVE = auto()
    OUT_OF_RANGE = auto()
    UNKNOWN_KEY = auto()
    MISSING_KEY = auto()
    REPEATED_KEY = auto()
    LIMITS_CROSSED = auto()
    NO_TOTALS = auto()

    SIDE_BET_COUNT = auto()
    NOT_A_BET_NAME = auto()
    LINE_COUNT = auto()
    NO_CONDITION = auto()
    KIND_BESIDE_RANKS = auto()
    NOT_FOR_THESE_CARDS = auto()
    NOT_A_SPAN = auto()
    NOT_RANKS = auto()
    ONLY_TRUE = auto()

    CHIP_COUNT = auto()
    REPEATED_CHIP = auto()
    SMALLEST_CHIP_MISSING = auto()
    ODDS_TOO_LONG = auto()

    STEP_COUNT = auto()
    EMPTY_STEP = auto()
    REPEATED_STEP = auto()
    STEPS_ALIKE = auto()
    STEP_LEFT_OUT = auto()

    OFF_CHIP_SIZE = auto()
    OFF_BET_STEP = auto()
    BELOW_MINIMUM = auto()
    ABOVE_MAXIMUM = auto()
    NO_SUCH_SPOT = auto()
    NO_SUCH_SIDE_BET = auto()
    BETS_CLOSED = auto()
    ALREADY_BET = auto()
    NO_BET = auto()
    TOO_MANY_BETTORS = auto()
    NOBODY_TO_BACK = auto()
    STILL_BACKED = auto()
    BACKER_NOT_ASKED = auto()
    ANSWER_NOT_ALLOWED = auto()
    NOT_OFFERED = auto()
    OUT_OF_TURN = auto()
    ACTION_NOT_ALLOWED = auto()
    TAKES_NO_AMOUNT = auto()
    EXACT_STAKE = auto()
    STEP_NOT_DUE = auto()
    ROUND_OVER = auto()

    NOT_JSON = auto()
    UNKNOWN_ENCODING = auto()
    BAD_BYTES = auto()
    LINE_TOO_LONG = auto()
    SPOT_COUNT = auto()
    ACTION_MISSING = auto()
    ACTION_LEFT_OVER = auto()
    ANSWER_MISSING = auto()
    ANSWER_LEFT_OVER = auto()
    TOO_FEW_CARDS = auto()
    TOO_MANY_COPIES = auto()

    RULES_FILE_TOO_LARGE = auto()
    NOT_TOML = auto()
    NOT_A_TOML_VALUE = auto()
    LEFT_OPEN = auto()
    MISSING_COMMA = auto()
    BRACES_OVER_LINES = auto()
    STRAY_BACKSLASH = auto()
    SET_TWICE = auto()
    TOO_INTRICATE = auto()
    NOT_A_BARE_FLAG = auto()
    NOT_A_BARE_NUMBER = auto()
    PREMIUM_NOT_LEFT_OUT = auto()
    MISPLACED_KEY = auto()
    WRONG_HEADING = auto()
    MISSPELT_KEY = auto()

    RECORD_TOO_LARGE = auto()
    RECORD_NOT_JSON = auto()
    NOT_A_RECORD = auto()
    UNKNOWN_RECORD_VERSION = auto()
    NOT_64_HEX_DIGITS = auto()

    SEED_NOT_HASHED = auto()
    OTHER_HASH_NOTED = auto()
    ROUND_OUT_OF_ORDER = auto()
    ROUND_MISPLACED = auto()
    ROUND_BEHIND_CUT_CARD = auto()
    WRONG_CARD = auto()
    CARD_BEYOND_SHOE = auto()
    CARDS_WERE_LEFT = auto()
    WRONG_CARD_COUNT = auto()


class BlackjackError(ValueError):
    """`where` is the path to the offending value, such as ("spots", 2, "bet"), counted from 1."""

    def __init__(self, problem: Problem, **params: str | int) -> None:
        super().__init__(problem, params)
        self.problem = problem
        self.params = params
        self.where: tuple[str | int, ...] = ()

    def within(self, *path: str | int) -> Self:
        self.where = (*path, *self.where)
        return self


class MalformedError(BlackjackError):
    """A value that cannot be read."""


class IllegalError(BlackjackError):
    """A readable move that the rules do not allow now."""


def quoted(value: object) -> str:
    """Somebody's input, made short and printable for an error message."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case list() | tuple():
            return "[…]"
        case dict():
            return "{…}"
    # str() refuses an int of thousands of digits, which TOML can spell in hexadecimal.
    text = str(Decimal(value) if isinstance(value, int) else value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return repr(text) if isinstance(value, str) else text
