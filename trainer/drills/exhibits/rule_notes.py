"""Sentences that several lessons and workings need, each true of the house that it is given."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Hand, Round
from tables.blackjack.rules import Rules
from tables.blackjack.settling import bust_can_wait, dealer_pushes
from tables.wording.rules import dealer_22_line
from trainer.dealing.mistakes import Mistake

from .basic import Printed


def some_busts_wait(rules: Rules) -> bool:
    return bust_can_wait(rules, Hand(doubled=True))


def waiting_bust_note(rules: Rules) -> str:
    """For a house where `some_busts_wait`."""
    if rules.ever_peeks:
        return _("With a ten up, a split or doubled hand that busts waits for your second card.")
    return _(
        "With an ace or a ten up, a split or doubled hand that busts waits for your second card."
    )


def dealer_22_note() -> str:
    return _(
        "At this house a dealer’s 22 pushes every live hand. A blackjack is still paid, a bust "
        "is still lost, and 23 or more is an ordinary dealer bust."
    )


def paid_on_22() -> Mistake:
    return Mistake("paid_on_22", _("You paid on a dealer’s 22, which is a push at this house."))


def dealer_22_printed(house: House) -> list[Printed]:
    """For every question of a skill, or it would give the 22s away."""
    line = dealer_22_line(house.rules)
    return [Printed(line)] if line else []


def blackjack_takes_note(rules: Rules) -> str:
    return {
        "all": _("A dealer blackjack takes every stake on the spot, doubles and splits too."),
        "original": _(
            "A dealer blackjack takes only the original bet, which is on the first hand. Doubles "
            "and split bets go back, but a hand that went bust has lost its stake already."
        ),
        "busted_plus_one": _(
            "A hand that went bust has lost its stake already. A dealer blackjack takes one bet "
            "more, from the first hand that is left, and the rest goes back."
        ),
        "one_bet": _(
            "A dealer blackjack takes one bet in all, and the rest goes back, even from a split "
            "or doubled hand that went bust."
        ),
    }[rules.blackjack_takes]


def dealer_text(round: Round) -> str:
    """How the dealer's hand ended."""
    total = total_of(round.dealer)
    words = {"total": total.best}
    if round.dealer_has_blackjack:
        return _("The dealer has blackjack.")
    if dealer_pushes(round.rules, total):
        return _("The dealer has 22, which pushes at this house.")
    if total.is_bust:
        return _("The dealer is bust with %(total)s.") % words
    if dealer_must_draw(round.rules, total):
        return _("No hand was left to play against, so the dealer did not draw.")
    return _("The dealer stands on %(total)s.") % words
