"""Why a table turns a move down, where the reason is not one of the game's rules."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

TABLE_CLOSED = _("This table is closed.")
RULES_UNREADABLE = _("These rules cannot be read. Choose another rule set.")
SPOT_TAKEN = _("That spot is taken.")
TABLE_FULL = _("Every spot at this table is taken.")
LAST_SPOT = _("The last free spot at a public table is kept for a newcomer.")
NOT_SEATED = _("You have no spot at this table.")
NOT_YOUR_SPOT = _("That is not your spot.")
NOT_YOUR_HAND = _("That is not your hand.")
NO_BETTING_BEHIND = _("This table allows no betting behind.")
NOBODY_TO_BACK = _("Nobody sits at that spot, so you cannot bet behind it.")
BEHIND_YOUR_OWN = _("You cannot bet behind your own spot.")
NO_ROOM_BEHIND = _("Every place behind that spot is taken.")
OWNER_DECIDES = _("Only the spot’s owner plays the hand.")
NOT_A_GUEST = _("Only someone who has joined this table can deal at it.")
NOT_THE_DEALER = _("You are not the dealer at this table.")
DEALER_CANNOT_PLAY = _("The dealer holds no spot.")
BETS_NOT_OPEN = _("The dealer has not opened the bets yet.")
NO_BET_GIVEN = _("Put some chips on a spot first.")
NO_BET_PLACED = _("You have no bet to take back.")


class RefusalError(Exception):
    def __init__(self, message: StrOrPromise) -> None:
        super().__init__(message)
        self.message = message


class StaleError(RefusalError):
    """It may be this very move, sent twice, that moved the table on. So it is not said to fail."""

    def __init__(self) -> None:
        super().__init__(_("The table had already moved on. This is how it stands now."))
