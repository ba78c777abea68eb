"""What happened in an example, told from the round that the engine played."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.cards import total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import payment_for
from tables.blackjack.moves import Act, Action, Offer
from tables.blackjack.procedure import DEALER_STANDS_ON
from tables.blackjack.round import Round
from tables.blackjack.steps import Outcome, Pay, Peek, Wager
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.sentences import in_a_row, list_text
from tables.wording.side_bets import line_name
from tables.wording.story import spot_name
from trainer.dealing.currency import money, with_money
from trainer.dealing.method_words import how_to_pay
from trainer.dealing.rounding import rounding_of

from ..exhibits.rule_notes import blackjack_takes_note, dealer_text
from ..skills.cards.results import reason
from .scenes import Scene

Teller = Callable[[House, Scene, Round], str]


def net_text(house: House, round: Round) -> str:
    net = round.spot(1).net
    if not net:
        return _("The player neither wins nor loses.")
    sentence = _("The player wins %(amount)s.") if net > 0 else _("The player loses %(amount)s.")
    return with_money(house, sentence, amount=abs(net))


def how_it_ended(house: House, scene: Scene, round: Round) -> str:
    """For the spot's first hand, with any rounding."""
    hand = round.spot(1).hands[0]
    step = next(s for s in round.settlements if (s.wager, s.hand) == (Wager.HAND, 0))
    if hand.surrendered:
        return in_a_row(surrender(house, scene, round), *rounding_of(house, step))
    if not isinstance(step, Pay) or step.outcome is Outcome.WIN:
        return reason(round, hand)
    told = {"name": OUTCOMES[step.outcome], "odds": odds_text(step.odds)}
    return in_a_row(_("%(name)s is paid at %(odds)s.") % told, *rounding_of(house, step))


def soft_17(house: House, scene: Scene, round: Round) -> str:
    if total_of(round.dealer).best == DEALER_STANDS_ON:
        return _("The dealer stands on the soft 17.")
    return in_a_row(_("The dealer hits the soft 17."), dealer_text(round))


def peek(house: House, scene: Scene, round: Round) -> str:
    if Peek() in round.log:
        return _("The dealer peeks and finds the blackjack, so the hand is not played.")
    played = (
        _("The dealer does not peek, so the hand is played.")
        if house.rules.has_hole_card
        else _("The dealer has no hole card, so the hand is played.")
    )
    is_all_lost = house.rules.blackjack_takes == "all"
    return in_a_row(played, "" if is_all_lost else blackjack_takes_note(house.rules))


def blackjack_takes(house: House, scene: Scene, round: Round) -> str:
    if Peek() in round.log:
        return peek(house, scene, round)
    return blackjack_takes_note(house.rules)


def offer(kind: Offer) -> Teller:
    def tell(house: House, scene: Scene, round: Round) -> str:
        if kind is Offer.EVEN_MONEY:
            if round.spot(1).hands[0].outcome is Outcome.EVEN_MONEY:
                return _("The player takes even money.")
            return in_a_row(_("Even money is not offered."), how_it_ended(house, scene, round))
        stakes = [step.stake for step in round.settlements if step.wager is Wager.INSURANCE]
        if not stakes:
            return _("Insurance is not offered.")
        sentence = _("The player insures for the most that is allowed, %(amount)s.")
        return with_money(house, sentence, amount=stakes[0])

    return tell


def stand(house: House, scene: Scene, round: Round) -> str:
    hand = round.spot(1).hands[0]
    told = {"total": total_of(hand.cards[:2]).best}
    if len(hand.cards) == 2:
        return _("The player stands on %(total)s.") % told
    return _("The player may not stand on %(total)s, and hits.") % told


def _unsplit(scene: Scene, round: Round) -> str:
    """Empty unless the plan had a split, and this house allowed none."""
    is_barred = len(round.spot(1).hands) == 1 < len(scene.plan.spots[0].hands)
    return _("The player may not split.") if is_barred else ""


def double(house: House, scene: Scene, round: Round) -> str:
    spot = round.spot(1)
    if not spot.hands[0].doubled:
        return _unsplit(scene, round) or _("The player may not double, and hits.")
    added = spot.hands[0].stake - spot.bet
    if scene.less and added == spot.bet:
        return with_money(house, _("A double must be for the whole bet, %(amount)s."), amount=added)
    return with_money(house, _("The player doubles for %(amount)s."), amount=added)


def split(house: House, scene: Scene, round: Round) -> str:
    count = len(round.spot(1).hands)
    if count == len(scene.plan.spots[0].hands):
        return _("The player splits to %(count)s hands.") % {"count": count}
    stopped = _("The player splits to %(count)s hands, and may not split again.")
    return _unsplit(scene, round) or stopped % {"count": count}


def split_aces(house: House, scene: Scene, round: Round) -> str:
    if Act(1, Action.HIT) in round.log:
        return _("The player hits a split ace.")
    return _unsplit(scene, round) or _("The split aces get one card each.")


def surrender(house: House, scene: Scene, round: Round) -> str:
    hand = round.spot(1).hands[0]
    if not hand.surrendered and round.peek_finds_blackjack:
        return _("The dealer peeks and finds the blackjack, so the hand is not played.")
    if not hand.surrendered:
        return _("The player may not surrender, and stands.")
    if hand.outcome is Outcome.SURRENDER:
        return _("The player has surrendered, and gets half the bet back.")
    return _("The player surrenders, but the dealer’s blackjack takes the whole bet.")


def side_bet(house: House, scene: Scene, round: Round) -> str:
    step = next((each for each in round.settlements if each.wager == scene.plan.side_bet), None)
    if step is None:
        return _("This side bet is not offered.")
    told = {"amount": money(house, abs(step.net))}
    if not (isinstance(step, Pay) and step.line):
        return _("These cards make no paying line, so the side bet of %(amount)s is taken.") % told
    told |= {
        "line": line_name(house.rules.side_bets[step.wager], step.line),
        "odds": odds_text(step.odds),
    }
    return _("“%(line)s” is paid at %(odds)s, so the side bet wins %(amount)s.") % told


def backers(house: House, scene: Scene, round: Round) -> str:
    count = len(round.spot(1).backers)
    if not count:
        return _("Nobody may bet behind, so only the owner is paid.")
    return ngettext(
        "%(count)s backer bets behind, and is paid apart from the owner.",
        "%(count)s backers bet behind, and each is paid apart from the owner.",
        count,
    ) % {"count": count}


def order(house: House, scene: Scene, round: Round) -> str:
    spots = list_text(spot_name(step.spot) for step in round.settlements)
    return _("The hands are settled in this order: %(spots)s.") % {"spots": spots}


def method(house: House, scene: Scene, round: Round) -> str:
    bet = house.chips.stack(round.spot(1).bet)
    return how_to_pay(house, payment_for(house, bet, round.spot(1).net))
