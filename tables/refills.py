"""Free chips for a player who can no longer make the lowest bet."""

from uuid import uuid4

from django.utils.translation import gettext as _

from tables.live.played import Played
from tables.live.refusals import RefusalError
from tables.models import Table
from tables.storage import writing
from tables.wallets import grants
from tables.wallets.models import Wallet

# Where stakes are high, the opening grant alone would not last a round.
MINIMUM_BETS_IN_A_REFILL = 20
FEWEST_BETS_TO_PLAY = 5


def lowest_minimum() -> int | None:
    """Of the public tables, since anyone can open a private one with any minimum."""
    open_tables = Table.objects.filter(is_open=True).select_related("rules")
    tables = open_tables.public() or open_tables
    return min((table.rules.house.limits.least for table in tables), default=None)


def _refilled_balance(lowest: int) -> int:
    return max(grants.OPENING_GRANT, lowest * MINIMUM_BETS_IN_A_REFILL)


def too_few_chips_for(minimum: int) -> int | None:
    """What a refill gives, if that would not last at a table with this minimum bet."""
    chips = _refilled_balance(lowest_minimum() or minimum)
    return chips if chips < minimum * FEWEST_BETS_TO_PLAY else None


def is_due(user_id: int, balance: int) -> bool:
    minimum = lowest_minimum()
    return minimum is not None and balance < minimum and not _has_chips_in_play(user_id)


def _has_chips_in_play(user_id: int) -> bool:
    for table in Table.objects.filter(round__isnull=False).select_related("round"):
        assert table.round is not None
        if any(made["by"] == user_id for made in table.round.inputs):
            played = Played.replay(table.round)
            spots = played.round.spots
            if any(spot.staked and played.owners[spot.number] == user_id for spot in spots):
                return True
    return False


def refill(user_id: int) -> int:
    """Top the wallet up, and return its new balance."""
    with writing():
        # The lock makes a second request see the first one's chips.
        balance = Wallet.objects.select_for_update().get(user_id=user_id).balance
        minimum = lowest_minimum()
        if minimum is None or balance >= minimum:
            raise RefusalError(_("A refill is for when you cannot make the lowest table’s bet."))
        if _has_chips_in_play(user_id):
            raise RefusalError(_("You still have chips on a table. Finish that round first."))
        full = _refilled_balance(minimum)
        grants.refill(user_id, full - balance, uuid4().hex)
    return full
