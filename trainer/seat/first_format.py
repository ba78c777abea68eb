"""Reads moves of format 1, which have no verdict stored: here is how they were judged.

It must give the same verdicts for good, so it is kept apart from `grading` and `latitude`.
"""

from collections.abc import Iterator

from tables.blackjack.cards import BEST_TOTAL, total_of
from tables.blackjack.options import actions_for
from tables.blackjack.payouts import premium_of
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import DEALER, Announce, Deal, Settlement
from trainer.dealing.mistakes import MistakeClass

from .dealing import Dealing, Judgement, Verdict
from .duties import Duty
from .grading import WrongMove, ahead, settlement_at
from .moves import BLACKJACK, FLOOR, MOVES_CHIPS, Move, Verb, call
from .places import EXCHANGE, HOLE, Place
from .position import Position

_MOST_SKIPPED = 3
_ACCUSES = (Verb.GIVE_BACK, Verb.ASK_FOR_MORE, Verb.ASK_FOR_SIGNAL)


def judge(dealing: Dealing, move: Move) -> Judgement:
    position = dealing.position
    if duty := _done_by(position.duties, move):
        return dealing.rightly(duty)
    if _was_harmless(position, move):
        return Judgement(Verdict.HARMLESS)
    if dealing.forgives(move) and not _is_forgiven_only_now(position, move):
        return Judgement(Verdict.LET_PASS)
    skipped = _skipped(position, move)
    wrong, later = wrong_move_of(position, move), position
    for duty in skipped:
        later = later.after(duty)
    if not (skipped and wrong.is_early):
        return dealing.wrongly(wrong)
    return dealing.wrongly(wrong, skipped, _done_by(later.duties, move))


def wrong_move_of(position: Position, move: Move) -> WrongMove:
    paid = (move.amount or 0) if move.verb is Verb.PAY else 0
    if not position.duties:
        return WrongMove(move, None, _own_class(move))
    remedy = [(m.verb, m.place, m.words) for duty in position.remedy for m in duty.moves]
    is_mending = (
        move.verb in (*_ACCUSES, Verb.REFUSE) or (move.verb, move.place, move.words) in remedy
    )
    same_place = (duty for duty in position.duties if move.place and duty.move.place == move.place)
    due = next(same_place, min(position.duties, key=lambda duty: bool(duty.incident)))
    if position.planted and (is_mending or _was_barred(position, move)):
        due = position.duties[0]
    is_early = bool(_skipped(position, move))
    if due.incident and position.incident:
        overpaid, is_missed = _overpaid(due, move), not (position.mended or is_mending)
        in_mending = MistakeClass.MONEY if overpaid else due.mistake_class
        mistake_class = position.incident.mistake_class if is_missed else in_mending
        return WrongMove(move, due, mistake_class, overpaid, is_early)
    is_hole_card = isinstance(due.step, Deal) and due.move.place == Place(DEALER, HOLE)
    if (
        move.verb is Verb.REVEAL
        or (move.verb is Verb.PEEK and due.mistake_class is not MistakeClass.CALL)
        or (is_hole_card and move == Move(Verb.DEAL, Place(DEALER)))
    ):
        return WrongMove(move, due, MistakeClass.PROTECTION, 0, is_early)
    if isinstance(due.step, Settlement) and move.verb in MOVES_CHIPS:
        meant = settlement_at(position, move.place)
        if meant and move in meant.moves:
            return WrongMove(move, due, MistakeClass.PROCEDURE, 0, True)
        return WrongMove(move, due, MistakeClass.MONEY, _overpaid(meant, move) if meant else paid)
    if isinstance(due.step, Settlement) and (is_early or move.verb is Verb.COLLECT):
        return WrongMove(move, due, MistakeClass.MONEY, -due.step.net, is_early)
    is_a_card_short = due.move == Move(Verb.DEAL, Place(DEALER)) and move.verb in MOVES_CHIPS
    if is_early or is_a_card_short:
        return WrongMove(move, due, due.mistake_class, 0, is_early)
    return WrongMove(move, due, _own_class(move), paid)


def _is_forgiven_only_now(position: Position, move: Move) -> bool:
    """A card for a late bet, or the best alone of a soft total that had to go both ways."""
    if move.verb is Verb.ANNOUNCE:
        steps = (made.duty for made in position.made if move in made.duty.moves)
        return any(_done_by((duty,), move) is None for duty in steps)
    planted = position.plan.planted if position.plan else None
    return bool(planted and planted.name == "late_bet" and move == Move(Verb.DEAL, planted.place))


def _done_by(duties: tuple[Duty, ...], move: Move) -> Duty | None:
    for duty in duties:
        step = duty.step
        if isinstance(step, Announce) and duty.round and move.verb is Verb.ANNOUNCE:
            is_there = move.place == duty.move.place
            if is_there and move.words in _calls(duty.round, step):
                return duty
        elif move in duty.moves:
            return duty
    return None


def _calls(round: Round, step: Announce) -> list[str]:
    total = step.total
    if step.blackjack:
        return [BLACKJACK]
    if step.spot == DEALER:
        may_draw = dealer_must_draw(round.rules, total)
    else:
        spot = round.spot(step.spot)
        hand = spot.hands[step.hand]
        is_live = actions_for(round, spot, hand) or premium_of(round.rules, hand)
        may_draw = total.best != BEST_TOTAL and bool(is_live)
    return [total.written] if may_draw else [total.written, str(total.best)]


def _was_barred(position: Position, move: Move) -> bool:
    return _done_by(position.ordinary_duties, move) is not None


def _was_harmless(position: Position, move: Move) -> bool:
    if move.verb is Verb.CHECK_BETS:
        return position.are_bets_checked and not position.planted
    if move == call(FLOOR):
        return position.planted is not None
    if move == call("dealer_blackjack"):
        has_peeked = any(made.move.verb is Verb.PEEK for made in position.made)
        return has_peeked and position.round.dealer_has_blackjack
    if move.verb is not Verb.ANNOUNCE or _was_barred(position, move):
        return False
    here = (s for s in _announced(position.round) if Place(s.spot, str(s.hand)) == move.place)
    return any(move.words in _calls(position.round, step) for step in here)


def _announced(round: Round) -> Iterator[Announce]:
    if round.stage > Stage.DEALING and not round.is_void:
        shown = round.dealer[:1] if round.hole_card_down else round.dealer
        yield Announce(DEALER, 0, total_of(shown), len(shown) > 1 and round.dealer_has_blackjack)
        yield from (
            Announce(spot.number, index, hand.total, hand.is_blackjack)
            for spot in round.spots
            for index, hand in enumerate(spot.hands)
            if hand.announced == len(hand.cards) or round.stage >= Stage.DEALER
        )


def _skipped(position: Position, move: Move) -> list[Duty]:
    if _was_barred(position, move):
        return list(position.remedy[position.mended or 0 :])
    passed = list[Duty]()
    for duty, later in ahead(position):
        if sum(not each.incident for each in passed) >= _MOST_SKIPPED:
            break
        passed.append(duty)
        if _done_by(later.duties, move):
            return passed
    return []


def _own_class(move: Move) -> MistakeClass:
    if move.verb in (*_ACCUSES, Verb.PEEK, Verb.REVEAL) or move == call(FLOOR):
        return MistakeClass.PROTECTION
    if move.verb in MOVES_CHIPS:
        return MistakeClass.MONEY
    return MistakeClass.CALL if move.verb in (Verb.CALL, Verb.ANNOUNCE) else MistakeClass.PROCEDURE


def _overpaid(due: Duty, move: Move) -> int:
    step, right, amount = due.step, due.move, move.amount or 0
    if move.place == right.place and isinstance(step, Settlement) and move.verb in MOVES_CHIPS:
        given = {Verb.PAY: amount, Verb.TAKE: -(amount or step.stake)}.get(move.verb, 0)
        return given - step.net
    is_exchange = move.place == right.place and bool(move.place and move.place.part == EXCHANGE)
    return (
        amount - (right.amount or 0) if is_exchange and move.verb is right.verb is Verb.PAY else 0
    )
