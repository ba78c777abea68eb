"""What is due now. Each stage of a round says what it still needs, and nothing once it is done."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice

from . import settling
from .cards import Total, total_of
from .moves import ActionChoice, BetsOpen, Offer
from .options import actions_for, is_asked, is_offered_against, offer_to, question_for
from .round import Due, Hand, Round, Spot, Stage
from .rules import Rules
from .side_bets.bets import LooksAt
from .steps import (
    CLOSE_BETS,
    DEALER,
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    FeedShuffler,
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
    draws = _is_contested(round) and dealer_must_draw(round.rules, total)
    pushes = settling.dealer_pushes(round.rules, total)
    return Announce(DEALER, 0, total, round.dealer_has_blackjack, not draws, pushes)


def has_a_live_hand(round: Round) -> bool:
    """Whether some hand's result hangs on the cards that the dealer may draw."""
    hands = (hand for spot in round.spots for hand in spot.hands if hand.is_open)
    return any(not (hand.is_blackjack or hand.surrendered or hand.total.is_bust) for hand in hands)


def _is_contested(round: Round) -> bool:
    staked = (name for spot in round.spots for each in spot.bettors for name in each.side_bets)
    bets = (round.rules.side_bets[name] for name in staked)
    return has_a_live_hand(round) or any(bet.cards is LooksAt.DEALER for bet in bets)


def may_collect_early(round: Round, spot: Spot, index: int) -> bool:
    """Whether a hand's cards may go before their turn. Those still there at the end go in order."""
    hand, last = spot.hands[index], round.log[-1]
    if hand.is_open:
        return False
    is_just_settled = isinstance(last, Settlement) and last.spot == spot.number
    played_out = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)
    is_played_out = any(stake.outcome in played_out for stake in hand.stakes)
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
    is_last_call = round.stage is Stage.SETTLING
    for spot in reversed(round.spots):
        for bettor in spot.bettors:
            if due := tuple(
                settling.side_bet(round, spot, name, bettor.number)
                for name in bettor.side_bets
                if is_last_call or not settling.side_bet_waits(round, spot, name)
            ):
                return due
    return ()


def _offer(offer: Offer, round: Round) -> DueNow:
    if not is_offered_against(round.rules, offer, round.up_card):
        return ()
    waiting = [
        choice
        for spot in round.spots
        for bettor in spot.bettors
        if (choice := offer_to(round, spot, offer, bettor.number))
    ]
    if not round.made_this_stage(OpenOffer(offer)):
        return (OpenOffer(offer),) if waiting else ()
    accepted = [step for spot in round.spots if (step := settling.accepted_offer(round, spot))]
    return (*accepted, *waiting) or _in_turn(round, CloseOffer(offer))


def _insurance_stakes(round: Round) -> DueNow:
    for spot in reversed(round.spots):
        for bettor in spot.bettors:
            if bettor.insurance:
                return (settling.insurance(round, spot, bettor.number),)
    return ()


def _peek(round: Round) -> DueNow:
    if not round.rules.peeks_under(round.up_card):
        return ()
    if round.dealer_has_blackjack:
        return _in_turn(round, Peek())
    return _in_turn(round, Peek(), Call(Phrase.NO_BLACKJACK)) or _insurance_stakes(round)


def _sure_blackjacks(round: Round) -> DueNow:
    return _call_blackjacks(round, and_pay=True) if round.rules.blackjack_always_wins else ()


def _blackjacks(round: Round) -> DueNow:
    if round.peek_finds_blackjack:
        return ()
    return _call_blackjacks(round, and_pay=not round.is_unchecked)


def _call_blackjacks(round: Round, *, and_pay: bool) -> DueNow:
    for spot in reversed(round.spots):
        hand = spot.hands[0]
        if not (hand.is_open and hand.is_blackjack):
            continue
        if call := _announce(round, spot, 0):
            return call
        if and_pay:
            return (settling.blackjack(round, spot, hand.open_stakes[0].bettor),)
    return ()


def _turn(round: Round, spot: Spot, index: int, hand: Hand) -> DueNow:
    if hand.to_ask:
        return tuple(question_for(round.rules, spot, index, backer) for backer in hand.to_ask)
    if hand.awaits_card:
        return _draw(round, Deal(spot.number, index))
    if call := _announce(round, spot, index):
        return call
    if settlement := settling.at_once(round, spot, index, hand.open_stakes[0].bettor):
        return (settlement,)
    options = actions_for(round, spot, hand)
    return (ActionChoice(spot.number, index, options),) if options else ()


def _players(round: Round) -> DueNow:
    if round.peek_finds_blackjack:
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
    if beside := _insurance_stakes(round) or _side_bets(round):
        return beside
    in_turn: Iterator[Settlement] = (
        settling.against_dealer(round, spot, index, stake.bettor)
        for spot in reversed(round.spots)
        for index in reversed(range(len(spot.hands)))
        for stake in spot.hands[index].open_stakes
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
        steps.append(FeedShuffler() if round.shoe.is_continuous else Shuffle())
    return _in_turn(round, *steps)


STAGES: dict[Stage, Callable[[Round], DueNow]] = {
    Stage.OPENING: _opening,
    Stage.BETTING: _betting,
    Stage.DEALING: _dealing,
    Stage.SIDE_BETS: _side_bets,
    Stage.SURE_BLACKJACKS: _sure_blackjacks,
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
