"""What a player can do at a table. Each call is one transaction, and returns the table after it."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.blackjack.moves import Act, Answer, Bet, Withdraw
from tables.blackjack.reading import at

from . import refusals, seating, timed_out
from .game import Game, playing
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
        if not game.table.is_open:
            raise RefusalError(refusals.TABLE_CLOSED)
        if user_id == game.table.dealer_id:
            raise RefusalError(refusals.DEALER_CANNOT_PLAY)
        held = game.spots_of(user_id)
        if not (spot in held if spot is not None else held):
            seating.take(game, user_id, spot, game.now)
        seating.set_resting(game, user_id, game.now, is_resting=False)
    return game.snapshot


def leave(table_id: int, user_id: int, spot: int | None = None) -> Snapshot:
    """Give up one spot, or all. An undealt bet goes back; a hand in play stands and is paid."""
    with playing(table_id) as game:
        held = game.spots_of(user_id)
        if spot in game.seats and spot not in held:
            raise RefusalError(refusals.NOT_YOUR_SPOT)
        # A spot that is free was given up by an earlier copy of this request.
        leaving = [own for own in held if spot in (None, own)]
        _withdraw_undealt(game, user_id, leaving)
        game.unseat(*leaving)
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
        if not (held := game.spots_of(user_id)):
            raise RefusalError(refusals.NOT_SEATED)
        _withdraw_undealt(game, user_id, held)
        seating.set_resting(game, user_id, game.now, is_resting=True)
    return game.snapshot


def _withdraw_undealt(game: Game, user_id: int, spots: Sequence[int]) -> None:
    for spot in spots:
        if game.is_betting and spot in game.owners:
            game.record(Withdraw(spot), user_id)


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
            if bet.spot not in game.spots_of(user_id):
                raise RefusalError(refusals.NOT_YOUR_SPOT)
            with at("spots", bet.spot):
                game.record(bet, user_id)
                game.house.check_bet(bet)
        timed_out.forget(game.table, user_id)
        seating.set_resting(game, user_id, game.now, is_resting=False)
    return game.snapshot


def take_back(table_id: int, user_id: int, quote: Quote) -> Snapshot:
    with playing(table_id) as game:
        _check_betting_quote(game, user_id, quote)
        spots = [spot for spot, owner in game.owners.items() if owner == user_id]
        if not spots:
            raise RefusalError(refusals.NO_BET_PLACED)
        for spot in spots:
            game.record(Withdraw(spot), user_id)
    return game.snapshot


def choose(table_id: int, user_id: int, quote: Quote, move: Answer | Act) -> Snapshot:
    """Answer an offer, or act on a hand."""
    with playing(table_id) as game:
        if game.played is None or quote.window != game.table.window:
            raise StaleError
        if game.owners.get(move.spot) != user_id:
            raise RefusalError(refusals.NOT_YOUR_HAND)
        if quote.turn != game.played.turn_of_spot(move.spot):
            raise StaleError
        game.record(move, user_id)
        timed_out.forget(game.table, user_id)
    return game.snapshot


def _check_betting_quote(game: Game, user_id: int, quote: Quote) -> None:
    turn = game.played.turn_of_player(user_id) if game.played else 0
    if quote != (game.table.window, turn):
        raise StaleError
