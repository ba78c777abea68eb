"""Free chips for a player who can no longer make the lowest bet."""

from uuid import uuid4

from django.db.models import F, QuerySet, Subquery
from django.utils.translation import gettext as _

from tables.houserules.models import RuleVersion
from tables.live.played import Played
from tables.live.refusals import RefusalError
from tables.models import Round, Table
from tables.storage import writing
from tables.wallets import grants
from tables.wallets.models import Entry, Wallet

# Where stakes are high, the opening grant alone would not last a round.
MINIMUM_BETS_IN_A_REFILL = 20
FEWEST_BETS_TO_PLAY = 5


def lowest_minimum() -> int | None:
    """Of the public tables, since anyone can open a private one with any minimum."""
    open_tables = Table.objects.filter(is_open=True)
    versions = _rules_of(open_tables.public()) or _rules_of(open_tables)
    return min((version.house.limits.least for version in versions), default=None)


def _rules_of(tables: QuerySet[Table]) -> QuerySet[RuleVersion]:
    return RuleVersion.objects.filter(pk__in=tables.values("rules_id"))


def _refilled_balance(lowest: int) -> int:
    return max(grants.OPENING_GRANT, lowest * MINIMUM_BETS_IN_A_REFILL)


def too_few_chips_for(minimum: int) -> int | None:
    """What a refill gives, if that would not last at a table with this minimum bet."""
    chips = _refilled_balance(lowest_minimum() or minimum)
    return chips if chips < minimum * FEWEST_BETS_TO_PLAY else None


def is_short(balance: int) -> bool:
    minimum = lowest_minimum()
    return minimum is not None and balance < minimum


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
        if any(s.staked and played.owners[s.number] == user_id for s in played.round.spots):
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
