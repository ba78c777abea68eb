"""What a dealer who holds nothing back would say and clear away, from what has happened so far.

It reads only the cards and the round's log, and none of the grading.
"""

from tables.blackjack.moves import Offer
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.steps import (
    CLOSE_BETS,
    Call,
    CloseOffer,
    Collect,
    OpenOffer,
    Outcome,
    Peek,
    Phrase,
    Settlement,
)
from trainer.seat.moves import Move, Verb, call
from trainer.seat.places import Place

POINTS = {rank: min(number, 10) for number, rank in enumerate("A23456789TJQK", 1)}
DEAD = {*Outcome, *PREMIUMS} - {Outcome.WIN, Outcome.LOSE, Outcome.PUSH}


def count(cards):
    low = sum(POINTS[card.rank] for card in cards)
    return low, low + 10 if low <= 11 and any(card.rank == "A" for card in cards) else low


def totals(place, cards, is_natural):
    low, high = count(cards)
    said = [f"{low}/{high}"] if low != high else []
    said += ["21"] * (high == 21) + [str(high)] * (low == high) + ["blackjack"] * is_natural
    return [Move(Verb.ANNOUNCE, place, words) for words in said if cards]


def true_calls(round):
    log, own = round.log, round.dealer
    has_peeked, is_shown = Peek() in log, len(own) > 1 and not round.hole_card_down
    has_blackjack = len(own) == 2 and count(own)[1] == 21
    knows = has_peeked or is_shown or (own and 1 < POINTS[own[0].rank] < 10)
    is_insurance_closed = CloseOffer(Offer.INSURANCE) in log
    pushes = round.rules.dealer_22 == "push" and count(own)[0] == 22
    is_true = {
        "place_your_bets": Call(Phrase.PLACE_YOUR_BETS) in log and CLOSE_BETS not in log,
        "no_more_bets": CLOSE_BETS in log,
        "insurance": OpenOffer(Offer.INSURANCE) in log and not is_insurance_closed,
        "insurance_closed": is_insurance_closed,
        "no_blackjack": knows and not has_blackjack,
        "dealer_blackjack": knows and has_blackjack,
        "dealer_busts": is_shown and count(own)[0] > 21 and not pushes,
        "dealer_pushes": is_shown and pushes,
        "void": round.is_void,
    }
    for offer in (Offer.EVEN_MONEY, Offer.EARLY_SURRENDER):
        is_true[offer] = OpenOffer(offer) in log and CloseOffer(offer) not in log
    if round.is_void:
        is_true["place_your_bets"] = False
    said = [call(name) for name, holds in is_true.items() if holds]
    said += totals(Place(0), own if is_shown else own[:1], is_shown and has_blackjack)
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            is_natural = (
                len(spot.hands) == 1 and len(hand.cards) == 2 and count(hand.cards)[1] == 21
            )
            said += totals(Place(spot.number, str(index)), hand.cards, is_natural)
    return said


def dead_hands(round):
    """Those that went out of play before the dealer's hand, and the one just settled."""
    settled = [step for step in round.settlements if step.wager == "hand"]
    last = round.log[-1] if round.log else None
    return [
        Move(Verb.COLLECT, Place(step.spot, str(step.hand)))
        for step in settled
        if (step.outcome in DEAD or (isinstance(last, Settlement) and step is last))
        and Collect(step.spot) not in round.log
        and not round.spot(step.spot).hands[step.hand].is_open
    ]


def may_say_or_clear(position):
    return [Move(Verb.CHECK_BETS), *true_calls(position.round), *dead_hands(position.round)]
