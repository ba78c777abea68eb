"""What simulated rounds add up to, and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from tables.blackjack.money import Amount

# With fewer, the mean of the shoes is too far from normal for an interval.
FEWEST_SHOES = 100
_ERRORS_FOR_95_PERCENT = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    """Whole-number sums. The figures worked out from them are in bets."""

    bet: Amount
    shoes: int = 0
    rounds: int = 0
    net: Amount = 0
    _round_net_squared: int = 0
    _shoe_net_squared: int = 0
    _shoe_rounds_squared: int = 0
    _shoe_net_by_rounds: int = 0

    def add_shoe(self, nets: Sequence[Amount]) -> None:
        net, rounds = sum(nets), len(nets)
        self.shoes += 1
        self.rounds += rounds
        self.net += net
        self._round_net_squared += sum(each**2 for each in nets)
        self._shoe_net_squared += net**2
        self._shoe_rounds_squared += rounds**2
        self._shoe_net_by_rounds += net * rounds

    @property
    def house_edge(self) -> float:
        return -self.net / (self.rounds * self.bet)

    @property
    def deviation(self) -> float | None:
        """The standard deviation of one round."""
        if self.rounds < 2:
            return None
        scatter = self._round_net_squared - Fraction(self.net**2, self.rounds)
        return sqrt(scatter / ((self.rounds - 1) * self.bet**2))

    @property
    def interval(self) -> tuple[float, float] | None:
        """The edge's 95% confidence interval.

        The rounds of a shoe are not independent, but shoes are. So the error is that of a ratio,
        net to rounds, from how far each shoe's net lies from what its rounds should have made.
        """
        if self.shoes < FEWEST_SHOES:
            return None
        mean = Fraction(self.net, self.rounds)
        scatter = (
            self._shoe_net_squared
            - 2 * mean * self._shoe_net_by_rounds
            + mean**2 * self._shoe_rounds_squared
        )
        variance = scatter * self.shoes / ((self.shoes - 1) * (self.rounds * self.bet) ** 2)
        margin = _ERRORS_FOR_95_PERCENT * sqrt(variance)
        return self.house_edge - margin, self.house_edge + margin
