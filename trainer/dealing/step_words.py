"""Steps as a house's dealer reads them: in its own calls and currency, with any rounding."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment
from tables.blackjack.round import Due, Round
from tables.blackjack.steps import DEALER, Announce, Pay, Settlement, Step, Wager
from tables.blackjack.view import public_view
from tables.wording.calls import Spoken, call_for
from tables.wording.sentences import in_a_row
from tables.wording.steps import wording_of
from tables.wording.story import Voice, tell

from .currency import money
from .method_words import how_to_pay
from .rounding import rounding_of


class StepWords(NamedTuple):
    """`gloss` is the reading and meaning of an English call, for readers of other languages."""

    instruction: str
    gloss: str
    reason: str


def words_for(house: House, round: Round, due: Due, payment: Payment | None = None) -> StepWords:
    """`round` is as it stands before the step. With a `payment`, the reason says how to make it."""
    reason = wording_of(due, house.rules).reason(round)
    if isinstance(due, Pay):
        wins = _("It wins %(amount)s.") % {"amount": money(house, due.amount)}
        how = how_to_pay(house, payment) if payment else ""
        reason = in_a_row(reason, wins, *rounding_of(house, due), how)
    return StepWords(instruction(house, round, due), gloss(house, due), reason)


def words_for_total(house: House, round: Round, step: Announce) -> StepWords:
    """For a dealer who types the total: the words name just what is to be typed."""
    words, call = words_for(house, round, step), _call(house, step)
    if call is None:
        return words
    told = {"total": _("Blackjack") if step.blackjack else step.total.best, "call": call.english}
    return words._replace(instruction=_("Announce %(total)s, or call “%(call)s”") % told)


def instruction(house: House, round: Round, due: Due) -> str:
    """It also words a step that is not due, and then reads no differently."""
    call = _call(house, due)
    return wording_of(due, house.rules).order(_place(round, due), call.english if call else "")


def gloss(house: House, due: Due) -> str:
    call = _call(house, due)
    return call.gloss if call else ""


def last_events(house: House, round: Round, count: int) -> list[str]:
    log = public_view(round).log
    story = tell(
        log, house.rules, calls=house.calls, voice=Voice(partial(money, house), is_for_dealer=True)
    )
    return [
        " ".join([told, *rounding_of(house, move)]) if isinstance(move, Settlement) else told
        for move, told in zip(log, story, strict=True)
        if told
    ][-count:]


def _call(house: House, due: Due) -> Spoken | None:
    return call_for(due, house.calls) if isinstance(due, Step) else None


def behind(place: str, backer: int) -> str:
    """A place's words, for a backer's stake there."""
    return _("%(place)s (backer %(backer)s)") % {"place": place, "backer": backer}


def _place(round: Round, due: Due) -> str:
    place, backer = _owners_place(round, due), getattr(due, "bettor", None)
    return behind(place, backer) if backer else place


def _owners_place(round: Round, due: Due) -> str:
    spot, hand = getattr(due, "spot", DEALER), getattr(due, "hand", None)
    is_beside = isinstance(due, Settlement) and due.wager is not Wager.HAND
    is_split = round.has_bet(spot) and len(round.spot(spot).hands) > 1
    if is_split and hand is not None and not is_beside:
        return _("hand %(hand)s of spot %(spot)s") % {"spot": spot, "hand": hand + 1}
    return _("spot %(spot)s") % {"spot": spot}
