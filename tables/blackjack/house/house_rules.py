"""A house's rules for a live table: the game's settings, and those that change no result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from .. import dealer
from ..errors import IllegalError, MalformedError, Problem, quoted
from ..money import HUNDREDTHS, Amount, Odds, format_amount, parse_positive_amount
from ..moves import Bet, StakeRange
from ..options import check_stake
from ..reading import Reader, at, mapping, record, text, whole_number
from ..round import Round
from ..rules import Rules, check_limits
from ..shoe import Shoe
from ..side_bets.bets import SIDE_BETS
from .chips import STANDARD_CHIPS, ChipSet
from .conduct import USUAL_PROCEDURE, Procedure

BURN = (0, 5)
PENETRATION = (10, 95)
USUAL_BURN = 1
USUAL_PENETRATION = 75
CLOCK_SECONDS = (5, 600)
LONGEST_CURRENCY = 4
LONGEST_CALL = 40
CALLS = (
    "place_your_bets",
    "no_more_bets",
    "early_surrender",
    "even_money",
    "insurance",
    "insurance_closed",
    "no_blackjack",
    "dealer_blackjack",
    "dealer_busts",
    "shuffle",
    "void",
)
# Together these keep any payout far inside the ledger's 64-bit integers.
LARGEST_STAKE = 1_000_000_000 * HUNDREDTHS
LONGEST_ODDS = 10_000


@dataclass(frozen=True, slots=True)
class House:
    """`penetration` is the percentage of the shoe in front of the cut card.

    `currency` is for training, since table chips have none. `calls` holds only reworded calls.
    """

    rules: Rules
    limits: StakeRange
    bet_step: Amount
    side_bet_limits: Mapping[str, StakeRange] = field(default_factory=dict, hash=False)
    chips: ChipSet = STANDARD_CHIPS
    burn: int = USUAL_BURN
    penetration: int = USUAL_PENETRATION
    currency: str = ""
    bet_seconds: int = 20
    turn_seconds: int = 30
    calls: Mapping[str, str] = field(default_factory=dict, hash=False)
    procedure: Procedure = USUAL_PROCEDURE

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        """Read the game's settings and the house's own from one flat mapping."""
        given = mapping(settings)
        own = record({key: given[key] for key in HOUSE_READERS if key in given}, HOUSE_READERS)
        rules = Rules.from_mapping({key: given[key] for key in given if key not in HOUSE_READERS})
        limits = _table_limits(rules)
        # A side bet without limits of its own has the table's.
        side_limits = own.pop("side_bet_limits", {})
        own["side_bet_limits"] = {bet: side_limits.get(bet, limits) for bet in rules.side_bets}
        own.setdefault("bet_step", rules.smallest_chip)
        house = cls(rules, limits, **own)
        _check_odds(rules)
        _check_amounts(house)
        for key, amount in (("min_bet", limits.least), ("max_bet", limits.most)):
            with at(key):
                check_step(amount, house.bet_step)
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
            "bet_step": format_amount(self.bet_step),
            "currency": self.currency,
            "bet_seconds": self.bet_seconds,
            "turn_seconds": self.turn_seconds,
            "calls": dict(self.calls),
            "procedure": self.procedure.to_mapping(),
        }

    @property
    def bets(self) -> range:
        """Every opening bet that is allowed."""
        return range(self.limits.least, self.limits.most + 1, self.bet_step)

    def shoe(self, seed: bytes, position: int = 0) -> Shoe:
        return Shoe.from_seed(
            seed, self.rules.decks, burn=self.burn, penetration=self.penetration, position=position
        )

    def start(self, shoe: Shoe) -> Round:
        return dealer.start(self.rules, shoe, self.procedure)

    def check_bet(self, bet: Bet) -> None:
        """What a live table adds to the engine's checks of any bet."""
        with at("bet"):
            check_step(bet.amount, self.bet_step)
        for name, limits in self.side_bet_limits.items():
            if name in bet.side_bets:
                with at("side_bets", name):
                    check_stake(self.rules, bet.side_bets[name], limits.least, limits.most)


def check_step(amount: Amount, bet_step: Amount) -> None:
    if amount % bet_step:
        step = format_amount(bet_step)
        raise IllegalError(Problem.OFF_BET_STEP, amount=format_amount(amount), chip=step)


def _table_limits(rules: Rules) -> StakeRange:
    if rules.min_bet is None or rules.max_bet is None:
        key = "min_bet" if rules.min_bet is None else "max_bet"
        raise MalformedError(Problem.MISSING_KEY, key=quoted(key))
    return StakeRange(rules.min_bet, rules.max_bet)


def _check_odds(rules: Rules) -> None:
    all_odds: dict[tuple[str, ...], Odds] = {("blackjack_pays",): rules.blackjack_pays}
    all_odds |= {(name,): odds for name, odds in rules.premiums.items()}
    for name, bet in rules.side_bets.items():
        all_odds |= {("side_bets", name, line.name): line.pays for line in bet.lines}
    for path, odds in all_odds.items():
        if max(odds.profit, odds.stake) > LONGEST_ODDS:
            raise MalformedError(Problem.ODDS_TOO_LONG, longest=LONGEST_ODDS).within(*path)


def _check_amounts(house: House) -> None:
    """Every limit must be a possible stake, and the chips must make every possible payout."""
    amounts: list[tuple[tuple[str, ...], Amount]] = [
        (("min_bet",), house.limits.least),
        (("max_bet",), house.limits.most),
        (("bet_step",), house.bet_step),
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


def _short_text(longest: int) -> Reader[str]:
    def read(value: object) -> str:
        words = " ".join(text(value).split())
        if len(words) > longest or not words.isprintable():
            raise MalformedError(Problem.NOT_SHORT_TEXT, value=quoted(value), longest=longest)
        return words

    return read


def _calls(value: object) -> dict[str, str]:
    calls = record(value, dict.fromkeys(CALLS, _short_text(LONGEST_CALL)))
    return {name: calls[name] for name in CALLS if calls.get(name)}


HOUSE_READERS: dict[str, Reader[object]] = {
    "bet_step": parse_positive_amount,
    "currency": _short_text(LONGEST_CURRENCY),
    "bet_seconds": whole_number(*CLOCK_SECONDS),
    "turn_seconds": whole_number(*CLOCK_SECONDS),
    "calls": _calls,
    "procedure": Procedure.from_mapping,
    "side_bet_limits": lambda value: record(value, dict.fromkeys(SIDE_BETS, _limits)),
    "chips": ChipSet.from_list,
    "burn": whole_number(*BURN),
    "penetration": whole_number(*PENETRATION),
}
