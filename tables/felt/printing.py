"""What is printed on a table's felt and placard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from tables.blackjack.house.house_rules import House
from tables.wording import rules as rule_words
from tables.wording.names import OUTCOMES, limits_text, odds_in_brief, wager_name
from tables.wording.premiums import PREMIUM_HINTS
from tables.wording.side_bets import line_name

from .felt import place_class


@dataclass(frozen=True, slots=True)
class PayTable:
    wager: str
    place: str
    title: str
    lines: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Printing:
    spots: Sequence[int]
    blackjack: str
    dealer: str
    insurance: str
    limits: str
    side_limits: list[tuple[str, str]]
    premiums: list[tuple[str, str]]
    premium_hints: list[tuple[str, str]]
    side_bets: list[PayTable]

    @property
    def has_pay_tables(self) -> bool:
        return bool(self.premiums or self.side_bets)

    @classmethod
    def of(cls, house: House) -> Self:
        rules = house.rules
        return cls(
            spots=rules.spot_numbers,
            blackjack=rule_words.blackjack_line(rules),
            dealer=rule_words.dealer_line(rules),
            insurance=rule_words.insurance_line(rules) if rules.insurance else "",
            limits=limits_text(house.limits.least, house.limits.most),
            side_limits=[
                (str(wager_name(rules, bet)), limits_text(limits.least, limits.most))
                for bet, limits in house.side_bet_limits.items()
            ],
            premiums=[
                (str(OUTCOMES[name]), odds_in_brief(odds)) for name, odds in rules.premiums.items()
            ],
            premium_hints=[
                (str(OUTCOMES[name]), str(hint)) for name, hint in PREMIUM_HINTS.items()
            ],
            side_bets=[
                PayTable(
                    name,
                    place_class(name, rules),
                    str(wager_name(rules, name)),
                    [(line_name(bet, line.name), odds_in_brief(line.pays)) for line in bet.lines],
                )
                for name, bet in rules.side_bets.items()
            ],
        )
