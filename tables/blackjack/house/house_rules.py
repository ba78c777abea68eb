"""A house's rules for a live table: the game's settings, and those that change no result."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from math import lcm
from typing import Annotated, Literal, Self

from .. import dealer
from ..errors import IllegalError, MalformedError, Problem, quoted
from ..formats.kinds import Keyed, Money, ShortText, WholeNumber, keyed_by
from ..money import HUNDREDTHS, Amount, Odds, format_amount
from ..moves import Bet, StakeRange
from ..options import check_stake
from ..reading import at, mapping
from ..round import Round
from ..rules import GAME_SETTINGS, Rules, check_limits
from ..shoe import Shoe
from ..side_bets.bets import SIDE_BETS, as_written
from ..side_bets.written import BySideBet
from .chips import CHIPS, STANDARD_CHIPS, ChipSet
from .conduct import PROCEDURE_SETTINGS, USUAL_PROCEDURE, FloorCall, Procedure
from .routines import STOCK_CHECKLISTS, Checklist, Proviso, Routine, RoutineStep

BURN = WholeNumber(0, 5)
PENETRATION = WholeNumber(10, 95)
USUAL_BURN = 1
USUAL_PENETRATION = 75
CLOCK_SECONDS = WholeNumber(5, 600)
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
    "dealer_pushes",
    "shuffle",
    "void",
)
# Together these keep any payout far inside the ledger's 64-bit integers.
LARGEST_STAKE = 1_000_000_000 * HUNDREDTHS
LONGEST_ODDS = 10_000
# It goes into the ledger's keys.
LONGEST_BET_NAME = 24


class _Limits(Keyed):
    def read(self, value: object) -> StakeRange:
        limits = super().read(value)
        check_limits(limits["min"], limits["max"], "min")
        return StakeRange(limits["min"], limits["max"])

    def write(self, value: StakeRange) -> dict[str, object]:
        return super().write({"min": value.least, "max": value.most})


class _Calls(Keyed):
    def read(self, value: object) -> dict[str, str]:
        return {call: words for call, words in super().read(value).items() if words}


_LIMITS = _Limits({"min": Money(), "max": Money()}, required=("min", "max"))
_SIDE_BET_LIMITS = BySideBet(dict.fromkeys(SIDE_BETS, _LIMITS))
_CALLS = _Calls(dict.fromkeys(CALLS, ShortText(LONGEST_CALL)))


@dataclass(frozen=True, slots=True)
class House:
    """Each field after `limits` is a setting.

    `penetration` is the percentage of the shoe in front of the cut card. A continuous shuffler
    has neither that nor a burn. `currency` is for training, since table chips have none.
    `calls` holds only reworded calls.
    """

    rules: Rules
    limits: StakeRange
    _: KW_ONLY
    side_bet_limits: Annotated[Mapping[str, StakeRange], _SIDE_BET_LIMITS] = field(
        default_factory=dict, hash=False
    )
    chips: Annotated[ChipSet, CHIPS] = STANDARD_CHIPS
    shuffler: Literal["shoe", "continuous"] = "shoe"
    burn: Annotated[int, BURN] = USUAL_BURN
    penetration: Annotated[int, PENETRATION] = USUAL_PENETRATION
    bet_step: Annotated[Amount, Money()]
    currency: Annotated[str, ShortText(4)] = ""
    bet_seconds: Annotated[int, CLOCK_SECONDS] = 20
    turn_seconds: Annotated[int, CLOCK_SECONDS] = 30
    calls: Annotated[Mapping[str, str], _CALLS] = field(default_factory=dict, hash=False)
    procedure: Annotated[Procedure, PROCEDURE_SETTINGS] = USUAL_PROCEDURE

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        """Read the game's settings and the house's own from one flat mapping."""
        of_game, of_house = apart(settings)
        own = HOUSE_SETTINGS.read(of_house)
        rules = Rules.from_mapping(of_game)
        limits = _table_limits(rules)
        # A side bet without limits of its own has the table's.
        side_limits = own.pop("side_bet_limits", {})
        _check_bet_names(rules, side_limits)
        own["side_bet_limits"] = {bet: side_limits.get(bet, limits) for bet in rules.side_bets}
        own.setdefault("bet_step", rules.smallest_chip)
        house = cls(rules, limits, **own)
        _check_odds(rules)
        _check_amounts(house)
        _check_checklists(house)
        for key, amount in (("min_bet", limits.least), ("max_bet", limits.most)):
            with at(key):
                check_step(amount, house.bet_step)
        return house

    def to_mapping(self) -> dict[str, object]:
        return self.rules.to_mapping() | HOUSE_SETTINGS.write(self)

    @property
    def bets(self) -> range:
        """Every opening bet that is allowed."""
        return range(self.limits.least, self.limits.most + 1, self.bet_step)

    def side_stakes(self, bet: str) -> range:
        """Every stake that is allowed on a side bet."""
        limits = self.side_bet_limits[bet]
        return range(limits.least, limits.most + 1, self.rules.smallest_chip)

    def usual_side_stakes(self, bet: str) -> range:
        """Those that players make: whole amounts, where the bets and the least stake are whole."""
        allowed, whole = self.side_stakes(bet), lcm(self.rules.smallest_chip, HUNDREDTHS)
        if self.bet_step % HUNDREDTHS or allowed.start % whole:
            return allowed
        return range(allowed.start, allowed.stop, whole)

    def shoe(self, seed: bytes, position: int = 0) -> Shoe:
        if self.shuffler == "continuous":
            return Shoe.from_shuffler(seed, self.rules.decks)._replace(position=position)
        return Shoe.from_seed(
            seed, self.rules.decks, burn=self.burn, penetration=self.penetration, position=position
        )

    def start(self, shoe: Shoe) -> Round:
        return dealer.start(self.rules, shoe, self.procedure)

    def checklist(self, routine: Routine) -> Checklist:
        """The steps as they are done here. With a continuous shuffler, the shuffle has none."""
        return _in_force(self, self.procedure.written_checklist(routine))

    def routine_step(self, code: str) -> RoutineStep:
        """Raises KeyError."""
        written = map(self.procedure.written_checklist, Routine)
        return {step.code: step for steps in written for step in steps}[code]

    def check_bet(self, bet: Bet) -> None:
        """What a live table adds to the engine's checks of any bet."""
        with at("bet"):
            check_step(bet.amount, self.bet_step)
        for name, limits in self.side_bet_limits.items():
            if name in bet.side_bets:
                with at("side_bets", name):
                    check_stake(self.rules, bet.side_bets[name], limits.least, limits.most)


HOUSE_SETTINGS = keyed_by(House, leaving_out=("rules", "limits"))
ALL_SETTINGS = Keyed({**GAME_SETTINGS.kinds, **HOUSE_SETTINGS.kinds})


def apart(settings: object) -> tuple[dict[str, object], dict[str, object]]:
    """The game's settings, with any unknown key, and the house's own."""
    given = mapping(settings)
    own = {key: value for key, value in given.items() if key in HOUSE_SETTINGS.kinds}
    return {key: value for key, value in given.items() if key not in own}, own


def check_step(amount: Amount, bet_step: Amount) -> None:
    if amount % bet_step:
        step = format_amount(bet_step)
        raise IllegalError(Problem.OFF_BET_STEP, amount=format_amount(amount), chip=step)


def _table_limits(rules: Rules) -> StakeRange:
    if rules.min_bet is None or rules.max_bet is None:
        key = "min_bet" if rules.min_bet is None else "max_bet"
        raise MalformedError(Problem.MISSING_KEY, key=quoted(key))
    return StakeRange(rules.min_bet, rules.max_bet)


def _check_bet_names(rules: Rules, limited: Iterable[str]) -> None:
    for name in limited:
        if name not in SIDE_BETS and name not in rules.side_bets:
            error = MalformedError(Problem.NO_SUCH_SIDE_BET, name=quoted(as_written(name)))
            raise error.within("side_bet_limits")
    for name in rules.side_bets:
        with at("side_bets"):
            ShortText(LONGEST_BET_NAME).read(as_written(name))


def _in_force(house: House, steps: Checklist) -> Checklist:
    is_continuous = house.shuffler == "continuous"
    if is_continuous and steps[0].routine is Routine.SHUFFLE:
        return ()
    holds = {
        None: True,
        Proviso.CONTINUOUS: is_continuous,
        Proviso.APPROVAL: house.procedure.needs_approval(FloorCall.SHUFFLE),
        Proviso.BURN: house.burn > 0,
        Proviso.RELIEF_BURN: house.procedure.burn_at_relief,
    }
    return tuple(step for step in steps if holds[step.proviso])


def _check_checklists(house: House) -> None:
    """A checklist must not teach otherwise than a rule says."""
    for routine, steps in house.procedure.checklists.items():
        for needed in _in_force(house, STOCK_CHECKLISTS[routine]):
            if needed.proviso and all(step.stock != needed.stock for step in steps):
                error = MalformedError(Problem.STEP_LEFT_OUT, step=quoted(needed.stock))
                raise error.within("procedure", "checklists", str(routine))


def _check_odds(rules: Rules) -> None:
    all_odds: dict[tuple[str | int, ...], Odds] = {("blackjack_pays",): rules.blackjack_pays}
    all_odds |= {(name,): odds for name, odds in rules.premiums.items()}
    for name, bet in rules.side_bets.items():
        for number, line in enumerate(bet.lines, 1):
            place = ("lines", number, "pays") if bet.is_house_built else (line.name,)
            all_odds["side_bets", as_written(name), *place] = line.pays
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
