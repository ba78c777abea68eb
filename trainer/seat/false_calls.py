"""Why something that the dealer said was not true. It goes only by what the dealer can know."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL, total_of
from tables.blackjack.round import Round
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import DEALER, Announce

from .latitude import is_true, knows_of_blackjack, totals_known
from .moves import FLOOR, Move, Verb
from .places import Place
from .position import Position


def why_false(position: Position, move: Move, *, is_early: bool = False) -> str:
    """Empty for a true call, for one that only came too soon, and for any other move."""
    if move.verb is Verb.SAY:
        return _("That is not the amount.")
    if move.verb not in (Verb.CALL, Verb.ANNOUNCE) or is_true(position, move):
        return ""
    round = position.round
    if move.verb is Verb.ANNOUNCE:
        return "" if is_early else _of_a_total(position, move)
    if move.words in ("dealer_busts", "dealer_pushes"):
        return _of_a_bust(round, move.words)
    if is_early:
        return ""
    if move.words in ("dealer_blackjack", "no_blackjack"):
        return _of_a_blackjack(round)
    if move.words == FLOOR:
        return _("Nothing has happened that needs the floor.")
    return _("That call does not fit this point of the round.")


def true_total(step: Announce) -> str:
    told = step.total._asdict()
    if step.blackjack:
        return _("An ace and a ten as the first two cards are called as blackjack.")
    if not step.total.is_soft:
        return _("These cards add up to %(best)s.") % told
    if step.total.best == BEST_TOTAL:
        return _("An ace counts 11 here, and a soft 21 is simply 21.")
    if step.is_last:
        return _("This hand takes no more cards, so an ace counts 11 and it is %(best)s.") % told
    return _("An ace can count 1 or 11 here, so these cards make %(hard)s or %(best)s.") % told


def _of_a_total(position: Position, move: Move) -> str:
    for step in totals_known(position):
        if Place(step.spot, str(step.hand)) == move.place:
            if step.spot == DEALER and position.round.hole_card_down:
                return _("Only your up card is showing.")
            return true_total(step)
    return _("There is no hand there to announce.")


def _of_a_bust(round: Round, name: str) -> str:
    if round.hole_card_down or len(round.dealer) < 2:
        return _("Your own hand has not been played yet.")
    total = total_of(round.dealer)
    if dealer_pushes(round.rules, total):
        return _("At this house your 22 is no bust: it pushes the hands that are left.")
    if total.is_bust:
        return _("You have %(best)s, which is a bust and no push.") % total._asdict()
    if name == "dealer_pushes":
        return _("You have %(best)s, not 22.") % total._asdict()
    return _("You have %(best)s, which is no bust.") % total._asdict()


def _of_a_blackjack(round: Round) -> str:
    if not knows_of_blackjack(round):
        return _("You cannot know yet whether you have blackjack.")
    if round.dealer_has_blackjack:
        return _("You do have blackjack.")
    return _("You do not have blackjack.")
