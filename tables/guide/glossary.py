"""The words heard at a table, without those for things that the house lacks."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from .features import Features


def glossary(has: Features) -> list[tuple[str, str]]:
    terms = {
        _("Bust"): _("To go over 21."),
        pgettext("term", "Cut card"): _(
            "A plain card placed in the shoe. When it comes out, the round is finished and the "
            "cards are shuffled."
        ),
        pgettext("term", "Hard hand"): _("A hand in which no ace counts 11."),
        pgettext("term", "House"): _("The casino. The dealer plays for it."),
        pgettext("term", "Natural"): _("Another word for a blackjack."),
        _("Push"): _("A tie. Your stake comes back, and nothing more."),
        pgettext("term", "Shoe"): _("The box from which the cards are dealt."),
        pgettext("term", "Soft hand"): _("A hand in which an ace counts 11."),
        pgettext("term", "Spot"): _("A circle on the table that holds one bet."),
        pgettext("term", "Stake"): _("The chips that you have at risk."),
        pgettext("term", "Stay"): _("Another word for stand."),
        pgettext("term", "Ten"): _("Any card that counts 10: a 10, jack, queen or king."),
        pgettext("term", "Up card"): _("The dealer's first card, which everyone can see."),
    }
    if has.hole_card:
        terms[pgettext("term", "Hole card")] = _("The dealer's second card, dealt face down.")
    if has.peek:
        terms[pgettext("term", "Peek")] = _(
            "The dealer's look at the hole card, to check for blackjack."
        )
    if has.premiums:
        terms[pgettext("term", "Premium hand")] = _(
            "A special hand that is paid the moment it is made."
        )
    if has.side_bets:
        terms[pgettext("term", "Side bet")] = _(
            "An extra bet on the first cards, settled apart from your hand."
        )
    return sorted(terms.items())
