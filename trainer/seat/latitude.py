"""What a dealer may do though it is not due: say what is true, and clear away dead hands."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.moves import Act, Action, ActionChoice, Offer, Withdraw
from tables.blackjack.procedure import announcement, dealers_announcement, may_collect_early
from tables.blackjack.round import Round, Stage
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
from trainer.dealing.step_words import StepWords

from .duties import Duty, Fault, announcing, duty_of
from .grading import goes_past_the_incident
from .move_words import instruction_for
from .moves import FLOOR, HANDS, Move, Place, Verb, call
from .table import Table

_HARD_12 = (12, 12)


def may_be_done_early(table: Table, move: Move) -> bool:
    """Whether the move does a duty that has yet to fall due: a first total, or a dead hand."""
    if goes_past_the_incident(table, move):
        return False
    if move.verb is Verb.COLLECT:
        return _may_collect(table, move)
    return any(move in duty.moves for duty in _totals_to_come(table))


def early_duty(table: Table, move: Move) -> Duty:
    """The one that such a move does."""
    round, place = table.round, move.place or Place(DEALER)
    if move.verb is not Verb.COLLECT:
        is_own = place.spot == DEALER
        step = (
            dealers_announcement(round)
            if is_own
            else announcement(round, round.spot(place.spot), 0)
        )
        return duty_of(table.house, round, step)
    hands = round.spot(place.spot).hands
    parts = [] if any(hand.is_open for hand in hands) else HANDS[: len(hands)]

    def words() -> StepWords:
        why = _("The cards of a hand that is settled may be collected at once.")
        return StepWords(instruction_for(table.house, move), "", why)

    whole_spot = (Move(Verb.COLLECT, Place(place.spot, part)) for part in parts)
    return Duty((move, *whole_spot), Fault.PROCEDURE, words)


def is_harmless(table: Table, move: Move) -> bool:
    """For a move that does no duty: whether it is no mistake either."""
    if goes_past_the_incident(table, move):
        return False
    match move.verb:
        case Verb.CHECK_BETS:
            return True
        case Verb.COLLECT:
            return not _has_cards(table, move.place)
        case Verb.ANNOUNCE:
            return _is_true_total(table, move)
        case Verb.CALL:
            is_repeated = bool(table.made) and table.made[-1].move == move
            return is_repeated or move.words in _true_calls(table)
    return False


def _totals_to_come(table: Table) -> Iterator[Duty]:
    round = table.round
    if _has_peeked(round) and round.dealer_has_blackjack and round.hole_card_down:
        if Place(DEALER) not in table.called:
            yield duty_of(table.house, round, dealers_announcement(round))
    elif round.stage <= Stage.PLAYERS:
        for spot in round.spots:
            hand = spot.hands[0]
            is_new = hand.is_open and len(hand.cards) == 2 and not (hand.announced or hand.is_split)
            # A real player is asked only when the total is called in their turn.
            may_count = table.plan or hand.is_blackjack
            if is_new and may_count and Place(spot.number) not in table.called:
                yield duty_of(table.house, round, announcement(round, spot, 0))


def _has_cards(table: Table, place: Place | None) -> bool:
    round = table.round
    if place is None or place in table.cleared or Collect(place.spot) in round.log:
        return False
    if place.spot == DEALER:
        return bool(round.dealer)
    hands = round.spot(place.spot).hands if round.has_bet(place.spot) else ()
    return any(hand.cards for part, hand in zip(HANDS, hands, strict=False) if part == place.part)


def _may_collect(table: Table, move: Move) -> bool:
    round, place = table.round, move.place
    if place is None or place.spot == DEALER or not _has_cards(table, place):
        return False
    return may_collect_early(round, round.spot(place.spot), int(place.part))


def _has_peeked(round: Round) -> bool:
    return Peek() in round.log


def _is_true_total(table: Table, move: Move) -> bool:
    """In its turn a soft hand must be called both ways. At any other time its best will do."""
    for step in _totals_known(table.round):
        if Place(step.spot, str(step.hand)) != move.place:
            continue
        is_due = any(duty.name == Move(Verb.ANNOUNCE, move.place) for duty in table.duties)
        if move in announcing(step) or move.words == step.total.written:
            return True
        if move.words == str(step.total.best) and (step.blackjack or not is_due):
            return True
    return False


def _totals_known(round: Round) -> Iterator[Announce]:
    if round.hole_card_down:
        yield Announce(DEALER, 0, total_of(round.dealer[:1]))
    is_known = not round.hole_card_down or (_has_peeked(round) and round.dealer_has_blackjack)
    if round.dealer and is_known:
        yield Announce(DEALER, 0, total_of(round.dealer), round.dealer_has_blackjack)
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            if hand.cards:
                yield Announce(spot.number, index, hand.total, hand.is_blackjack)


def _true_calls(table: Table) -> set[str]:
    round, log = table.round, table.round.log
    is_shown = len(round.dealer) > 1 and not round.hole_card_down
    is_known = is_shown or _has_peeked(round) or bool(round.dealer and not round.ace_or_ten_up)
    are_offers_open = round.stage <= Stage.PEEK and not _has_peeked(round)
    is_insurance_closed = CloseOffer(Offer.INSURANCE) in log
    # The last bet may have been taken back as the dealer spoke.
    was_taken_back = not round.spots and any(isinstance(move, Withdraw) for move in log)
    is_true = {
        "place_your_bets": round.stage is Stage.BETTING,
        "no_more_bets": round.stage > Stage.BETTING or was_taken_back,
        "early_surrender": _is_surrender_at_issue(round)
        or (are_offers_open and OpenOffer(Offer.EARLY_SURRENDER) in log),
        "even_money": are_offers_open and OpenOffer(Offer.EVEN_MONEY) in log,
        "insurance": OpenOffer(Offer.INSURANCE) in log and not is_insurance_closed,
        "insurance_closed": is_insurance_closed,
        "no_blackjack": is_known and not round.dealer_has_blackjack,
        "dealer_blackjack": is_known and round.dealer_has_blackjack,
        "dealer_busts": is_shown and total_of(round.dealer).is_bust,
        "void": round.is_void,
        FloorCall.BUY_IN: _is_exchanging(table, FloorCall.BUY_IN),
        FloorCall.COLOR_UP: _is_exchanging(table, FloorCall.COLOR_UP),
        FLOOR: _has_cause_for_the_floor(table),
    }
    return {name for name, holds in is_true.items() if holds}


def _is_surrender_at_issue(round: Round) -> bool:
    """A player may ask for it now, or has asked and not been settled."""
    asked = (choice for choice in round.choices if isinstance(choice, ActionChoice))
    has_asked = any(spot.hands[0].surrendered and spot.hands[0].is_open for spot in round.spots)
    return has_asked or any(Action.SURRENDER in choice.options for choice in asked)


def _is_exchanging(table: Table, name: FloorCall) -> bool:
    return table.planted is not None and table.remedy[0].move == call(name)


def _has_cause_for_the_floor(table: Table) -> bool:
    """An incident, or one of the occasions on which houses have the dealer call the floor."""
    round = table.round
    if table.planted or (table.made and table.made[-1].duty.incident):
        return True
    if round.stage <= Stage.DEALING and any(s.bet == table.house.limits.most for s in round.spots):
        return True
    if any(isinstance(due, Shuffle | ShuffleDiscards) for due in round.due):
        return True
    last = round.log[-1] if round.log else None
    if not (isinstance(last, Act) and last.action is Action.DOUBLE):
        return False
    spot = round.spot(last.spot)
    hand = next(hand for hand in spot.hands if hand.doubled and hand.awaits_card)
    return hand.total == _HARD_12 or hand.stake < 2 * spot.bet
