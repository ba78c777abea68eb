"""Holds the ledger against itself and every round, and each seed against its hash.

Each fault is one sentence.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from django.db.models import Q
from django.utils.translation import gettext as _

from tables.amounts import display_amount
from tables.blackjack.shuffle import seed_hash
from tables.houserules.models import RuleVersion
from tables.live.played import Played
from tables.live.postings import orders_for
from tables.models import Round, Shoe, Table
from tables.storage import reading
from tables.wallets import audit as ledger_audit
from tables.wallets.ledger import table_wallet
from tables.wallets.models import Entry, Transfer, Wallet

BATCH = 200
_GAME_KINDS = [Transfer.Kind.STAKE, Transfer.Kind.WITHDRAWAL, Transfer.Kind.SETTLEMENT]

Legs = Mapping[str, int]


def faults() -> Iterator[str]:
    """Reads one moment of the database, so it can run while games go on."""
    with reading():
        yield from ledger_audit.unbalanced_transfers()
        yield from ledger_audit.wrong_balances()
        yield from ledger_audit.wrong_running_balances()
        yield from _transfers_without_a_round()
        staked: dict[str, int] = defaultdict(int)
        yield from _wrong_rounds(staked)
        yield from _wrong_table_wallets(staked)
        yield from _wrong_seeds()


def _transfers_without_a_round() -> Iterator[str]:
    of_a_game = Q(kind__in=_GAME_KINDS) | Q(
        entries__wallet__kind__in=[Wallet.Kind.TABLE, Wallet.Kind.HOUSE]
    )
    strays = Transfer.objects.filter(of_a_game).exclude(round_number__in=Round.objects.values("pk"))
    for key in strays.values_list("key", flat=True).distinct().iterator():
        yield _("Transfer %(key)s belongs to no round.") % {"key": key}


def _wrong_rounds(staked: dict[str, int]) -> Iterator[str]:
    """Also adds up, by table wallet, what the rounds have yet to settle."""
    tables, versions = Table.objects.in_bulk(), RuleVersion.objects.in_bulk()
    rounds = Round.objects.select_related("shoe").order_by("shoe_id", "pk").iterator(BATCH)
    shoe_id, position = None, 0
    while batch := list(islice(rounds, BATCH)):
        paid = _transfers_of(batch)
        for stored in batch:
            stored.table, stored.rules = tables[stored.table_id], versions[stored.rules_id]
            if stored.position != (position if stored.shoe_id == shoe_id else 0):
                yield _in_round(stored, _("it does not start where the round before it ended"))
            shoe_id = stored.shoe_id
            try:
                played = Played.replay(stored)
                due = {order.key: order.legs for order in orders_for(played)}
            except Exception as error:
                problem = _("it cannot be replayed (%(error)s)") % {"error": repr(error)}
                yield _in_round(stored, problem)
                continue
            position = played.round.shoe.position
            staked[table_wallet(stored.table_id)] += played.round.staked
            for problem in (*_wrong_status(played), *_differences(due, paid[stored.pk])):
                yield _in_round(stored, problem)


def _in_round(stored: Round, problem: str) -> str:
    return _("Round %(number)s: %(problem)s.") % {"number": stored.pk, "problem": problem}


def _transfers_of(rounds: Sequence[Round]) -> dict[int | None, dict[str, dict[str, int]]]:
    paid: dict[int | None, dict[str, dict[str, int]]] = defaultdict(dict)
    entries = Entry.objects.filter(transfer__round_number__in=[stored.pk for stored in rounds])
    for number, key, wallet, amount in entries.values_list(
        "transfer__round_number", "transfer__key", "wallet__key", "amount"
    ):
        legs = paid[number].setdefault(key, {})
        legs[wallet] = legs.get(wallet, 0) + amount
    return paid


def _wrong_status(played: Played) -> Iterator[str]:
    stored = played.stored
    if stored.status != played.status:
        yield _("it is stored as “%(stored)s” but replays as “%(replayed)s”") % {
            "stored": stored.get_status_display(),
            "replayed": played.status.label,
        }
    elif not played.round.is_over and stored.table.round_id != stored.pk:
        yield _("it is unfinished, but its table has moved on")


def _differences(due: Mapping[str, Legs], paid: Mapping[str, Legs]) -> Iterator[str]:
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


def _wrong_seeds() -> Iterator[str]:
    shoes = Shoe.objects.order_by("pk").values_list("pk", "seed", "seed_hash")
    for number, seed, published in shoes.iterator():
        if _hash_of(seed) != published:
            yield _("Shoe %(number)s: its seed does not give its published hash.") % {
                "number": number
            }


def _hash_of(seed: str) -> str | None:
    try:
        return seed_hash(bytes.fromhex(seed))
    except ValueError:
        return None
