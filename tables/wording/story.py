"""A round told step by step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.money import Amount
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    Answer,
    Bet,
    Follow,
    Following,
    Offer,
    Withdraw,
)
from tables.blackjack.round import Move, Spot
from tables.blackjack.rules import Rules
from tables.blackjack.steps import DEALER, Announce, Collect, Deal, Outcome, Pay, Settlement, Wager
from tables.lib.amounts import display_amount

from .calls import Spoken, call_for
from .names import OFFERS, OUTCOMES, card_text, odds_in_brief, wager_name
from .rules import pays
from .sentences import in_a_row, labelled, list_text
from .side_bets import line_name
from .steps import wording_of


class Voice(NamedTuple):
    """A dealer reads odds and side bets off the felt, and is told when cards are collected."""

    money: Callable[[Amount], str]
    is_for_dealer: bool = False


_FOR_PLAYERS = Voice(display_amount)


def spot_name(spot: int, bettor: int = OWNER) -> str:
    if bettor != OWNER:
        return _("Spot %(number)s, backer %(backer)s") % {"number": spot, "backer": bettor}
    return _("Spot %(number)s") % {"number": spot}


def hand_name(spot: Spot, index: int) -> str:
    name = spot_name(spot.number)
    return _split_hand_name(name, index) if spot.hands[index].is_split else name


def _split_hand_name(who: str, index: int) -> str:
    return _("%(who)s, hand %(number)s") % {"who": who, "number": index + 1}


def tell(
    log: Sequence[Move],
    rules: Rules,
    name_of: Callable[[int, int], str] = spot_name,
    calls: Mapping[str, str] = {},
    since: int = 0,
    voice: Voice = _FOR_PLAYERS,
) -> Iterator[str]:
    """One sentence for each entry of a round's log from `since` on; empty if there is none."""
    split_spots = set()
    in_play = 0
    for index, move in enumerate(log):
        if isinstance(move, (Deal, Announce)):
            in_play = move.hand
        if index >= since:
            spot = getattr(move, "spot", DEALER)
            who = _("Dealer") if spot == DEALER else name_of(spot, getattr(move, "bettor", OWNER))
            if spot in split_spots and (hand := _hand_of(move, in_play)) is not None:
                who = _split_hand_name(who, hand)
            what = _with_call(_what(move, rules, voice), call_for(move, calls))
            yield labelled(who, what) if what else ""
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
    behind = (
        _("Backer %(number)s: net %(amount)s.")
        % {"number": backer.number, "amount": display_amount(backer.net, signed=True)}
        for backer in spot.backers
    )
    own = _("%(who)s: %(hands)s. Net %(amount)s.") % {
        "who": spot_name(spot.number),
        "hands": list_text(hands),
        "amount": display_amount(spot.net, signed=True),
    }
    return in_a_row(own, *behind)


def _hand_of(move: Move, in_play: int) -> int | None:
    if isinstance(move, Settlement):
        return move.hand if move.wager is Wager.HAND else None
    return in_play if isinstance(move, (Deal, Announce, Act)) else None


def _name_of(step: Settlement, rules: Rules) -> str:
    return str(
        OUTCOMES[step.outcome] if step.wager is Wager.HAND else wager_name(rules, step.wager)
    )


def reason_for(step: Settlement, rules: Rules) -> str:
    """Why a stake ended as it did, as in "Five Under pays 1:1"."""
    name = _name_of(step, rules)
    if isinstance(step, Pay):
        name = line_name(rules.side_bets[step.wager], step.line) if step.line else name
        return pays(name, step.odds, odds_in_brief)
    if step.wager is Wager.HAND:
        return name
    if step.outcome is Outcome.VOID:
        return _("%(name)s void") % {"name": name}
    return _("%(name)s lost") % {"name": name}


def _what(move: Move, rules: Rules, voice: Voice) -> str:
    match move:
        case Bet():
            return _bet(move, rules, voice)
        case Withdraw():
            return _("takes the bet back.")
        case Answer():
            return _answer(move, voice)
        case Act():
            return _act(move, voice)
        case Follow():
            return _follow(move, voice)
    if isinstance(move, Collect) and not voice.is_for_dealer:
        return ""
    wording = wording_of(move, rules)
    values = dict(wording.values)
    if isinstance(move, Settlement):
        values["reason"] = _name_of(move, rules) if voice.is_for_dealer else reason_for(move, rules)
        values |= {"stake": voice.money(move.stake), "amount": voice.money(abs(move.net))}
    return wording.told % values


def _with_call(what: str, call: Spoken | None) -> str:
    """A stock call would only repeat a step that has a sentence of its own."""
    if call is None or (what and not call.is_reworded):
        return what
    if what:
        return _("%(sentence)s “%(call)s”") % {"sentence": what, "call": call.english}
    return _("“%(call)s”") % {"call": call.english}


def _bet(bet: Bet, rules: Rules, voice: Voice) -> str:
    amount = voice.money(bet.amount)
    if voice.is_for_dealer or not bet.side_bets:
        return _("bets %(amount)s.") % {"amount": amount}
    sides = list_text(
        _("%(amount)s on %(name)s")
        % {"amount": voice.money(stake), "name": wager_name(rules, name)}
        for name, stake in bet.side_bets.items()
    )
    return _("bets %(amount)s, with %(side_bets)s.") % {"amount": amount, "side_bets": sides}


def _answer(answer: Answer, voice: Voice) -> str:
    if not answer.accept:
        return _("declines (%(offer)s).") % {"offer": OFFERS[answer.offer]}
    if answer.offer is Offer.EARLY_SURRENDER:
        return _("surrenders.")
    if answer.offer is Offer.EVEN_MONEY:
        return _("takes even money.")
    return _("insures for %(amount)s.") % {"amount": voice.money(answer.amount or 0)}


def _act(act: Act, voice: Voice) -> str:
    match act.action:
        case Action.HIT:
            return _("hits.")
        case Action.STAND:
            return _("stands.")
        case Action.DOUBLE:
            return _("doubles for %(amount)s.") % {"amount": voice.money(act.amount or 0)}
        case Action.SPLIT:
            return _("splits.")
        case Action.SURRENDER:
            return _("surrenders.")


def _follow(follow: Follow, voice: Voice) -> str:
    match follow.answer:
        case Following.MATCH:
            return _("matches with %(amount)s.") % {"amount": voice.money(follow.amount or 0)}
        case Following.FIRST:
            return _("stays with the first hand.")
        case Following.SECOND:
            return _("goes with the second hand.")
        case Following.DECLINE:
            return _("does not double.")
