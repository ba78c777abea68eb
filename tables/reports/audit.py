"""Holds the ledger against itself and every round, and each seed against its hash.

Each fault is one sentence.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from tables.blackjack.house.working import Result
from tables.houserules.models import RuleVersion
from tables.lib.amounts import display_amount
from tables.lib.storage import reading
from tables.live.played import Played
from tables.live.postings import orders_for
from tables.live.recovery.damage import gives_hash, is_transient
from tables.live.recovery.refunds import Account, Legs, Transfers, transfers_of
from tables.models import Breakdown, Round, Shoe, Table
from tables.wallets import audit as ledger_audit
from tables.wallets.ledger import house_wallet, player_wallet, table_wallet
from tables.wallets.models import Entry, Transfer, Wallet

BATCH = 200
_GAME_KINDS = [Transfer.Kind.STAKE, Transfer.Kind.WITHDRAWAL, Transfer.Kind.SETTLEMENT]


class _KnownDamage:
    """What breakdowns have put on record, and told the admins of."""

    def __init__(self) -> None:
        found = list(Breakdown.objects.defer("error"))
        self.breakdowns = {each.round_id: each for each in found}
        self.rules = {each.damaged_rules_id for each in found}
        self.shoes = {each.damaged_shoe_id for each in found}
        self.rounds = {each.damaged_round_id for each in found}

    def explains(self, stored: Round) -> bool:
        return stored.status != Round.Status.OPEN and (
            stored.pk in self.rounds
            or stored.shoe_id in self.shoes
            or stored.rules_id in self.rules
        )


def faults() -> Iterator[str]:
    """Reads one moment of the database, so it can run while games go on."""
    with reading():
        yield from ledger_audit.unbalanced_transfers()
        yield from ledger_audit.wrong_balances()
        yield from ledger_audit.wrong_running_balances()
        yield from _transfers_without_a_round()
        staked: dict[str, int] = defaultdict(int)
        known = _KnownDamage()
        yield from _wrong_rounds(staked, known)
        yield from _wrong_table_wallets(staked)
        yield from _wrong_seeds(known)


def _transfers_without_a_round() -> Iterator[str]:
    # Not NOT IN, for which PostgreSQL reads every round for each transfer once they are many.
    loose = Transfer.objects.filter(~Exists(Round.objects.filter(pk=OuterRef("round_number"))))
    at_a_table = Entry.objects.filter(
        transfer=OuterRef("pk"), wallet__kind__in=[Wallet.Kind.TABLE, Wallet.Kind.HOUSE]
    )
    rows = loose.annotate(is_at_a_table=Exists(at_a_table))
    for key, kind, is_at_a_table in rows.values_list("key", "kind", "is_at_a_table").iterator():
        if is_at_a_table or kind in _GAME_KINDS:
            yield _("Transfer %(key)s belongs to no round.") % {"key": key}


@contextmanager
def _by_index() -> Iterator[None]:
    """PostgreSQL would read the whole ledger for each batch, until the ledger is very long."""
    settings = ["enable_seqscan", "enable_hashjoin", "enable_mergejoin", "jit"]
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("; ".join(f"SET LOCAL {name} = off" for name in settings))
        yield
        cursor.execute("; ".join(f"SET LOCAL {name} TO DEFAULT" for name in settings))


def _rounds_and_transfers() -> Iterator[tuple[Round, Transfers]]:
    """Shoe by shoe, with no more than a batch in memory."""
    tables, versions = Table.objects.in_bulk(), RuleVersion.objects.in_bulk()
    in_order = Round.objects.defer("started_at", "ended_at").order_by("shoe_id", "pk")
    rounds = in_order.iterator(BATCH)
    while batch := list(islice(rounds, BATCH)):
        with _by_index():
            paid = transfers_of([stored.pk for stored in batch])
        shoes = Shoe.objects.only("seed").in_bulk({stored.shoe_id for stored in batch})
        for stored in batch:
            stored.table, stored.rules = tables[stored.table_id], versions[stored.rules_id]
            stored.shoe = shoes[stored.shoe_id]
            yield stored, paid[stored.pk]


def _wrong_rounds(staked: dict[str, int], known: _KnownDamage) -> Iterator[str]:
    """Also adds up, by table wallet, what the rounds have yet to settle."""
    shoe_id = None
    # Where the round before ended, if that can be told.
    position: int | None = None
    for stored, paid in _rounds_and_transfers():
        problems = []
        start = position if stored.shoe_id == shoe_id else 0
        if start is not None and stored.position != start:
            problems.append(_("it does not start where the round before it ended"))
        shoe_id, position = stored.shoe_id, None
        if stored.status == Round.Status.BROKEN:
            problems += _wrong_refunds(stored, paid, known.breakdowns.get(stored.pk))
        else:
            played, unexplained = _replay_against(stored, paid)
            if unexplained and known.explains(stored):
                played, unexplained = None, list(_wrong_without_replay(stored, paid))
            problems += unexplained
            if played is not None:
                if stored.shoe_id not in known.shoes:
                    position = played.round.shoe.position
                staked[table_wallet(stored.table_id)] += played.round.staked
        for problem in problems:
            yield _("Round %(number)s: %(problem)s.") % {"number": stored.pk, "problem": problem}


def _replay_against(stored: Round, paid: Transfers) -> tuple[Played | None, list[str]]:
    try:
        played = Played.replay(stored)
        due = {order.key: order.legs for order in orders_for(played)}
    except Exception as error:
        if is_transient(error):
            raise
        return None, [_("it cannot be replayed (%(error)s)") % {"error": repr(error)}]
    return played, [*_wrong_status(played), *_differences(due, paid)]


def _wrong_refunds(stored: Round, paid: Transfers, breakdown: Breakdown | None) -> Iterator[str]:
    if breakdown is None:
        yield _("it is stored as interrupted, but no breakdown is on record")
        return
    owners = {int(spot): user for spot, user in breakdown.owners.items()}
    account = Account.of(stored.pk, stored.table_id, paid, owners)
    yield from _differences({**account.played, **account.refunds(account.on_the_table)}, paid)
    if account.results != _results_of(stored):
        yield _("its players’ results are not what the ledger paid")
    if breakdown.returned != sum(account.unsettled.values()):
        yield _("its breakdown misstates the chips returned")


def _wrong_without_replay(stored: Round, paid: Transfers) -> Iterator[str]:
    """A round that was finished before its record was damaged."""
    moved: dict[str, int] = defaultdict(int)
    for legs in paid.values():
        for wallet, amount in legs.items():
            moved[wallet] += amount
    if moved.pop(table_wallet(stored.table_id), 0):
        yield _("it left chips on the table")
    moved.pop(house_wallet(stored.table_id), 0)
    nets = {player_wallet(user): net for user, (_staked, net) in _results_of(stored).items()}
    if any(moved[wallet] != nets.get(wallet, 0) for wallet in {*moved, *nets}):
        yield _("its players’ results are not what the ledger paid")


def _results_of(stored: Round) -> dict[int, Result]:
    rows = stored.results.values_list("user_id", "staked", "net")
    return {user: Result(staked, net) for user, staked, net in rows}


def _wrong_status(played: Played) -> Iterator[str]:
    stored = played.stored
    if stored.status != played.status:
        yield _("it is stored as “%(stored)s” but replays as “%(replayed)s”") % {
            "stored": stored.get_status_display(),
            "replayed": played.status.label,
        }
    elif not played.round.is_over and stored.table.round_id != stored.pk:
        yield _("it is unfinished, but its table has moved on")


def _differences(due: Transfers, paid: Transfers) -> Iterator[str]:
    if due == paid:
        return
    for key in sorted(due.keys() | paid.keys()):
        if due.get(key) != paid.get(key):
            yield _("transfer %(key)s should be [%(due)s] but is [%(paid)s]") % {
                "key": key,
                "due": _legs_text(due.get(key)),
                "paid": _legs_text(paid.get(key)),
            }


def _legs_text(legs: Legs | None) -> str:
    if legs is None:
        return _("none")
    return ", ".join(f"{key} {display_amount(legs[key], signed=True)}" for key in sorted(legs))


def _wrong_table_wallets(staked: Mapping[str, int]) -> Iterator[str]:
    held = dict(Wallet.objects.filter(kind=Wallet.Kind.TABLE).values_list("key", "balance"))
    for key in sorted(held.keys() | staked.keys()):
        if held.get(key, 0) != staked.get(key, 0):
            yield _("Wallet %(key)s holds %(held)s, but the unsettled stakes are %(staked)s.") % {
                "key": key,
                "held": display_amount(held.get(key, 0)),
                "staked": display_amount(staked.get(key, 0)),
            }


def _wrong_seeds(known: _KnownDamage) -> Iterator[str]:
    shoes = Shoe.objects.order_by("pk").values_list("pk", "seed", "seed_hash")
    for number, seed, published in shoes.iterator():
        if number not in known.shoes and not gives_hash(seed, published):
            yield _("Shoe %(number)s: its seed does not give its published hash.") % {
                "number": number
            }
