"""Free chips for a player who cannot cover a minimum bet with a split and its doubles."""

from uuid import uuid4

from django.db.models import F, QuerySet, Subquery
from django.utils.translation import gettext as _

from tables.houserules.models import RuleVersion
from tables.lib.storage import writing
from tables.live.played import Played
from tables.live.refusals import RefusalError
from tables.models import Round, Table
from tables.wallets import grants
from tables.wallets.models import Entry, Wallet

# Where stakes are high, the opening grant alone would not last a round.
MINIMUM_BETS_IN_A_REFILL = 20
# The bet, its split, and a double on each hand.
STAKES_IN_A_FULL_HAND = 4


def lowest_minimum() -> int | None:
    """What a refill goes by away from a table. Private tables count only if none is public."""
    open_tables = Table.objects.filter(is_open=True)
    versions = _rules_of(open_tables.public()) or _rules_of(open_tables)
    return min(
        (version.house.limits.least for version in versions if version.is_readable), default=None
    )


def _rules_of(tables: QuerySet[Table]) -> QuerySet[RuleVersion]:
    return RuleVersion.objects.filter(pk__in=tables.values("rules_id"))


def is_too_little(balance: int, minimum: int) -> bool:
    return balance < minimum * STAKES_IN_A_FULL_HAND


def is_short(balance: int) -> bool:
    minimum = lowest_minimum()
    return minimum is not None and is_too_little(balance, minimum)


def is_due(user_id: int, balance: int) -> bool:
    return is_short(balance) and not _has_chips_in_play(user_id)


def _has_chips_in_play(user_id: int) -> bool:
    """Seats would not tell: a hand stays in play after its player has left."""
    in_play = Table.objects.filter(round__isnull=False).values("round_id")
    # The sum hides the wallet's index. Through that, the player's whole past would be read.
    staked_in = (
        Entry.objects.filter(transfer__round_number__in=in_play)
        .alias(of_wallet=F("wallet_id") + 0)
        .filter(of_wallet=Subquery(Wallet.objects.filter(user_id=user_id).values("pk")))
        .values("transfer__round_number")
    )
    for stored in Round.objects.filter(pk__in=staked_in).select_related("rules", "shoe"):
        played = Played.replay(stored)
        for number, bettor in played.places_of(user_id):
            spot = played.round.spot(number)
            if spot.staked_by(spot.bettor(bettor)):
                return True
    return False


def refill(user_id: int, minimum: int) -> bool:
    """Top the wallet up for a table with this minimum bet. False if it holds enough already."""
    with writing():
        # The lock makes a second request see the first one's chips.
        balance = Wallet.objects.select_for_update().get(user_id=user_id).balance
        if not is_too_little(balance, minimum):
            return False
        if _has_chips_in_play(user_id):
            raise RefusalError(_("You still have chips on a table. Finish that round first."))
        full = max(grants.OPENING_GRANT, minimum * MINIMUM_BETS_IN_A_REFILL)
        grants.refill(user_id, full - balance, uuid4().hex)
    return True
