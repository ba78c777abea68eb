"""A house's currency sign, on the amounts that a drill shows and those that a trainee types."""

import unicodedata

from tables.blackjack.spelling import half_width

# A Japanese keyboard's ¥ key can send a backslash.
_YEN_SIGNS = ("¥", "￥", "\\", "円")


def with_sign(amount: str, currency: str) -> str:
    """A symbol goes first and a word last: ¥500, HK$500, 500円, 500 kr."""
    if not currency:
        return amount
    if unicodedata.category(currency[-1]) == "Sc":
        return currency + amount
    is_wide = unicodedata.east_asian_width(currency[0]) == "W"
    return amount + currency if is_wide else f"{amount}\N{NO-BREAK SPACE}{currency}"


def without_sign(typed: str, currency: str) -> str:
    """Takes the house's own sign off either end. Any other is left to be refused."""
    text = _folded(typed).strip()
    for sign in _YEN_SIGNS if currency in _YEN_SIGNS else [_folded(currency)]:
        bare = text.removeprefix(sign).removesuffix(sign)
        if bare != text:
            return bare
    return typed


def _folded(text: str) -> str:
    return half_width(text).replace("￡", "£").replace("￦", "₩").lower()
