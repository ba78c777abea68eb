"""The mistake that a wrong move reveals: what was wrong with it, and what would practise it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.blackjack.moves import Action
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import DEALER, Announce, Deal, Pay, Settlement, Take
from tables.wording.sentences import in_a_row
from trainer.dealing.currency import unbroken_piles
from trainer.dealing.drill_kinds import PARTS, for_a_draw, for_a_stake, for_a_total
from trainer.dealing.method_words import buy_in_way, how_to_pay, way_for
from trainer.dealing.mistakes import Drill, Mistake, MistakeClass

from .duties import Duty
from .false_calls import true_total, why_false
from .grading import WrongMove, settlement_at
from .house_mistakes import against_a_rule, among_backers
from .incidents import INCIDENTS
from .incidents.table import ColourUp
from .move_words import place_words
from .moves import MOVES_CHIPS, Verb
from .places import HAND_PARTS, Place
from .position import Position

WRONG_TOTAL = "wrong_total"
_NOT_DUE = Mistake("not_due")


def diagnose(position: Position, wrong: WrongMove) -> Mistake:
    """`position` is as it stood before the move.

    The text is empty if there is no more to say than that something else was due.
    """
    if position.routine:
        return _in_a_routine(position.routine.planned.routine, wrong)
    due, mistake, owed = wrong.due, _NOT_DUE, list[Drill]()
    if due and due.incident:
        mistake = Mistake(due.incident, drills=(INCIDENTS[due.incident].drill_for(due),))
    elif due and wrong.mistake_class is MistakeClass.METHOD:
        mistake = Mistake("wrong_chips")
        owed += _drills_for_a_stake(position, due, is_result_right=True)
    elif due and due.round:
        named = against_a_rule(due.round, wrong.move) or among_backers(position, wrong, due)
        mistake = named or _in_the_move(position.house, wrong, due, due.round)
        owed += _drills_for_what_was_due(position, wrong, due)
    # Any mistake is at least a failure to do what comes next.
    drills = (*mistake.drills, *owed, ("next-step", PARTS[position.round.stage]))
    if due and wrong.mistake_class is MistakeClass.METHOD:
        mistake = mistake._replace(text=_in_other_chips(position.house, due))
    text = mistake.text or why_false(position, wrong.move, is_early=wrong.is_early)
    return mistake._replace(text=text, mistake_class=wrong.mistake_class, drills=drills)


def _in_a_routine(routine: Routine, wrong: WrongMove) -> Mistake:
    is_a_step = wrong.move.verb is Verb.ROUTINE
    text = _("That step comes later.") if is_a_step else _("The checklist comes first.")
    drill = "table-routines", f"{routine}_next"
    return Mistake("routine_out_of_order", text, wrong.mistake_class, (drill,))


def _in_other_chips(house: House, due: Duty) -> str:
    opening = _("The amount was right, but not the chips.")
    if due.payment:
        return in_a_row(opening, way_for(house, due.payment), how_to_pay(house, due.payment))
    told = {"chips": unbroken_piles(house, due.move.chips)}
    if due.incident == ColourUp.name:
        sentence = _("A colour-up is made in the fewest chips, for the player to carry: %(chips)s.")
        return in_a_row(opening, sentence % told)
    return in_a_row(opening, buy_in_way(house), _("One way is %(chips)s.") % told)


def _in_the_move(house: House, wrong: WrongMove, due: Duty, round: Round) -> Mistake:
    verb, place = wrong.move.verb, wrong.move.place
    is_about_money = wrong.mistake_class is MistakeClass.MONEY
    if verb is Verb.REVEAL and round.hole_card_down and not is_about_money:
        text = _("That would have exposed your hole card before its time.")
        return Mistake("hole_card_shown", text)
    if verb is Verb.PEEK and round.hole_card_down and not wrong.is_early:
        text = _("No peek is due, and a needless look can give away your hole card.")
        return Mistake("needless_peek", text)
    if verb is Verb.ANNOUNCE and place == due.move.place:
        return _in_a_total(round, due.step) if isinstance(due.step, Announce) else _NOT_DUE
    if verb is due.move.verb is Verb.CALL:
        kind = "offers" if PARTS[round.stage] == "offers" else "round"
        return Mistake("wrong_call", drills=(("calls", kind),))
    if _goes_past_a_stake(wrong, due):
        return Mistake("left_unsettled", _left_unsettled(house, due))
    if verb is Verb.DEAL and place:
        return _in_a_card(wrong, due, round, place)
    must_draw = isinstance(due.step, Deal) and round.stage is Stage.DEALER
    if must_draw and verb in (*MOVES_CHIPS, Verb.COLLECT):
        return _card_too_few(round)
    if verb is Verb.COLLECT and round.stage < Stage.CLEARING:
        text = _("Cards stay on the table until their hand is settled, and yours until all are.")
        return Mistake("collected_early", text)
    if verb in MOVES_CHIPS and isinstance(due.step, Settlement) and place == due.move.place:
        if verb is due.move.verb:
            return Mistake("wrong_amount", _("That was the wrong amount."))
        return Mistake("wrong_result", _wrong_result(due.step))
    return _NOT_DUE


def _drills_for_what_was_due(position: Position, wrong: WrongMove, due: Duty) -> Iterator[Drill]:
    round, move = position.round, wrong.move
    if isinstance(due.step, Settlement) and move.verb in MOVES_CHIPS:
        if wrong.mistake_class is not MistakeClass.MONEY:
            has_split = any(len(spot.hands) > 1 for spot in round.spots)
            yield "dealing-order", "settle_splits" if has_split else "settle"
        elif meant := settlement_at(position, move.place):
            yield from _drills_for_a_stake(position, meant, meant.move.verb is move.verb)
    elif _goes_past_a_stake(wrong, due):
        yield from _drills_for_a_stake(position, due, is_result_right=False)
    elif round.stage is Stage.PLAYERS and Verb.DEAL in (move.verb, due.move.verb):
        last = position.last_action
        if last:
            with_chips = last.action in (Action.DOUBLE, Action.SPLIT)
            yield "hand-signals", "with_chips" if with_chips else "hit_or_stand"


def _drills_for_a_stake(position: Position, duty: Duty, is_result_right: bool) -> Iterator[Drill]:
    round, step = position.round, duty.step
    assert isinstance(step, Settlement)
    opening = Place(step.spot, bettor=step.bettor)
    placed = position.plan.stakes.get(opening) if position.plan else None
    bet = placed or position.house.chips.stack(round.spot(step.spot).bettor(step.bettor).bet)
    return for_a_stake(round, step, bet, is_result_right=is_result_right)


def _goes_past_a_stake(wrong: WrongMove, due: Duty) -> bool:
    """The dealer went on to something else while a stake was waiting to be settled."""
    if not isinstance(due.step, Settlement):
        return False
    if wrong.move.verb in MOVES_CHIPS:
        return wrong.is_early and wrong.move.place != due.move.place
    return wrong.is_early or wrong.move.verb in (Verb.COLLECT, Verb.REVEAL, Verb.SHUFFLE)


def _left_unsettled(house: House, due: Duty) -> str:
    told = {"place": place_words(house, due.move.place) if due.move.place else ""}
    if isinstance(due.step, Pay):
        return _("You left a winner unpaid: %(place)s.") % told
    if isinstance(due.step, Take):
        return _("You left a losing bet on the table: %(place)s.") % told
    return _("You passed over a bet without settling it: %(place)s.") % told


def _in_a_total(round: Round, step: Announce) -> Mistake:
    cards = round.dealer if step.spot == DEALER else round.spot(step.spot).hands[step.hand].cards
    return Mistake(WRONG_TOTAL, true_total(step), drills=(for_a_total(cards),))


def _in_a_card(wrong: WrongMove, due: Duty, round: Round, place: Place) -> Mistake:
    text = (_wrong_own_card if place.spot == DEALER else _wrong_card)(round, due, place)
    is_due = isinstance(due.step, Deal)
    if is_due and round.stage is Stage.DEALING:
        return Mistake("dealt_out_of_order", text, drills=(("dealing-order", "deal"),))
    is_shown = round.stage >= Stage.DEALER and len(round.dealer) > 1 and not round.hole_card_down
    if is_shown and place == Place(DEALER) and not (is_due or wrong.is_early):
        return Mistake("card_too_many", text, drills=(for_a_draw(round.dealer),))
    return Mistake("wrong_card", text)


def _wrong_card(round: Round, due: Duty, place: Place) -> str:
    if round.stage < Stage.DEALING or place.part not in HAND_PARTS:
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
    if total.is_bust and not dealer_pushes(round.rules, total):
        return _("You drew although you are bust with %(best)s.") % total._asdict()
    if dealer_must_draw(round.rules, total):
        return ""
    return _("You drew on %(best)s, where the dealer must stand.") % total._asdict()


def _card_too_few(round: Round) -> Mistake:
    if len(round.dealer) < 2:
        return Mistake("card_too_few", _("You went on before your own hand was finished."))
    text = _("You stood on %(best)s, with a card still to draw.") % total_of(round.dealer)._asdict()
    return Mistake("card_too_few", text, drills=(for_a_draw(round.dealer),))


def _wrong_result(step: Settlement) -> str:
    if isinstance(step, Pay):
        return _("That bet won, and you did not pay it.")
    if isinstance(step, Take):
        return _("That bet lost, and you did not take it.")
    return _("That bet neither won nor lost, so no chips change hands.")
