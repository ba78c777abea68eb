"""What a dealer may do though it is not due: say what is true, and clear away dead hands."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.moves import Action, ActionChoice, Offer, Withdraw
from tables.blackjack.procedure import announcement, dealers_announcement, may_collect_early
from tables.blackjack.round import Round, Stage
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import (
    DEALER,
    Announce,
    CloseOffer,
    Collect,
    OpenOffer,
    Peek,
    Shuffle,
    ShuffleDiscards,
)
from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.step_words import StepWords

from .duties import Duty, announcing, duty_of
from .grading import goes_past_the_incident
from .move_words import instruction_for
from .moves import FLOOR, Move, Verb, call
from .places import HAND_PARTS, Place
from .position import Position

_HARD_12 = (12, 12)


def may_be_done_early(position: Position, move: Move) -> bool:
    """Whether the move does a duty that has yet to fall due: a first total, or a dead hand."""
    if goes_past_the_incident(position, move):
        return False
    if move.verb is Verb.COLLECT:
        return _may_collect(position, move)
    to_come = (duty for duty in _totals_to_come(position) if not position.is_automatic(duty))
    return any(move in duty.moves for duty in to_come)


def early_duty(position: Position, move: Move) -> Duty:
    """The one that such a move does."""
    round, place = position.round, move.place or Place(DEALER)
    if move.verb is not Verb.COLLECT:
        is_own = place.spot == DEALER
        step = (
            dealers_announcement(round)
            if is_own
            else announcement(round, round.spot(place.spot), 0)
        )
        return duty_of(position.house, round, step)
    hands = round.spot(place.spot).hands
    parts = [] if any(hand.is_open for hand in hands) else HAND_PARTS[: len(hands)]

    def words() -> StepWords:
        why = _("The cards of a hand that is settled may be collected at once.")
        return StepWords(instruction_for(position.house, move), "", why)

    whole_spot = (Move(Verb.COLLECT, Place(place.spot, part)) for part in parts)
    return Duty((move, *whole_spot), MistakeClass.PROCEDURE, words)


def is_beside_a_routine(position: Position, move: Move) -> bool:
    """For a move that does no duty: talk during a routine, or a step that is done and gone."""
    routine = position.routine
    if move.verb is Verb.ROUTINE:
        return routine is None or move.words not in routine.left
    return routine is not None and (move.is_spoken or move in (call(FLOOR), Move(Verb.SHUFFLE)))


def is_harmless(position: Position, move: Move) -> bool:
    """For a move that does no duty: whether it is no mistake either."""
    if goes_past_the_incident(position, move):
        return False
    match move.verb:
        case Verb.CHECK_BETS:
            return True
        case Verb.COLLECT:
            return not _has_cards(position, move.place)
        case Verb.ANNOUNCE | Verb.CALL:
            return is_true(position, move)
    return False


def is_true(position: Position, move: Move) -> bool:
    """For a total or a call."""
    if move.verb is Verb.ANNOUNCE:
        return _is_true_total(position, move)
    is_repeated = bool(position.made) and position.made[-1].move == move
    return is_repeated or move.words in _true_calls(position)


def knows_of_blackjack(round: Round) -> bool:
    """Whether the dealer can tell if they have one."""
    is_shown = len(round.dealer) > 1 and not round.hole_card_down
    return is_shown or _has_peeked(round) or bool(round.dealer and not round.ace_or_ten_up)


def _totals_to_come(position: Position) -> Iterator[Duty]:
    round = position.round
    if _has_peeked(round) and round.dealer_has_blackjack and round.hole_card_down:
        if Place(DEALER) not in position.called:
            yield duty_of(position.house, round, dealers_announcement(round))
    elif round.stage <= Stage.PLAYERS:
        for spot in round.spots:
            hand = spot.hands[0]
            is_new = hand.is_open and len(hand.cards) == 2 and not (hand.announced or hand.is_split)
            # A real player is asked only when the total is called in their turn.
            may_count = position.plan or hand.is_blackjack
            if is_new and may_count and Place(spot.number) not in position.called:
                yield duty_of(position.house, round, announcement(round, spot, 0))


def _has_cards(position: Position, place: Place | None) -> bool:
    round = position.round
    if place is None or place in position.cleared or Collect(place.spot) in round.log:
        return False
    if place.spot == DEALER:
        return bool(round.dealer)
    hands = round.spot(place.spot).hands if round.has_bet(place.spot) else ()
    return any(
        hand.cards for part, hand in zip(HAND_PARTS, hands, strict=False) if part == place.part
    )


def _may_collect(position: Position, move: Move) -> bool:
    round, place = position.round, move.place
    if place is None or place.spot == DEALER or not _has_cards(position, place):
        return False
    return may_collect_early(round, round.spot(place.spot), int(place.part))


def _has_peeked(round: Round) -> bool:
    return Peek() in round.log


def _is_true_total(position: Position, move: Move) -> bool:
    """In its turn a soft hand must be called both ways. At any other time its best will do."""
    for step in totals_known(position):
        if Place(step.spot, str(step.hand)) != move.place:
            continue
        is_due = any(duty.name == Move(Verb.ANNOUNCE, move.place) for duty in position.duties)
        if move in announcing(step) or move.words == step.total.written:
            return True
        if move.words == str(step.total.best) and (step.blackjack or not is_due):
            return True
    return False


def totals_known(position: Position) -> Iterator[Announce]:
    round, last = position.round, position.last_action
    if round.hole_card_down:
        yield Announce(DEALER, 0, total_of(round.dealer[:1]))
    is_known = not round.hole_card_down or (_has_peeked(round) and round.dealer_has_blackjack)
    if round.dealer and is_known:
        yield Announce(DEALER, 0, total_of(round.dealer), round.dealer_has_blackjack)
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            if hand.cards:
                yield Announce(spot.number, index, hand.total, hand.is_blackjack)
    # A player may split as soon as the pair is called. It is still that pair until the next card.
    if last and last.action is Action.SPLIT:
        pair = next(step for step in reversed(round.log) if isinstance(step, Announce))
        yield from (pair, replace(pair, hand=pair.hand + 1))


def _true_calls(position: Position) -> set[str]:
    round, log = position.round, position.round.log
    is_shown = len(round.dealer) > 1 and not round.hole_card_down
    is_known = knows_of_blackjack(round)
    are_offers_open = round.stage <= Stage.PEEK and not _has_peeked(round)
    is_insurance_closed = CloseOffer(Offer.INSURANCE) in log
    # The last bet may have been taken back as the dealer spoke.
    was_taken_back = not round.spots and any(isinstance(move, Withdraw) for move in log)
    is_22_a_push = is_shown and dealer_pushes(round.rules, total_of(round.dealer))
    truths = {
        "place_your_bets": round.stage is Stage.BETTING,
        "no_more_bets": round.stage > Stage.BETTING or was_taken_back,
        "early_surrender": _is_surrender_at_issue(round)
        or (are_offers_open and OpenOffer(Offer.EARLY_SURRENDER) in log),
        "even_money": are_offers_open and OpenOffer(Offer.EVEN_MONEY) in log,
        "insurance": OpenOffer(Offer.INSURANCE) in log and not is_insurance_closed,
        "insurance_closed": is_insurance_closed,
        "no_blackjack": is_known and not round.dealer_has_blackjack,
        "dealer_blackjack": is_known and round.dealer_has_blackjack,
        "dealer_busts": is_shown and total_of(round.dealer).is_bust and not is_22_a_push,
        "dealer_pushes": is_22_a_push,
        "void": round.is_void,
        FloorCall.BUY_IN: _is_exchanging(position, FloorCall.BUY_IN),
        FloorCall.COLOR_UP: _is_exchanging(position, FloorCall.COLOR_UP),
        FLOOR: _has_cause_for_the_floor(position),
    }
    return {name for name, holds in truths.items() if holds}


def _is_surrender_at_issue(round: Round) -> bool:
    """A player may ask for it now, or has asked and not been settled."""
    asked = (choice for choice in round.choices if isinstance(choice, ActionChoice))
    has_asked = any(spot.hands[0].surrendered and spot.hands[0].is_open for spot in round.spots)
    return has_asked or any(Action.SURRENDER in choice.options for choice in asked)


def _is_exchanging(position: Position, name: FloorCall) -> bool:
    return position.planted is not None and position.remedy[0].move == call(name)


def _has_cause_for_the_floor(position: Position) -> bool:
    """An incident, or one of the occasions on which houses have the dealer call the floor."""
    round = position.round
    if position.planted or (position.made and position.made[-1].duty.incident):
        return True
    bets = (bettor.bet for spot in round.spots for bettor in spot.bettors)
    if round.stage <= Stage.DEALING and position.house.limits.most in bets:
        return True
    if any(isinstance(due, Shuffle | ShuffleDiscards) for due in round.due):
        return True
    last = position.last_action
    if not (last and last.action is Action.DOUBLE):
        return False
    spot = round.spot(last.spot)
    hand = next(hand for hand in spot.hands if hand.doubled and hand.awaits_card)
    staked = ((stake.amount, spot.bettor(stake.bettor).bet) for stake in hand.stakes)
    return hand.total == _HARD_12 or any(bet < amount < 2 * bet for amount, bet in staked)
