"""Everything that a dealer might say. It depends on the house's wording, never on what is due."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tables.blackjack.cards import BEST_TOTAL
from tables.blackjack.money import HUNDREDTHS

from .grammar import Grammar, Kind, Rule, in_turn, letters_of, maybe, meaning, one_of, words
from .numbers import amount, in_words, number
from .wordings import Wordings

BLACKJACK = "blackjack"
HALF_SAID = "half of a soft total"
HIGHEST_TOTAL = 30
# What an ace adds when it counts 11.
SOFT_GAP = 10

_DEALER_HAS = ("dealer has", "dealer's got", "the dealer has", "dealer", "house has", "i have")
_BEFORE_A_TOTAL = (
    *_DEALER_HAS,
    *("dealer shows", "dealer stands on", "player has", "player", "you have", "that's", "total"),
)
_BUST = ("too many", "bust", "busts", "busted", "break", "over")
_DEALER_BUSTS = (
    *(f"{who} {how}" for who in ("dealer", "the dealer") for how in (*_BUST, "breaks", "is bust")),
    "dealer has too many",
)
# Beside each call's stock words.
_ALSO_SAID = {
    "place_your_bets": ("place your bet", "place bets", "bets please", "please place your bets"),
    "no_more_bets": ("no more bet", "bets are closed", "bets closed", "betting is closed"),
    "early_surrender": ("any surrender", "early surrender", "would you like to surrender"),
    "even_money": ("would you like even money", "do you want even money"),
    "insurance": (
        *("any insurance", "insurance open", "insurance is open", "insurance bets"),
        *("would you like insurance", "insurance pays two to one"),
    ),
    "insurance_closed": (
        *("insurance is closed", "insurance close", "insurance is now closed"),
        "no more insurance",
    ),
    "no_blackjack": ("dealer has no blackjack", "no dealer blackjack", "nobody home"),
    "dealer_blackjack": tuple(f"{who} {a}blackjack" for who in _DEALER_HAS for a in ("", "a ")),
    "dealer_busts": _DEALER_BUSTS,
    "dealer_pushes": (
        *("dealer has 22 push", "dealer 22 push", "22 pushes", "22 a push", "22 is a push"),
        *("push 22", "dealer pushes"),
    ),
    "shuffle": ("shuffling", "shuffle up"),
    "void": ("misdeal", "void round", "round is void"),
    "change": ("check change", "cheque change", "chips change", "changing chips"),
    "buy_in": ("by in", "bye in", "buying", "buying in", "money change", "cash change"),
    "color_up": ("color up", "coloring up", "colouring up", "color coming in", "colour coming in"),
    "foreign_chips": ("foreign chip", "foreign checks", "foreign cheques"),
    "bet_at_limit": ("table max", "maximum bet", "max bet", "table limit"),
    "double_for_less": ("doubling for less", "double down for less"),
    "double_hard_12": ("double hard 12", "doubling on hard 12", "double on hard 12", "doubling 12"),
    "floor": ("floor person", "supervisor", "pit boss"),
}
_WITH_AN_AMOUNT = ("change", "buy_in", "color_up", "foreign_chips")
_POLITELY = ("please", "thank you", "anyone", "sir", "madam", "ladies and gentlemen")
# Without these, a short word would be taken for the number or the call that is nearest to it.
_TALK = (
    *("hit", "stand", "stay", "double", "double down", "split", "push", "card", "bust", "ace"),
    *("too many", "winner", "good luck", "thanks", "thank you", "sorry", "please", "hello"),
    *("okay", "ok", "yes", "yeah", "no", "wait", "what", "oops", "um", "uh", "hmm", "next"),
    *("again", "right", "good", "great", "nice", "done", "more", "sure", "stop"),
    *("hi", "hey", "bye", "fine", "why", "before", "then", "late"),
)
_NUMBER_WORDS = {letters_of(in_words(each)): each for each in range(100)}


def _said(text: str) -> Rule:
    """With each small number in figures or in words."""

    def word(letters: str) -> Rule:
        value = int(letters) if letters.isdecimal() else _NUMBER_WORDS.get(letters)
        return number(value) if value is not None and value < 100 else words(letters)

    return in_turn(*(word(letters_of(each)) for each in re.split(r"[\s,]+", text)))


def _any_of(*texts: str) -> Rule:
    return one_of(*map(_said, texts))


def _totals() -> Iterator[Rule]:
    yield meaning(Kind.TOTAL, BLACKJACK, words(BLACKJACK))
    yield meaning(Kind.TOTAL, str(BEST_TOTAL), words("soft"), number(BEST_TOTAL))
    for total in range(2, HIGHEST_TOTAL + 1):
        # A live hand that is called bust is not heard as its total, which would be graded right.
        after = maybe(_any_of(*_BUST)) if total > BEST_TOTAL else words("")
        yield meaning(Kind.TOTAL, str(total), maybe(words("hard")), number(total), after)
    for best in range(SOFT_GAP + 1, BEST_TOTAL + 1):
        low, high = number(best - SOFT_GAP), number(best)
        ways = [in_turn(low, high), in_turn(high, words("or"), low)]
        if best < BEST_TOTAL:
            ways.append(in_turn(words("soft"), high))
        yield meaning(Kind.TOTAL, f"{best - SOFT_GAP}/{best}", one_of(*ways))
        # Pairs that no hand makes as well, or a slip would be heard as the right answer.
        for hard in range(1, min(best, SOFT_GAP + 2)):
            yield meaning(Kind.TOTAL, f"{hard}/{best}", number(hard), words("or"), high)


def _half_said() -> Rule:
    """So that "seven or" is not seven. The page joins it to what follows the hesitation."""
    lows = one_of(*map(number, range(1, SOFT_GAP + 2)))
    highs = one_of(*map(number, range(SOFT_GAP + 1, BEST_TOTAL + 1)))
    return one_of(in_turn(lows, words("or", "o", "oh", "all")), in_turn(words("or"), highs))


def _two_totals() -> Rule:
    """As amounts these would be odd ones, but for those that end in twenty-five."""
    totals = range(SOFT_GAP, HIGHEST_TOTAL + 1)
    seconds = (total for total in totals if total != 25)
    return in_turn(one_of(*map(number, totals)), one_of(*map(number, seconds)))


def _calls(wordings: Wordings) -> Iterator[Rule]:
    for name, stock, own in wordings:
        ways = _any_of(stock, *_ALSO_SAID.get(name, ()))
        yield meaning(
            Kind.CALL, name, ways, maybe(amount()) if name in _WITH_AN_AMOUNT else words("")
        )
        # The model writes only English.
        if own != stock and (letters := letters_of(own)) and letters.isascii():
            yield meaning(Kind.OWN_CALL, name, _said(own))
    yield meaning(Kind.CALL, "buy_in", words("changing"), amount())
    busts = _any_of(*_DEALER_BUSTS)
    totals = range(BEST_TOTAL + 1, HIGHEST_TOTAL + 1)
    too_many = one_of(*(in_turn(number(n), words("", adds=n * HUNDREDTHS)) for n in totals))
    yield meaning(Kind.CALL, "dealer_busts", too_many, busts)
    yield meaning(Kind.CALL, "dealer_busts", busts, maybe(words("with")), too_many)


@lru_cache(maxsize=8)
def grammar_for(wordings: Wordings) -> Grammar:
    paying = maybe(words("pay", "pays", "paying", "payout"))
    return Grammar(
        one_of(
            in_turn(maybe(_any_of(*_BEFORE_A_TOTAL)), one_of(*_totals())),
            in_turn(one_of(*_calls(wordings)), maybe(_any_of(*_POLITELY))),
            meaning(Kind.AMOUNT, "", paying, amount()),
            meaning(Kind.TOTAL, BLACKJACK, words(f"{BLACKJACK} pays"), amount()),
            meaning(Kind.TALK, "two totals", _two_totals()),
            meaning(Kind.TALK, HALF_SAID, _half_said()),
            *(meaning(Kind.TALK, text, words(text)) for text in _TALK),
        )
    )
