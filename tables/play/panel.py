"""The part of the table that is one viewer's own: their balance, and what they may do now."""

import json
from dataclasses import dataclass

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from tables.blackjack.cards import Card, is_two_card_21, total_of
from tables.blackjack.money import Amount, format_amount
from tables.blackjack.moves import (
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Choice,
    Offer,
    OfferChoice,
    StakeRange,
)
from tables.blackjack.options import affordable
from tables.blackjack.steps import Outcome, Settlement, Wager
from tables.blackjack.view import RoundView
from tables.lib.amounts import display_amount
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.play.forms import bet_field_name
from tables.wording.names import ACTIONS, total_text
from tables.wording.premiums import PREMIUM_HINTS
from tables.wording.story import reason_for, spot_name

from .narration import seating_note

KEYS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "U",
}


@dataclass(frozen=True, slots=True)
class Button:
    move: str
    label: str
    key: str
    stake: Amount | None = None


@dataclass(frozen=True, slots=True)
class ForLess:
    move: str
    label: str
    stake: StakeRange


@dataclass(slots=True)
class Question:
    spot: int
    cards: tuple[Card, ...]
    buttons: tuple[Button, ...] = ()
    for_less: ForLess | None = None


@dataclass(slots=True)
class Panel:
    """`mode` picks the controls: watching, resting, betting, short, ready, asked or waiting."""

    mode: str
    prompt: str
    window: int
    spots: tuple[int, ...]
    turn: int = 0
    balance: Amount | None = None
    question: Question | None = None
    results: tuple[tuple[str, Amount], ...] = ()
    last_bets: str = ""
    # The number of the newest round on the felt that has a bet of theirs.
    staked_in: int | None = None
    has_hand_in_play: bool = False
    is_resting: bool = False
    has_shoe: bool = False
    note: str = ""


def move_name(move: Act | Answer) -> str:
    """As a button sends it, and as `forms.ChoiceForm` reads it."""
    if isinstance(move, Act):
        return move.action
    return move.offer if move.accept else f"no_{move.offer}"


def panel_for(snapshot: Snapshot, user_id: int) -> Panel:
    panel = Panel("waiting", "", snapshot.window, tuple(snapshot.spots_of(user_id)))
    panel.balance = snapshot.balances.get(user_id)
    panel.is_resting = user_id in snapshot.resting
    panel.note = seating_note(snapshot, user_id)
    dealt = snapshot.dealt
    for shown in (dealt, snapshot.betting):
        if shown and user_id in shown.owners.values():
            panel.staked_in = shown.number
    if dealt and dealt.view.is_over:
        key = "results", get_language(), user_id
        panel.results = dealt.once(key, lambda: tuple(_results(dealt, user_id)))
    if user_id == snapshot.dealer:
        panel.mode, panel.prompt, panel.has_shoe = "watching", _("You deal the next round."), True
    elif not panel.spots:
        panel.mode, panel.prompt = "watching", _watching_prompt(snapshot)
    elif dealt is None or dealt.view.is_over:
        _betting(panel, snapshot, user_id)
    else:
        _playing(panel, snapshot, dealt, user_id)
    if panel.is_resting and panel.mode != "asked":
        panel.mode, panel.prompt = "resting", _("You are sitting out.")
    return panel


def _watching_prompt(snapshot: Snapshot) -> str:
    if snapshot.is_shut:
        return _("Play has ended at this table.")
    if not snapshot.is_open:
        return _("This table takes no new players.")
    if snapshot.is_full:
        return _("You are watching. Every spot is taken.")
    return _("You are watching. Take a free spot to play.")


def _betting(panel: Panel, snapshot: Snapshot, user_id: int) -> None:
    panel.turn = snapshot.betting_turns.get(user_id, 0)
    minimum = snapshot.house.limits.least
    dealer = {"name": snapshot.dealer_name}
    if user_id in snapshot.bettors.values() and snapshot.is_dealt_by_hand:
        panel.mode = "ready"
        panel.prompt = _("Your bet is in. Waiting for %(name)s to close the bets.") % dealer
    elif user_id in snapshot.bettors.values():
        panel.mode, panel.prompt = "ready", _("Your bet is in. Waiting for the others.")
    elif snapshot.balances[user_id] < minimum:
        panel.mode = "short"
        panel.prompt = _("You need %(minimum)s to bet here.") % {"minimum": display_amount(minimum)}
    elif not snapshot.are_bets_open:
        panel.prompt = _("Waiting for %(name)s to open the bets.") % dealer
    else:
        panel.mode, panel.prompt = "betting", _("Tap chips to build your bet.")
        if dealt := snapshot.dealt:
            panel.last_bets = dealt.once(("bets", user_id), lambda: _last_bets(dealt, user_id))


def _playing(panel: Panel, snapshot: Snapshot, dealt: ShownRound, user_id: int) -> None:
    choices = dealt.view.choices
    own = (spot for spot in dealt.view.spots if dealt.owners[spot.number] == user_id)
    panel.has_hand_in_play = any(spot.staked for spot in own)
    choice = next((c for c in choices if dealt.owners[c.spot] == user_id), None)
    if choice is not None:
        panel.mode, panel.turn = "asked", dealt.turns[choice.spot]
        panel.prompt, panel.question = _question(dealt, choice, snapshot.balances[user_id])
    elif user_id not in dealt.owners.values():
        panel.prompt = _("You can bet when this round is over.")
    elif not choices:
        panel.prompt = _("%(name)s is dealing.") % {"name": snapshot.dealer_name}
    elif isinstance(choices[0], ActionChoice):
        name = snapshot.names[dealt.owners[choices[0].spot]]
        panel.prompt = _("Waiting for %(name)s.") % {"name": name}
    else:
        panel.prompt = _("Waiting for the others to answer.")


def _question(dealt: ShownRound, choice: Choice, balance: Amount) -> tuple[str, Question]:
    spot = next(spot for spot in dealt.view.spots if spot.number == choice.spot)
    hand = spot.hands[choice.hand if isinstance(choice, ActionChoice) else 0]
    question = Question(spot.number, hand.cards)

    def offer(move: str, label: str, key: str, stake: StakeRange | None, for_less: str) -> None:
        """A button for the full stake and a field for less, each if the balance allows."""
        covered = affordable(dealt.house.rules, stake, balance) if stake else None
        if stake is None or (covered and covered.most == stake.most):
            question.buttons += (Button(move, label, key, stake.most if stake else None),)
        if stake and covered and covered.least < stake.most:
            question.for_less = ForLess(move, for_less, covered)

    if isinstance(choice, OfferChoice):
        prompt, accept, decline = offer_words(choice.offer)
        offer(choice.offer, accept, "Y", choice.stake, _("Insure for less"))
        question.buttons += (Button(move_name(choice.default), decline, "N"),)
    else:
        prompt = _("Your turn. You have %(total)s.") % {"total": total_text(hand.total)}
        for_less = pgettext("a button", "Double for less")
        for action, stake in choice.options.items():
            offer(action, str(ACTIONS[action]), KEYS[action], stake, for_less)
    if list(dealt.owners.values()).count(dealt.owners[spot.number]) > 1:
        prompt = _("Spot %(number)s: %(prompt)s") % {"number": spot.number, "prompt": prompt}
    return prompt, question


def offer_words(offer: Offer) -> tuple[str, str, str]:
    match offer:
        case Offer.EARLY_SURRENDER:
            prompt = _("Surrender half your bet before the dealer checks for blackjack?")
            return prompt, _("Surrender"), _("Play on")
        case Offer.EVEN_MONEY:
            prompt = _("Take even money now, whatever the dealer has?")
            return prompt, _("Take even money"), pgettext("a button", "No even money")
        case Offer.INSURANCE:
            prompt = _("Insure against a dealer blackjack?")
            return prompt, _("Insure"), pgettext("a button", "No insurance")


def _results(dealt: ShownRound, user_id: int) -> list[tuple[str, Amount]]:
    settled = [
        move
        for move in dealt.view.log
        if isinstance(move, Settlement) and dealt.owners[move.spot] == user_id
    ]
    settled.sort(key=lambda step: (step.spot, step.wager is not Wager.HAND, step.hand))
    has_several_spots = len({step.spot for step in settled}) > 1
    results = []
    for step in settled:
        reason = _reason(dealt.view, step)
        if has_several_spots:
            reason = _("%(who)s: %(what)s") % {"who": spot_name(step.spot), "what": reason}
        results.append((reason, step.net))
    if len(results) > 1:
        spots = (spot for spot in dealt.view.spots if dealt.owners[spot.number] == user_id)
        net = sum(spot.net for spot in spots)
        results.insert(0, (_("This round") if net else _("This round: even"), net))
    return results


def _reason(view: RoundView, step: Settlement) -> str:
    """A hand that was compared with the dealer's says with what, and a Five Under what it is."""
    reason = reason_for(step, view.rules)
    if hint := PREMIUM_HINTS.get(step.outcome):
        return _("%(who)s: %(what)s") % {"who": hint, "what": reason}
    if step.wager is not Wager.HAND or step.outcome not in {
        Outcome.WIN,
        Outcome.LOSE,
        Outcome.PUSH,
    }:
        return reason
    dealer = total_of(view.dealer)
    hand = next(spot for spot in view.spots if spot.number == step.spot).hands[step.hand]
    if is_two_card_21(view.dealer):
        return _("Dealer has blackjack: %(reason)s") % {"reason": reason}
    if dealer.is_bust:
        return _("Dealer busts: %(reason)s") % {"reason": reason}
    return _("%(total)s against %(dealer)s: %(reason)s") % {
        "total": hand.total.best,
        "dealer": dealer.best,
        "reason": reason,
    }


def _last_bets(dealt: ShownRound, user_id: int) -> str:
    """For the rebet button: the betting form's values as they were last round."""
    bets = {move.spot: move for move in dealt.view.log if isinstance(move, Bet)}
    values = {}
    for spot, bet in bets.items():
        if dealt.owners.get(spot) == user_id:
            values[bet_field_name(spot)] = format_amount(bet.amount)
            for name, stake in bet.side_bets.items():
                values[bet_field_name(spot, name)] = format_amount(stake)
    return json.dumps(values, separators=(",", ":")) if values else ""
