"""Names for the things of the game."""

from django.utils.translation import get_language, gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import Card, Total
from tables.blackjack.money import HUNDREDTHS, Odds, format_amount
from tables.blackjack.moves import Action, Following, Offer
from tables.blackjack.rules import Rules
from tables.blackjack.steps import Outcome, Wager
from tables.lib.amounts import display_amount

from .premiums import PREMIUM_WORDS
from .side_bets import side_bet_words

ACTIONS: dict[str, StrOrPromise] = {
    Action.HIT: _("Hit"),
    Action.STAND: _("Stand"),
    Action.DOUBLE: _("Double"),
    Action.SPLIT: _("Split"),
    Action.SURRENDER: _("Surrender"),
}
FOLLOWINGS: dict[str, StrOrPromise] = {
    Following.MATCH: pgettext_lazy("a backer's answer", "Match"),
    Following.FIRST: pgettext_lazy("a backer's answer", "First hand"),
    Following.SECOND: pgettext_lazy("a backer's answer", "Second hand"),
    Following.DECLINE: pgettext_lazy("a backer's answer", "Decline"),
}
OFFERS: dict[str, StrOrPromise] = {
    Offer.EARLY_SURRENDER: _("Early surrender"),
    Offer.EVEN_MONEY: _("Even money"),
    Offer.INSURANCE: _("Insurance"),
}
WAGERS: dict[str, StrOrPromise] = {
    Wager.HAND: pgettext_lazy("a stake", "Bet"),
    Wager.INSURANCE: _("Insurance"),
}
OUTCOMES: dict[str, StrOrPromise] = {
    Outcome.WIN: _("Win"),
    Outcome.LOSE: _("Lose"),
    Outcome.PUSH: _("Push"),
    Outcome.BUST: _("Bust"),
    Outcome.BLACKJACK: _("Blackjack"),
    Outcome.EVEN_MONEY: _("Even money"),
    Outcome.SURRENDER: _("Surrender"),
    **{premium: words.name for premium, words in PREMIUM_WORDS.items()},
    Outcome.VOID: _("Void"),
}
_BUILT_IN_NAMES = {
    "Classic": _("Classic"),
    "Side bets": _("Side bets"),
    "Premium hands": _("Premium hands"),
    "Three-card premiums": _("Three-card premiums"),
    "Six to five": _("Six to five"),
    "European no-hole-card": _("European no-hole-card"),
    "Asian no-hole-card": _("Asian no-hole-card"),
    "Ace-only peek": _("Ace-only peek"),
    "Dealer 22 pushes": _("Dealer 22 pushes"),
    "Japan": _("Japan"),
}
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def house_name(name: str) -> str:
    """A preset's name reads in every language, on a rule set or a table, until it is changed."""
    return str(_BUILT_IN_NAMES.get(name, name))


def wager_name(rules: Rules, wager: str) -> StrOrPromise:
    bet = rules.side_bets.get(wager)
    return side_bet_words(bet).name if bet else WAGERS[wager]


def card_text(card: Card) -> str:
    return card.rank.replace("T", "10") + _SUIT_SIGNS[card.suit]


def total_text(total: Total) -> str:
    """As it is called in mid-hand. For a hand's last total, pass the engine's call."""
    return written_total_text(total.as_called().written)


def written_total_text(written: str) -> str:
    """For a total as it is typed and stored: "17" or "7/17"."""
    hard, _slash, soft = written.partition("/")
    return gettext("%(hard)s or %(soft)s") % {"hard": hard, "soft": soft} if soft else hard


def odds_text(odds: Odds) -> str:
    return pgettext("odds", "%(profit)s:%(stake)s") % {"profit": odds.profit, "stake": odds.stake}


def _both_ways(odds: Odds, form: str) -> str:
    """Japanese players think in multiples that include the stake, so they get both."""
    if get_language() != "ja":
        return odds_text(odds)
    hundredths = odds.multiple * HUNDREDTHS
    times = format_amount(round(hundredths))
    if hundredths.denominator > 1:
        times = gettext("about %(number)s") % {"number": times}
    return form % {"odds": odds_text(odds), "times": times}


def odds_in_full(odds: Odds) -> str:
    return _both_ways(odds, gettext("%(odds)s (%(times)s times, stake included)"))


def odds_in_brief(odds: Odds) -> str:
    """For a pay table or a result, which stands near a line that has the words in full."""
    return _both_ways(odds, gettext("%(odds)s (%(times)s times)"))


def limits_text(least: int, most: int) -> str:
    return gettext("%(least)s–%(most)s") % {
        "least": display_amount(least),
        "most": display_amount(most),
    }
