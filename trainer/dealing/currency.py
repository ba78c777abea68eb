"""Amounts with a house's currency sign, as a drill shows them and as a trainee types them."""

import unicodedata
from collections.abc import Iterable

from tables.blackjack.formats.spelling import half_width
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Exact
from tables.blackjack.money import HUNDREDTHS, Amount
from tables.lib.amounts import display_amount

# A Japanese keyboard's ¥ key can send a backslash.
_YEN_SIGNS = ("¥", "￥", "\\", "円")
_ANY_SIGN = (*_YEN_SIGNS, "$", "€", "£", "₩")


def money(house: House, amount: Amount | Exact) -> str:
    """Where two places would be untrue, an amount keeps its fraction: "6 2/3"."""
    if amount.denominator == 1:
        return with_sign(display_amount(int(amount)), house.currency)
    whole, fraction = divmod(Exact(amount, HUNDREDTHS), 1)
    text = f"{whole:,}\N{NO-BREAK SPACE}{fraction}" if whole else str(fraction)
    return with_sign(text, house.currency)


def pile_text(house: House, pile: Pile) -> str:
    return f"{money(house, pile.value)} × {pile.chips}"


def piles_text(house: House, piles: Iterable[Pile]) -> str:
    return " + ".join(pile_text(house, pile) for pile in piles)


def unbroken_piles(house: House, piles: Iterable[Pile]) -> str:
    """For a sentence, which may break only between piles."""
    return piles_text(house, piles).replace(" × ", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}")


def with_money(house: House, sentence: str, **amounts: Amount | Exact) -> str:
    """Fills in a sentence whose blanks are all amounts."""
    return sentence % {name: money(house, amount) for name, amount in amounts.items()}


def with_sign(amount: str, currency: str) -> str:
    """A symbol goes first and a word last: ¥500, HK$500, 500円, 500 kr."""
    if not currency:
        return amount
    if unicodedata.category(currency[-1]) == "Sc":
        return currency + amount
    is_wide = unicodedata.east_asian_width(currency[0]) == "W"
    return amount + currency if is_wide else f"{amount}\N{NO-BREAK SPACE}{currency}"


def without_sign(typed: str, currency: str) -> str:
    """Takes the house's own sign off either end, or any usual one if the house has none."""
    text = _folded(typed).strip()
    own = _YEN_SIGNS if currency in _YEN_SIGNS else (_folded(currency),)
    for sign in own if currency else _ANY_SIGN:
        bare = text.removeprefix(sign).removesuffix(sign)
        if bare != text:
            return bare
    return typed


def _folded(text: str) -> str:
    return half_width(text).replace("￡", "£").replace("￦", "₩").lower()
