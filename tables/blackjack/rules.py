"""The settings that decide the result of a round, and their written form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from .cards import ACE, TEN, Card
from .errors import MalformedError, Problem
from .formats.kinds import Choice, Money, OptionalMoney, WholeNumber, keyed_by
from .formats.spelling import ends_of_range, half_width
from .money import THREE_TO_TWO, Amount, Odds, format_amount
from .premiums import PREMIUMS, Premium
from .reading import list_of
from .side_bets.bets import SideBet
from .side_bets.written import SIDE_BET_TABLES

SPOTS = range(1, 8)
DECKS = WholeNumber(1, 8)
SPLIT_HANDS = WholeNumber(1, 4)
SPOT_COUNT = WholeNumber(1, len(SPOTS))
BETTORS = WholeNumber(1, 3)

DoubleOn = Literal["any", "hard", "9-11", "10-11"] | tuple[int, ...]
DOUBLE_TOTALS = WholeNumber(4, 20)
_LISTED_TOTALS = re.compile("[0-9 ,、・]+")
_TOTALS_NAMED = {
    "hard": tuple(range(DOUBLE_TOTALS.least, DOUBLE_TOTALS.most + 1)),
    "9-11": (9, 10, 11),
    "10-11": (10, 11),
}


class _DoubleOn(Choice):
    """One of its words, or a list of hard totals."""

    def read(self, value: object) -> Any:
        if not isinstance(value, list | tuple):
            return super().read(value)
        if not value:
            raise MalformedError(Problem.NO_TOTALS)
        return tuple(sorted(set(list_of(DOUBLE_TOTALS.read)(value))))

    def write(self, value: Any) -> object:
        return list(value) if isinstance(value, tuple) else value

    def tidy(self, value: object) -> object:
        """As people type them: 11, "9, 11" or "8 to 11"."""
        if ends := ends_of_range(value):
            named, (least, most) = "{}-{}".format(*ends), ends
            if named in self.values:
                return named
            return list(range(DOUBLE_TOTALS.read(least), DOUBLE_TOTALS.read(most) + 1))
        if isinstance(value, str) and _LISTED_TOTALS.fullmatch(half_width(value)):
            value = re.findall("[0-9]+", half_width(value))
        if type(value) is int:
            value = [value]
        if isinstance(value, list):
            return [DOUBLE_TOTALS.tidy(total) for total in value]
        return super().tidy(value)


@dataclass(frozen=True, slots=True)
class Rules:
    """Each field is a setting. Build these with `from_mapping`, which checks every value."""

    decks: Annotated[int, DECKS] = 6
    spots: Annotated[int, SPOT_COUNT] = 7
    bettors_per_spot: Annotated[int, BETTORS] = 1
    dealer_hits_soft_17: bool = False
    dealer_22: Literal["bust", "push"] = "bust"
    hole_card: Literal["peek", "none"] = "peek"
    peek_under: Literal["ace_or_ten", "ace", "never"] = "ace_or_ten"
    blackjack_takes: Literal["all", "original", "busted_plus_one", "one_bet"] = "all"
    blackjack_pays: Odds = THREE_TO_TWO
    blackjack_always_wins: bool = False
    must_hit_11: bool = False
    double_on: Annotated[DoubleOn, _DoubleOn(("any", *_TOTALS_NAMED))] = "any"
    double_cards: Literal[2, 3, "any"] = 2
    double_for_less: bool = False
    double_after_split: bool = True
    split_by: Literal["value", "rank"] = "value"
    max_split_hands: Annotated[int, SPLIT_HANDS] = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early"] = "late"
    surrender_against_ace: bool = True
    insurance: bool = True
    insurance_limit: Literal["half", "full"] = "half"
    even_money: bool = True
    even_money_against_ten: bool = False
    five_under: Odds | None = None
    six_under: Odds | None = None
    seven_under: Odds | None = None
    six_seven_eight: Odds | None = None
    triple_seven: Odds | None = None
    twenty_one: Odds | None = None
    premiums_on: Literal["any", "original"] = "any"
    min_bet: Annotated[Amount | None, OptionalMoney()] = None
    max_bet: Annotated[Amount | None, OptionalMoney()] = None
    smallest_chip: Annotated[Amount, Money()] = 50
    rounding: Literal["down", "up"] = "down"
    side_bets: Annotated[Mapping[str, SideBet], SIDE_BET_TABLES] = field(
        default_factory=dict, hash=False
    )

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        """Read settings as TOML or JSON gives them; a key left out has its default."""
        rules = cls(**GAME_SETTINGS.read(settings))
        if rules.min_bet is not None and rules.max_bet is not None:
            check_limits(rules.min_bet, rules.max_bet, "min_bet")
        return rules

    def to_mapping(self) -> dict[str, object]:
        """Every setting that is on, so that a change of default cannot alter stored rules."""
        return GAME_SETTINGS.write(self)

    @property
    def spot_numbers(self) -> range:
        return SPOTS[: self.spots]

    @property
    def double_totals(self) -> tuple[int, ...] | None:
        """The hard totals that may double. None if any total may, a soft one too."""
        if isinstance(self.double_on, tuple):
            return self.double_on
        return _TOTALS_NAMED.get(self.double_on)

    @property
    def has_hole_card(self) -> bool:
        return self.hole_card == "peek"

    def peeks_under(self, up_card: Card) -> bool:
        """Whether the dealer checks for blackjack before the players act."""
        if not self.has_hole_card or self.peek_under == "never":
            return False
        return up_card.is_ace or (up_card.points == 10 and self.peek_under == "ace_or_ten")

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

    @property
    def premium_for_length(self) -> Premium | None:
        """The one that a long hand reaches first, and for which a soft 21 may draw."""
        paid = (PREMIUMS[name] for name in self.premiums)
        return next((premium for premium in paid if premium.is_for_length), None)

    @property
    def payable_premiums(self) -> dict[str, Odds]:
        """Without those that another always forestalls, by coming sooner or by paying more."""
        on_21 = self.twenty_one.ratio if self.twenty_one else 0
        return {
            name: odds
            for name, odds in self.premiums.items()
            if (not PREMIUMS[name].is_for_length or PREMIUMS[name] == self.premium_for_length)
            and not (PREMIUMS[name].conditions.ranks and odds.ratio < on_21)
        }


def check_limits(least: Amount, most: Amount, key: str) -> None:
    if least > most:
        raise MalformedError(
            Problem.LIMITS_CROSSED, least=format_amount(least), most=format_amount(most)
        ).within(key)


GAME_SETTINGS = keyed_by(Rules)
