"""What is printed on a table's felt and placard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from string import ascii_uppercase
from typing import Self
from unicodedata import east_asian_width

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import Rules
from tables.wording import rules as rule_words
from tables.wording.names import OUTCOMES, limits_text, odds_in_brief, wager_name
from tables.wording.premiums import PREMIUM_HINTS
from tables.wording.side_bets import line_name

from .felt import place_class

# The cloth's room for side bets' pay tables, in rows and in half-width signs.
_ROWS, _COLUMNS = 11, 40
# The most that a small placard holds.
_PLACARD_BETS, _PLACARD_COLUMNS = 2, 8
# The longest title that a side bet's circle holds.
_CIRCLE_COLUMNS = 5


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)


def letters_for(rules: Rules) -> dict[str, str]:
    """By side bet. A title that is too long for its circle has a letter to stand for it there."""
    titles = {name: str(wager_name(rules, name)) for name in rules.side_bets}
    long = (name for name, title in titles.items() if _columns(title) > _CIRCLE_COLUMNS)
    return dict(zip(long, ascii_uppercase, strict=False))


@dataclass(frozen=True, slots=True)
class PayTable:
    """One that the cloth has no room for is only on the card that the placard opens."""

    wager: str
    place: str
    title: str
    limits: str
    lines: list[tuple[str, str]]
    letter: str = ""
    is_on_cloth: bool = True

    @property
    def rows(self) -> int:
        """Odds are never wrapped, and a title is in larger type."""
        room = max(_COLUMNS - max((_columns(odds) for _name, odds in self.lines), default=0), 1)
        wrapped = sum(ceil(_columns(name) / room) for name, _odds in self.lines)
        title = f"({self.letter}){self.title}" if self.letter else self.title
        return ceil(_columns(title) * 4 / (3 * _COLUMNS)) + wrapped


def _pay_tables(house: House) -> Iterator[PayTable]:
    """Each is printed whole or not at all, since part of one would mislead."""
    rules, rows_left = house.rules, _ROWS
    letters = letters_for(rules)
    for name, bet in rules.side_bets.items():
        limits = house.side_bet_limits[name]
        table = PayTable(
            name,
            place_class(name, rules),
            str(wager_name(rules, name)),
            limits_text(limits.least, limits.most),
            [(line_name(bet, line.name), odds_in_brief(line.pays)) for line in bet.lines],
            letters.get(name, ""),
        )
        fits = table.rows <= rows_left
        rows_left -= table.rows if fits else 0
        yield replace(table, is_on_cloth=fits)


def _dealers_arc(rules: Rules) -> str:
    line = rule_words.dealer_line(rules)
    return _("%(rule)s · 22 pushes") % {"rule": line} if rules.dealer_22 == "push" else line


@dataclass(frozen=True, slots=True)
class Printing:
    spots: Sequence[int]
    blackjack: str
    dealer: str
    insurance: str
    limits: str
    premiums: list[tuple[str, str]]
    premium_hints: list[tuple[str, str]]
    side_bets: list[PayTable]

    @property
    def has_pay_tables(self) -> bool:
        return bool(self.premiums or self.side_bets)

    @property
    def side_limits(self) -> list[tuple[str, str]]:
        return [(table.title, table.limits) for table in self.side_bets]

    @property
    def has_more_than_the_cloth(self) -> bool:
        return not all(table.is_on_cloth for table in self.side_bets)

    @property
    def crowds_the_placard(self) -> bool:
        is_wide = any(_columns(table.title) > _PLACARD_COLUMNS for table in self.side_bets)
        return is_wide or len(self.side_bets) > _PLACARD_BETS

    @classmethod
    def of(cls, house: House) -> Self:
        rules = house.rules
        return cls(
            spots=rules.spot_numbers,
            blackjack=rule_words.blackjack_line(rules),
            dealer=_dealers_arc(rules),
            insurance=rule_words.insurance_line(rules) if rules.insurance else "",
            limits=limits_text(house.limits.least, house.limits.most),
            premiums=[
                (str(OUTCOMES[name]), odds_in_brief(odds))
                for name, odds in rules.payable_premiums.items()
            ],
            premium_hints=[
                (str(OUTCOMES[name]), str(hint)) for name, hint in PREMIUM_HINTS.items()
            ],
            side_bets=list(_pay_tables(house)),
        )
