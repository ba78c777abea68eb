"""How a hand ended in a real round: the answer, the reason for it, and the usual mistakes."""

from enum import StrEnum, auto

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.cards import BEST_TOTAL, Total, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import EVENS
from tables.blackjack.payouts import premiums_made
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand, Round
from tables.blackjack.settling import bust_can_wait, dealer_pushes
from tables.blackjack.steps import Outcome
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.rules import house_lines
from tables.wording.sentences import list_text
from trainer.dealing.mistakes import Mistake
from trainer.drills.answers import Option
from trainer.drills.exhibits.basic import Cards, Exhibit, Printed
from trainer.drills.exhibits.rule_notes import dealer_text, paid_on_22


class Ending(StrEnum):
    WIN = auto()
    LOSE = auto()
    PUSH = auto()
    BLACKJACK = auto()
    PREMIUM = auto()


def result_of(hand: Hand) -> Ending:
    if hand.outcome in PREMIUMS:
        return Ending.PREMIUM
    return Ending.LOSE if hand.outcome is Outcome.BUST else Ending(str(hand.outcome))


def result_name(result: Ending) -> str:
    return pgettext("a result", "Premium") if result is Ending.PREMIUM else str(OUTCOMES[result])


def result_options(house: House) -> list[Option]:
    odds = {Ending.WIN: EVENS, Ending.BLACKJACK: house.rules.blackjack_pays}
    return [
        Option(result, result_name(result), odds_text(odds[result]) if result in odds else "")
        for result in Ending
        if result is not Ending.PREMIUM or house.rules.premiums
    ]


def premiums_line(house: House) -> str:
    names = list_text(OUTCOMES[name] for name in house.rules.payable_premiums)
    return _("Premium hands: %(names)s") % {"names": names}


def premium_rules(house: House) -> list[Exhibit]:
    if not house.rules.premiums:
        return []
    return [Printed(premiums_line(house), house_lines(house).get("premiums_on", ""))]


def result_rules(house: House) -> list[Exhibit]:
    """Beside every question, so that they give none away."""
    lines = house_lines(house)
    unusual = [lines[key] for key in ("dealer_22", "blackjack_always_wins") if key in lines]
    return [*([Printed(" · ".join(unusual))] if unusual else []), *premium_rules(house)]


def hand_picture(hand: Hand, label: str = "") -> Cards:
    return Cards(hand.cards, label, _("after a split") if hand.is_split else "", hand.doubled)


def _pushes_on_22(round: Round) -> bool:
    return dealer_pushes(round.rules, total_of(round.dealer))


def dealer_total(round: Round) -> str:
    if _pushes_on_22(round):
        return _("22, a push")
    return _total_words(total_of(round.dealer), round.dealer_has_blackjack)


def hand_total(hand: Hand) -> str:
    return _total_words(hand.total, hand.is_blackjack)


def _total_words(total: Total, is_blackjack: bool) -> str:
    if is_blackjack:
        return _("Blackjack")
    return _("%(total)s, bust") % {"total": total.best} if total.is_bust else str(total.best)


def reason(round: Round, hand: Hand) -> str:
    dealer, result = total_of(round.dealer), result_of(hand)
    if result is Ending.PREMIUM:
        words = _("%(name)s is a premium hand, paid whatever the dealer has.")
        return words % {"name": OUTCOMES[str(hand.outcome)]}
    if hand.total.is_bust and round.is_unchecked and bust_can_wait(round.rules, hand):
        return _("You have no blackjack, so the bust that waited now loses in full.")
    if hand.total.is_bust:
        return _("A bust loses at once, whatever the dealer draws later.")
    if result is Ending.BLACKJACK and round.rules.blackjack_always_wins:
        return _("At this house a blackjack always wins, even against a dealer blackjack.")
    if result is Ending.BLACKJACK and _pushes_on_22(round):
        return _("A blackjack is paid even when the dealer has 22.")
    if result is Ending.BLACKJACK:
        return _("A blackjack beats every hand but another blackjack.")
    if round.dealer_has_blackjack:
        if result is Ending.PUSH:
            return _("Two blackjacks push.")
        return _("The dealer's blackjack beats any other total, even 21.")
    if _pushes_on_22(round):
        return dealer_text(round)
    if dealer.is_bust and round.rules.dealer_22 == "push":
        return _("Only 22 pushes. The dealer is bust with more, so a live hand wins.")
    if dealer.is_bust:
        return _("The dealer is bust, so a live hand wins.")
    words = {
        Ending.WIN: _("%(hand)s beats the dealer's %(dealer)s."),
        Ending.LOSE: _("%(hand)s loses to the dealer's %(dealer)s."),
        Ending.PUSH: _("%(hand)s equals the dealer's %(dealer)s."),
    }[result]
    return words % {"hand": hand.total.best, "dealer": dealer.best}


def _not_a_blackjack(hand: Hand) -> Mistake:
    if hand.is_blackjack:
        return Mistake("blackjacks_push", _("Two blackjacks push."))
    if hand.total.best != BEST_TOTAL:
        return Mistake("not_blackjack", _("A blackjack is 21 on the first two cards."))
    if hand.is_split:
        return Mistake("split_21", _("A split 21 is not a blackjack."))
    return Mistake("drawn_21", _("A 21 of three cards or more is not a blackjack."))


def _not_a_premium(round: Round, hand: Hand) -> Mistake:
    if hand.total.is_bust:
        words = _("A bust hand earns no premium.")
    elif premiums_made(round.rules, hand):
        words = _("At this table a split or doubled hand earns no premium.")
    else:
        words = _("This is not one of this table's premium hands.")
    return Mistake("premium_not_earned", words)


def mistake_in(round: Round, hand: Hand, answer: str) -> Mistake | None:
    """What giving `answer` for this hand reveals, where it is wrong."""
    dealer, result = total_of(round.dealer), result_of(hand)
    if result is Ending.PREMIUM:
        words = _("You overlooked a premium hand: %(name)s.")
        return Mistake("premium_overlooked", words % {"name": OUTCOMES[str(hand.outcome)]})
    if answer == Ending.PREMIUM:
        return _not_a_premium(round, hand)
    if answer == Ending.BLACKJACK:
        return _not_a_blackjack(hand)
    if hand.total.is_bust and _pushes_on_22(round):
        return Mistake("both_bust", _("A bust hand loses even when the dealer has 22."))
    if hand.total.is_bust and dealer.is_bust:
        return Mistake("both_bust", _("A bust hand loses even when the dealer busts too."))
    if hand.total.is_bust:
        return Mistake("bust_missed", _("You missed a bust: this hand is over 21."))
    if result is Ending.BLACKJACK and answer == Ending.PUSH and round.dealer_has_blackjack:
        return Mistake("sure_blackjack_pushed", reason(round, hand))
    if result is Ending.BLACKJACK and answer == Ending.PUSH and _pushes_on_22(round):
        return Mistake("blackjack_pushed_on_22", reason(round, hand))
    if result is Ending.BLACKJACK:
        words = _("This hand is a blackjack, which is more than an ordinary 21.")
        return Mistake("blackjack_missed", words)
    if round.dealer_has_blackjack:
        return Mistake("dealer_blackjack", reason(round, hand))
    if _pushes_on_22(round):
        return paid_on_22() if answer == Ending.WIN else Mistake("push_taken", reason(round, hand))
    if dealer.is_bust:
        return Mistake("live_hand_unpaid", reason(round, hand))
    if result is Ending.PUSH and answer == Ending.WIN:
        return Mistake("push_paid", _("You paid a push: the totals are equal."))
    if result is Ending.PUSH:
        return Mistake("push_taken", _("You took a push: the totals are equal."))
    if hand.total.best == dealer.best + 1:
        return Mistake("one_point_win", _("You missed a win by one point."))
    if hand.total.best == dealer.best - 1:
        return Mistake("one_point_loss", _("You missed a loss by one point."))
    return None
