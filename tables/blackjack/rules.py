"""The settings that decide the result of a round, and their written form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from .cards import ACE, TEN, Card
from .errors import MalformedError, Problem
from .formats.kinds import Keyed, Money, OptionalMoney, Payout, WholeNumber, keyed_by
from .money import THREE_TO_TWO, Amount, Odds, format_amount
from .premiums import PREMIUMS, Premium
from .side_bets.bets import SIDE_BETS, SideBet

SPOTS = range(1, 8)
DECKS = WholeNumber(1, 8)
SPLIT_HANDS = WholeNumber(1, 4)


class _PayTable(Keyed):
    def __init__(self, usual: SideBet) -> None:
        super().__init__(dict.fromkeys(usual.pay_table, Payout()))
        self.usual = usual

    def read(self, value: object) -> SideBet:
        return self.usual.paying(super().read(value))

    def write(self, value: SideBet) -> dict[str, object]:
        return super().write(value.pay_table)


_PAY_TABLES = Keyed({name: _PayTable(bet) for name, bet in SIDE_BETS.items()})


@dataclass(frozen=True, slots=True)
class Rules:
    """Each field is a setting. Build these with `from_mapping`, which checks every value."""

    decks: Annotated[int, DECKS] = 6
    dealer_hits_soft_17: bool = False
    hole_card: Literal["peek", "none"] = "peek"
    blackjack_takes: Literal["all", "original"] = "all"
    blackjack_pays: Odds = THREE_TO_TWO
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_for_less: bool = False
    double_after_split: bool = True
    split_by: Literal["value", "rank"] = "value"
    max_split_hands: Annotated[int, SPLIT_HANDS] = 4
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
    min_bet: Annotated[Amount | None, OptionalMoney()] = None
    max_bet: Annotated[Amount | None, OptionalMoney()] = None
    smallest_chip: Annotated[Amount, Money()] = 50
    rounding: Literal["down", "up"] = "down"
    side_bets: Annotated[Mapping[str, SideBet], _PAY_TABLES] = field(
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

    @property
    def longest_premium(self) -> Premium | None:
        """Of those that are paid for a number of cards. A soft 21 may draw until it has them."""
        paid = (PREMIUMS[name] for name in self.premiums if PREMIUMS[name].is_for_length)
        return max(paid, key=lambda premium: premium.conditions.count, default=None)


def check_limits(least: Amount, most: Amount, key: str) -> None:
    if least > most:
        raise MalformedError(
            Problem.LIMITS_CROSSED, least=format_amount(least), most=format_amount(most)
        ).within(key)


GAME_SETTINGS = keyed_by(Rules)
