"""What was wrong with a move itself, which is told before what was due instead."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL, total_of
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import DEALER, Announce, Deal, Pay, Settlement, Take
from trainer.dealing.mistakes import MistakeClass

from .duties import Duty
from .grading import WrongMove
from .move_words import place_words
from .moves import HANDS, MOVES_CHIPS, Place, Verb


def what_was_wrong(wrong: WrongMove) -> str:
    """Empty if there is no more to say than that something else was due."""
    move, due = wrong.move, wrong.due
    if due is None or due.round is None:
        return ""
    round = due.round
    if (
        move.verb is Verb.REVEAL
        and round.hole_card_down
        and wrong.mistake_class is not MistakeClass.MONEY
    ):
        return _("That would have exposed your hole card before its time.")
    if move.verb is Verb.PEEK and round.hole_card_down and not wrong.is_early:
        return _("No peek is due, and a needless look can give away your hole card.")
    if move.verb is Verb.ANNOUNCE and move.place == due.move.place:
        return _wrong_total(due)
    if goes_past_a_stake(wrong):
        return _left_unsettled(due)
    if move.verb is Verb.DEAL and move.place:
        return _wrong_card(round, due, move.place)
    if stands_too_low(wrong):
        return _stood_too_low(round)
    if move.verb is Verb.COLLECT and round.stage < Stage.CLEARING:
        return _("Cards stay on the table until their hand is settled, and yours until all are.")
    return _wrong_chips(wrong, due) if move.verb in MOVES_CHIPS else ""


def goes_past_a_stake(wrong: WrongMove) -> bool:
    """The dealer went on to something else while a stake was waiting to be settled."""
    move, due = wrong.move, wrong.due
    if due is None or not isinstance(due.step, Settlement):
        return False
    if move.verb in MOVES_CHIPS:
        return wrong.is_early and move.place != due.move.place
    return wrong.is_early or move.verb in (Verb.COLLECT, Verb.REVEAL, Verb.SHUFFLE)


def stands_too_low(wrong: WrongMove) -> bool:
    """The dealer went on to the bets or the clearing with a card still to draw."""
    step, round = (wrong.due.step, wrong.due.round) if wrong.due else (None, None)
    is_draw = isinstance(step, Deal) and round is not None and round.stage is Stage.DEALER
    return is_draw and wrong.move.verb in (*MOVES_CHIPS, Verb.COLLECT)


def _left_unsettled(due: Duty) -> str:
    told = {"place": place_words(due.move.place) if due.move.place else ""}
    if isinstance(due.step, Pay):
        return _("You left a winner unpaid: %(place)s.") % told
    if isinstance(due.step, Take):
        return _("You left a losing bet on the table: %(place)s.") % told
    return _("You passed over a bet without settling it: %(place)s.") % told


def _wrong_total(due: Duty) -> str:
    step = due.step
    if not isinstance(step, Announce):
        return ""
    told = step.total._asdict()
    if step.blackjack:
        return _("An ace and a ten as the first two cards are called as blackjack.")
    if not step.total.is_soft:
        return _("These cards add up to %(best)s.") % told
    if step.total.best == BEST_TOTAL:
        return _("An ace counts 11 here, and a soft 21 is simply 21.")
    if step.is_last:
        return _("This hand takes no more cards, so an ace counts 11 and it is %(best)s.") % told
    return _("An ace can count 1 or 11 here, so these cards make %(hard)s or %(best)s.") % told


def _wrong_card(round: Round, due: Duty, place: Place) -> str:
    if place.spot == DEALER:
        return _wrong_own_card(round, due, place)
    if round.stage < Stage.DEALING or place.part not in HANDS:
        return ""
    if not round.has_bet(place.spot):
        return _("That spot has no bet, so it gets no cards.")
    hands = round.spot(place.spot).hands
    if round.stage is Stage.DEALING or int(place.part) >= len(hands):
        return ""
    hand = hands[int(place.part)]
    told = {"total": hand.total.best}
    if hand.awaits_card or len(hand.cards) < 2:
        return ""
    if hand.total.is_bust:
        return _("That hand is bust with %(total)s, and takes no more cards.") % told
    if hand.surrendered:
        return _("That player has surrendered, and takes no more cards.")
    if hand.doubled:
        return _("That hand has doubled, and has had its one card.")
    if hand.stood:
        return _("That player stood on %(total)s, and takes no more cards.") % told
    if hand.total.best == BEST_TOTAL:
        return _("That hand already has 21.")
    if round.stage < Stage.PLAYERS:
        return _("No hand is played yet, even if its player signals.")
    if due.move.place != place:
        return _("It is not that hand's turn, even if its player signals.")
    return _("That player has not signalled for a card.")


def _wrong_own_card(round: Round, due: Duty, place: Place) -> str:
    if isinstance(due.step, Deal) and due.step.spot == DEALER and place != due.move.place:
        if due.step.face_down:
            return _("Dealt face up, your hole card would have been exposed.")
        return _("That card goes face up, not face down.")
    if round.stage <= Stage.DEALING or round.is_void:
        return ""
    if round.stage < Stage.DEALER:
        return _("You take no card until the players have finished.")
    if round.hole_card_down:
        return _("You take no card until your hole card is turned over.")
    total = total_of(round.dealer)
    if total.is_bust:
        return _("You drew although you are bust with %(best)s.") % total._asdict()
    if dealer_must_draw(round.rules, total):
        return ""
    return _("You drew on %(best)s, where the dealer must stand.") % total._asdict()


def _stood_too_low(round: Round) -> str:
    if len(round.dealer) < 2:
        return _("You went on before your own hand was finished.")
    told = total_of(round.dealer)._asdict()
    return _("You stood on %(best)s, with a card still to draw.") % told


def _wrong_chips(wrong: WrongMove, due: Duty) -> str:
    step, move = due.step, wrong.move
    if not isinstance(step, Settlement) or move.place != due.move.place:
        return ""
    if move.verb is due.move.verb:
        return _("That was the wrong amount.")
    if isinstance(step, Pay):
        return _("That bet won, and you did not pay it.")
    if isinstance(step, Take):
        return _("That bet lost, and you did not take it.")
    return _("That bet neither won nor lost, so no chips change hands.")
