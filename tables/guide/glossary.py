"""The words heard at a table, without those for things that the house lacks."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from .features import Features


def glossary(has: Features) -> list[tuple[str, str]]:
    terms = {
        _("Bust"): _("To go over 21."),
        pgettext("term", "Hard hand"): _("A hand in which no ace counts 11."),
        pgettext("term", "House"): _("The casino. The dealer plays for it."),
        pgettext("term", "Natural"): _("Another word for a blackjack."),
        _("Push"): _("A result, such as a tie, in which your stake comes back and nothing more."),
        pgettext("term", "Soft hand"): _("A hand in which an ace counts 11."),
        pgettext("term", "Spot"): _("A circle on the table that holds one bet."),
        pgettext("term", "Stake"): _("The chips that you have at risk."),
        pgettext("term", "Stay"): _("Another word for stand."),
        pgettext("term", "Ten"): _("Any card that counts 10: a 10, jack, queen or king."),
        pgettext("term", "Up card"): _("The dealer's first card, which everyone can see."),
    }
    if has.shuffler:
        terms[_("Continuous shuffler")] = _(
            "A machine that takes the cards back after each round, and shuffles them all again."
        )
    else:
        terms[pgettext("term", "Shoe")] = _("The box from which the cards are dealt.")
        terms[pgettext("term", "Cut card")] = _(
            "A plain card placed in the shoe. When it comes out, the round is finished and the "
            "cards are shuffled."
        )
    if has.burn or has.relief_burn:
        terms[pgettext("term", "Burn")] = _("To discard the next card without playing it.")
    if has.backers:
        terms[pgettext("term", "Spot")] = _("A place at the table, with its cards and its bets.")
        terms[pgettext("term", "Owner")] = _("The first to bet on a spot, who plays its cards.")
        terms[pgettext("term", "Backer")] = _("A player who bets behind a spot’s owner.")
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
            "An extra bet on which cards come out, settled apart from your hand."
        )
    return sorted(terms.items())
