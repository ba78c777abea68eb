"""How a player's latest rounds have gone."""

from dataclasses import dataclass

from tables.blackjack.money import Amount
from tables.lib.chart import Chart

from .results import oldest_first

# Any more would be finer than a screen can draw, and would make a long history slow to open.
MOST_ROUNDS = 500


@dataclass(frozen=True, slots=True)
class Overview:
    rounds: int
    is_everything: bool
    first_number: int
    last_number: int
    won: int
    lost: int
    even: int
    staked: Amount
    net: Amount
    balances: list[Amount]

    @property
    def chart(self) -> Chart:
        return Chart.of_balances(self.balances)

    @property
    def highest(self) -> Amount:
        return max(self.balances)

    @property
    def lowest(self) -> Amount:
        return min(self.balances)


def overview_of(user_id: int) -> Overview | None:
    results = oldest_first(user_id).reverse()
    found = list(results.values_list("round_id", "staked", "net", "balance")[: MOST_ROUNDS + 1])
    if not found:
        return None
    numbers, stakes, nets, balances = zip(*reversed(found[:MOST_ROUNDS]), strict=True)
    # Winnings can be staked at another table before their own round is over.
    opening = max(0, balances[0] - nets[0])
    return Overview(
        rounds=len(numbers),
        is_everything=len(found) <= MOST_ROUNDS,
        first_number=numbers[0],
        last_number=numbers[-1],
        won=sum(net > 0 for net in nets),
        lost=sum(net < 0 for net in nets),
        even=nets.count(0),
        staked=sum(stakes),
        net=sum(nets),
        balances=[opening, *balances],
    )
