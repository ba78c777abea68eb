import asyncio

import pytest

from casino.server import turns

FOR_EVER = 3600
PATIENCE = 30
MOST_WAIT_SECONDS = turns.MOST_WAIT_SECONDS


@pytest.fixture(autouse=True)
def no_limits(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", FOR_EVER)
    monkeypatch.setattr(turns, "MOST_WAIT_SECONDS", FOR_EVER)


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, PATIENCE))


async def request(name, log, until=None):
    async with turns.turn():
        log.append(f"{name} in")
        await (until.wait() if until else asyncio.sleep(0))
        log.append(f"{name} out")


async def three_at_once():
    log = []
    await asyncio.gather(*(request(name, log) for name in "abc"))
    return log


IN_ORDER = ["a in", "a out", "b in", "b out", "c in", "c out"]


def test_requests_run_one_at_a_time_in_order_on_each_new_loop():
    assert run(three_at_once()) == IN_ORDER
    assert run(three_at_once()) == IN_ORDER


@pytest.mark.parametrize("limit", ["TURN_SECONDS", "MOST_WAIT_SECONDS"])
def test_either_limit_lets_a_request_past_one_that_is_blocked(monkeypatch, limit):
    async def scenario():
        monkeypatch.setattr(turns, limit, 0.01)
        log, unblock = [], asyncio.Event()
        blocked = asyncio.create_task(request("blocked", log, unblock))
        await asyncio.create_task(request("next", log))
        unblock.set()
        await blocked
        monkeypatch.setattr(turns, limit, FOR_EVER)
        return log, await three_at_once()

    log, afterwards = run(scenario())
    assert log == ["blocked in", "next in", "next out", "blocked out"]
    assert afterwards == IN_ORDER


def test_a_backlog_stays_in_line(monkeypatch):
    async def scenario():
        log, unblock = [], asyncio.Event()
        asyncio.get_running_loop().call_later(0.3, unblock.set)
        await asyncio.gather(*(request(name, log, unblock) for name in "abc"))
        return log

    monkeypatch.setattr(turns, "MOST_WAIT_SECONDS", MOST_WAIT_SECONDS)
    assert run(scenario()) == IN_ORDER


@pytest.mark.parametrize("dropped", [0, 1], ids=["in its turn", "in line"])
def test_a_request_whose_client_hangs_up_gives_up_its_place(dropped):
    async def scenario():
        log, unblock = [], asyncio.Event()
        tasks = [asyncio.create_task(request(name, log, unblock)) for name in "abc"]
        await asyncio.sleep(0)
        tasks[dropped].cancel()
        unblock.set()
        await asyncio.wait(tasks)
        return log

    kept = [["a in", "b in", "b out"], ["a in", "a out"]][dropped]
    assert run(scenario()) == [*kept, "c in", "c out"]
