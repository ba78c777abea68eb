"""The words of a house's calls, in a form that can be sent to the recogniser's process."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.blackjack.house.conduct import FloorCall
from tables.wording.calls import STOCK_CALLS
from tables.wording.floor_calls import floor_call


class Wording(NamedTuple):
    name: str
    stock: str
    own: str


Wordings = tuple[Wording, ...]


def wordings_of(reworded: Mapping[str, str]) -> Wordings:
    stock = {
        **{name: call.english for name, call in STOCK_CALLS.items()},
        **{str(call): floor_call(call, {}).english for call in FloorCall},
        "floor": "Floor!",
    }
    return tuple(Wording(name, words, reworded.get(name, words)) for name, words in stock.items())
