"""What is allowed in a house's rules but probably not meant. Paths are as in an error's `where`."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from itertools import combinations_with_replacement
from typing import NamedTuple

from ..cards import DECK
from ..money import HALF, Amount, Odds
from ..moves import Offer
from ..options import can_double_into, can_double_on
from ..payouts import winnings
from ..premiums import PREMIUMS
from ..rules import Rules
from ..side_bets.bets import Line, SideBet
from ..side_bets.deals import changes_a_payout, decks_needed, paying_lines
from .features import makes_call, makes_offer
from .house_rules import USUAL_BURN, USUAL_PENETRATION, House

Path = tuple[str, ...]

_DEFAULTS = Rules()
_SPLIT_SETTINGS = ("double_after_split", "split_by", "resplit_aces", "hit_split_aces")
_ONE_OF_EACH_VALUE = DECK[:10]


class Why(StrEnum):
    HOLE_CARD = auto()
    NO_HOLE_CARD = auto()
    NO_INSURANCE = auto()
    NO_EVEN_MONEY = auto()
    NO_LONG_DOUBLE = auto()
    NO_SHOE = auto()
    NO_SPLITTING = auto()
    NO_RESPLITTING = auto()
    NO_SURRENDER = auto()
    NO_PREMIUMS = auto()
    PREMIUMS_ARE_ORIGINAL = auto()
    SHORTER_HAND_PAID = auto()
    ANY_21_PAYS_MORE = auto()
    NOTHING_ROUNDED = auto()
    ONE_CHIP_BET = auto()
    FIXED_BET = auto()
    TOO_FEW_DECKS = auto()
    OUTPAID = auto()
    NO_SUCH_CARDS = auto()
    NEVER_CALLED = auto()


class Idle(NamedTuple):
    path: Path
    why: Why
    decks_needed: int = 0


class Unpayable(NamedTuple):
    """The smallest stake on which these odds come to something that the chips cannot make."""

    path: Path
    odds: Odds
    stake: Amount
    paid: Amount


def idle_settings(house: House) -> list[Idle]:
    """A setting that cannot apply is named only if it is off its default: else nobody chose it."""
    rules = house.rules
    idle = [
        Idle((key,), why)
        for key, why in _cannot_apply(house)
        if getattr(rules, key) != getattr(_DEFAULTS, key)
    ]
    if rules.insurance and not makes_offer(house, Offer.INSURANCE):
        idle.append(Idle(("insurance",), Why.ONE_CHIP_BET))
    if len(house.bets) == 1 and house.bet_step != rules.smallest_chip:
        idle.append(Idle(("bet_step",), Why.FIXED_BET))
    if house.shuffler == "continuous":
        usual = {"burn": (USUAL_BURN, 0), "penetration": (USUAL_PENETRATION,)}
        idle += [
            Idle((key,), Why.NO_SHOE) for key in usual if getattr(house, key) not in usual[key]
        ]
    never_made = (name for name in house.calls if not makes_call(house, name))
    calls = (Idle(("calls", name), Why.NEVER_CALLED) for name in never_made)
    lines = (idle_line(bet, line, rules) for bet in rules.side_bets.values() for line in bet.lines)
    return [*idle, *filter(None, lines), *calls]


def idle_line(bet: SideBet, line: Line, rules: Rules) -> Idle | None:
    """Why the bet would pay the same without this line, if it would."""
    if changes_a_payout(bet, line, rules):
        return None
    decks = decks_needed(bet, line, rules) or 0
    why = Why.TOO_FEW_DECKS if decks > rules.decks else Why.OUTPAID
    return Idle(("side_bets", bet.name, line.name), why if decks else Why.NO_SUCH_CARDS, decks)


def unpayable(house: House) -> list[Unpayable]:
    """Stakes rise in equal steps, so if the first two come out exactly, all do."""
    rules, bets = house.rules, house.bets[:2]
    owed: list[tuple[Path, Odds, Iterable[Amount]]] = [
        (("blackjack_pays",), rules.blackjack_pays, bets)
    ]
    if rules.surrender != "none":
        owed.append((("surrender",), HALF, bets))
    for name, odds in rules.payable_premiums.items():
        stakes = final_stakes(rules, name, bets[0])[:2]
        owed.append(((name,), odds, stakes if len(stakes) > 1 else bets))
    for bet in house.side_bet_limits:
        stakes = house.side_stakes(bet)[:2]
        for line in paying_lines(rules.side_bets[bet], rules):
            owed.append((("side_bets", bet, line.name), line.pays, stakes))
    found = (_first_rounded(rules, *debt) for debt in owed)
    return [rounded for rounded in found if rounded]


def final_stakes(rules: Rules, key: str, bet: Amount) -> range:
    """What the odds of this key may be paid on, as far as rounding can tell the stakes apart.

    A full double rounds no better than the bet, but a double for less may.
    """
    by_double = key in rules.premiums and can_double_into(rules, key)
    for_less = by_double and rules.double_for_less and rules.premiums_on == "any"
    return range(bet, (2 * bet if for_less else bet) + 1, rules.smallest_chip)


def _first_rounded(
    rules: Rules, path: Path, odds: Odds, stakes: Iterable[Amount]
) -> Unpayable | None:
    for stake in stakes:
        paid = winnings(rules, stake, odds)
        if paid != stake * odds.ratio:
            return Unpayable(path, odds, stake, paid)
    return None


def _cannot_apply(house: House) -> Iterator[tuple[str, Why]]:
    rules = house.rules
    if rules.always_peeks:
        yield "blackjack_takes", Why.HOLE_CARD
    if not rules.has_hole_card:
        yield "peek_under", Why.NO_HOLE_CARD
    if not rules.insurance:
        yield "insurance_limit", Why.NO_INSURANCE
    if not makes_offer(house, Offer.EVEN_MONEY):
        yield "even_money_against_ten", Why.NO_EVEN_MONEY
    if rules.double_cards != _DEFAULTS.double_cards and not _can_double_on_three_cards(rules):
        yield "double_cards", Why.NO_LONG_DOUBLE
    for name in rules.premiums:
        if name not in rules.payable_premiums:
            is_long = PREMIUMS[name].is_for_length
            yield name, Why.SHORTER_HAND_PAID if is_long else Why.ANY_21_PAYS_MORE
    if house.limits.most == rules.smallest_chip:
        yield "double_for_less", Why.ONE_CHIP_BET
    if rules.max_split_hands == 1:
        yield from ((key, Why.NO_SPLITTING) for key in _SPLIT_SETTINGS)
    elif rules.max_split_hands == 2:
        yield "resplit_aces", Why.NO_RESPLITTING
    if rules.surrender == "none":
        yield "surrender_against_ace", Why.NO_SURRENDER
    if not rules.premiums:
        yield "premiums_on", Why.NO_PREMIUMS
    elif rules.max_split_hands == 1 and not any(
        can_double_into(rules, name) for name in rules.payable_premiums
    ):
        yield "premiums_on", Why.PREMIUMS_ARE_ORIGINAL
    if not unpayable(house):
        yield "rounding", Why.NOTHING_ROUNDED


def _can_double_on_three_cards(rules: Rules) -> bool:
    hands = combinations_with_replacement(_ONE_OF_EACH_VALUE, 3)
    return any(can_double_on(rules, cards) for cards in hands)
