"""What a split is worth to a backer, who may follow either hand or both.

The owner is taken to play as the house edge assumes. The backer matches each double, as is best
when it is the best play, and gives the best answer each time that the pair is split again.
"""

from itertools import product
from typing import NamedTuple, Self

import numpy as np

from tables.blackjack.moves import Following
from tables.blackjack.rules import Rules

from .multisets import ACE, TEN, VALUES, Floats
from .outlook import unchecked_up_cards
from .split_hands import ANY, MATCHED, STARTS
from .splits import MOST_MATCHES, case_scales, most_hands, net_of_cases
from .stock import Stock
from .terms import SPLIT_ROLES, Terms

# Whether the backer then has a stake on the first hand, and on the second.
_STAKED = {
    Following.MATCH: (True, True),
    Following.FIRST: (True, False),
    Following.SECOND: (False, True),
}


class BackedSplits(NamedTuple):
    """The simple cases of `splits`, kept apart.

    `nets` is `[pair, up, role as played, role as paid, start, matches]`. `chances` is
    `[pair, up, matches]`: of so many more of the pair's cards, in a round where play counts.
    """

    nets: Floats
    chances: Floats

    @classmethod
    def of(cls, rules: Rules, stock: Stock) -> Self:
        scales, cases = case_scales(rules, stock), np.eye(MOST_MATCHES)
        played = [Terms.of(rules, role.as_played(rules)) for role in SPLIT_ROLES]
        paid = [Terms.of(rules, role) for role in SPLIT_ROLES]
        nets = np.zeros((10, 10, 2, 2, len(STARTS), MOST_MATCHES))
        for pair, start in product(VALUES, STARTS):
            # Each hand beyond two adds a resplit, and a second card that did not match.
            for matches in range(2 * (most_hands(rules, pair) - 2) + 1 - start):
                weights = cases[matches] * scales[pair, start]
                for plays, pays in product(range(2), repeat=2):
                    nets[pair, :, plays, pays, start, matches] = net_of_cases(
                        rules, stock, played[plays], paid[pays], pair, start, weights
                    )
        return cls(nets, _live_chances(rules, stock) * scales[:, None, ANY])

    def values(
        self, pair: int, up: int, hands: range, *, is_first: bool, risk: float, passed_on: float
    ) -> dict[Following, float]:
        """`hands` runs from the number that the spot has now to the most that it may have.

        `risk` is the chance that the backer's next hand is the one to lose a bet to a dealer
        blackjack, and `passed_on` the share of it that each hand leaves to the following one.
        """

        def deal(
            staked: tuple[bool, ...], count: int, past: Floats, role: int, risk: float
        ) -> float:
            if not any(staked):
                return 0.0
            losing, spared = self.nets[pair, up, role]
            net = staked[0] * (risk * losing + (1 - risk) * spared) @ past
            risk_after = risk * passed_on if staked[0] else risk
            if count == hands[-1]:
                return float(net[ANY]) + deal(staked[1:], count, past, 1, risk_after)
            matched = np.roll(past, 1)
            answers = _STAKED.values() if staked[0] else [(False, False)]
            return (
                float(net[ANY] - net[MATCHED])
                + deal(staked[1:], count, past - matched, 1, risk_after)
                + max(deal(two + staked[1:], count + 1, matched, role, risk) for two in answers)
            )

        past = np.eye(MOST_MATCHES)[hands[0] - 2]
        chance = float(self.chances[pair, up] @ past)
        return {
            answer: deal(two, hands[0], past, 0 if is_first else 1, risk) / chance if chance else 0
            for answer, two in _STAKED.items()
        }


def _live_chances(rules: Rules, stock: Stock) -> Floats:
    card = np.eye(10, dtype=np.int64)
    of_the_pair = card[:, None, None] * np.arange(2, MOST_MATCHES + 2)[:, None]
    live = stock.chance_in_order(of_the_pair + card[:, None])
    for up in {ACE, TEN}.difference(unchecked_up_cards(rules)):
        live[:, up] -= stock.chance_in_order(of_the_pair[:, 0] + card[ACE] + card[TEN])
    return live
