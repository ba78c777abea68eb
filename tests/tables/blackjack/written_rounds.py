"""Short ways to write a round and read its result."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written
from tables.blackjack.moves import Bet
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS

CASES_FILE = Path(__file__).parents[2] / "cases" / "rounds.jsonl"
CASES, HOUSE_CASES = (
    [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    for file in (CASES_FILE, CASES_FILE.with_name("house-rounds.jsonl"))
)


def comparable(result):
    """Only the presence of an error counts, and "7.5" is "7.50"."""
    if "error" in result:
        return "error"
    return result["dealer"], [
        (spot["hands"], [Decimal(each["net"]) for each in (spot, *spot.get("behind", ()))])
        for spot in result["spots"]
    ]


def shoe_of(cards):
    """A rank alone gets the suits in turn, so "T T 9" is "TS TH 9D"."""
    codes = enumerate(cards.split())
    return " ".join(code if len(code) > 1 else code + "SHDC"[place % 4] for place, code in codes)


def settled(cards, actions="", spot=None, **rules):
    """One spot, betting 100 unless told. Its cards come first and third, the up card second."""
    spot = {"bet": "100", "actions": actions.split(", ") if actions else [], **(spot or {})}
    return written.settle({"rules": rules, "cards": shoe_of(cards), "spots": [spot]})


def result(*args, **rules):
    """The outcomes, the net and the dealer's ranks, as in "win lose 0 v 9 8"."""
    round = settled(*args, **rules)
    (spot,) = written.result_of(round)["spots"]
    outcomes = [hand["outcome"] for hand in spot["hands"]]
    return " ".join([*outcomes, spot["net"], "v", *(card.rank for card in round.dealer)])


def error_of(function, *args, **kwargs):
    with pytest.raises(BlackjackError) as raised:
        function(*args, **kwargs)
    return raised.value


def refusal(*args, **rules):
    return error_of(settled, *args, **rules).problem


def opened(cards="", **rules):
    return dealer.play(dealer.start(Rules.from_mapping(rules), Shoe(parse_cards(shoe_of(cards)))))


def dealt(cards, *moves, spots=1, **rules):
    """A round with 100 on each spot, as far as the moves take it."""
    bets = [Bet(number, 10_000) for number in range(1, spots + 1)]
    return dealer.play(opened(cards, **rules), *bets, CLOSE_BETS, *moves)
