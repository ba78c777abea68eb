"""What a table does when its time has run out."""

from tables.blackjack.moves import ActionChoice
from tables.blackjack.steps import CLOSE_BETS

from . import timed_out
from .game import Game
from .inputs import BY_CLOCK


def decide_for_the_late(game: Game) -> None:
    """Close the bets, answer for those being asked, or relieve the dealer."""
    if game.played is None:
        return
    if game.awaits_dealer:
        game.table.is_taken_over = True
    if game.is_betting:
        game.record(CLOSE_BETS, BY_CLOCK)
    else:
        for choice in game.played.round.choices:
            game.record(choice.default, BY_CLOCK)
            what = timed_out.TimedOut(game.played.stored.pk, isinstance(choice, ActionChoice))
            timed_out.note(game.table, game.owners[choice.spot], what)
