"""A built bet's name inside the product, which nobody has to invent, and its stock title."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from itertools import count

from django.conf import settings
from django.utils import translation

from tables.blackjack.house.house_rules import LONGEST_BET_NAME
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import NAME
from tables.wording.side_bets import side_bet_words

_ROOM_FOR_A_NUMBER = 4
_BY_TITLE = {bet.title: bet for bet in PUBLISHED.values()}


def can_name_a_bet(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and len(name) <= LONGEST_BET_NAME and name not in SIDE_BETS


def new_name(title: str, taken: Collection[str]) -> str:
    """From the title's Latin letters, so that a rules file reads well."""
    unaccented = (
        each for each in unicodedata.normalize("NFKD", title) if not unicodedata.combining(each)
    )
    words = "_".join(re.findall("[a-z0-9]+", "".join(unaccented).lower()))
    stem = words[: LONGEST_BET_NAME - _ROOM_FOR_A_NUMBER].rstrip("_")
    if not re.search("[a-z]", stem):
        stem = "side_bet"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if can_name_a_bet(name) and name not in taken)


def stock_title(title: str) -> str:
    """Empty unless it is a published bet's, which reads in every language."""
    return title if title in _BY_TITLE else ""


def title_to_store(typed: str, stock: str) -> str:
    """A stock title is shown in the admin's language, and stays stock until it is changed."""
    return stock if stock in _BY_TITLE and typed in _in_every_language(stock) else typed


@cache
def _in_every_language(stock: str) -> list[str]:
    titles = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.append(str(side_bet_words(_BY_TITLE[stock]).name))
    return titles
