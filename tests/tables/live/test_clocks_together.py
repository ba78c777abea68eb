"""The clock as it runs in a server, and several of them on one database."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.live.clock import pulse, sweep
from tables.models import Breakdown, Pulse, Round, Table
from tables.wallets.models import Wallet
from tests.players import fire_deadlines
from tests.processes import PATIENCE
from tests.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)
shared = pytest.mark.skipif(connection.vendor == "sqlite", reason="needs DATABASE_URL")


@pytest.fixture
def asked(player, alice, make_table, stack):
    """A table that waits for the first of two hands."""

    def asked(name="Table", user=alice):
        table = make_table(name)
        stack(table, "TS 8S 9H TD 8D 9C")
        player(user, table).sit(1, 2).bet("10")
        return table

    return asked


@contextmanager
def clocks(monkeypatch, count=1):
    """Only a test's own doing counts as an outage, however slow the machine."""
    monkeypatch.setattr(sweep, "SWEEPS_A_MINUTE", 3000)
    monkeypatch.setattr(pulse, "OUTAGE", timedelta(minutes=5))
    done = threading.Event()

    async def serve():
        task = asyncio.create_task(sweep.run())
        await asyncio.to_thread(done.wait)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    before = set(threading.enumerate())
    for _ in range(count):
        threading.Thread(target=asyncio.run, args=[serve()], name="clock-loop").start()
    try:
        yield
    finally:
        done.set()
        for thread in set(threading.enumerate()) - before:
            if thread.name.startswith("clock"):
                thread.join(PATIENCE)


def time_outs(table):
    return [made["spot"] for made in Round.objects.get(table=table).inputs if made["by"] == "clock"]


def make_overdue():
    Table.objects.update(deadline=timezone.now() - timedelta(seconds=1))


def seconds_left(table):
    return (Table.objects.get(pk=table.pk).deadline - timezone.now()).total_seconds()


def another_clock_is_running():
    Pulse.objects.create(pk=1, beat_at=timezone.now())


def test_an_idle_sweep_is_one_read(table):
    with CaptureQueriesContext(connection) as queries:
        assert not pulse.Watch().look().is_after_outage
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_the_first_clock_to_start_gives_everyone_their_time_again(asked, monkeypatch):
    table = asked()
    make_overdue()
    with clocks(monkeypatch, 1 if connection.vendor == "sqlite" else 3):
        until(lambda: seconds_left(table) > 500)
        assert sweep.seconds_since_sweep() < PATIENCE
    assert time_outs(table) == []


def test_a_clock_that_was_cut_off_counts_that_as_an_outage(asked, monkeypatch):
    asked()
    watch = pulse.Watch()
    assert [watch.look().is_after_outage for _ in range(2)] == [True, False]
    later = timezone.now() + timedelta(seconds=10)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert watch.look().is_after_outage


def test_a_deadline_is_spared_only_until_a_whole_clock_has_run_since_the_outage(asked):
    table = asked()
    for seconds_ago, fired in [(0, []), (500, []), (604, [1])]:
        Table.objects.update(deadline=timezone.now() - timedelta(hours=1))
        sweep.time_out(table.pk, resumed_at=timezone.now() - timedelta(seconds=seconds_ago))
        assert time_outs(table) == fired


def test_an_outage_is_logged_once(table, monkeypatch, caplog):
    look, looks = pulse.Watch.look, []

    def failing(watch):
        looks.append(None)
        if len(looks) <= 5:
            raise OperationalError("connection refused")
        return look(watch)

    monkeypatch.setattr(pulse.Watch, "look", failing)
    with clocks(monkeypatch):
        until(lambda: len(looks) > 7)
    assert caplog.messages == [
        "The clock cannot read the tables: connection refused",
        "The clock can read the tables again.",
    ]


@shared
def test_a_worker_that_starts_restarts_no_running_clock(asked):
    asked()
    running, starting = pulse.Watch(), pulse.Watch()
    first = running.look()
    assert not starting.look().is_after_outage
    assert starting.resumed_at == first.at


@shared
def test_each_deadline_fires_once(asked, monkeypatch, caplog):
    tables = [asked(f"Table {number}") for number in range(6)]
    another_clock_is_running()
    make_overdue()
    with clocks(monkeypatch, 3):
        until(lambda: all(map(time_outs, tables)))
    assert [time_outs(table) for table in tables] == [[1]] * 6
    assert not caplog.messages


@shared
@pytest.mark.parametrize("is_wallet", [False, True])
def test_locked_tables_hold_up_no_other(asked, bob, monkeypatch, is_wallet):
    locked = [asked(f"Locked {number}") for number in range(sweep.TABLES_AT_ONCE + 1)]
    free = asked("Free", bob)
    another_clock_is_running()
    # The last hand, so that the clock's step must pay.
    for table in [*locked, free]:
        make_overdue()
        sweep.time_out(table.pk)
    make_overdue()
    ids = [table.pk for table in locked]
    wallets = Wallet.objects.filter(key__in=[f"house:{pk}" for pk in ids])
    with transaction.atomic():
        list((wallets if is_wallet else Table.objects.filter(pk__in=ids)).select_for_update())
        with clocks(monkeypatch):
            until(lambda: time_outs(free) == [1, 2])
    assert [time_outs(table) for table in locked] == [[1]] * len(locked)
    fire_deadlines()
    assert not Round.objects.exclude(status="settled")
    assert not Breakdown.objects.exists()
