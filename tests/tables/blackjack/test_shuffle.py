from collections import Counter

from tables.blackjack import shuffle
from tables.blackjack.cards import DECK, format_cards
from tables.blackjack.shoe import Shoe, shoe_order

SEED = bytes(range(32))
# The orders in this file come from a separate program, on the crypto module of Node.js.
ONE_DECK = (
    "8D QC 7H 2D 4H 4C KD AH 2S 2H 7S KH AD TC TS 5C 8H KC QS 5D JH 6C AC 9S JS 4D "
    "7C JC 5S 5H 6S 3H 8C JD 2C 9C 3C 6D TD 9D 3D 6H 9H QD AS 7D 3S TH KS 4S QH 8S"
)


def test_a_seed_gives_its_known_order():
    assert format_cards(shoe_order(SEED, 1)) == ONE_DECK
    assert format_cards(shoe_order(SEED, 6)[:10]) == "AS 3D 7H AC KD 8C QD QH 8D 4C"


def test_the_discards_have_their_known_order():
    shoe = Shoe.from_seed(SEED, 1, burn=1, penetration=75, position=10).refill()
    assert format_cards(shoe.cards[52:]) == "KD 8D 4C 4H 2H QC AH 7H 2D 2S"


def test_a_shoe_holds_each_card_once_for_each_deck():
    assert Counter(shoe_order(SEED, 8)) == dict.fromkeys(DECK, 8)


def test_a_word_that_would_favour_low_numbers_is_rejected(monkeypatch):
    # 2**32 is 1 more than a multiple of 3, and even: the top word is unfair to 3 but fair to 2.
    top = 2**32 - 1
    monkeypatch.setattr(shuffle, "_words", lambda seed, label: iter([top, top - 1, top]))
    assert shuffle.shuffled("abc", SEED, "shoe") == ("a", "b", "c")


def test_a_shoe_does_not_print_its_secrets():
    shown = repr(Shoe.from_seed(b"secret", 1, burn=1, penetration=75))
    assert "secret" not in shown
    assert "Card" not in shown
