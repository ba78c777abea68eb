"""The mistakes that a wrong next step reveals."""

from enum import Enum

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from trainer.dealing.mistakes import Mistake


class StepMistake(Enum):
    """A name, in lower case, is the mistake's stored code."""

    BETS_NOT_CLOSED = _("No card is dealt until the bets have been placed and closed.")
    BETS_NOT_OPENED = _("The bets have not been opened yet.")
    NEEDLESS_BURN = _("The burn follows a shuffle, and there has been none.")
    SHUFFLE_NOT_DUE = _("The shuffle waits for the cut card and for a clear table.")
    DEALT_OUT_OF_ORDER = _("That card would go out in the wrong order.")
    HOLE_CARD_SHOWN = _("That would show the hole card too early.")
    NO_HOLE_CARD = _("This house deals no hole card.")
    NEEDLESS_PEEK = _("Only an ace or a ten up can make a blackjack.")
    EARLY_PEEK = _("The check waits until side bets and offers are finished.")
    INSURANCE_WITHOUT_ACE = _("Insurance is offered only against an ace.")
    SIDE_BETS_LEFT = _("Side bets are settled before any offer.")
    PLAY_TOO_EARLY = _("It is too early for the hands to be played.")
    OUT_OF_TURN = _("It is not that hand's turn.")
    WRONG_TOTAL = _("That is not what the cards add up to.")
    NO_SIGNAL = _("The player has not signalled for a card.")
    HAND_FINISHED = _("That hand can take no more cards.")
    SIGNAL_MISSED = _("The player has already signalled.")
    SPLIT_CARD_OWED = _("A split hand needs its second card before it can play.")
    SETTLED_EARLY = _("That bet is not ready to be settled.")
    SETTLED_OUT_OF_ORDER = _("That is the right result, but another bet is settled first.")
    WRONG_RESULT = _("That is the right bet, but the wrong result.")
    PAID_A_PUSH = _("That pays a push.")
    WRONG_ODDS = _("That is the right bet, but the wrong odds.")
    TOOK_TOO_MUCH = _("Only part of that stake is lost.")
    SPLIT_21_AS_BLACKJACK = _("A split 21 is not a blackjack.")
    DEALER_TOO_EARLY = _("It is too early for the dealer to draw.")
    CARD_TOO_MANY = _("That is one dealer's card too many.")
    COLLECTED_EARLY = _("Those cards are not the next to be collected.")
    ROUND_NOT_OVER = _("There is more to do before the next round opens.")
    NO_CAUSE_TO_BURN = _(
        "A burn is due only before a round, and only where the house calls for one."
    )
    UNCHECKED_CARD_PEEKED = _("This house does not check the hole card under that up card.")
    SURE_BLACKJACK_LEFT = _("Here a blackjack always wins, so it is paid before any offer or play.")
    EVEN_MONEY_NOT_OFFERED = _(
        "This house offers even money against a ten too, and that comes first."
    )
    BUST_WAITS = _("That bust waits: a dealer blackjack would take only one bet from the spot.")
    CALLED_22_BUST = _("At this house your 22 is a push, and is not called as a bust.")
    PAID_ON_22 = _("You paid on a dealer’s 22, which is a push at this house.")
    SIDE_BET_WAITS = _("Your hand has yet to decide this side bet.")
    SIDE_BET_FORGOTTEN = _("A side bet that waited for your hand is still to be settled.")
    BACKERS_NOT_ASKED = _("Each backer answers a split or a double before the next card is dealt.")
    BACKER_BEFORE_OWNER = _("The owner’s stake is settled before a backer’s.")
    BACKER_PASSED_OVER = _("A backer’s stake on that hand is still to be settled.")
    SHUFFLER_NOT_FED = _("A continuous shuffler takes the cards back after every round.")
    SHUFFLED_BY_HAND = _("With a continuous shuffler, you never stop to shuffle the shoe.")
    BURN_WITH_SHUFFLER = _("No card is burned when the cards go back into the shuffler.")
    RELIEF_BURN_MISSED = _("At this house a dealer who takes over the table burns a card first.")

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.name.lower(), gettext(self.value))
