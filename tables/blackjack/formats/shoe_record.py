"""The record of a retired shoe, as a JSON file. docs/shuffle.md defines the format."""

import json
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto

from ..cards import DECK, Card, format_cards, parse_cards
from ..errors import MalformedError, Problem, quoted
from ..house.house_rules import BURN, PENETRATION
from ..reading import Reader, at, list_of, one_of, record, text
from ..rules import DECKS
from .kinds import Flag, WholeNumber
from .written import parse_line

FORMAT = "cutcard-shoe"
# The second has the continuous shuffler and a new dealer's burn.
FIRST_VERSION, VERSION = 1, 2
# Eight decks dealt to one spot make about 10 KB.
MOST_KILOBYTES = 512


class Ending(StrEnum):
    SETTLED = auto()
    CALLED_OFF = auto()
    OUT_OF_CARDS = auto()


@dataclass(frozen=True, slots=True)
class RecordedRound:
    """`start` is how many cards had left the shoe before it. `cards` leaves out the burn.

    With `relief_burn`, a new dealer burned one more card as it opened.
    """

    number: int
    start: int
    ending: Ending
    cards: tuple[Card, ...]
    relief_burn: bool = False


@dataclass(frozen=True, slots=True)
class ShoeRecord:
    """`drawn` is how many cards left the shoe in all, burned ones included.

    A continuous shuffler has a `burn` and a `penetration` of 0, so its first card ends it.
    """

    shoe: int
    decks: int
    burn: int
    penetration: int
    hash: str
    seed: str
    drawn: int
    rounds: tuple[RecordedRound, ...]
    shuffler: str = "shoe"

    @property
    def is_continuous(self) -> bool:
        return self.shuffler == "continuous"

    @property
    def relief_burns(self) -> int:
        return sum(round.relief_burn for round in self.rounds)


def parse_hex(value: object) -> str:
    """A seed or a hash, however it was copied: in either case, spaced out, or full-width."""
    digits = "".join(unicodedata.normalize("NFKC", text(value)).lower().split())
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise MalformedError(Problem.NOT_64_HEX_DIGITS, value=quoted(value))
    return digits


_NUMBER = WholeNumber(1, 2**63 - 1).read
# A shoe that goes on from its discards gives some of its cards twice.
_CARD_COUNT = WholeNumber(0, 2 * DECKS.most * len(DECK)).read
_ROUND_READERS: dict[str, Reader[object]] = {
    "number": _NUMBER,
    "start": _CARD_COUNT,
    "ending": one_of(*Ending),
    "cards": parse_cards,
}


def _round_readers(version: int) -> dict[str, Reader[object]]:
    return _ROUND_READERS | ({"relief_burn": Flag().read} if version > FIRST_VERSION else {})


def _readers(version: int, *, is_continuous: bool) -> dict[str, Reader[object]]:
    """Every key of such a record, in the order that they are written."""
    of_round = _round_readers(version)
    shuffler = {"shuffler": one_of("shoe", "continuous")} if version > FIRST_VERSION else {}
    return {
        "shoe": _NUMBER,
        "decks": DECKS.read,
        **shuffler,
        **({} if is_continuous else {"burn": BURN.read, "penetration": PENETRATION.read}),
        "hash": parse_hex,
        "seed": parse_hex,
        "drawn": _CARD_COUNT,
        "rounds": list_of(lambda value: RecordedRound(**record(value, of_round, of_round))),
    }


def parse_record(written: str) -> ShoeRecord:
    """Raises MalformedError."""
    fields = _read_json(written)
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise MalformedError(Problem.NOT_A_RECORD)
    # Before the other keys, which another version may name differently.
    with at("version"):
        version = _NUMBER(fields.pop("version", None))
    if version > VERSION:
        raise MalformedError(Problem.UNKNOWN_RECORD_VERSION, value=version, known=VERSION)
    readers = _readers(version, is_continuous=fields.get("shuffler") == "continuous")
    given = record(fields, readers, required=readers)
    return ShoeRecord(burn=given.pop("burn", 0), penetration=given.pop("penetration", 0), **given)


def _read_json(written: str) -> object:
    try:
        return parse_line(written)
    except MalformedError as error:
        if error.problem is Problem.NOT_JSON:
            raise MalformedError(Problem.RECORD_NOT_JSON) from None
        raise


def write_record(shoe: ShoeRecord) -> str:
    """In the first version where that will do, which more checkers can read."""
    version = VERSION if shoe.is_continuous or shoe.relief_burns else FIRST_VERSION
    rounds = [
        {key: getattr(round, key) for key in _round_readers(version)}
        | {"cards": format_cards(round.cards)}
        for round in shoe.rounds
    ]
    keys = _readers(version, is_continuous=shoe.is_continuous)
    fields = {key: getattr(shoe, key) for key in keys} | {"rounds": rounds}
    return json.dumps({"format": FORMAT, "version": version, **fields}, indent=2) + "\n"
