"""Who holds a table's shoe: a person, or the automatic dealer."""

from . import refusals
from .game import Game, playing
from .refusals import RefusalError
from .signals import Ending
from .snapshot import Snapshot


def pass_the_shoe(table_id: int, user_id: int, *, at_once: bool = False) -> Snapshot:
    """To someone who has joined the table: as soon as no cards are out, or at once."""
    with playing(table_id) as game:
        table = game.table
        if not table.is_open:
            raise RefusalError(refusals.TABLE_CLOSED)
        if not table.guests.filter(pk=user_id).exists():
            raise RefusalError(refusals.NOT_A_GUEST)
        if user_id == table.dealer_id:
            table.next_dealer = None
        elif at_once:
            game.name_dealer(user_id)
        else:
            table.next_dealer_id = user_id
    return game.snapshot


def take_the_shoe(table_id: int) -> Snapshot:
    """The automatic dealer finishes the round, and deals on."""
    with playing(table_id) as game:
        game.name_dealer(None)
    return game.snapshot


def step_down(table_id: int, user_id: int) -> Snapshot:
    """The dealer leaves. Whoever was to be next has the shoe."""
    with playing(table_id) as game:
        check_dealer(game, user_id)
        game.name_dealer(game.table.next_dealer_id, Ending.LEFT)
    return game.snapshot


def check_dealer(game: Game, user_id: int) -> None:
    if game.table.dealer_id != user_id:
        raise RefusalError(refusals.NOT_THE_DEALER)
