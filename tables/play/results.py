"""How a finished round went for one player."""

import json

from django.utils.translation import gettext as _

from tables.blackjack.cards import is_two_card_21, total_of
from tables.blackjack.money import Amount, format_amount
from tables.blackjack.moves import OWNER, Bet
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Outcome, Settlement, Wager
from tables.blackjack.view import RoundView
from tables.live.public_round import ShownRound
from tables.wording.premiums import PREMIUM_HINTS
from tables.wording.story import reason_for

from .forms import bet_field_name
from .narration import place_name


def results_of(dealt: ShownRound, user_id: int) -> list[tuple[str, Amount]]:
    settled = [
        move
        for move in dealt.view.log
        if isinstance(move, Settlement) and dealt.bettors[move.spot, move.bettor] == user_id
    ]
    settled.sort(key=lambda step: (step.spot, step.wager is not Wager.HAND, step.hand))
    has_several_spots = len({step.spot for step in settled}) > 1
    results = []
    for step in settled:
        reason = _reason(dealt.view, step)
        if has_several_spots:
            who = place_name(step.spot, step.bettor != OWNER)
            reason = _("%(who)s: %(what)s") % {"who": who, "what": reason}
        results.append((reason, step.net))
    if len(results) > 1:
        net = sum(step.net for step in settled)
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
    if dealer_pushes(view.rules, dealer):
        return _("Dealer has 22: %(reason)s") % {"reason": reason}
    if dealer.is_bust:
        return _("Dealer busts: %(reason)s") % {"reason": reason}
    return _("%(total)s against %(dealer)s: %(reason)s") % {
        "total": hand.total.best,
        "dealer": dealer.best,
        "reason": reason,
    }


def last_bets(dealt: ShownRound, user_id: int) -> str:
    """For the rebet button: the betting form's values as they were last round."""
    bets = {(move.spot, move.bettor): move for move in dealt.view.log if isinstance(move, Bet)}
    values = {}
    for (spot, bettor), bet in bets.items():
        if dealt.bettors.get((spot, bettor)) == user_id:
            values[bet_field_name(spot)] = format_amount(bet.amount)
            for name, stake in bet.side_bets.items():
                values[bet_field_name(spot, name)] = format_amount(stake)
    return json.dumps(values, separators=(",", ":")) if values else ""
