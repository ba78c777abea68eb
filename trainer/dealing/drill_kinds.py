"""The kind of drill question that is most like a moment in a round."""

from collections.abc import Iterator, Sequence

from tables.blackjack.cards import BEST_TOTAL, Card, total_of
from tables.blackjack.moves import OWNER
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Round, Stage
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Outcome, Pay, Settlement, Take, Wager

from .mistakes import Drill
from .notation import Stack

# The parts of a round, which are the kinds of "What comes next".
PARTS = {
    **dict.fromkeys((Stage.OPENING, Stage.BETTING, Stage.DEALING), "dealing"),
    Stage.SIDE_BETS: "side_bets",
    **dict.fromkeys((Stage.EARLY_SURRENDER, Stage.EVEN_MONEY, Stage.INSURANCE), "offers"),
    Stage.PEEK: "offers",
    **dict.fromkeys((Stage.SURE_BLACKJACKS, Stage.BLACKJACKS), "blackjacks"),
    Stage.PLAYERS: "turns",
    Stage.DEALER: "dealer",
    Stage.SETTLING: "settling",
    Stage.REFUNDING: "settling",
    Stage.CLEARING: "clearing",
    Stage.OVER: "dealing",
}


def for_a_total(cards: Sequence[Card]) -> Drill:
    aces = sum(card.is_ace for card in cards)
    if aces > 1:
        return "hand-total", "several_aces"
    if aces:
        return "hand-total", "soft_call" if total_of(cards).is_soft else "hard_call"
    if len(cards) > 3:
        return "hand-total", "five_cards" if len(cards) < 6 else "seven_cards"
    return "hand-total", "three_cards" if len(cards) == 3 else "two_cards"


def for_a_draw(cards: Sequence[Card]) -> Drill:
    total = total_of(cards)
    if total.is_soft:
        return "dealer-draws", "soft_17" if total.best == 17 else "soft"
    if any(card.is_ace for card in cards):
        return "dealer-draws", "hard_ace"
    return "dealer-draws", {2: "two_cards", 3: "three_cards"}.get(len(cards), "many_cards")


def for_a_stake(
    round: Round, step: Settlement, bet: Stack, *, is_result_right: bool
) -> Iterator[Drill]:
    """The closest first. `bet` is the spot's first stake, as it lies."""
    hand = round.spot(step.spot).hands[step.hand]
    colours = "mixed" if len(bet) > 1 else "one_colour"
    pile = "odd_pile" if bet[0].chips % 2 else "even_pile"
    if step.bettor != OWNER and step.wager not in round.rules.side_bets and is_result_right:
        yield for_a_backer(round, step)
    if step.wager is Wager.INSURANCE:
        yield "insurance", f"pays_{colours}"
    elif step.wager is not Wager.HAND:
        is_house_built = round.rules.side_bets[step.wager].is_house_built
        yield "side-bets", "house_built" if is_house_built else str(step.wager)
    elif step.outcome in PREMIUMS:
        yield "premium-hands", str(step.outcome)
    elif step.outcome is Outcome.EVEN_MONEY:
        yield "even-money", f"taken_{colours}"
    elif step.outcome is Outcome.SURRENDER:
        yield "surrender", "mixed_taken" if len(bet) > 1 else pile
    elif not is_result_right:
        yield "hand-result", _kind_of_result(round, step)
    elif step.outcome is Outcome.BLACKJACK:
        yield "blackjack-payout", {1: pile, 2: "two_colours"}.get(len(bet), "many_colours")
    elif isinstance(step, Take) and step.amount < step.stake:
        yield "doubles-splits", "dealer_blackjack"
    elif isinstance(step, Pay) and hand.is_split:
        is_21 = len(hand.cards) == 2 and hand.total.best == BEST_TOTAL
        yield "doubles-splits", "split_21" if is_21 else "split_wins"
    elif isinstance(step, Pay) and hand.doubled:
        yield "doubles-splits", "double_wins"
    yield "read-stack", "mixed_stack" if len(bet) > 1 else "plain_stack"


def for_a_backer(round: Round, step: Settlement) -> Drill:
    """For a wrong amount on a spot with backers."""
    hand = round.spot(step.spot).hands[step.hand]
    if step.wager is Wager.INSURANCE:
        kind = "insurance"
    elif step.outcome in (Outcome.BLACKJACK, Outcome.EVEN_MONEY, Outcome.SURRENDER):
        kind = str(step.outcome)
    elif round.dealer_has_blackjack and not round.hole_card_down:
        kind = "dealer_blackjack"
    elif dealer_pushes(round.rules, total_of(round.dealer)):
        kind = "dealer_22"
    elif hand.is_split:
        kind = "split_doubled" if hand.doubled else "split"
    else:
        kind = "double" if hand.doubled else "win"
    return "betting-behind", kind


def _kind_of_result(round: Round, step: Settlement) -> str:
    hand, dealer = round.spot(step.spot).hands[step.hand], total_of(round.dealer)
    if hand.is_blackjack and round.rules.blackjack_always_wins:
        return "sure_blackjack"
    if dealer_pushes(round.rules, dealer):
        return "dealer_22"
    if hand.total.is_bust or dealer.is_bust:
        return "one_bust"
    if hand.is_blackjack or round.dealer_has_blackjack:
        return "blackjack"
    return {0: "equal", 1: "one_point"}.get(abs(hand.total.best - dealer.best), "clear")
