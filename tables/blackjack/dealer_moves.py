"""Check a dealer's step against what is due, and make it."""

from typing import assert_never

from .errors import IllegalError, Problem
from .round import Round, Stage
from .steps import (
    DEALER,
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    FeedShuffler,
    OpenOffer,
    Peek,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Step,
    Void,
    VoidReason,
    Wager,
)


def make_step(round: Round, step: Step) -> tuple[Round, Step]:
    """The changed round, and the step as the log keeps it: with the card that it showed."""
    if step not in round.due and not _calls_off(round, step):
        raise IllegalError(Problem.STEP_NOT_DUE)
    match step:
        case Deal():
            return _deal(round, step)
        case Reveal():
            return round._replace(hole_card_down=False), Reveal(round.dealer[1])
        case Announce():
            round = _announce(round, step)
        case Settlement():
            round = _settle(round, step)
        case Burn():
            round = round._replace(shoe=round.shoe.burn_one())
        case ShuffleDiscards():
            round = round._replace(shoe=round.shoe.refill())
        case Void():
            round = round._replace(is_void=True, stage=Stage.REFUNDING)
        case Call() | OpenOffer() | CloseOffer() | Peek() | Collect() | Shuffle() | FeedShuffler():
            pass  # The log is all the record that these need.
        case _:
            assert_never(step)
    return round, step


def _calls_off(round: Round, step: Step) -> bool:
    """A round can be called off at any point before its stakes are all back or settled."""
    return step == Void(VoidReason.CALLED_OFF) and round.stage < Stage.REFUNDING


def _deal(round: Round, deal: Deal) -> tuple[Round, Deal]:
    card, shoe = round.shoe.draw()
    if deal.spot == DEALER:
        dealer = (*round.dealer, card)
        round = round._replace(shoe=shoe, dealer=dealer, hole_card_down=deal.face_down)
    else:
        spot = round.spot(deal.spot)
        hand = spot.hands[deal.hand]
        hand = hand._replace(cards=(*hand.cards, card), awaits_card=False)
        round = round._replace(shoe=shoe).with_spot(spot.with_hand(deal.hand, hand))
    return round, Deal(deal.spot, deal.hand, deal.face_down, card)


def _announce(round: Round, step: Announce) -> Round:
    if step.spot == DEALER:
        return round._replace(dealer_announced=len(round.dealer))
    spot = round.spot(step.spot)
    hand = spot.hands[step.hand]
    return round.with_spot(spot.with_hand(step.hand, hand._replace(announced=len(hand.cards))))


def _settle(round: Round, step: Settlement) -> Round:
    spot = round.spot(step.spot)
    bettor = spot.bettor(step.bettor)
    bettor = bettor._replace(net=bettor.net + step.net)
    if step.wager is Wager.HAND:
        hand = spot.hands[step.hand]
        settled = hand.stake_of(step.bettor)._replace(outcome=step.outcome)
        spot = spot.with_hand(step.hand, hand.with_stake(settled))
    elif step.wager is Wager.INSURANCE:
        bettor = bettor._replace(insurance=0)
    else:
        left = {bet: stake for bet, stake in bettor.side_bets.items() if bet != step.wager}
        bettor = bettor._replace(side_bets=left)
    return round.with_spot(spot.with_bettor(bettor))
