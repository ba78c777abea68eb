"""Taking a table that cannot be advanced out of play, with its stakes returned."""

import logging
import re
import traceback
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from tables.houserules.models import RuleSet, RuleVersion
from tables.lib.amounts import display_amount
from tables.lib.storage import writing
from tables.models import Breakdown, Round, RoundResult, Shoe, Table
from tables.wallets import ledger
from tables.wallets.models import Transfer, Wallet

from ..game import playing, result_rows
from ..snapshot import Snapshot
from ..sockets import broadcast
from . import alerts
from .damage import Damage, is_transient
from .refunds import Account, transfers_of

# The detail of the transfers that end an interrupted round.
RETURNED = "returned"
_LONGEST_ERROR = 500
_LIKE_A_SEED = re.compile(r"[0-9a-fA-F]{24,}")

log = logging.getLogger(__name__)


class _RehearsalOverError(Exception):
    """Rolls back a step that worked."""


def check(table_id: int) -> bool:
    """Take the table out of play if it cannot go on. True if this call did so. Never raises.

    The error that led here is no evidence, since a player may have provoked it. Only a failure
    of what the table would do by itself counts.
    """
    try:
        return _check(table_id)
    except Exception as error:
        if is_transient(error):
            log.warning("Table %s could not be checked: %s", table_id, _summary(error))
        else:
            log.error("Table %s could not be taken out of play.\n%s", table_id, trace_of(error))
        return False


def _check(table_id: int) -> bool:
    with writing():
        table = Table.objects.select_for_update().filter(pk=table_id).first()
        if table is None or table.is_out_of_play or (error := _rehearse(table_id)) is None:
            return False
        breakdown = _take_out(table, Damage.at(table), error)
    _log(breakdown, error)
    transaction.on_commit(lambda: alerts.mail_the_admins(breakdown), robust=True)
    transaction.on_commit(lambda: _show(table), robust=True)
    return True


def _rehearse(table_id: int) -> Exception | None:
    """Draw the table, do what the clock would, and undo it. Returns what failed."""
    try:
        with suppress(_RehearsalOverError), transaction.atomic():
            with playing(table_id) as game:
                Snapshot.of(game)
                if game.table.deadline is not None:
                    game.decide_for_the_late()
                elif game.played is None and game.table.shoe is not None:
                    game.house.shoe(game.table.shoe.checked_seed(), game.table.shoe.position)
            raise _RehearsalOverError
    except Exception as error:
        if is_transient(error):
            raise
        return error
    return None


def with_unreadable_rules() -> list[int]:
    """Open tables that no clock would come to, and that would trouble every list of tables."""
    tables = Table.objects.filter(is_open=True)
    versions = RuleVersion.objects.filter(pk__in=tables.values("rules"))
    unreadable = [version for version in versions if not version.is_readable]
    return list(tables.filter(rules__in=unreadable).values_list("pk", flat=True))


def _take_out(table: Table, damage: Damage, error: Exception) -> Breakdown:
    now = timezone.now()
    breakdown = Breakdown(
        table=table,
        round=table.round,
        happened_at=now,
        cause=_cause(damage, error),
        error=_summary(error),
        returned=0,
        damaged_rules=damage.rules,
        damaged_shoe=damage.shoe,
        damaged_round=damage.last_round,
    )
    if table.round is not None:
        account = _interrupt(table, table.round, now)
        breakdown.returned = sum(account.unsettled.values())
        breakdown.owners = {str(spot): user for spot, user in account.owners.items()}
    breakdown.save()
    if not table.next_rules.is_readable:
        # Or every page that offers a choice of rules would fail on it.
        RuleSet.objects.filter(pk=table.rule_set_id).update(is_retired=True)
    table.seats.all().delete()
    table.backers.all().delete()
    Shoe.objects.filter(table=table, retired_at=None).update(retired_at=now)
    table.is_open, table.is_out_of_play, table.is_taken_over = False, True, False
    table.shoe = table.round = table.last_round = table.former_rules = None
    table.dealer = table.next_dealer = table.deadline = None
    table.rules = _rules_to_show(table)
    table.unseated, table.timed_out = {}, []
    table.window += 1
    table.version += 1
    table.save()
    return breakdown


def _cause(damage: Damage, error: Exception) -> Breakdown.Cause:
    causes = {
        Breakdown.Cause.RULES: damage.rules,
        Breakdown.Cause.SEED: damage.shoe,
        Breakdown.Cause.ROUND: damage.round,
        Breakdown.Cause.LAST_ROUND: damage.last_round,
        Breakdown.Cause.LEDGER: isinstance(error, ledger.LedgerError | ledger.OverdraftError),
    }
    return next((cause for cause, holds in causes.items() if holds), Breakdown.Cause.STEP)


def _interrupt(table: Table, stored: Round, now: datetime) -> Account:
    # Nobody else can take a spot while its hand is in play, so a seat is the better evidence.
    owners = _owners_in(stored.inputs) | dict(table.seats.values_list("spot", "user_id"))
    account = Account.of(stored.pk, table.pk, transfers_of([stored.pk])[stored.pk], owners)
    held = Wallet.objects.get(key=ledger.table_wallet(table.pk)).balance
    ledger.post(
        [
            ledger.Order(key, Transfer.Kind.SETTLEMENT, legs, stored.pk, RETURNED, table.name)
            for key, legs in account.refunds(held).items()
        ]
    )
    RoundResult.objects.bulk_create(result_rows(stored, account.results), ignore_conflicts=True)
    Round.objects.filter(pk=stored.pk).update(status=Round.Status.BROKEN, ended_at=now)
    return account


def _owners_in(inputs: object) -> dict[int, int]:
    """By spot, from as much of a round's inputs as can still be read."""
    owners = {}
    for made in inputs if isinstance(inputs, list) else []:
        match made:
            case {"move": "bet", "spot": int(spot), "by": int(user)} if "bettor" not in made:
                owners[spot] = user
    return owners


def _rules_to_show(table: Table) -> RuleVersion:
    """A closed table's page still prints a felt, which takes rules that can be read."""
    own = table.rule_set.versions.order_by("-number")
    public = RuleVersion.objects.filter(rule_set__owner=None).order_by("pk")
    readable = (each for versions in (own, public) for each in versions if each.is_readable)
    return next(readable, table.rules)


def _log(breakdown: Breakdown, error: Exception) -> None:
    log.error(
        "Table %s was taken out of play (round: %s, cause: %s, chips returned: %s).\n%s",
        breakdown.table_id,
        breakdown.round_id or "none",
        breakdown.cause,
        display_amount(breakdown.returned),
        trace_of(error),
    )


def _show(table: Table) -> None:
    if table.rules.is_readable:
        broadcast.after_commit(Snapshot.read(table.pk))


def trace_of(error: Exception) -> str:
    """For the log. An error's message may quote anything, a seed included."""
    return _LIKE_A_SEED.sub("[hidden]", "".join(traceback.format_exception(error))).rstrip()


def _summary(error: Exception) -> str:
    text = f"{type(error).__name__}: {error}".encode(errors="replace").decode().replace("\0", "")
    return _LIKE_A_SEED.sub("[hidden]", text)[:_LONGEST_ERROR]
