"""How a player's latest rounds have gone."""

from tables.blackjack.money import Amount
from tables.lib.chart import Chart

from .results import oldest_first

# Any more would be finer than a screen can draw, and would make a long history slow to open.
MOST_ROUNDS = 500


class Overview:
    def __init__(self, newest_first: list[tuple[int, Amount, Amount, Amount]]) -> None:
        numbers, stakes, nets, balances = zip(*reversed(newest_first[:MOST_ROUNDS]), strict=True)
        self.rounds = len(numbers)
        self.is_everything = len(newest_first) <= MOST_ROUNDS
        self.first_number, self.last_number = numbers[0], numbers[-1]
        self.won = sum(net > 0 for net in nets)
        self.lost = sum(net < 0 for net in nets)
        self.even = nets.count(0)
        self.staked: Amount = sum(stakes)
        self.net: Amount = sum(nets)
        # Winnings can be staked at another table before their own round is over.
        self.balances: list[Amount] = [max(0, balances[0] - nets[0]), *balances]
        self.highest, self.lowest = max(self.balances), min(self.balances)
        self.chart = Chart.of_balances(self.balances)


def overview_of(user_id: int) -> Overview | None:
    results = oldest_first(user_id).reverse()
    found = list(results.values_list("round_id", "staked", "net", "balance")[: MOST_ROUNDS + 1])
    return Overview(found) if found else None
