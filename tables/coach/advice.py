"""Advice for a player, reckoned from a fresh shoe: it knows no more than they do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import (
    Act,
    Action,
    ActionChoice,
    Answer,
    Choice,
    Follow,
    FollowChoice,
    Following,
    OfferChoice,
    StakeRange,
)
from tables.blackjack.round import Round, Spot
from tables.houserules.analysis.analyses import strategy_of
from tables.live.inputs import BY_CLOCK, Maker
from tables.live.played import Played
from tables.odds.strategy import Decision, Strategy
from tables.wallets.ledger import balance_before


@dataclass(frozen=True)
class CostlyChoice:
    """`cost` is what the choice gives up on average, whatever the cards then did."""

    cards: tuple[Card, ...]
    up_card: Card
    chosen: Decision
    best: Decision
    cost: Amount
    by_clock: bool


def _stake(choice: Choice, move: Decision) -> StakeRange | None:
    if isinstance(choice, ActionChoice):
        return choice.options[move.action] if isinstance(move, Act) else None
    if isinstance(choice, FollowChoice):
        return choice.options[move.answer] if isinstance(move, Follow) else None
    return choice.stake if isinstance(move, Answer) and move.accept else None


def _worths(strategy: Strategy, round: Round, choice: Choice) -> dict[Decision, Fraction]:
    spot = round.spot(choice.spot)
    values, bet = strategy.values(round.up_card, spot, choice), spot.bettor(choice.bettor).bet
    return {move: Fraction(value) * bet for move, value in values.items()}


def _covered(worths: dict[Decision, Fraction], choice: Choice, balance: Amount) -> list[Decision]:
    """The moves that the balance pays for in full, best first."""
    moves = [
        move for move in worths if not (stake := _stake(choice, move)) or stake.most <= balance
    ]
    return sorted(moves, key=worths.__getitem__, reverse=True)


def advise(played: Played, user_id: int, balance: Amount) -> dict[Decision, Amount]:
    """The average gain of each move open to the player now, best first. Empty if not asked."""
    own = played.places_of(user_id)
    choice = next((c for c in played.round.choices if (c.spot, c.bettor) in own), None)
    if choice is None:
        return {}
    worths = _worths(strategy_of(played.stored.rules), played.round, choice)
    return {move: round(worths[move]) for move in _covered(worths, choice, balance)}


def _decisions(played: Played, user_id: int) -> Iterator[tuple[Round, Decision, datetime, Maker]]:
    own, before = played.places_of(user_id), Played.start(played.stored)
    for made in played.inputs.values():
        if isinstance(made.move, Decision) and (made.move.spot, made.move.bettor) in own:
            yield before.round, made.move, made.at, made.by
        before = before.then(made)


def _cards_in_question(spot: Spot, choice: Choice) -> tuple[Card, ...]:
    if isinstance(choice, OfferChoice):
        return spot.hands[0].cards
    is_just_split = isinstance(choice, FollowChoice) and choice.action is Action.SPLIT
    second = spot.hands[choice.hand + 1].cards if is_just_split else ()
    return spot.hands[choice.hand].cards + second


def _may_be_forced(move: Decision) -> bool:
    return (
        move.answer is Following.DECLINE if isinstance(move, Follow) else isinstance(move, Answer)
    )


def review(played: Played, user_id: int) -> list[CostlyChoice] | None:
    """A finished round's mistakes, or None if there is nothing to fault or to praise."""
    decisions = list(_decisions(played, user_id))
    if not decisions:
        return None
    strategy, mistakes = strategy_of(played.stored.rules), []
    for before, chosen, at, by in decisions:
        choice = next(
            c for c in before.choices if (c.spot, c.bettor) == (chosen.spot, chosen.bettor)
        )
        spot, worths = before.spot(choice.spot), _worths(strategy, before, choice)
        worth = worths[in_full := replace(chosen, amount=None)]
        if chosen.amount is not None and (stake := _stake(choice, in_full)):
            if isinstance(choice, OfferChoice):
                worth *= Fraction(chosen.amount, stake.most)
            elif chosen.amount < stake.most:
                bet = spot.bettor(choice.bettor).bet
                worth = bet * Fraction(
                    strategy.double_for(
                        before.up_card, spot, choice.hand, chosen.amount / bet, choice.bettor
                    )
                )
        # A double or split that the wallet could not cover was no option.
        best = _covered(worths, choice, balance_before(user_id, at))[0]
        if (cost := round(worths[best] - worth)) > 0:
            cards = _cards_in_question(spot, choice)
            mistakes.append(CostlyChoice(cards, before.up_card, chosen, best, cost, by == BY_CLOCK))
    # What the clock got right is no credit to the player, nor is a hand that stood when they left.
    # Insurance, or an owner's double, that they could not pay for was never theirs to decide.
    makers = {by for _, move, _, by in decisions if by == BY_CLOCK or not _may_be_forced(move)}
    was_their_own = makers <= {user_id} and any(by == user_id for *_, by in decisions)
    return mistakes if mistakes or was_their_own else None
