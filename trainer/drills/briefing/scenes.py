"""A plan with its exact cards and stakes, for the engine to play under any version."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import lcm
from random import Random
from typing import Self

from tables.blackjack.cards import DECK, Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of, work_out
from tables.blackjack.money import HALF, Amount, Odds
from tables.blackjack.moves import Act, Action, ActionChoice, Bet, Choice, PlayerMove
from tables.blackjack.payouts import winnings
from tables.blackjack.round import Round
from tables.blackjack.scripting import Script, SpotScript, Wanted
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.deals import decks_for
from trainer.dealing.bets import MIXED, ONE_COLOUR, TRIES, try_bet
from trainer.dealing.notation import Stack

from ..rounds import cards_of
from ..skill import ROUNDING_SETTINGS
from .plans import Plan
from .versions import Versions, in_common

# It stands, so that the dealer plays on whatever becomes of the first spot.
_NEIGHBOUR = SpotScript(["T9"])
_LOW_BETS = 60


@dataclass(frozen=True)
class Scene:
    """Every spot and bettor has the `bet`. `less` is a double for less, where that is allowed."""

    script: Script
    plan: Plan
    bet: Stack
    less: Amount | None
    side_bets: Mapping[str, Amount]

    @classmethod
    def of(cls, versions: Versions, plan: Plan, bet: Stack, random: Random) -> Self | None:
        """None if one of the versions lacks the cards or the chips for it."""
        script = _with_suits(versions.with_fewer_decks, plan, random)
        chip = lcm(versions.old.rules.smallest_chip, versions.after.rules.smallest_chip)
        less = stake_of(bet) // chip // 2 * chip if plan.doubles_for_less else None
        stakes = _side_stakes(versions, plan.side_bet) if plan.side_bet else range(0)
        if script is None or less == 0 or (plan.side_bet and not stakes):
            return None
        side_bets = {plan.side_bet: stakes[0]} if plan.side_bet else {}
        return cls(script, plan, bet, less, side_bets)

    def play(self, house: House) -> Round:
        """The players do all of the plan that this house lets them."""
        rules, stake, own = house.rules, stake_of(self.bet), self.script.spots[1]
        sides = {name: each for name, each in self.side_bets.items() if name in rules.side_bets}
        bets = [Bet(spot, stake, sides if spot == 1 else {}) for spot in self.script.spots]
        backers = range(1, min(self.plan.bettors, rules.bettors_per_spot))
        bets += [Bet(1, stake, bettor=number) for number in backers]
        own = replace(own, double_for=self.less if rules.double_for_less else None)
        script = replace(self.script, spots={**self.script.spots, 1: own})
        planned = _cards_in(script)
        shoe = Shoe((*(card for card in DECK if card not in planned), *planned))
        return script.play(house.start(shoe), bets, self._decide)

    def _decide(self, round: Round, choice: Choice) -> PlayerMove:
        """A hand that may not double hits for the same card."""
        own = self.script.spots[choice.spot]
        if isinstance(choice, ActionChoice) and choice.hand == own.doubled:
            hands = round.spot(choice.spot).hands
            is_short = len(hands[choice.hand].cards) < len(own.hands[choice.hand])
            if is_short and len(hands) == len(own.hands) and Action.HIT in choice.options:
                return Act(choice.spot, Action.HIT)
        return choice.default


def with_a_neighbour(versions: Versions, plan: Plan) -> Plan:
    return plan._replace(spots=[*plan.spots, _NEIGHBOUR][: versions.spots])


def _cards_in(script: Script) -> tuple[Card, ...]:
    return tuple(card for card in chain(*script.cards.values()) if isinstance(card, Card))


def _with_suits(house: House, plan: Plan, random: Random) -> Script | None:
    """Exact cards, or the versions would draw other suits wherever they deal in another order."""
    wanted = chain(plan.dealer, *(hand for spot in plan.spots for hand in spot.hands))
    ranks = [each for each in wanted if isinstance(each, str)]
    # The same card twice would look like a slip.
    one_deck = replace(house, rules=replace(house.rules, decks=1))
    cards = cards_of(one_deck, ranks, random) or cards_of(house, ranks, random)
    if cards is None:
        return None
    drawn = iter(cards)

    def exact(hand: Iterable[Wanted]) -> list[Card]:
        return [each if isinstance(each, Card) else next(drawn) for each in hand]

    dealer = exact(plan.dealer)
    script = Script.of(dealer, *(replace(s, hands=[*map(exact, s.hands)]) for s in plan.spots))
    return script if decks_for(_cards_in(script)) <= house.rules.decks else None


def _side_stakes(versions: Versions, name: str) -> range:
    houses = (versions.old, versions.after)
    stakes = [house.side_stakes(name) for house in houses if name in house.rules.side_bets]
    chip = lcm(*(house.rules.smallest_chip for house in houses))
    # Where the limits do not meet, the old table is lent the new ones.
    return in_common(stakes[0], in_common(stakes[-1], range(0, stakes[-1].stop, chip))) or (
        in_common(stakes[-1], range(0, stakes[-1].stop, chip))
    )


def is_on_rounding(versions: Versions) -> bool:
    return versions.path[0] in ROUNDING_SETTINGS


def _rounded_apart(versions: Versions, odds: Odds) -> list[Amount]:
    rules, undone = versions.after.rules, versions.undone.rules
    low = versions.bets[:_LOW_BETS]
    return [bet for bet in low if winnings(rules, bet, odds) != winnings(undone, bet, odds)]


def any_bet(versions: Versions, odds: Odds, random: Random) -> Stack | None:
    """It needs no rounding at these odds, unless that is what changed or all the low ones do."""
    after = versions.after
    if is_on_rounding(versions):
        telling = _rounded_apart(versions, odds)
        return after.chips.stack(random.choice(telling)) if telling else None
    shapes = (*ONE_COLOUR, *MIXED)
    tried = (try_bet(after, shapes, random, odds, versions.bets) for _ in range(TRIES))
    return next(filter(None, tried), None) or after.chips.stack(
        random.choice(versions.bets[:_LOW_BETS])
    )


def plainest_bets(versions: Versions) -> Sequence[Stack]:
    """For an example, the best first: few chips, above the minimum, and with nothing to round."""
    after, bets = versions.after, versions.bets
    if is_on_rounding(versions):
        all_odds = (after.rules.blackjack_pays, HALF, *after.rules.payable_premiums.values())
        telling = (bet for odds in all_odds for bet in _rounded_apart(versions, odds)[:1])
        return [after.chips.stack(bet) for bet in telling]
    round_sums = (value * times for value in after.chips.values for times in (1, 2, 4))

    def awkwardness(bet: Amount) -> tuple[int, bool, int, Amount]:
        stack = after.chips.stack(bet)
        rounded = sum(
            work_out(house.rules, stack, odds).is_rounded
            for house in (versions.old, after)
            for odds in (house.rules.blackjack_pays, HALF)
        )
        chips = sum(pile.chips for pile in (*stack, *versions.old.chips.stack(bet)))
        return rounded, bet < 2 * bets[0], chips, bet

    usual = [*bets[:10], *(bet for bet in round_sums if bet in bets)]
    return [after.chips.stack(min(usual, key=awkwardness))]
