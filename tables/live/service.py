"""What a player can do at a table. Each call is one transaction, and returns the table after it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tables.blackjack.errors import IllegalError, Problem
from tables.blackjack.moves import OWNER, Act, Answer, Bet, Follow
from tables.blackjack.reading import at
from tables.models import Backer
from tables.wallets import ledger

from . import refusals, timed_out
from .game import Game, playing
from .places import backing, seating, unseated
from .refusals import RefusalError, StaleError
from .signals import Ending, guest_left
from .snapshot import Snapshot


class Quote(NamedTuple):
    """What the player saw. A move sent twice, or from an old screen, no longer matches."""

    window: int
    turn: int


def sit(table_id: int, user_id: int, spot: int | None = None) -> Snapshot:
    """Take a spot. With none named, take a free one unless already seated."""
    with playing(table_id) as game:
        _check_may_join(game, user_id)
        held = game.spots_of(user_id)
        if not (spot in held if spot is not None else held):
            seating.take(game, user_id, spot, game.now)
        seating.set_resting(game, user_id, game.now, is_resting=False)
    return game.snapshot


def stand_behind(table_id: int, user_id: int, spot: int) -> Snapshot:
    """Take a place behind a spot, from which to bet on its hands."""
    with playing(table_id) as game:
        _check_may_join(game, user_id)
        backing.take(game, user_id, spot, game.now)
        seating.set_resting(game, user_id, game.now, is_resting=False)
    return game.snapshot


def _check_may_join(game: Game, user_id: int) -> None:
    if not game.table.is_open:
        raise RefusalError(refusals.TABLE_CLOSED)
    if user_id == game.table.dealer_id:
        raise RefusalError(refusals.DEALER_CANNOT_PLAY)


def _held_by(game: Game, user_id: int) -> list[int]:
    """The spots that they sit at or stand behind."""
    return [*game.spots_of(user_id), *game.places_of(user_id)]


def leave(table_id: int, user_id: int, spot: int | None = None) -> Snapshot:
    """Give up one spot or place, or all. An undealt bet goes back; one in play is still paid."""
    with playing(table_id) as game:
        held = _held_by(game, user_id)
        # A free spot, or a place behind a taken one, was given up by a copy of this request.
        if spot in game.seats and spot not in held and game.house.rules.bettors_per_spot == 1:
            raise RefusalError(refusals.NOT_YOUR_SPOT)
        for own in held:
            if spot in (None, own):
                game.give_up(user_id, own, user_id)
        timed_out.forget(game.table, user_id)
        if spot is None and game.table.host_id is not None:
            _walk_away(game, user_id)
    return game.snapshot


def _walk_away(game: Game, user_id: int) -> None:
    """The shoe must not wait for someone who has gone."""
    table = game.table
    if table.next_dealer_id == user_id:
        table.next_dealer = None
    if table.dealer_id == user_id:
        game.name_dealer(table.next_dealer_id, Ending.LEFT)
    guest_left.send(Game, table_id=table.pk, user_id=user_id)


def sit_out(table_id: int, user_id: int) -> Snapshot:
    """Keep the spots, but be waited for no more. To sit again ends it."""
    with playing(table_id) as game:
        if not game.spots_of(user_id):
            raise RefusalError(refusals.NOT_SEATED)
        for spot in _held_by(game, user_id) if game.is_betting else ():
            game.take_back(user_id, spot, user_id)
        seating.set_resting(game, user_id, game.now, is_resting=True)
    return game.snapshot


def place_bets(table_id: int, user_id: int, quote: Quote, bets: Sequence[Bet]) -> Snapshot:
    """Stake all of a player's bets for the round, or none. This makes the player ready."""
    with playing(table_id) as game:
        if game.table.shoe is None:
            raise RefusalError(refusals.TABLE_CLOSED)
        _check_betting_quote(game, user_id, quote)
        if game.is_betting and not game.are_bets_open:
            raise RefusalError(refusals.BETS_NOT_OPEN)
        if not bets:
            raise RefusalError(refusals.NO_BET_GIVEN)
        for bet in bets:
            if place := game.places_of(user_id).get(bet.spot):
                with at("spots", bet.spot, "behind"):
                    _bet_behind(game, place, replace(bet, bettor=place.number))
            elif bet.spot in game.spots_of(user_id):
                with at("spots", bet.spot):
                    game.record(replace(bet, bettor=OWNER), user_id)
                    game.house.check_bet(bet)
            else:
                raise RefusalError(refusals.NOT_YOUR_SPOT)
        if any(place.waiting for place in game.places_of(user_id).values()):
            _check_wallet(user_id, bets)
        timed_out.forget(game.table, user_id)
        seating.set_resting(game, user_id, game.now, is_resting=False)
    return game.snapshot


def _bet_behind(game: Game, place: Backer, bet: Bet) -> None:
    if bet.spot in game.owners or not game.is_betting:
        game.record(bet, place.user_id)
    elif place.waiting:
        raise IllegalError(Problem.ALREADY_BET, spot=bet.spot)
    else:
        backing.check_stakes(game.house.rules, bet)
        backing.set_waiting(place, bet, is_own_move=True)
    game.house.check_bet(bet)


def _check_wallet(user_id: int, bets: Sequence[Bet]) -> None:
    """The ledger does this for the bets that go down at once."""
    balance, needed = ledger.balance_of(user_id), sum(map(backing.stakes_in, bets))
    if needed > balance:
        raise ledger.OverdraftError(ledger.player_wallet(user_id), balance, needed)


def take_back(table_id: int, user_id: int, quote: Quote) -> Snapshot:
    with playing(table_id) as game:
        _check_betting_quote(game, user_id, quote)
        if user_id not in game.ready:
            raise RefusalError(refusals.NO_BET_PLACED)
        if not game.is_betting:
            raise IllegalError(Problem.BETS_CLOSED)
        for spot in sorted(_held_by(game, user_id)):
            game.take_back(user_id, spot, user_id)
        unseated.forget(game.table, user_id)
    return game.snapshot


def choose(table_id: int, user_id: int, quote: Quote, move: Answer | Act | Follow) -> Snapshot:
    """Answer an offer or an owner's move, or act on a hand: as the bettor that the user is."""
    with playing(table_id) as game:
        if game.played is None or quote.window != game.table.window:
            raise StaleError
        if (bettor := game.played.bettor_at(move.spot, user_id)) is None:
            raise RefusalError(refusals.NOT_YOUR_HAND)
        if quote.turn != game.played.turn_of_spot(move.spot, bettor):
            raise StaleError
        if isinstance(move, Act) and bettor != OWNER:
            raise RefusalError(refusals.OWNER_DECIDES)
        game.record(move if isinstance(move, Act) else replace(move, bettor=bettor), user_id)
        timed_out.forget(game.table, user_id)
    return game.snapshot


def _check_betting_quote(game: Game, user_id: int, quote: Quote) -> None:
    if quote != (game.table.window, game.betting_turn(user_id)):
        raise StaleError
