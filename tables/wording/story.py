"""A round told step by step."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from tables.blackjack.moves import Act, Action, Answer, Bet, Offer, Withdraw
from tables.blackjack.round import Move, Spot
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Burn,
    Deal,
    Outcome,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Take,
    Void,
    VoidReason,
    Wager,
)
from tables.lib.amounts import display_amount

from .calls import Spoken, call_for
from .names import (
    OFFERS,
    OUTCOMES,
    WAGERS,
    card_text,
    list_text,
    odds_in_brief,
    total_text,
)
from .side_bets import line_name


def spot_name(spot: int) -> str:
    return _("Spot %(number)s") % {"number": spot}


def tell(
    log: Sequence[Move],
    name_of: Callable[[int], str] = spot_name,
    calls: Mapping[str, str] = {},
    since: int = 0,
) -> Iterator[str]:
    """One sentence for each entry of a round's log from `since` on; empty if there is none."""
    split_spots = set()
    in_play = 0
    for index, move in enumerate(log):
        if isinstance(move, (Deal, Announce)):
            in_play = move.hand
        if index >= since:
            spot = getattr(move, "spot", DEALER)
            who = _("Dealer") if spot == DEALER else name_of(spot)
            if spot in split_spots and (hand := _hand_of(move, in_play)) is not None:
                who = _hand_name(who, hand)
            what = _with_call(_what(move), call_for(move, calls))
            yield _("%(who)s: %(what)s") % {"who": who, "what": what} if what else ""
        if isinstance(move, Act) and move.action is Action.SPLIT:
            split_spots.add(move.spot)


def sum_up(spot: Spot) -> str:
    """A finished spot's hands and its net."""
    hands = (
        _("%(cards)s (%(outcome)s)")
        % {"cards": " ".join(map(card_text, hand.cards)), "outcome": OUTCOMES[hand.outcome]}
        for hand in spot.hands
        if hand.outcome
    )
    return _("%(who)s: %(hands)s. Net %(amount)s.") % {
        "who": spot_name(spot.number),
        "hands": list_text(hands),
        "amount": display_amount(spot.net, signed=True),
    }


def _hand_of(move: Move, in_play: int) -> int | None:
    match move:
        case Deal() | Announce() | Settlement(wager=Wager.HAND):
            return move.hand
        case Act():
            return in_play
    return None


def _hand_name(who: str, hand: int) -> str:
    return _("%(who)s, hand %(number)s") % {"who": who, "number": hand + 1}


def reason_for(step: Settlement) -> str:
    """Why a stake ended as it did, as in "Five Under pays 1:1"."""
    name = OUTCOMES[step.outcome] if step.wager is Wager.HAND else WAGERS[step.wager]
    if isinstance(step, Pay):
        name = line_name(step.wager, step.line) if step.line else name
        return _("%(name)s pays %(odds)s") % {"name": name, "odds": odds_in_brief(step.odds)}
    if step.wager is Wager.HAND:
        return str(name)
    if step.outcome is Outcome.VOID:
        return _("%(name)s void") % {"name": name}
    return _("%(name)s lost") % {"name": name}


def _what(move: Move) -> str:
    match move:
        case Bet():
            return _bet(move)
        case Withdraw():
            return _("takes the bet back.")
        case Answer():
            return _answer(move)
        case Act():
            return _act(move)
        case Settlement():
            return _settlement(move)
        case Deal(card=card) if card and not move.face_down:
            return _("gets %(card)s.") % {"card": card_text(card)}
        case Deal():
            return _("gets a card face down.")
        case Reveal(card=card) if card:
            return _("turns over %(card)s.") % {"card": card_text(card)}
        case Announce(blackjack=True):
            return _("blackjack.")
        case Announce(total=total) if total.is_bust:
            return _("%(total)s, bust.") % {"total": total.best}
        case Announce():
            return _("has %(total)s.") % {"total": total_text(move.call)}
    return _chore(move)


def _chore(move: Move) -> str:
    match move:
        case Burn():
            return _("burns a card.")
        case Peek():
            return _("checks for blackjack.")
        case Shuffle():
            return _("the cut card is out, so the shoe is shuffled.")
        case ShuffleDiscards():
            return _("the shoe is empty, so the discards are shuffled.")
        case Void(reason=VoidReason.OUT_OF_CARDS):
            return _("the cards have run out. The round is void.")
        case Void():
            return _("the round is void.")
    return ""


def _with_call(what: str, call: Spoken | None) -> str:
    """A stock call would only repeat a step that has a sentence of its own."""
    if call is None or (what and not call.is_reworded):
        return what
    if what:
        return _("%(sentence)s “%(call)s”") % {"sentence": what, "call": call.english}
    return _("“%(call)s”") % {"call": call.english}


def _bet(bet: Bet) -> str:
    amount = display_amount(bet.amount)
    if not bet.side_bets:
        return _("bets %(amount)s.") % {"amount": amount}
    sides = list_text(
        _("%(amount)s on %(name)s") % {"amount": display_amount(stake), "name": WAGERS[name]}
        for name, stake in bet.side_bets.items()
    )
    return _("bets %(amount)s, with %(side_bets)s.") % {"amount": amount, "side_bets": sides}


def _answer(answer: Answer) -> str:
    if not answer.accept:
        return _("declines (%(offer)s).") % {"offer": OFFERS[answer.offer]}
    if answer.offer is Offer.EARLY_SURRENDER:
        return _("surrenders.")
    if answer.offer is Offer.EVEN_MONEY:
        return _("takes even money.")
    return _("insures for %(amount)s.") % {"amount": display_amount(answer.amount or 0)}


def _act(act: Act) -> str:
    match act.action:
        case Action.HIT:
            return _("hits.")
        case Action.STAND:
            return _("stands.")
        case Action.DOUBLE:
            return _("doubles for %(amount)s.") % {"amount": display_amount(act.amount or 0)}
        case Action.SPLIT:
            return _("splits.")
        case Action.SURRENDER:
            return _("surrenders.")


def _settlement(step: Settlement) -> str:
    params = {
        "reason": reason_for(step),
        "stake": display_amount(step.stake),
        "amount": display_amount(abs(step.net)),
    }
    if isinstance(step, Pay):
        return _("%(reason)s. Wins %(amount)s on a stake of %(stake)s.") % params
    if not isinstance(step, Take):
        return _("%(reason)s. The stake of %(stake)s is returned.") % params
    if step.amount == step.stake:
        return _("%(reason)s. The stake of %(stake)s is taken.") % params
    return _("%(reason)s. %(amount)s of the %(stake)s staked is taken.") % params
