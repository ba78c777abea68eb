"""The end of a stake: as it is told, as it is ordered, and why it is settled now and that way."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Outcome, Pay, Settlement, Take, Wager

from .names import OUTCOMES
from .sentences import in_a_row
from .side_bets import line_name


def told(step: Settlement) -> str:
    if isinstance(step, Pay):
        return _("%(reason)s. Wins %(amount)s on a stake of %(stake)s.")
    if not isinstance(step, Take):
        return _("%(reason)s. The stake of %(stake)s is returned.")
    if step.amount == step.stake:
        return _("%(reason)s. The stake of %(stake)s is taken.")
    return _("%(reason)s. %(amount)s of the %(stake)s staked is taken.")


def ordered(step: Settlement) -> str:
    is_hand = step.wager is Wager.HAND
    if isinstance(step, Pay):
        return _("Pay %(place)s at %(odds)s") if is_hand else _("Pay the %(name)s bet on %(place)s")
    if not isinstance(step, Take):
        if not is_hand:
            return _("Return the %(name)s bet on %(place)s")
        if step.outcome is Outcome.VOID:
            return _("Return the bet on %(place)s")
        return _("Leave the bet on %(place)s as a push")
    if not is_hand:
        return _("Take the %(name)s bet on %(place)s")
    if step.outcome is Outcome.SURRENDER:
        return _("Take half the bet on %(place)s")
    if step.amount < step.stake:
        return _("Take only the original bet on %(place)s")
    return _("Take the bet on %(place)s")


def why(step: Settlement, round: Round) -> str:
    if step.outcome is Outcome.VOID:
        return _("The round is void, so every unsettled bet goes back.")
    return in_a_row(
        _why_no_draw(round),
        _when(round, step),
        _why_apart(round, step),
        why_it_ends_so(round, step),
    )


def pay_order_line(house: House) -> str:
    if house.procedure.pay_order == "losers_first":
        return _("Take all losers first, then settle the rest, each time from your right")
    return _("Take and pay one hand at a time, from your right")


def _why_no_draw(round: Round) -> str:
    """Only before the first settlement, when another card is the other thing to think of."""
    is_first = round.stage is Stage.SETTLING and round.stage_began == len(round.log)
    total = total_of(round.dealer)
    if not is_first or total.is_bust or round.dealer_has_blackjack:
        return ""
    if dealer_must_draw(round.rules, total):
        return _("No hand is left that another card could change.")
    return _("You stand on %(total)s.") % {"total": total.best}


def _when(round: Round, step: Settlement) -> str:
    if round.stage is Stage.SIDE_BETS:
        return _("Side bets are settled straight after the deal, from your right.")
    if step.wager in round.rules.side_bets:
        return _("This side bet waited for your hand. Settle it before the hands, from your right.")
    if step.wager is Wager.INSURANCE:
        return _("Insurance is settled from your right, as soon as your hand decides it.")
    if round.stage is not Stage.SETTLING:
        return ""
    if round.procedure.pay_order == "losers_first":
        return _("Your hand is finished. Losers go first, then the rest, from your right.")
    return _("Your hand is finished, so settle in turn from your right.")


def _why_apart(round: Round, step: Settlement) -> str:
    if not round.spot(step.spot).backers:
        return ""
    return _("Each bettor on a spot is settled apart, the owner first.")


def why_it_ends_so(round: Round, step: Settlement) -> str:
    if step.wager is Wager.INSURANCE:
        if isinstance(step, Pay):
            return _("You have blackjack, so insurance wins.")
        return _("You have no blackjack, so insurance loses.")
    if step.wager is not Wager.HAND:
        if isinstance(step, Pay) and step.line:
            line = line_name(round.rules.side_bets[step.wager], step.line)
            return _("These cards make a paying line: %(line)s.") % {"line": line}
        return _("These cards make no paying line.")
    total = round.spot(step.spot).hands[step.hand].total.best
    match step.outcome:
        case Outcome.BUST if round.stage is Stage.SETTLING:
            return _("You have no blackjack, so the bust that waited now loses in full.")
        case Outcome.BUST:
            return _("%(total)s is bust, and a bust is taken at once.") % {"total": total}
        case Outcome.BLACKJACK if round.rules.blackjack_always_wins:
            return _("At this house a blackjack is paid at once, whatever you turn out to have.")
        case Outcome.BLACKJACK:
            return _("You cannot have blackjack now, so the player's blackjack is paid.")
        case Outcome.EVEN_MONEY:
            return _("Even money is paid at once, whatever you turn out to have.")
        case Outcome.SURRENDER:
            return _("The player has surrendered, and gets half the bet back.")
        case Outcome.WIN | Outcome.LOSE | Outcome.PUSH:
            return _against_the_dealer(round, step, total)
    return _("%(name)s is a premium hand, paid at once.") % {"name": OUTCOMES[step.outcome]}


def _against_the_dealer(round: Round, step: Settlement, total: int) -> str:
    if round.dealer_has_blackjack:
        hand = round.spot(step.spot).hands[step.hand]
        if hand.is_blackjack:
            return _("Blackjack against blackjack is a push.")
        is_one_bet = round.rules.blackjack_takes in ("busted_plus_one", "one_bet")
        if is_one_bet and (hand.is_split or hand.doubled):
            return _("At this house a dealer blackjack takes one bet, from the first open hand.")
        if isinstance(step, Take) and step.amount == step.stake:
            return _("Your blackjack beats every other hand.")
        return _("At this house a dealer blackjack takes only the original bet.")
    dealer = total_of(round.dealer)
    totals = {"total": total, "dealer": dealer.best}
    if dealer_pushes(round.rules, dealer):
        return _("At this house the dealer's 22 is a push, so %(total)s keeps its bet.") % totals
    if dealer.is_bust:
        return _("The dealer is bust with %(dealer)s, so %(total)s wins.") % totals
    if step.outcome is Outcome.WIN:
        return _("%(total)s beats the dealer's %(dealer)s.") % totals
    if step.outcome is Outcome.LOSE:
        return _("%(total)s loses to the dealer's %(dealer)s.") % totals
    return _("%(total)s against the dealer's %(dealer)s is a push.") % totals
