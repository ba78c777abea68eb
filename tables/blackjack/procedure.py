"""What is due now. Each stage of a round says what it still needs, and nothing once it is done."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice

from . import settling
from .cards import Total, total_of
from .moves import ActionChoice, BetsOpen, Offer
from .options import actions_for, is_asked, offer_to
from .round import Due, Hand, Round, Spot, Stage
from .rules import Rules
from .steps import (
    CLOSE_BETS,
    DEALER,
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    OpenOffer,
    Outcome,
    Peek,
    Phrase,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Step,
    Take,
    Void,
    VoidReason,
)

DueNow = tuple[Due, ...]

DEALER_STANDS_ON = 17


def dealer_must_draw(rules: Rules, total: Total) -> bool:
    if total.best == DEALER_STANDS_ON and total.is_soft:
        return rules.dealer_hits_soft_17
    return total.best < DEALER_STANDS_ON


def dealers_call(rules: Rules, total: Total) -> Total:
    """How the dealer calls their own hand, with a player's hand left to play against."""
    return total.as_called(is_last=not dealer_must_draw(rules, total))


def announcement(round: Round, spot: Spot, index: int) -> Announce:
    hand = spot.hands[index]
    is_last = not is_asked(round.rules, spot, hand)
    return Announce(spot.number, index, hand.total, hand.is_blackjack, is_last)


def dealers_announcement(round: Round) -> Announce:
    """Of the whole hand, so not for showing while the hole card is down."""
    total = total_of(round.dealer)
    open_hands = [hand for spot in round.spots for hand in spot.hands if hand.is_open]
    contested = any(not (hand.is_blackjack or hand.surrendered) for hand in open_hands)
    draws = contested and dealer_must_draw(round.rules, total)
    return Announce(DEALER, 0, total, round.dealer_has_blackjack, is_last=not draws)


def may_collect_early(round: Round, spot: Spot, index: int) -> bool:
    """Whether a hand's cards may go before their turn. Those still there at the end go in order."""
    hand, last = spot.hands[index], round.log[-1]
    if hand.is_open:
        return False
    is_just_settled = isinstance(last, Settlement) and last.spot == spot.number
    is_played_out = hand.outcome in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)
    return round.stage < Stage.CLEARING or is_just_settled or not is_played_out


def opening_deal(rules: Rules, spots: Iterable[int]) -> tuple[Deal, ...]:
    """The order of the deal, for these spots with a bet."""
    return _opening_deal(tuple(sorted(spots)), rules.has_hole_card)


@cache
def _opening_deal(spots: tuple[int, ...], has_hole_card: bool) -> tuple[Deal, ...]:
    to_spots = [Deal(spot) for spot in spots]
    hole_card = [Deal(DEALER, face_down=True)] if has_hole_card else []
    return (*to_spots, Deal(DEALER), *to_spots, *hole_card)


def _in_turn(round: Round, *steps: Step) -> DueNow:
    """The first of these steps that this stage has yet to make."""
    for step in steps:
        if not round.made_this_stage(step):
            return (step,)
    return ()


def _draw(round: Round, deal: Deal) -> DueNow:
    """The deal, or what the shoe needs before it can give a card."""
    shoe = round.shoe
    if shoe.is_empty:
        return (ShuffleDiscards() if shoe.discards else Void(VoidReason.OUT_OF_CARDS),)
    return (Burn() if shoe.to_burn else deal,)


def _announce(round: Round, spot: Spot, index: int) -> DueNow:
    hand = spot.hands[index]
    return () if hand.announced == len(hand.cards) else (announcement(round, spot, index),)


def _opening(round: Round) -> DueNow:
    return (Burn(),) if round.shoe.to_burn else _in_turn(round, Call(Phrase.PLACE_YOUR_BETS))


def _betting(round: Round) -> DueNow:
    if round.made_this_stage(CLOSE_BETS):
        return ()
    return (BetsOpen(), CLOSE_BETS) if round.spots else (BetsOpen(),)


def _dealing(round: Round) -> DueNow:
    dealt = len(round.dealer) + sum(len(spot.hands[0].cards) for spot in round.spots)
    to_come = opening_deal(round.rules, (spot.number for spot in round.spots))[dealt:]
    return _draw(round, to_come[0]) if to_come else ()


def _side_bets(round: Round) -> DueNow:
    for spot in reversed(round.spots):
        if spot.side_bets:
            return tuple(settling.side_bet(round, spot, bet) for bet in spot.side_bets)
    return ()


def _offer(offer: Offer, round: Round) -> DueNow:
    waiting = [choice for spot in round.spots if (choice := offer_to(round, spot, offer))]
    if not round.made_this_stage(OpenOffer(offer)):
        return (OpenOffer(offer),) if waiting else ()
    accepted = [step for spot in round.spots if (step := settling.accepted_offer(round, spot))]
    return (*accepted, *waiting) or _in_turn(round, CloseOffer(offer))


def _insurance_stakes(round: Round) -> DueNow:
    for spot in reversed(round.spots):
        if spot.insurance:
            return (settling.insurance(round, spot),)
    return ()


def _peek(round: Round) -> DueNow:
    if not round.rules.peeks_under(round.up_card):
        return ()
    if round.dealer_has_blackjack:
        return _in_turn(round, Peek())
    return _in_turn(round, Peek(), Call(Phrase.NO_BLACKJACK)) or _insurance_stakes(round)


def _blackjacks(round: Round) -> DueNow:
    if round.dealer_has_blackjack:
        return ()
    for spot in reversed(round.spots):
        hand = spot.hands[0]
        if not (hand.is_open and hand.is_blackjack):
            continue
        if call := _announce(round, spot, 0):
            return call
        if not round.is_unchecked:
            return (settling.blackjack(round, spot),)
    return ()


def _turn(round: Round, spot: Spot, index: int, hand: Hand) -> DueNow:
    if hand.awaits_card:
        return _draw(round, Deal(spot.number, index))
    if call := _announce(round, spot, index):
        return call
    if settlement := settling.at_once(round, spot, index):
        return (settlement,)
    options = actions_for(round, spot, hand)
    return (ActionChoice(spot.number, index, options),) if options else ()


def _players(round: Round) -> DueNow:
    if round.dealer_has_blackjack:
        return ()
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            if hand.is_open and not hand.stood and (due := _turn(round, spot, index, hand)):
                return due
    return ()


def _dealer(round: Round) -> DueNow:
    if round.hole_card_down:
        return (Reveal(),)
    if len(round.dealer) == 1:
        return _draw(round, Deal(DEALER)) if round.staked else ()
    own = dealers_announcement(round)
    if round.dealer_announced < len(round.dealer):
        return (own,)
    return () if own.is_last else _draw(round, Deal(DEALER))


def _settling(round: Round) -> DueNow:
    if insurance := _insurance_stakes(round):
        return insurance
    in_turn: Iterator[Settlement] = (
        settling.against_dealer(round, spot, index)
        for spot in reversed(round.spots)
        for index in reversed(range(len(spot.hands)))
        if spot.hands[index].is_open
    )
    if round.procedure.pay_order == "losers_first":
        in_turn = iter(sorted(in_turn, key=lambda step: not isinstance(step, Take)))
    return tuple(islice(in_turn, 1))


def _refunding(round: Round) -> DueNow:
    return tuple(step for spot in reversed(round.spots) for step in settling.refunds(spot))


def _clearing(round: Round) -> DueNow:
    steps: list[Step] = [
        Collect(spot.number) for spot in reversed(round.spots) if spot.hands[0].cards
    ]
    if round.dealer:
        steps.append(Collect(DEALER))
    if round.shoe.cut_card_is_out:
        steps.append(Shuffle())
    return _in_turn(round, *steps)


STAGES: dict[Stage, Callable[[Round], DueNow]] = {
    Stage.OPENING: _opening,
    Stage.BETTING: _betting,
    Stage.DEALING: _dealing,
    Stage.SIDE_BETS: _side_bets,
    Stage.EARLY_SURRENDER: partial(_offer, Offer.EARLY_SURRENDER),
    Stage.EVEN_MONEY: partial(_offer, Offer.EVEN_MONEY),
    Stage.INSURANCE: partial(_offer, Offer.INSURANCE),
    Stage.PEEK: _peek,
    Stage.BLACKJACKS: _blackjacks,
    Stage.PLAYERS: _players,
    Stage.DEALER: _dealer,
    Stage.SETTLING: _settling,
    Stage.REFUNDING: _refunding,
    Stage.CLEARING: _clearing,
}
