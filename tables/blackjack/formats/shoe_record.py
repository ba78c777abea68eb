"""The record of a retired shoe, as a JSON file. docs/shuffle.md defines the format."""

import json
import re
import unicodedata
from dataclasses import asdict, dataclass
from enum import StrEnum, auto

from ..cards import DECK, Card, format_cards, parse_cards
from ..errors import MalformedError, Problem, quoted
from ..house.house_rules import BURN, PENETRATION
from ..reading import Reader, at, list_of, one_of, record, text
from ..rules import DECKS
from .kinds import WholeNumber
from .written import parse_line

FORMAT = "cutcard-shoe"
VERSION = 1
# Eight decks dealt to one spot make about 10 KB.
MOST_KILOBYTES = 512


class Ending(StrEnum):
    SETTLED = auto()
    CALLED_OFF = auto()
    OUT_OF_CARDS = auto()


@dataclass(frozen=True, slots=True)
class RecordedRound:
    """`start` is how many cards had left the shoe before it. `cards` leaves out the burn."""

    number: int
    start: int
    ending: Ending
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class ShoeRecord:
    """`drawn` is how many cards left the shoe in all, burned ones included."""

    shoe: int
    decks: int
    burn: int
    penetration: int
    hash: str
    seed: str
    drawn: int
    rounds: tuple[RecordedRound, ...]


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
_READERS: dict[str, Reader[object]] = {
    "shoe": _NUMBER,
    "decks": DECKS.read,
    "burn": BURN.read,
    "penetration": PENETRATION.read,
    "hash": parse_hex,
    "seed": parse_hex,
    "drawn": _CARD_COUNT,
    "rounds": list_of(lambda value: RecordedRound(**record(value, _ROUND_READERS, _ROUND_READERS))),
}


def parse_record(written: str) -> ShoeRecord:
    """Raises MalformedError."""
    fields = _read_json(written)
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise MalformedError(Problem.NOT_A_RECORD)
    # Before the other keys, which another version may name differently.
    with at("version"):
        version = _NUMBER(fields.pop("version", None))
    if version != VERSION:
        raise MalformedError(Problem.UNKNOWN_RECORD_VERSION, value=version, known=VERSION)
    return ShoeRecord(**record(fields, _READERS, required=_READERS))


def _read_json(written: str) -> object:
    try:
        return parse_line(written)
    except MalformedError as error:
        if error.problem is Problem.NOT_JSON:
            raise MalformedError(Problem.RECORD_NOT_JSON) from None
        raise


def write_record(shoe: ShoeRecord) -> str:
    rounds = [asdict(round) | {"cards": format_cards(round.cards)} for round in shoe.rounds]
    fields = {key: getattr(shoe, key) for key in _READERS} | {"rounds": rounds}
    return json.dumps({"format": FORMAT, "version": VERSION, **fields}, indent=2) + "\n"
