"""The order of a round at one house, and the rules and events that decide a step of it."""

from django.utils.translation import gettext as _

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.round import Round, Stage
from tables.blackjack.side_bets.bets import LooksAt, SideBet
from tables.wording.sentences import labelled, list_text
from tables.wording.settlements import pay_order_line
from tables.wording.side_bets import CARDS_LOOKED_AT, side_bet_words
from trainer.dealing.step_words import last_events
from trainer.drills.exhibits.pay_tables import line_in_full
from trainer.drills.exhibits.rule_lines import hand_rules
from trainer.drills.exhibits.rule_notes import dealer_22_note, some_busts_wait, waiting_bust_note


def order_of_a_round(house: House) -> list[str]:
    rules, is_continuous = house.rules, house.shuffler == "continuous"
    burns, bets = house.burn > 0 and not is_continuous, rules.side_bets.values()
    has_backers, can_wait = rules.bettors_per_spot > 1, any(bet.can_wait for bet in bets)
    is_on_dealer = [bet.cards is LooksAt.DEALER for bet in bets]
    even_money_ten = rules.even_money_against_ten and makes_offer(house, Offer.EVEN_MONEY)
    steps = {
        _("When you take over a table, burn a card first."): house.procedure.burn_at_relief,
        _("Open the bets, then close them. A new shoe gets its burn first."): burns,
        _("Open the bets, then close them."): not burns,
        _("Deal two cards to each spot, one at a time from your left."): True,
        _("Settle the side bets, from your right."): bets and not can_wait,
        _(
            "Settle the side bets, from your right, but leave any that your hand has yet to decide."
        ): can_wait and not all(is_on_dealer),
        _(
            "Announce each blackjack and pay it, whatever your up card."
        ): rules.blackjack_always_wins,
        _("Make any offers that your up card calls for, and close them."): any(
            makes_offer(house, offer) for offer in Offer
        ),
        _("Even money is among those offers with a ten up, as with an ace."): even_money_ten,
        _(
            "With an ace or a ten up, check for blackjack before anyone plays a hand."
        ): rules.always_peeks,
        _("With an ace up, check for blackjack before anyone plays a hand. Never check a ten."): (
            rules.ever_peeks and not rules.always_peeks
        ),
        _("Leave the hole card unchecked, whatever your up card."): (
            rules.has_hole_card and not rules.ever_peeks
        ),
        _(
            "Announce each blackjack, and pay it as soon as you cannot have one."
        ): not rules.blackjack_always_wins,
        _(
            "Take the hands in turn from your left: announce the total, wait for a signal, "
            "and take a bust at once. The cards of a hand that is settled may go at once too."
        ): not some_busts_wait(rules),
        _(
            "Take the hands in turn from your left: announce the total, and wait for a signal. "
            "Most busts are taken at once, and the cards of a settled hand may go at once too."
        ): some_busts_wait(rules),
        waiting_bust_note(rules): some_busts_wait(rules),
        _("Each backer answers a split or a double before the next card is dealt."): has_backers,
        _("Finish one split hand before the next gets a card."): rules.max_split_hands > 1,
        _("Play your own hand, and announce each total."): True,
        _("While a side bet is on your hand, play it out even if no player is left."): any(
            is_on_dealer
        ),
        _("Settle the side bets that waited, from your right."): can_wait,
        _("Settle the hands that are left, from your right."): True,
        _("Each bettor on a spot is settled apart, the owner first."): has_backers,
        dealer_22_note(): rules.dealer_22 == "push",
        _(
            "Collect the cards from your right, then shuffle if the cut card is out."
        ): not is_continuous,
        _(
            "Collect the cards from your right, then put them back into the shuffler. There is "
            "no cut card."
        ): is_continuous,
    }
    return [step for step, applies in steps.items() if applies]


def _wins_on(bet: SideBet, stage: Stage) -> str:
    if bet.cards is LooksAt.DEALER and stage < Stage.DEALER:
        return labelled(str(side_bet_words(bet).name), str(CARDS_LOOKED_AT[bet.cards]))
    named = [line_in_full(bet, line) for line in bet.lines]
    # A house's lines have commas of their own.
    built = labelled(str(CARDS_LOOKED_AT[bet.cards]), " / ".join(named))
    lines = built if bet.is_house_built else list_text(named)
    return _("%(name)s wins on: %(lines)s") % {"name": side_bet_words(bet).name, "lines": lines}


def deciding_rules(house: House, state: Round) -> list[str]:
    """Chosen by what is on the felt, and never by the hole card."""
    rules, said = house.rules, hand_rules(house)
    hands = [hand for spot in state.spots for hand in spot.hands if hand.is_open]
    if state.stage in (Stage.OPENING, Stage.BETTING, Stage.CLEARING):
        return [said["shuffler"]] if "shuffler" in said else []
    staked = {name for spot in state.spots for name in spot.owner.side_bets}
    pay_tables = [
        _wins_on(bet, state.stage) for name, bet in rules.side_bets.items() if name in staked
    ]
    if state.stage is Stage.SIDE_BETS:
        return pay_tables
    is_offering = Stage.DEALING < state.stage <= Stage.PEEK
    is_playing = state.stage is Stage.PLAYERS
    is_ending = state.stage >= Stage.DEALER
    has_split_ace = any(hand.is_split_ace for hand in hands)
    has_blackjack = any(hand.is_blackjack for hand in hands)
    shows_blackjack = not state.hole_card_down and state.dealer_has_blackjack
    has_bust = any(hand.total.is_bust for hand in hands)
    may_be_premium = any(len(h.cards) > 2 or (h.is_split and rules.twenty_one) for h in hands)
    wanted = {
        "dealer_hits_soft_17": is_ending,
        "dealer_22": is_ending,
        "hole_card": not is_ending or len(state.dealer) == 1 or shows_blackjack or has_bust,
        "blackjack_pays": has_blackjack,
        "blackjack_always_wins": has_blackjack,
        "insurance": is_offering and not rules.insurance,
        "even_money": is_offering and has_blackjack,
        "surrender": (is_offering and rules.surrender == "early" and rules.ever_peeks)
        or any(hand.surrendered for hand in hands),
        "hit_split_aces": is_playing and has_split_ace,
        "resplit_aces": is_playing and has_split_ace,
        **dict.fromkeys((*rules.payable_premiums, "premiums_on"), is_playing and may_be_premium),
    }
    shown = [said[key] for key, is_wanted in wanted.items() if is_wanted and key in said]
    return [*shown, *pay_tables, *([pay_order_line(house)] if is_ending else [])]


def situation(house: House, state: Round, shoe: str) -> list[str]:
    has_cut_card = not state.shoe.is_continuous
    if shoe == "relief":
        return [_("You have just taken over from another dealer. The table is clear.")]
    if state.shoe.to_burn:
        return [_("The cards have just been shuffled, cut and put in the shoe.")]
    if not state.log and has_cut_card:
        return [_("The last round has been cleared away. The cut card has not come out.")]
    if not state.log:
        return [_("You have put the last round’s cards back into the shuffler.")]
    if state.stage is Stage.BETTING:
        return [_("The shoe is in play, and everyone has finished betting.")]
    is_out = has_cut_card and state.shoe.cut_card_is_out
    cut = [_("The cut card came out during this round.")] if is_out else []
    return [*cut, *last_events(house, state, 2 - len(cut))]
