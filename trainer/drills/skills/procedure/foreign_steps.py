"""Steps that would be right at most houses, and are wrong under one of this house's rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tables.blackjack import settling
from tables.blackjack.cards import total_of
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import EVENS
from tables.blackjack.moves import OWNER, ActionChoice, FollowChoice, Offer
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.side_bets.bets import LooksAt
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Burn,
    Call,
    Collect,
    Deal,
    FeedShuffler,
    OpenOffer,
    Outcome,
    Pay,
    Peek,
    Phrase,
    Return,
    Settlement,
    Shuffle,
    Take,
    Wager,
)
from trainer.drills.exhibits.rule_notes import some_busts_wait

from .mistakes import StepMistake

Wrong = Iterator[tuple[Due, StepMistake]]


class OwnRule(NamedTuple):
    """`slips` is given the round, and the steps that are due or come in the same breath."""

    applies_to: Callable[[House], bool]
    slips: Callable[[Round, Sequence[Due]], Wrong]


def paying(spot: int, hand: int = 0, wager: str = Wager.HAND, bettor: int = OWNER) -> Pay:
    return Pay(spot, wager, hand, 0, Outcome.WIN, 0, EVENS, bettor=bettor)


def taking(spot: int, hand: int = 0, wager: str = Wager.HAND, bettor: int = OWNER) -> Take:
    return Take(spot, wager, hand, 0, Outcome.LOSE, 0, bettor=bettor)


def _has_just_begun(round: Round) -> bool:
    return round.stage_began == len(round.log)


def _backers_asked(round: Round, dues: Sequence[Due]) -> Wrong:
    if isinstance(due := dues[0], FollowChoice):
        yield Deal(due.spot, due.hand), StepMistake.BACKERS_NOT_ASKED


def _backers(round: Round, dues: Sequence[Due]) -> Wrong:
    due = dues[0]
    if not isinstance(due, Settlement) or due.wager is not Wager.HAND:
        return
    if due.bettor != OWNER:
        yield Collect(due.spot), StepMistake.BACKER_PASSED_OVER
        return
    for stake in round.spot(due.spot).hands[due.hand].open_stakes[1:2]:
        yield replace(due, bettor=stake.bettor), StepMistake.BACKER_BEFORE_OWNER


def _waiting_side_bets(round: Round, dues: Sequence[Due]) -> Wrong:
    if round.stage < Stage.SIDE_BETS:
        return
    staked = [(spot, name) for spot in reversed(round.spots) for name in spot.owner.side_bets]
    waiting = [(spot, name) for spot, name in staked if settling.side_bet_waits(round, spot, name)]
    for spot, name in waiting[:1]:
        is_on_dealer = round.rules.side_bets[name].cards is LooksAt.DEALER
        if round.stage <= Stage.PLAYERS and _has_just_begun(round) and Peek() not in round.log:
            yield taking(spot.number, wager=name), StepMistake.SIDE_BET_WAITS
            yield paying(spot.number, wager=name), StepMistake.SIDE_BET_WAITS
        elif is_on_dealer and dues[0] == Deal(DEALER):
            yield taking(spot.number, wager=name), StepMistake.SIDE_BET_WAITS
        elif round.stage is Stage.SETTLING and not any(
            each.owner.insurance for each in round.spots
        ):
            yield Collect(spot.number), StepMistake.SIDE_BET_FORGOTTEN


def _no_peek(round: Round, dues: Sequence[Due]) -> Wrong:
    is_about_to_play = Stage.PEEK < round.stage <= Stage.PLAYERS and _has_just_begun(round)
    if is_about_to_play and round.hole_card_down and round.is_unchecked:
        yield Peek(), StepMistake.UNCHECKED_CARD_PEEKED


def _sure_blackjacks(round: Round, dues: Sequence[Due]) -> Wrong:
    if round.stage is not Stage.SURE_BLACKJACKS or not round.ace_or_ten_up:
        return
    mistake = StepMistake.SURE_BLACKJACK_LEFT
    if round.rules.peeks_under(round.up_card):
        yield Peek(), mistake
    if round.up_card.is_ace:
        yield OpenOffer(Offer.EVEN_MONEY), mistake
    for spot in [spot for spot in round.spots if not spot.hands[0].is_blackjack][:1]:
        yield ActionChoice(spot.number, 0, {}), mistake


def _even_money_against_ten(round: Round, dues: Sequence[Due]) -> Wrong:
    if dues[0] != OpenOffer(Offer.EVEN_MONEY) or round.up_card.is_ace:
        return
    if round.rules.peeks_under(round.up_card):
        yield Peek(), StepMistake.EVEN_MONEY_NOT_OFFERED
    for spot in [spot for spot in round.spots if not spot.hands[0].is_blackjack][:1]:
        yield ActionChoice(spot.number, 0, {}), StepMistake.EVEN_MONEY_NOT_OFFERED
    if not round.rules.has_hole_card:
        yield Deal(DEALER), StepMistake.EVEN_MONEY_NOT_OFFERED


def _waiting_bust(round: Round, dues: Sequence[Due]) -> Wrong:
    last = round.log[-1] if round.log else None
    if not isinstance(last, Announce) or last.spot == DEALER or not round.is_unchecked:
        return
    hand = round.spot(last.spot).hands[last.hand]
    if hand.total.is_bust and settling.bust_can_wait(round.rules, hand):
        yield taking(last.spot, last.hand), StepMistake.BUST_WAITS


def _dealer_22(round: Round, dues: Sequence[Due]) -> Wrong:
    if round.hole_card_down or not settling.dealer_pushes(round.rules, total_of(round.dealer)):
        return
    for due in dues:
        if isinstance(due, Announce) and due.pushes:
            yield replace(due, pushes=False), StepMistake.CALLED_22_BUST
        if isinstance(due, Return):
            yield paying(due.spot, due.hand, bettor=due.bettor), StepMistake.PAID_ON_22


def _shuffler(round: Round, dues: Sequence[Due]) -> Wrong:
    if dues[0] == FeedShuffler():
        yield Call(Phrase.PLACE_YOUR_BETS), StepMistake.SHUFFLER_NOT_FED
        yield Shuffle(), StepMistake.SHUFFLED_BY_HAND
    elif round.shoe.is_continuous and round.stage is Stage.OPENING and not round.shoe.to_burn:
        yield Burn(), StepMistake.BURN_WITH_SHUFFLER
        yield Shuffle(), StepMistake.SHUFFLED_BY_HAND


def _relief(round: Round, dues: Sequence[Due]) -> Wrong:
    # The burn after a shuffle is the house's whole `burn`, which a relief's shoe does not have.
    if dues[0] == Burn() and not round.shoe.burn:
        yield Call(Phrase.PLACE_YOUR_BETS), StepMistake.RELIEF_BURN_MISSED


# By the kind of question that brings each up.
OWN_RULES = {
    "backers_asked": OwnRule(lambda house: house.rules.bettors_per_spot > 1, _backers_asked),
    "backers": OwnRule(lambda house: house.rules.bettors_per_spot > 1, _backers),
    "waiting_side_bets": OwnRule(
        lambda house: any(bet.can_wait for bet in house.rules.side_bets.values()),
        _waiting_side_bets,
    ),
    "no_peek": OwnRule(
        lambda house: house.rules.has_hole_card and not house.rules.always_peeks, _no_peek
    ),
    "sure_blackjacks": OwnRule(lambda house: house.rules.blackjack_always_wins, _sure_blackjacks),
    "even_money_ten": OwnRule(
        lambda house: house.rules.even_money_against_ten and makes_offer(house, Offer.EVEN_MONEY),
        _even_money_against_ten,
    ),
    "waiting_bust": OwnRule(lambda house: some_busts_wait(house.rules), _waiting_bust),
    "dealer_22": OwnRule(lambda house: house.rules.dealer_22 == "push", _dealer_22),
    "shuffler": OwnRule(lambda house: house.shuffler == "continuous", _shuffler),
    "relief": OwnRule(lambda house: house.procedure.burn_at_relief, _relief),
}
