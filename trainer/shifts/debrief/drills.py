"""The drill that practises what a mistake got wrong."""

from collections.abc import Iterator, Sequence

from tables.blackjack.cards import BEST_TOTAL, Card, total_of
from tables.blackjack.moves import Act, Action
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Deal,
    Outcome,
    Pay,
    Settlement,
    Take,
    Wager,
)
from trainer.course.material import course_of
from trainer.course.trainee import Trainee
from trainer.dealing.mistakes import MistakeClass
from trainer.drills.course import Course
from trainer.models import Shift
from trainer.seat.duties import Duty
from trainer.seat.error_words import goes_past_a_stake, stands_too_low
from trainer.seat.grading import WrongMove, ahead
from trainer.seat.moves import FLOOR, MOVES_CHIPS, Place, Verb, call
from trainer.seat.position import Position

# A skill's name and a kind's.
Drill = tuple[str, str]

_FOR_INCIDENTS: dict[str, Drill] = {
    "under_minimum": ("read-stack", "mixed_stack"),
    "over_maximum": ("read-stack", "tall_stack"),
    "late_bet": ("irregularities", "bets"),
    "capped": ("game-protection", "plain_change"),
    "pinched": ("game-protection", "plain_change"),
    "over_insurance": ("game-protection", "insurance"),
    "spoken_hit": ("hand-signals", "words"),
    "forbidden_request": ("hand-actions", "two_cards"),
    "buy_in": ("buy-in", "two_values"),
    "colour_up": ("colour-up", "even"),
    "face_up_card": ("irregularities", "shoe"),
}
_FOR_STAGES = {
    Stage.SIDE_BETS: "side_bets",
    Stage.EARLY_SURRENDER: "offers",
    Stage.EVEN_MONEY: "offers",
    Stage.INSURANCE: "offers",
    Stage.PEEK: "offers",
    Stage.BLACKJACKS: "blackjacks",
    Stage.PLAYERS: "turns",
    Stage.DEALER: "dealer",
    Stage.SETTLING: "settling",
    Stage.REFUNDING: "settling",
    Stage.CLEARING: "clearing",
}
_PREMIUMS = (Outcome.FIVE_UNDER, Outcome.SIX_SEVEN_EIGHT, Outcome.TRIPLE_SEVEN)


def course_to_drill(shift: Shift) -> Course:
    """Its dealer's course today. Damage to that version must not stop a shift under another."""
    trainee = Trainee(shift.user_id, shift.rule_set)
    if trainee.version.is_readable:
        return trainee.course
    return course_of(shift.rule_set, shift.rule_version)


def drill_for(course: Course, position: Position, wrong: WrongMove) -> Drill | None:
    """`position` is as it stood before it. A skill's first kind stands in for one it lacks."""
    for name, kind in _fitting(position, wrong):
        if skill := course.skill(name):
            return name, (course.kind(skill, kind) or course.kinds(skill)[0]).name
    return None


def _fitting(position: Position, wrong: WrongMove) -> Iterator[Drill]:
    """The closest first. Any mistake is at least a failure to do what comes next."""
    round, due, verb = position.round, wrong.due, wrong.move.verb
    if due and due.incident:
        yield _for_incident(due)
    elif due and isinstance(due.step, Settlement) and verb in MOVES_CHIPS:
        yield from _for_settling(position, wrong)
    elif due and isinstance(due.step, Settlement) and goes_past_a_stake(wrong):
        yield from _for_a_stake(position, due.step, is_result_right=False)
    elif due and isinstance(due.step, Announce) and verb is Verb.ANNOUNCE:
        if wrong.move.place == due.move.place:
            yield "hand-total", _kind_of_total(_cards_at(round, due.step))
    elif due and due.move.verb is verb is Verb.CALL:
        yield "calls", "offers" if _FOR_STAGES.get(round.stage) == "offers" else "round"
    elif due and _is_a_wrong_draw(round, due, wrong):
        yield "dealer-draws", _kind_of_draw(round.dealer)
    elif due and round.stage is Stage.DEALING and due.move.verb is verb is Verb.DEAL:
        yield "dealing-order", "deal"
    elif due and round.stage is Stage.PLAYERS and Verb.DEAL in (verb, due.move.verb):
        yield from _for_a_signal(round)
    yield "next-step", _FOR_STAGES.get(round.stage, "dealing")


def _for_incident(due: Duty) -> Drill:
    if due.incident in ("buy_in", "colour_up") and due.mistake_class is MistakeClass.CALL:
        return "calls", "wait_chips" if due.move == call(FLOOR) else "floor"
    return _FOR_INCIDENTS[due.incident]


def _for_a_signal(round: Round) -> Iterator[Drill]:
    last = round.log[-1]
    if isinstance(last, Act):
        with_chips = last.action in (Action.DOUBLE, Action.SPLIT)
        yield "hand-signals", "with_chips" if with_chips else "hit_or_stand"


def _cards_at(round: Round, step: Announce) -> Sequence[Card]:
    return round.dealer if step.spot == DEALER else round.spot(step.spot).hands[step.hand].cards


def _kind_of_total(cards: Sequence[Card]) -> str:
    aces = sum(card.points == 1 for card in cards)
    if aces > 1:
        return "several_aces"
    if aces:
        return "soft_call" if total_of(cards).is_soft else "hard_call"
    if len(cards) > 3:
        return "five_cards" if len(cards) < 6 else "seven_cards"
    return "three_cards" if len(cards) == 3 else "two_cards"


def _is_a_wrong_draw(round: Round, due: Duty, wrong: WrongMove) -> bool:
    """One card too many, or going on to the bets with one too few."""
    if round.stage < Stage.DEALER or len(round.dealer) < 2 or round.hole_card_down:
        return False
    if isinstance(due.step, Deal):
        return stands_too_low(wrong)
    is_draw = (wrong.move.verb, wrong.move.place) == (Verb.DEAL, Place(DEALER))
    return is_draw and not wrong.is_early


def _kind_of_draw(cards: Sequence[Card]) -> str:
    total = total_of(cards)
    if total.is_soft:
        return "soft_17" if total.best == 17 else "soft"
    if any(card.points == 1 for card in cards):
        return "hard_ace"
    return {2: "two_cards", 3: "three_cards"}.get(len(cards), "many_cards")


def _for_settling(position: Position, wrong: WrongMove) -> Iterator[Drill]:
    """The stake that was touched may not be the one that was due."""
    if wrong.mistake_class is not MistakeClass.MONEY:
        has_split = any(len(spot.hands) > 1 for spot in position.round.spots)
        yield "dealing-order", "settle_splits" if has_split else "settle"
        return
    for duty, _later in ahead(position):
        if not isinstance(duty.step, Settlement):
            return
        if duty.move.place == wrong.move.place:
            yield from _for_a_stake(position, duty.step, duty.move.verb is wrong.move.verb)
            return


def _for_a_stake(position: Position, step: Settlement, is_result_right: bool) -> Iterator[Drill]:
    spot = position.round.spot(step.spot)
    hand = spot.hands[step.hand]
    placed = position.plan.stakes.get(Place(step.spot)) if position.plan else None
    piles = placed or position.house.chips.stack(spot.bet)
    colours = "mixed" if len(piles) > 1 else "one_colour"
    pile = "odd_pile" if piles[0].chips % 2 else "even_pile"
    if step.wager is Wager.INSURANCE:
        yield "insurance", f"pays_{colours}"
    elif step.wager is not Wager.HAND:
        yield "side-bets", str(step.wager)
    elif step.outcome in _PREMIUMS:
        yield "premium-hands", str(step.outcome)
    elif step.outcome is Outcome.EVEN_MONEY:
        yield "even-money", f"taken_{colours}"
    elif step.outcome is Outcome.SURRENDER:
        yield "surrender", "mixed_taken" if len(piles) > 1 else pile
    elif not is_result_right:
        yield "hand-result", _kind_of_result(position.round, step)
    elif step.outcome is Outcome.BLACKJACK:
        yield "blackjack-payout", {1: pile, 2: "two_colours"}.get(len(piles), "many_colours")
    elif isinstance(step, Take) and step.amount < step.stake:
        yield "doubles-splits", "dealer_blackjack"
    elif isinstance(step, Pay) and hand.is_split:
        is_21 = len(hand.cards) == 2 and hand.total.best == BEST_TOTAL
        yield "doubles-splits", "split_21" if is_21 else "split_wins"
    elif isinstance(step, Pay) and hand.doubled:
        yield "doubles-splits", "double_wins"
    yield "read-stack", "mixed_stack" if len(piles) > 1 else "plain_stack"


def _kind_of_result(round: Round, step: Settlement) -> str:
    hand, dealer = round.spot(step.spot).hands[step.hand], total_of(round.dealer)
    if hand.total.is_bust or dealer.is_bust:
        return "one_bust"
    if hand.is_blackjack or round.dealer_has_blackjack:
        return "blackjack"
    return {0: "equal", 1: "one_point"}.get(abs(hand.total.best - dealer.best), "clear")
