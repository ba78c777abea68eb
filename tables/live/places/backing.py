"""Places behind a spot: who may take one, how it is lost, and bets that wait for the owner's.

A waiting bet is no part of the round, and its chips stay in the wallet until it goes down.
"""

from datetime import datetime

from tables.blackjack import dealer
from tables.blackjack.money import Amount
from tables.blackjack.moves import Bet
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.models import Backer
from tables.wallets import ledger

from .. import refusals
from ..played import Played
from ..refusals import RefusalError
from ..state import TableState
from . import unseated
from .unseated import IDLE_ROUNDS, Unseated, away_since


def take(state: TableState, user_id: int, spot: int, now: datetime) -> None:
    """The table picks the place, so that two who ask at once get one each."""
    numbers = range(1, state.house.rules.bettors_per_spot)
    if not numbers:
        raise RefusalError(refusals.NO_BETTING_BEHIND)
    if spot not in state.seats:
        raise RefusalError(refusals.NOBODY_TO_BACK)
    if state.seats[spot].user_id == user_id:
        raise RefusalError(refusals.BEHIND_YOUR_OWN)
    if spot in state.places_of(user_id):
        return
    taken = {backer.number for backer in state.backers if backer.spot == spot}
    if (number := next((each for each in numbers if each not in taken), None)) is None:
        raise RefusalError(refusals.NO_ROOM_BEHIND)
    state.backers.append(
        Backer.objects.create(
            table=state.table, spot=spot, number=number, user_id=user_id, taken_at=now, used_at=now
        )
    )


def stakes_in(bet: Bet) -> Amount:
    return bet.amount + sum(bet.side_bets.values())


def check_stakes(rules: Rules, bet: Bet) -> None:
    """As the engine will when the bet goes down. The limits are the same for every bettor."""
    dealer.play(dealer.start(rules, Shoe(())), Bet(bet.spot, bet.amount, bet.side_bets))


def set_waiting(backer: Backer, bet: Bet | None, *, is_own_move: bool = False) -> None:
    backer.waiting = bet and {"amount": bet.amount, "side_bets": dict(bet.side_bets)}
    backer.turn += is_own_move
    backer.save(update_fields=["waiting", "turn"])


def next_to_go_down(state: TableState) -> tuple[Bet, int] | None:
    """A waiting bet whose owner has now bet, and who makes it. It waits no longer."""
    if not state.is_betting:
        call_off_waiting(state, Unseated.OWNER_DID_NOT_BET)
    for backer in state.backers:
        if (bet := backer.waiting_bet) and backer.spot in state.owners:
            set_waiting(backer, None)
            if ledger.balance_of(backer.user_id) >= stakes_in(bet):
                unseated.forget_behind(state.table, backer.user_id, backer.spot)
                return bet, backer.user_id
            unseated.note(state.table, backer.user_id, Unseated.SHORT_OF_CHIPS, backer.spot)
    return None


def call_off_waiting(state: TableState, reason: Unseated) -> None:
    for backer in state.backers:
        if backer.waiting:
            set_waiting(backer, None)
            unseated.note(state.table, backer.user_id, reason, backer.spot)


def after_round(state: TableState, played: Played) -> None:
    """Only a round that they could have bet on counts against them."""
    for backer in list(state.backers):
        has_bet = played.bettor_at(backer.spot, backer.user_id) is not None
        could_bet = backer.spot in played.owners and backer.taken_at <= played.dealt_at
        missed = 0 if has_bet else backer.rounds_missed + could_bet
        if missed >= IDLE_ROUNDS:
            _release(state, backer, Unseated.IDLE_BEHIND)
        elif missed != backer.rounds_missed:
            backer.rounds_missed = missed
            backer.save(update_fields=["rounds_missed"])


def release_the_ownerless(state: TableState) -> None:
    """A hand that its owner left in play keeps its backers until it is over."""
    for backer in list(state.backers):
        if backer.spot not in state.seats and backer.spot not in state.owners:
            _release(state, backer, Unseated.OWNER_LEFT)


def release_the_absent(state: TableState, now: datetime) -> bool:
    """Whether any place was freed."""
    absent = [
        backer
        for backer in state.backers
        if backer.used_at <= away_since(now) and backer.user_id not in state.bettors.values()
    ]
    for backer in absent:
        _release(state, backer, Unseated.AWAY)
    return bool(absent)


def fit_the_rules(state: TableState) -> None:
    """Under new rules. Where there are fewer places, those who came first keep theirs."""
    call_off_waiting(state, Unseated.RULES_CHANGED)
    most = state.house.rules.bettors_per_spot - 1
    for spot in {backer.spot for backer in state.backers}:
        behind = sorted((each for each in state.backers if each.spot == spot), key=lambda b: b.pk)
        for backer in behind[most:]:
            _release(state, backer, Unseated.FEWER_PLACES)
        for backer in behind[:most]:
            if backer.number > most:
                backer.number = most
                backer.save(update_fields=["number"])


def _release(state: TableState, backer: Backer, reason: Unseated) -> None:
    unseated.note(state.table, backer.user_id, reason, backer.spot)
    state.release(backer)
