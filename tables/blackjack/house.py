"""A house's rules for a live table: the game's settings, and those that change no result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from .chips import STANDARD_CHIPS, ChipSet
from .errors import MalformedError, Problem, quoted
from .money import HUNDREDTHS, Amount, Odds, format_amount, parse_positive_amount
from .moves import Bet, StakeRange
from .options import check_stake
from .reading import Reader, at, mapping, record, whole_number
from .rules import Rules, check_limits
from .shoe import Shoe
from .side_bets import SideBet

BURN = (0, 5)
PENETRATION = (10, 95)
# Together these keep any payout far inside the ledger's 64-bit integers.
LARGEST_STAKE = 1_000_000_000 * HUNDREDTHS
LONGEST_ODDS = 10_000


@dataclass(frozen=True, slots=True)
class House:
    """`penetration` is the percentage of the shoe in front of the cut card."""

    rules: Rules
    limits: StakeRange
    side_bet_limits: Mapping[SideBet, StakeRange] = field(default_factory=dict, hash=False)
    chips: ChipSet = STANDARD_CHIPS
    burn: int = 1
    penetration: int = 75

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        """Read the game's settings and the house's own from one flat mapping."""
        given = mapping(settings)
        own = record({key: given[key] for key in _READERS if key in given}, _READERS)
        rules = Rules.from_mapping({key: given[key] for key in given if key not in _READERS})
        limits = _table_limits(rules)
        # A side bet without limits of its own has the table's.
        side_limits = own.pop("side_bet_limits", {})
        house = cls(rules, limits, {b: side_limits.get(b, limits) for b in rules.side_bets}, **own)
        _check_odds(rules)
        _check_amounts(house)
        return house

    def to_mapping(self) -> dict[str, object]:
        return {
            **self.rules.to_mapping(),
            "side_bet_limits": {
                str(bet): {"min": format_amount(limits.least), "max": format_amount(limits.most)}
                for bet, limits in self.side_bet_limits.items()
            },
            "chips": self.chips.to_list(),
            "burn": self.burn,
            "penetration": self.penetration,
        }

    def shoe(self, seed: bytes, position: int = 0) -> Shoe:
        return Shoe.from_seed(
            seed, self.rules.decks, burn=self.burn, penetration=self.penetration, position=position
        )

    def check_side_bets(self, bet: Bet) -> None:
        """The limits that a live table adds to what the engine checks of any bet."""
        for name, limits in self.side_bet_limits.items():
            if name in bet.side_bets:
                with at("side_bets", name):
                    check_stake(self.rules, bet.side_bets[name], limits.least, limits.most)


def _table_limits(rules: Rules) -> StakeRange:
    if rules.min_bet is None or rules.max_bet is None:
        key = "min_bet" if rules.min_bet is None else "max_bet"
        raise MalformedError(Problem.MISSING_KEY, key=quoted(key))
    return StakeRange(rules.min_bet, rules.max_bet)


def _check_odds(rules: Rules) -> None:
    all_odds: dict[tuple[str, ...], Odds] = {("blackjack_pays",): rules.blackjack_pays}
    all_odds |= {(name,): odds for name, odds in rules.premiums.items()}
    for bet, pay_table in rules.side_bets.items():
        all_odds |= {("side_bets", bet, line): odds for line, odds in pay_table.items()}
    for path, odds in all_odds.items():
        if max(odds.profit, odds.stake) > LONGEST_ODDS:
            raise MalformedError(Problem.ODDS_TOO_LONG, longest=LONGEST_ODDS).within(*path)


def _check_amounts(house: House) -> None:
    """Every limit must be a possible stake, and the chips must make every possible payout."""
    amounts: list[tuple[tuple[str, ...], Amount]] = [
        (("min_bet",), house.limits.least),
        (("max_bet",), house.limits.most),
        *((("chips",), value) for value in house.chips.values),
    ]
    for bet, limits in house.side_bet_limits.items():
        amounts.append((("side_bet_limits", bet, "min"), limits.least))
        amounts.append((("side_bet_limits", bet, "max"), limits.most))
    for path, amount in amounts:
        with at(*path):
            check_stake(house.rules, amount, None, LARGEST_STAKE)
    if house.rules.smallest_chip not in house.chips.values:
        chip = format_amount(house.rules.smallest_chip)
        raise MalformedError(Problem.SMALLEST_CHIP_MISSING, chip=chip).within("chips")


def _limits(value: object) -> StakeRange:
    readers = {"min": parse_positive_amount, "max": parse_positive_amount}
    limits = record(value, readers, required=readers)
    check_limits(limits["min"], limits["max"], "min")
    return StakeRange(limits["min"], limits["max"])


_READERS: dict[str, Reader[object]] = {
    "side_bet_limits": lambda value: record(value, dict.fromkeys(SideBet, _limits)),
    "chips": ChipSet.from_list,
    "burn": whole_number(*BURN),
    "penetration": whole_number(*PENETRATION),
}
