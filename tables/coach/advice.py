"""Advice for a player, reckoned from a fresh shoe: it knows no more than they do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, ActionChoice, Answer, Choice, OfferChoice, StakeRange
from tables.blackjack.round import Hand, Round
from tables.houserules.analysis.analyses import strategy_of
from tables.live.inputs import BY_CLOCK, Maker
from tables.live.played import Played
from tables.odds.strategy import Strategy
from tables.wallets.ledger import balance_before

Decision = Act | Answer


@dataclass(frozen=True)
class CostlyChoice:
    """`cost` is what the choice gives up on average, whatever the cards then did."""

    hand: Hand
    up_card: Card
    chosen: Decision
    best: Decision
    cost: Amount
    by_clock: bool


def _stake(choice: Choice, move: Decision) -> StakeRange | None:
    if isinstance(choice, ActionChoice):
        return choice.options[move.action] if isinstance(move, Act) else None
    return choice.stake if isinstance(move, Answer) and move.accept else None


def _worths(strategy: Strategy, round: Round, choice: Choice) -> dict[Decision, Fraction]:
    spot = round.spot(choice.spot)
    values = strategy.values(round.up_card, spot, choice)
    return {move: Fraction(value) * spot.bet for move, value in values.items()}


def _covered(worths: dict[Decision, Fraction], choice: Choice, balance: Amount) -> list[Decision]:
    """The moves that the balance pays for in full, best first."""
    moves = [
        move for move in worths if not (stake := _stake(choice, move)) or stake.most <= balance
    ]
    return sorted(moves, key=worths.__getitem__, reverse=True)


def advise(played: Played, user_id: int, balance: Amount) -> dict[Decision, Amount]:
    """The average gain of each move open to the player now, best first. Empty if not asked."""
    owners = played.owners
    choice = next((c for c in played.round.choices if owners[c.spot] == user_id), None)
    if choice is None:
        return {}
    worths = _worths(strategy_of(played.stored.rules), played.round, choice)
    return {move: round(worths[move]) for move in _covered(worths, choice, balance)}


def _decisions(played: Played, user_id: int) -> Iterator[tuple[Round, Decision, datetime, Maker]]:
    owners, before = played.owners, Played.start(played.stored)
    for made in played.inputs.values():
        if isinstance(made.move, Act | Answer) and owners[made.move.spot] == user_id:
            yield before.round, made.move, made.at, made.by
        before = before.then(made)


def review(played: Played, user_id: int) -> list[CostlyChoice] | None:
    """A finished round's mistakes, or None if there is nothing to fault or to praise."""
    decisions = list(_decisions(played, user_id))
    if not decisions:
        return None
    strategy, mistakes = strategy_of(played.stored.rules), []
    for before, chosen, at, by in decisions:
        choice = next(choice for choice in before.choices if choice.spot == chosen.spot)
        spot, worths = before.spot(choice.spot), _worths(strategy, before, choice)
        worth = worths[in_full := replace(chosen, amount=None)]
        if chosen.amount is not None and (stake := _stake(choice, in_full)):
            if isinstance(choice, OfferChoice):
                worth *= Fraction(chosen.amount, stake.most)
            elif chosen.amount < stake.most:
                added = chosen.amount / spot.bet
                worth = spot.bet * Fraction(
                    strategy.double_for(before.up_card, spot, choice.hand, added)
                )
        # A double or split that the wallet could not cover was no option.
        best = _covered(worths, choice, balance_before(user_id, at))[0]
        if (cost := round(worths[best] - worth)) > 0:
            hand = spot.hands[choice.hand if isinstance(choice, ActionChoice) else 0]
            mistakes.append(CostlyChoice(hand, before.up_card, chosen, best, cost, by == BY_CLOCK))
    # What the clock got right is no credit to the player, nor is a hand that stood when they left.
    # Insurance that they could not pay for was never theirs to decide.
    makers = {by for _, move, _, by in decisions if by == BY_CLOCK or isinstance(move, Act)}
    was_their_own = makers <= {user_id} and any(by == user_id for *_, by in decisions)
    return mistakes if mistakes or was_their_own else None
