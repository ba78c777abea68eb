"""What rounding up really pays, and the stakes on which it costs the house most."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.advice import final_stakes
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import HALF, Amount, Odds
from tables.blackjack.payouts import surrender_refund, winnings
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SideBet
from tables.blackjack.side_bets.deals import average_return, chances
from tables.lib.amounts import display_amount
from tables.wording.side_bets import side_bet_words

from .analyses import edge_with_refund
from .edges import Edge

# Rounding adds less than one chip and repeats itself, so the worst stake is among the first.
_STAKES_TRIED = 200

_Paid = Mapping[str, Fraction]


class WorstStake(NamedTuple):
    """`side_bet` is missing for the main game."""

    side_bet: SideBet | None
    stake: Amount
    edge: Edge

    @property
    def warning(self) -> str:
        words = {"stake": display_amount(self.stake), "edge": Edge(abs(self.edge.exact))}
        if self.side_bet is None:
            if self.edge.favours_player:
                message = _(
                    "Rounding up favours the player, who gains up to %(edge)s of a bet of "
                    "%(stake)s with best play."
                )
            else:
                message = _("Rounding up lowers the house edge to %(edge)s on a bet of %(stake)s.")
            return message % words
        if self.edge.favours_player:
            message = _(
                "Rounding up favours the player on %(bet)s, who gains %(edge)s of a stake of "
                "%(stake)s."
            )
        else:
            message = _(
                "Rounding up lowers the house edge on %(bet)s to %(edge)s on a stake of %(stake)s."
            )
        return message % (words | {"bet": side_bet_words(self.side_bet).name})


def worst_stakes(house: House) -> list[WorstStake]:
    """One for each wager that rounding up overpays. Waits for the worker."""
    if house.rules.rounding != "up":
        return []
    found = [_of_main_game(house), *(_of_side_bet(house, bet) for bet in house.side_bet_limits)]
    return [min(stakes, key=lambda each: each.edge) for stakes in found if stakes]


def _of_main_game(house: House) -> list[WorstStake]:
    rules = house.rules
    stated = {"blackjack_pays": rules.blackjack_pays, **rules.payable_premiums}

    def paid_on(bet: Amount) -> _Paid:
        paid = {}
        for key, odds in stated.items():
            stakes = final_stakes(rules, key, bet)[:_STAKES_TRIED]
            paid[key] = max(_really_paid(rules, stake, odds) for stake in stakes)
        refund = Fraction(surrender_refund(rules, bet), bet)
        return paid | {"surrender": HALF.ratio if rules.surrender == "none" else refund}

    found = []
    for bet, paid in _contenders(house.bets, paid_on, stated | {"surrender": HALF}):
        real_odds: dict[str, Any] = {key: _as_odds(paid[key]) for key in stated}
        real = replace(rules, **real_odds)
        found.append(WorstStake(None, bet, Edge(edge_with_refund(real, paid["surrender"]))))
    return found


def _of_side_bet(house: House, name: str) -> list[WorstStake]:
    rules = house.rules
    bet = rules.side_bets[name]
    stated, chance_of = bet.pay_table, chances(bet, rules)

    def paid_on(stake: Amount) -> _Paid:
        return {line: _really_paid(rules, stake, odds) for line, odds in stated.items()}

    found = []
    for stake, paid in _contenders(house.side_stakes(name), paid_on, stated):
        back = sum(chance * (1 + paid[line.name]) for line, chance in chance_of.items())
        if back > average_return(bet, rules):
            found.append(WorstStake(bet, stake, Edge(float(100 * (1 - back)))))
    return found


def _contenders(
    stakes: range, paid_on: Callable[[Amount], _Paid], stated: Mapping[str, Odds]
) -> Iterator[tuple[Amount, _Paid]]:
    """Leaves out a stake if the stated odds, or one smaller stake, pay as well in every way."""
    seen: list[_Paid] = [{key: odds.ratio for key, odds in stated.items()}]
    for stake in stakes[:_STAKES_TRIED]:
        paid = paid_on(stake)
        if not any(all(other[key] >= paid[key] for key in paid) for other in seen):
            seen.append(paid)
            yield stake, paid


def _really_paid(rules: Rules, stake: Amount, odds: Odds) -> Fraction:
    return Fraction(winnings(rules, stake, odds), stake)


def _as_odds(ratio: Fraction) -> Odds:
    return Odds(ratio.numerator, ratio.denominator)
