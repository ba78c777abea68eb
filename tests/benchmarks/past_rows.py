"""The rows of a casino's past, written in bulk. See `past_rounds`."""

import json
import random
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import NamedTuple

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Max

from tables.blackjack.moves import Act, Bet, OfferChoice
from tables.blackjack.shuffle import SEED_BYTES, seed_hash
from tables.blackjack.steps import CLOSE_BETS
from tables.lib.storage import writing
from tables.live.inputs import AUTOMATIC_FORMAT, BY_DEALER, Input
from tables.live.played import Played
from tables.live.postings import orders_for
from tables.models import Round, RoundResult, Shoe, Table
from tables.wallets.ledger import player_wallet
from tables.wallets.models import Entry, Transfer, Wallet
from tests.bots.bot import LIKING

SHOES_A_TABLE = 4
BEGAN = datetime(2020, 1, 1, tzinfo=UTC)
BETWEEN_ROUNDS = timedelta(seconds=30)
ROUNDS_A_BATCH = 1000


class Dealt(NamedTuple):
    """A round to be copied. It is number 0, and all of it happened at BEGAN."""

    stored: Round
    inputs: str
    orders: list
    results: dict


def _decision(choice, chance):
    if isinstance(choice, OfferChoice):
        return choice.default
    actions = list(choice.options)
    (action,) = chance.choices(actions, [LIKING.get(action, 1) for action in actions])
    return Act(choice.spot, action)


def _play_round(table, shoe, chance):
    """From the shoe's position, which it moves on. Also whether the cut card came out."""
    owners, least = {s.spot: s.user_id for s in table.seats.all()}, table.rules.house.limits.least
    place = {"table": table, "rules": table.rules, "shoe": shoe, "position": shoe.position}
    played = Played.start(Round(pk=0, format=AUTOMATIC_FORMAT, **place))
    for spot, user_id in owners.items():
        played = played.then(Input(Bet(spot, least * chance.choice((1, 2, 5))), BEGAN, user_id))
    played = played.then(Input(CLOSE_BETS, BEGAN, BY_DEALER))
    while not played.round.is_over:
        choice = played.round.choices[0]
        played = played.then(Input(_decision(choice, chance), BEGAN, owners[choice.spot]))
    shoe.position = played.round.shoe.position
    inputs = json.dumps([made.to_json() for made in played.inputs.values()])
    dealt = Dealt(played.stored, inputs, list(orders_for(played)), played.results)
    return dealt, played.round.shoe.cut_card_is_out


def _rounds_of(table):
    chance = random.Random(table.pk)
    for _ in range(SHOES_A_TABLE):
        seed = chance.randbytes(SEED_BYTES)
        shoe, is_spent = Shoe(seed=seed.hex(), seed_hash=seed_hash(seed)), False
        while not is_spent:
            dealt, is_spent = _play_round(table, shoe, chance)
            yield dealt


class Rows:
    """New rows of one model. A field that is not named in `columns` takes its default."""

    def __init__(self, model, columns):
        self.model, self.count, self.waiting = model, model.objects.count(), []
        self.last_id = model.objects.aggregate(last=Max("pk", default=0))["last"]
        self.columns = ["id", *columns.split()]
        others = [f for f in model._meta.concrete_fields if f.column not in self.columns]
        self.columns += [field.column for field in others]
        self.defaults = [f.get_db_prep_save(f.get_default(), connection) for f in others]

    def add(self, *values):
        self.last_id += 1
        self.count += 1
        self.waiting.append((self.last_id, *values, *self.defaults))
        return self.last_id

    def write(self, cursor):
        columns = ", ".join(map(connection.ops.quote_name, self.columns))
        target = f"{self.model._meta.db_table} ({columns})"
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in self.waiting:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(self.columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", self.waiting)
        self.waiting.clear()


class Copier:
    def __init__(self):
        self.wallets = Wallet.objects.in_bulk(field_name="key")
        self.shoe_at = {}
        self.shoes = Rows(Shoe, "table_id rules_id seed seed_hash position shuffled_at retired_at")
        self.rounds = Rows(
            Round, "table_id rules_id shoe_id position format inputs status started_at ended_at"
        )
        self.transfers = Rows(Transfer, "key kind round_number detail note made_at")
        self.entries = Rows(Entry, "transfer_id wallet_id amount balance_after")
        self.results = Rows(RoundResult, "round_id user_id staked net balance")
        self.all_rows = [self.shoes, self.rounds, self.transfers, self.entries, self.results]

    def copy(self, dealt):
        moment = BEGAN + self.rounds.count * BETWEEN_ROUNDS
        at = connection.ops.adapt_datetimefield_value(moment)
        stored, shoe = dealt.stored, dealt.stored.shoe
        where = stored.table_id, stored.rules_id
        if stored.position == 0:
            facts = shoe.seed, shoe.seed_hash, shoe.position
            self.shoe_at[stored.table_id] = self.shoes.add(*where, *facts, at, at)
        place = *where, self.shoe_at[stored.table_id], stored.position
        inputs = dealt.inputs.replace(BEGAN.isoformat(), moment.isoformat())
        number = self.rounds.add(*place, stored.format, inputs, Round.Status.SETTLED.value, at, at)
        for order in dealt.orders:
            key = order.key.replace("round:0:", f"round:{number}:")
            made = self.transfers.add(key, order.kind.value, number, order.detail, order.note, at)
            for wallet_key, amount in order.legs.items():
                wallet = self.wallets[wallet_key]
                wallet.balance += amount
                self.entries.add(made, wallet.id, amount, wallet.balance)
        for user_id, result in dealt.results.items():
            self.results.add(number, user_id, *result, self.wallets[player_wallet(user_id)].balance)

    def write(self, cursor):
        for rows in self.all_rows:
            rows.write(cursor)

    def finish(self, cursor):
        self.write(cursor)
        Wallet.objects.bulk_update(self.wallets.values(), ["balance"])
        models = [rows.model for rows in self.all_rows]
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def store_past(*, entries=0, rounds=0):
    """At every table where somebody sits, until the casino has that many of both."""
    is_postgresql = connection.vendor == "postgresql"
    with writing(), connection.cursor() as cursor:
        if is_postgresql:
            # Checking foreign keys row by row would take longer than all the rest.
            cursor.execute("SET LOCAL session_replication_role = replica")
        tables = Table.objects.exclude(seats=None).select_related("rules").prefetch_related("seats")
        turns, copier = cycle([cycle(_rounds_of(table)) for table in tables]), Copier()
        while copier.entries.count < entries or copier.rounds.count < rounds:
            copier.copy(next(next(turns)))
            if copier.rounds.count % ROUNDS_A_BATCH == 0:
                copier.write(cursor)
        copier.finish(cursor)
    # What the database would have done long ago by itself must not happen while it is measured.
    with connection.cursor() as cursor:
        if is_postgresql:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        else:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
