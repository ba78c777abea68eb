"""The settings that decide the result of a round, and their written form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Literal, Self

from .cards import ACE, TEN, Card
from .errors import MalformedError, Problem
from .money import THREE_TO_TWO, Amount, Odds, format_amount, parse_positive_amount
from .premiums import PREMIUMS
from .reading import Reader, flag, one_of, optional, record, whole_number
from .side_bets.bets import SIDE_BETS, SideBet

SPOTS = range(1, 8)
DECKS = (1, 8)
SPLIT_HANDS = (1, 4)
CHOICES = {
    "hole_card": ("peek", "none"),
    "blackjack_takes": ("all", "original"),
    "double_on": ("any", "9-11", "10-11"),
    "split_by": ("value", "rank"),
    "surrender": ("none", "late", "early"),
    "premiums_on": ("any", "original"),
    "rounding": ("down", "up"),
}
_AMOUNTS = ("min_bet", "max_bet", "smallest_chip")


@dataclass(frozen=True, slots=True)
class Rules:
    """Build these with `from_mapping`, which checks every value."""

    decks: int = 6
    dealer_hits_soft_17: bool = False
    hole_card: Literal["peek", "none"] = "peek"
    blackjack_takes: Literal["all", "original"] = "all"
    blackjack_pays: Odds = THREE_TO_TWO
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_for_less: bool = False
    double_after_split: bool = True
    split_by: Literal["value", "rank"] = "value"
    max_split_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early"] = "late"
    surrender_against_ace: bool = True
    insurance: bool = True
    even_money: bool = True
    five_under: Odds | None = None
    six_seven_eight: Odds | None = None
    triple_seven: Odds | None = None
    premiums_on: Literal["any", "original"] = "any"
    min_bet: Amount | None = None
    max_bet: Amount | None = None
    smallest_chip: Amount = 50
    rounding: Literal["down", "up"] = "down"
    side_bets: Mapping[str, SideBet] = field(default_factory=dict, hash=False)

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        """Read settings as TOML or JSON gives them; a key left out has its default."""
        rules = cls(**record(settings, READERS))
        if rules.min_bet is not None and rules.max_bet is not None:
            check_limits(rules.min_bet, rules.max_bet, "min_bet")
        return rules

    def to_mapping(self) -> dict[str, object]:
        """Every setting that is on, so that a change of default cannot alter stored rules."""
        settings: dict[str, object] = {}
        for key in READERS:
            value = getattr(self, key)
            if value is None:
                continue
            if key in _AMOUNTS:
                value = format_amount(value)
            settings[key] = str(value) if isinstance(value, Odds) else value
        settings["side_bets"] = {
            name: {line.name: str(line.pays) for line in bet.lines}
            for name, bet in self.side_bets.items()
        }
        return settings

    @property
    def has_hole_card(self) -> bool:
        return self.hole_card == "peek"

    def peeks_under(self, up_card: Card) -> bool:
        """Whether the dealer checks for blackjack before the players act."""
        return self.has_hole_card and up_card.points in {1, 10}

    @property
    def ever_peeks(self) -> bool:
        return self.peeks_under(ACE)

    @property
    def always_peeks(self) -> bool:
        """Under every card that can make a blackjack, so that no round is unchecked."""
        return self.peeks_under(ACE) and self.peeks_under(TEN)

    @property
    def premiums(self) -> dict[str, Odds]:
        """The premium hands that are on, with their odds."""
        return {name: odds for name in PREMIUMS if (odds := getattr(self, name))}


def check_limits(least: Amount, most: Amount, key: str) -> None:
    if least > most:
        raise MalformedError(
            Problem.LIMITS_CROSSED, least=format_amount(least), most=format_amount(most)
        ).within(key)


def _side_bet(usual: SideBet, value: object) -> SideBet:
    return usual.paying(record(value, dict.fromkeys(usual.pay_table, Odds.parse)))


def _side_bets(value: object) -> Mapping[str, SideBet]:
    bets = record(value, {name: partial(_side_bet, bet) for name, bet in SIDE_BETS.items()})
    return {name: bets[name] for name in SIDE_BETS if name in bets}


_VALUE_READERS: dict[str, Reader[object]] = {
    "decks": whole_number(*DECKS),
    "max_split_hands": whole_number(*SPLIT_HANDS),
    "blackjack_pays": Odds.parse,
    "min_bet": optional(parse_positive_amount),
    "max_bet": optional(parse_positive_amount),
    "smallest_chip": parse_positive_amount,
    "side_bets": _side_bets,
    **{name: optional(Odds.parse) for name in PREMIUMS},
    **{key: one_of(*words) for key, words in CHOICES.items()},
}
READERS: dict[str, Reader[object]] = {
    setting.name: flag if setting.type is bool else _VALUE_READERS[setting.name]
    for setting in fields(Rules)
}
