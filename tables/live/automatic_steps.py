"""What a table does without waiting for anybody."""

from tables.blackjack import dealer
from tables.blackjack.moves import Choice, OfferChoice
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
        or len(played.inputs) > MOST_INPUTS_WITHOUT_A_DEAL
        or (state.table.dealer_id is not None and not played.is_stepwise)
    )


def _end_of_betting(state: TableState, played: Played) -> Decision | None:
    if _is_abandoned(state, played):
        return Void(VoidReason.CALLED_OFF)
    if state.is_dealt_by_hand or not played.owners:
        return None
    awaited = {seat.user_id for seat in state.seats.values() if not seat.is_resting}
    yet_to_bet = names_and_balances(awaited - set(played.owners.values()))
    could_bet = any(balance >= state.house.limits.least for _user, _name, balance in yet_to_bet)
    return None if could_bet else CLOSE_BETS


def _is_asked(state: TableState, choice: Choice) -> bool:
    """Not if the player has left, or could pay for none of the insurance on offer."""
    if choice.spot not in state.seats:
        return False
    if not isinstance(choice, OfferChoice) or choice.stake is None:
        return True
    balance = ledger.balance_of(state.owners[choice.spot])
    return affordable(state.house.rules, choice.stake, balance) is not None
