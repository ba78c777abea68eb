"""What a table does without waiting for anybody."""

from tables.blackjack import dealer
from tables.blackjack.moves import OWNER, Action, Choice, FollowChoice, Following, OfferChoice
from tables.blackjack.options import affordable
from tables.blackjack.steps import CLOSE_BETS, Step, Void, VoidReason
from tables.wallets import ledger

from .inputs import Decision, decision_to_make
from .played import Played
from .quick_reads import names_and_balances
from .state import TableState

# Bets placed and taken back without end would make one round ever slower to replay.
MOST_INPUTS_WITHOUT_A_DEAL = 100


def next_decision(state: TableState, played: Played) -> Decision | None:
    if step := _step_for_nobody(state, played):
        return decision_to_make(step)
    if played.is_betting:
        return _end_of_betting(state, played)
    return next((c.default for c in played.round.choices if not _is_asked(state, c)), None)


def _step_for_nobody(state: TableState, played: Played) -> Step | None:
    """In a stepwise round: the automatic dealer's, or one for which a person has no move."""
    step = dealer.next_step(played.round)
    # A round that is about to be called off still has its whole burn: shoes are checked so.
    if step is None or not state.is_dealt_by_hand or _is_abandoned(state, played):
        return step
    return step if dealer.is_silent(step) or isinstance(step, Void) else None


def _is_abandoned(state: TableState, played: Played) -> bool:
    return not played.round.spots and (
        not state.table.is_open
        or state.has_newer_rules
        or state.burns_for_a_new_dealer
        or len(played.inputs) > MOST_INPUTS_WITHOUT_A_DEAL
        or (state.table.dealer_id is not None and not played.is_stepwise)
    )


def _end_of_betting(state: TableState, played: Played) -> Decision | None:
    if _is_abandoned(state, played):
        return Void(VoidReason.CALLED_OFF)
    if state.is_dealt_by_hand or not played.owners:
        return None
    return None if yet_to_bet(state) else CLOSE_BETS


def yet_to_bet(state: TableState) -> set[int]:
    """Those who have a spot, or a place behind a bet, and could put the minimum on it."""
    present = {seat.user_id for seat in state.seats.values()}
    present |= {backer.user_id for backer in state.backers if backer.spot in state.owners}
    resting = {seat.user_id for seat in state.seats.values() if seat.is_resting}
    found = names_and_balances(present - resting - state.ready)
    return {user for user, _name, balance in found if balance >= state.house.limits.least}


def _is_asked(state: TableState, choice: Choice) -> bool:
    """Not if the player has left, or could pay for none of the only thing on offer."""
    user_id = state.bettors[choice.spot, choice.bettor]
    if choice.spot not in (state.seats if choice.bettor == OWNER else state.places_of(user_id)):
        return False
    stake = None
    if isinstance(choice, OfferChoice):
        stake = choice.stake
    elif isinstance(choice, FollowChoice) and choice.action is Action.DOUBLE:
        stake = choice.options[Following.MATCH]
    if stake is None:
        return True
    return affordable(state.house.rules, stake, ledger.balance_of(user_id)) is not None
